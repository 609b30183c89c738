//! The grammar. A file is a row of passages whose bytes, joined, are the file; an edit parses only its own again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::filter::item_spans;
use crate::files::{UTF_8_MARK, line_end};

/// Ten thousand times the largest known file.
const MAX_FILE_BYTES: usize = 16 << 20;
/// A hundred times the longest known rule.
const MAX_ENTRIES: usize = 1000;
/// With more, it is some other kind of file.
const MAX_FAULTS: usize = 1000;

pub const FILES: &str = "<Files>";

/// One rule, from its header to its last entry, or some of what lies between rules. Spans count from its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Passage {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub role: Role,
    pub line_ends: usize,
    /// What stands between the brackets, the `+` included.
    pub header: Range<usize>,
    pub section: Word,
    pub inherits: bool,
    pub entries: Vec<Entry>,
    /// The items of the filter in force.
    pub filter: Vec<Word>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Rule,
    ByteOrderMark,
    #[default]
    Blank,
    Comment,
    /// Lines before the first header or from a broken one on, which belong to no rule.
    Stray,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Word {
    pub text: String,
    pub span: Range<usize>,
}

/// A line of the form `key = value`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub key: Word,
    pub value: Word,
    /// Without its line end.
    pub line: Range<usize>,
    /// How many lines below the header it stands.
    pub row: usize,
    /// False if the rule has the same key again further down.
    pub is_in_force: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

/// What can make a file read otherwise than its passages do one by one.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    bytes: isize,
    faults: isize,
    lone_returns: isize,
}

impl Tally {
    /// `sign` is 1 for a passage that comes, and -1 for one that goes.
    pub fn count(&mut self, Passage { bytes, faults, .. }: &Passage, sign: isize) {
        let lone = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
        self.bytes += sign * bytes.len() as isize;
        self.faults += sign * faults.len() as isize;
        self.lone_returns += sign * lone.count() as isize;
    }

    /// The limits are for a whole file, and whether a lone CR ends a line depends on all its other lines.
    pub fn is_delicate(self) -> bool {
        self.lone_returns > 0 || self.bytes > MAX_FILE_BYTES as isize || self.faults > MAX_FAULTS as isize
    }
}

/// What the value of a property asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Set,
    Inherit,
    Drop,
}

impl Entry {
    pub fn is_directive(&self) -> bool {
        is_directive(&self.key.text)
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.key.text.eq_ignore_ascii_case(key)
    }

    pub fn action(&self) -> Action {
        match &*self.value.text {
            "+" => Action::Inherit,
            "-" => Action::Drop,
            _ => Action::Set,
        }
    }
}

impl Passage {
    pub fn properties(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_in_force && !entry.is_directive())
    }

    /// The entry in force for a key or a directive.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.has_key(key))
    }

    pub fn patterns(&self) -> Vec<String> {
        self.filter.iter().map(|item| item.text.clone()).collect()
    }

    fn fault(&mut self, span: Range<usize>, message: &str, help: Option<&str>) {
        self.faults.push(Fault { span, message: message.to_owned(), help: help.map(str::to_owned) });
    }

    /// `text` starts where the passage does, and `content` is the trimmed line.
    fn read_header(&mut self, text: &[u8], content: Range<usize>) {
        let Some(close) = memchr::memchr(b']', &text[content.clone()]).map(|found| content.start + found) else {
            return self.fault(content, "no ']' closes this header, so its keys belong to no rule", None);
        };
        if close + 1 < content.end {
            let message = "text follows this header, so its keys belong to no rule";
            return self.fault(
                close + 1..content.end,
                message,
                Some("a header and each entry take a line of their own"),
            );
        }
        self.header = trim(text, content.start + 1..close);
        self.inherits = text[self.header.clone()].starts_with(b"+");
        self.section = word(text, self.header.start + usize::from(self.inherits)..self.header.end);
        if self.section.text.is_empty() {
            return self.fault(content, "this header has no name, so its keys belong to no rule", None);
        }
        self.role = Role::Rule;
    }

    fn read_entry(&mut self, text: &[u8], line: Range<usize>, row: usize) {
        let content = trim(text, line.clone());
        let Some(equals) = memchr::memchr(b'=', &text[line.clone()]).map(|found| line.start + found) else {
            return self.fault(content, "this line has no '='", Some("a line is '[Section]' or 'Key = value'"));
        };
        let (key, value) = (word(text, line.start..equals), word(text, equals + 1..line.end));
        if key.text.is_empty() {
            self.fault(content, "this line has no key before its '='", None);
        } else if self.role == Role::Rule {
            self.entries.push(Entry { key, value, line, row, is_in_force: true });
        } else if self.faults.is_empty() {
            self.fault(content, "no header comes before this key, so it belongs to no rule", None);
        }
    }

    fn finish(mut self, bytes: &[u8], line_end: u8) -> Self {
        (self.bytes, self.line_ends) = (bytes.to_vec(), memchr::memchr_iter(line_end, bytes).count());
        for position in 0..self.entries.len() {
            let (entry, later) = self.entries[position..].split_first_mut().expect("it is in range");
            entry.is_in_force = !later.iter().any(|later| later.has_key(&entry.key.text));
        }
        if let Some(value) = self.entry(FILES).map(|entry| entry.value.span.clone()) {
            self.filter = item_spans(bytes, value).map(|span| word(bytes, span)).collect();
        }
        self
    }
}

