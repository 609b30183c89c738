//! The `SQSH` chunks of both HPI versions, and version 1's cipher.

use std::cell::RefCell;

use libdeflater::Decompressor;

use super::fault::{Outcome, damaged};
use super::limits::{BEST_RATIO, MAX_BUFFER_BYTES};
use super::lz77;
use super::source::{Sink, Window, words};

pub const MARKER: &[u8] = b"SQSH";
pub const HEADER_BYTES: usize = 19;
/// What a version 1 chunk unpacks to, unless it is a file's last.
pub const PIECE_BYTES: usize = 64 << 10;
const LZ77: u8 = 1;
pub const ZLIB: u8 = 2;

thread_local! {
    /// Making one costs about as much as unpacking a small file.
    pub static INFLATER: RefCell<Decompressor> = RefCell::new(Decompressor::new());
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cipher(Option<u8>);

impl Cipher {
    pub fn new(header_key: u8) -> Self {
        Self((header_key != 0).then(|| header_key.rotate_left(2)))
    }

    /// Deciphers bytes that came from `offset` in the file.
    pub fn apply(self, offset: u64, bytes: &mut [u8]) {
        let Some(key) = self.0 else { return };
        let mut position = offset as u8;
        for byte in bytes {
            *byte ^= key ^ position;
            position = position.wrapping_add(1);
        }
    }
}

/// Reads the data of HPI members, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct Decoder {
    cipher: Cipher,
    packed: Vec<u8>,
    unpacked: Vec<u8>,
}

impl Decoder {
    pub fn new(cipher: Cipher) -> Self {
        Self { cipher, ..Self::default() }
    }

    pub fn stored(&mut self, window: &mut Window, offset: u64, size: u64, sink: &mut Sink) -> Outcome<()> {
        window.copy(offset, size, |at, bytes| Ok(sink(self.decipher(at, bytes))?))
    }

    pub fn chunk_table(&mut self, window: &mut Window, offset: u64, size: u64, sink: &mut Sink) -> Outcome<()> {
        let table = window.get(offset, size.div_ceil(PIECE_BYTES as u64) as usize * 4)?;
        let table = self.decipher(offset, table).to_vec();
        let (mut at, mut left) = (offset + table.len() as u64, size as usize);
        for &length in table.as_chunks().0 {
            let expected = left.min(PIECE_BYTES);
            let (piece, _) = self.chunk(window, at, expected)?;
            if piece.len() != expected {
                damaged!("it is damaged: a chunk is too short");
            }
            sink(piece)?;
            at += u64::from(u32::from_le_bytes(length));
            left -= expected;
        }
        Ok(())
    }

    pub fn chunk_row(&mut self, window: &mut Window, mut at: u64, mut left: u64, sink: &mut Sink) -> Outcome<()> {
        while left > 0 {
            let (piece, end) = self.chunk(window, at, left.min(MAX_BUFFER_BYTES as u64) as usize)?;
            if piece.is_empty() {
                damaged!("it is damaged: a chunk is empty");
            }
            sink(piece)?;
            (at, left) = (end, left - piece.len() as u64);
        }
        Ok(())
    }

    /// The content of the chunk at `offset`, which may be `most` bytes long, and the offset just past that chunk.
    pub fn chunk(&mut self, window: &mut Window, offset: u64, most: usize) -> Outcome<(&[u8], u64)> {
        let header = self.decipher(offset, window.get(offset, HEADER_BYTES)?);
        if !header.starts_with(MARKER) {
            damaged!("it is damaged: a chunk is not where it should be");
        }
        let (method, is_scrambled) = (header[5], header[6] != 0);
        let [packed_size, size, checksum] = words(&header[7..]).map(u64::from);
        // No packer doubles its input.
        if size > most as u64 || size > packed_size * BEST_RATIO || packed_size > size * 2 + 1024 {
            damaged!("it is damaged: a chunk claims an impossible size");
        }
        let start = offset + HEADER_BYTES as u64;
        if u64::from(sum(self.decipher(start, window.get(start, packed_size as usize)?))) != checksum {
            damaged!("it is damaged: a checksum is wrong");
        }
        if is_scrambled {
            change_each(&mut self.packed, |byte, index| byte.wrapping_sub(index) ^ index);
        }
        self.unpacked.resize(size as usize, 0);
        let (input, output) = (&self.packed, &mut self.unpacked);
        let is_whole = match method {
            LZ77 => lz77::decode(input, output).is_some(),
            ZLIB => INFLATER.with_borrow_mut(|inflater| inflater.zlib_decompress(input, output)) == Ok(size as usize),
            _ => damaged!("it is damaged: a chunk has the unknown method {method}"),
        };
        if !is_whole {
            damaged!("it is damaged: a chunk does not unpack");
        }
        Ok((&self.unpacked, start + packed_size))
    }

    fn decipher(&mut self, offset: u64, bytes: &[u8]) -> &[u8] {
        bytes.clone_into(&mut self.packed);
        self.cipher.apply(offset, &mut self.packed);
        &self.packed
    }
}

/// Makes a chunk of a zlib stream that unpacks to `size` bytes. It is scrambled, as the game's own are.
pub fn wrap(mut stream: Vec<u8>, size: usize) -> Vec<u8> {
    change_each(&mut stream, |byte, index| (byte ^ index).wrapping_add(index));
    let numbers = [stream.len() as u32, size as u32, sum(&stream)].map(u32::to_le_bytes);
    [MARKER, &[2, ZLIB, 1], numbers.as_flattened(), &stream].concat()
}

/// The index is counted in a byte, which lets the compiler treat a whole vector of them at once.
fn change_each(bytes: &mut [u8], change: impl Fn(u8, u8) -> u8) {
    let mut index = 0u8;
    for byte in bytes {
        *byte = change(*byte, index);
        index = index.wrapping_add(1);
    }
}

fn sum(bytes: &[u8]) -> u32 {
    // 256 bytes cannot overflow 16 bits, and narrow sums are the faster.
    let part = |bytes: &[u8]| bytes.iter().map(|&byte| u16::from(byte)).sum::<u16>();
    bytes.chunks(256).fold(0, |total, bytes| total.wrapping_add(part(bytes).into()))
}
