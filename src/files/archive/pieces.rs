//! Compresses files in parallel, a bounded amount at a time, for a writer that takes the pieces in order.

use std::cell::RefCell;
use std::io;
use std::ops::Range;

use flate2::{Compress, Compression, Crc, FlushCompress};
use libdeflater::{CompressionLvl, Compressor};

use super::progress::Progress;
use super::{Format, chunk};
use crate::error::Result;
use crate::threads;

/// A file this small is wrapped in a deflate stream but not compressed, because inflating it would take longer than
/// opening it loose. That covers most definition files. The result is an ordinary stream, checksums and all.
const SMALL_FILE_BYTES: u64 = 4096;
const ZIP_PIECE_BYTES: usize = 256 << 10;
/// How much is compressed before the writer gets its turn.
const WAVE_BYTES: u64 = 16 << 20;

/// A file that is to be packed.
pub struct Input {
    pub name: String,
    pub size: u64,
    /// What [`Fetch`] knows it by.
    pub index: usize,
}

/// Reads part of a file.
pub type Fetch<'a> = &'a (dyn Fn(&Input, Range<u64>) -> Result<Vec<u8>> + Sync);

pub struct Piece {
    pub bytes: Vec<u8>,
    /// Of the unpacked bytes. Only zip needs it.
    pub crc: Crc,
}

pub struct Pieces<'a> {
    pub files: &'a [Input],
    format: Format,
    fetch: Fetch<'a>,
    progress: &'a Progress<'a>,
    /// The first file that is not wholly compressed, and how much of it is.
    next: (usize, u64),
    ready: std::vec::IntoIter<Result<Piece>>,
}

impl<'a> Pieces<'a> {
    pub fn new(format: Format, files: &'a [Input], fetch: Fetch<'a>, progress: &'a Progress<'a>) -> Self {
        Self { files, format, fetch, progress, next: (0, 0), ready: Vec::new().into_iter() }
    }

    pub fn count_for(&self, file: &Input) -> usize {
        file.size.div_ceil(self.piece_bytes()) as usize
    }

    /// The next piece. A failure is one of our own errors, wrapped so that it can pass through a writer.
    pub fn take(&mut self) -> io::Result<Piece> {
        if self.ready.len() == 0 {
            let wave = self.next_wave();
            let pieces = threads::map(wave, 1, |(file, range)| {
                self.progress.advance((range.end - range.start) as usize)?;
                let is_last = range.end == file.size;
                Ok(compress(self.format, &(self.fetch)(file, range)?, file.size <= SMALL_FILE_BYTES, is_last))
            });
            self.ready = pieces.into_iter();
        }
        self.ready.next().expect("a writer takes only the pieces that there are").map_err(io::Error::other)
    }

    fn piece_bytes(&self) -> u64 {
        (if self.format == Format::Zip { ZIP_PIECE_BYTES } else { chunk::PIECE_BYTES }) as u64
    }

    fn next_wave(&mut self) -> Vec<(&'a Input, Range<u64>)> {
        let (mut wave, mut bytes) = (Vec::new(), 0);
        while let Some(file) = self.files.get(self.next.0).filter(|_| bytes < WAVE_BYTES) {
            let range = self.next.1..file.size.min(self.next.1 + self.piece_bytes());
            self.next = if range.end == file.size { (self.next.0 + 1, 0) } else { (self.next.0, range.end) };
            bytes += range.end - range.start;
            wave.extend((!range.is_empty()).then_some((file, range)));
        }
        wave
    }
}

fn compress(format: Format, plain: &[u8], is_small: bool, is_last: bool) -> Piece {
    const HAS_ROOM: &str = "the buffer has room for the worst case";
    thread_local!(static COMPRESSORS: RefCell<[Compressor; 2]> = RefCell::new(
        [CompressionLvl::default(), CompressionLvl::new(0).expect("0 is a level")].map(Compressor::new)
    ));
    let (mut bytes, mut crc) = (vec![0; plain.len() + plain.len() / 4 + 128], Crc::new());
    let length = COMPRESSORS.with_borrow_mut(|compressors| {
        let compressor = &mut compressors[usize::from(is_small)];
        match format {
            Format::Zip if is_last => compressor.deflate_compress(plain, &mut bytes).expect(HAS_ROOM),
            // A zip member is one stream. libdeflate cannot leave a stream open for the next piece to go on with.
            Format::Zip => {
                let mut deflater = Compress::new(Compression::default(), false);
                deflater.compress(plain, &mut bytes, FlushCompress::Sync).expect(HAS_ROOM);
                deflater.total_out() as usize
            }
            _ => compressor.zlib_compress(plain, &mut bytes).expect(HAS_ROOM),
        }
    });
    bytes.truncate(length);
    if format == Format::Zip {
        crc.update(plain);
    } else {
        bytes = chunk::wrap(bytes, plain.len());
    }
    Piece { bytes, crc }
}