/// Faults in single lines stay with their passages. The error is for a file that cannot be read at all.
pub fn parse(bytes: &[u8]) -> Result<Vec<Passage>, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") || memchr::memchr(0, bytes).is_some() {
        return Err("it is UTF-16, or no text at all; save it as ASCII or UTF-8".to_owned());
    }
    let line_end = line_end(bytes);
    let mut starts: Vec<(usize, Passage)> = Vec::new();
    let begin = |start: usize, role: Role| (start, Passage { role, ..Passage::default() });
    if bytes.starts_with(UTF_8_MARK) {
        starts.push(begin(0, Role::ByteOrderMark));
    }
    // The passage that takes the next entry, and the row of its first line.
    let (mut open, mut faults) = (None::<(usize, usize)>, 0);
    for (row, line) in lines(bytes).enumerate() {
        let content = trim(bytes, line.clone());
        if content.is_empty() || is_comment(&bytes[content.clone()]) {
            let role = if content.is_empty() { Role::Blank } else { Role::Comment };
            if starts.last().is_none_or(|(_, last)| last.role != role) {
                starts.push(begin(line.start, role));
            }
            continue;
        }
        let is_header = bytes[content.start] == b'[';
        let (position, first_row) = *open.insert(open.filter(|_| !is_header).unwrap_or_else(|| {
            starts.push(begin(line.start, Role::Stray));
            (starts.len() - 1, row)
        }));
        // Blank lines and comments with an entry after them are part of its rule.
        starts.truncate(position + 1);
        let (start, passage) = &mut starts[position];
        let (text, within) = (&bytes[*start..], |span: Range<usize>| span.start - *start..span.end - *start);
        faults -= passage.faults.len();
        match is_header {
            true => passage.read_header(text, within(content)),
            false => passage.read_entry(text, within(line), row - first_row),
        }
        faults += passage.faults.len();
        if faults > MAX_FAULTS {
            return Err(format!("over {MAX_FAULTS} of its lines are neither a header nor an entry"));
        }
        if passage.entries.len() > MAX_ENTRIES {
            return Err(format!("the rule at line {} passes the limit of {MAX_ENTRIES} entries", first_row + 1));
        }
    }
    let ends: Vec<usize> = starts.iter().skip(1).map(|(start, _)| *start).chain([bytes.len()]).collect();
    Ok(starts.into_iter().zip(ends).map(|((start, one), end)| one.finish(&bytes[start..end], line_end)).collect())
}

/// Each line without its line end, and the first without a byte-order mark.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let line_end = line_end(bytes);
    let mut start = if bytes.starts_with(UTF_8_MARK) { UTF_8_MARK.len() } else { 0 };
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(line_end, rest).unwrap_or(rest.len());
        let line = start..start + length - usize::from(rest[..length].ends_with(b"\r"));
        start += length + 1;
        Some(line)
    })
}

pub fn is_comment(trimmed: &[u8]) -> bool {
    matches!(trimmed, [b';' | b'#', ..] | [b'/', b'/', ..])
}

pub fn is_directive(key: &str) -> bool {
    key.starts_with('<') && key.ends_with('>')
}

pub fn trim(bytes: &[u8], span: Range<usize>) -> Range<usize> {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
    let start = span.start + bytes[span.clone()].iter().take_while(is_blank).count();
    start..span.end - bytes[start..span.end].iter().rev().take_while(is_blank).count()
}

fn word(bytes: &[u8], span: Range<usize>) -> Word {
    let span = trim(bytes, span);
    Word { text: String::from_utf8_lossy(&bytes[span.clone()]).into_owned(), span }
}
