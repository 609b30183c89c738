//! Source text: byte ranges, encodings, and the lines and columns that people see.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use crate::error::{Result, refuse};

pub const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Files are refused long before their offsets outgrow 32 bits.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// An encoding in which the bytes below 128 are ASCII, as the games' grammars assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub const WINDOWS_1252: Self = Self(encoding_rs::WINDOWS_1252);
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The encoding with this label, or Windows-1252 if none is given.
    pub fn named(label: Option<&str>) -> Result<Self> {
        let Some(label) = label else { return Ok(Self::WINDOWS_1252) };
        match encoding_for_label(label)? {
            encoding if encoding.is_ascii_compatible() => Ok(Self(encoding)),
            encoding => refuse!("the games cannot read {}; save the files as Windows-1252", encoding.name()),
        }
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if bytes.is_ascii() {
            // SAFETY: ASCII is UTF-8. For a text of a few bytes, the library call costs more than all else.
            return Cow::Borrowed(unsafe { str::from_utf8_unchecked(bytes) });
        }
        self.0.decode_without_bom_handling(bytes).0
    }

    /// Refuses text that would not come back as it went in.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>> {
        if text.is_ascii() {
            return Ok(Cow::Borrowed(text.as_bytes()));
        }
        let survives = |text: &str| self.decode(&self.0.encode(text).0) == text;
        if !survives(text) {
            let letter = text.chars().find(|letter| !survives(letter.encode_utf8(&mut [0; 4]))).unwrap_or_default();
            refuse!(
                "{} cannot hold {letter:?}; if the file is in another encoding, name it with encoding=",
                self.name()
            );
        }
        Ok(self.0.encode(text).0)
    }

    /// The line and column of a byte offset, both counted from 1.
    pub fn locate(self, text: &[u8], offset: usize) -> (usize, usize) {
        self.locator(text)(offset)
    }

    /// As [`locate`](Self::locate), in one pass over the text for any number of rising offsets.
    pub fn locator(self, text: &[u8]) -> impl FnMut(usize) -> (usize, usize) {
        let line_end = line_end(text);
        let (mut passed, mut line, mut column) = (0, 1, 1);
        move |offset| {
            let mut step = &text[passed..offset];
            if let Some(last) = memchr::memrchr(line_end, step) {
                (line, column) = (line + memchr::memchr_iter(line_end, step).count(), 1);
                step = &step[last + 1..];
            }
            column += self.decode(step).trim_start_matches('\u{feff}').chars().count();
            passed = offset;
            (line, column)
        }
    }
}

pub fn encoding_for_label(label: &str) -> Result<&'static encoding_rs::Encoding> {
    // Python's spellings, such as `latin-1` and `utf_8`, differ from the web's by a separator.
    let spellings = [
        label.to_owned(),
        label.replace('_', "-"),
        label.replace(['_', '-'], ""),
        label.replace("cp", "windows-").replace("932", "31j"),
    ];
    match spellings.iter().find_map(|label| encoding_rs::Encoding::for_label(label.as_bytes())) {
        Some(encoding) => Ok(encoding),
        None => refuse!("unknown encoding '{label}'; try a name such as 'windows-1251', 'shift_jis' or 'utf-8'"),
    }
}

/// Where a value came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Origin {
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// `file` or `default`.
    pub kind: &'static str,
}

impl Origin {
    pub const DEFAULT: Self = Self { file: None, line: None, column: None, kind: "default" };
}

/// A lone CR ends a line only in a text that has no other line ends.
pub fn line_end(text: &[u8]) -> u8 {
    if memchr::memchr(b'\n', text).is_some() { b'\n' } else { b'\r' }
}

/// The text with other bytes in place of each range. What lies in several ranges goes once.
pub fn splice(text: &[u8], mut changes: Vec<(Range<usize>, impl AsRef<[u8]>)>) -> Vec<u8> {
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    let added: usize = changes.iter().map(|(_, new)| new.as_ref().len()).sum();
    let (mut spliced, mut copied) = (Vec::with_capacity(text.len() + added), 0);
    for (range, new) in &changes {
        spliced.extend_from_slice(&text[copied..range.start.max(copied)]);
        spliced.extend_from_slice(new.as_ref());
        copied = copied.max(range.end);
    }
    spliced.extend_from_slice(&text[copied..]);
    spliced
}
