//! The text of one rule, changed by as few bytes as will do. What would not be read back as given is refused.

use std::ops::Range;

use super::book::Part;
use super::filter::split_filter;
use super::syntax::{FILES, Passage, Role, is_comment, is_directive, lines, parse};
use crate::error::{Error, Result, refuse};
use crate::files::splice;
use crate::wording::{one_line, quote};

/// How a file lays out its lines.
#[derive(Clone, Debug)]
pub struct Style {
    pub newline: &'static [u8],
    indent: Vec<u8>,
    /// The `=` with the blanks around it.
    equals: Vec<u8>,
}

impl Style {
    /// That of the first of the parts that shows it, or else that of the kits' own files.
    pub fn of<'a>(parts: impl Iterator<Item = &'a Part> + Clone) -> Self {
        let newline = parts.clone().find(|part| part.text.line_ends > 0).map(|part| {
            let end = lines(&part.text.bytes).next().map_or(0, |line| line.end);
            newline_at(&part.text.bytes, end)
        });
        let mut entries = parts.flat_map(|Part { text, .. }| text.entries.iter().rev().map(move |entry| (text, entry)));
        let (indent, equals) = entries.next().map_or((&b"\t"[..], &b" = "[..]), |(text, entry)| {
            let equals = &text.bytes[entry.key.span.end..entry.value.span.start];
            let is_plain = equals.len() <= 3 && !entry.value.text.is_empty();
            (&text.bytes[entry.line.start..entry.key.span.start], if is_plain { equals } else { b" = " })
        });
        let newline = newline.filter(|newline| !newline.is_empty()).unwrap_or(b"\r\n");
        Self { newline, indent: indent.to_vec(), equals: equals.to_vec() }
    }

    pub fn blank_line(&self) -> Passage {
        Passage { bytes: self.newline.to_vec(), line_ends: 1, ..Passage::default() }
    }

    pub fn new_rule(&self, section: &str, inherits: bool) -> Result<Passage> {
        read(&[b"[", header(section, inherits)?.as_bytes(), b"]", self.newline].concat())
    }

    /// A rule of another file with the line ends of this one.
    pub fn adopt(&self, rule: &Passage) -> Result<Passage> {
        read(&lines(&rule.bytes).flat_map(|line| [&rule.bytes[line], self.newline]).collect::<Vec<_>>().concat())
    }

    /// The passage with a line end after its last line, unless it has one.
    pub fn terminate(&self, passage: &Passage) -> Option<Passage> {
        let is_open =
            passage.role != Role::ByteOrderMark && !passage.bytes.ends_with(&self.newline[self.newline.len() - 1..]);
        let bytes = || [&passage.bytes, self.newline].concat();
        is_open.then(|| Passage { bytes: bytes(), line_ends: passage.line_ends + 1, ..passage.clone() })
    }

    pub fn set_property(&self, rule: &Passage, key: &str, value: &str) -> Result<Passage> {
        expect_plain("key", key)?;
        if is_directive(key) {
            refuse!("{} is no property; a rule's filter is its `files`", quote(key));
        }
        if key.is_empty() || key.contains('=') || key.starts_with('[') || is_comment(key.as_bytes()) {
            refuse!("{} cannot be a key, since its line would be read as something else", quote(key));
        }
        expect_plain("value", value)?;
        self.set(rule, key, value, lines(&rule.bytes).last())
    }

    /// Without items, the rule loses its filter.
    pub fn set_filter(&self, rule: &Passage, items: &[String]) -> Result<Passage> {
        for item in items {
            expect_plain("pattern", item)?;
            if item.is_empty() || item.contains(',') {
                refuse!("{} cannot be a pattern, since commas part them and an empty one is skipped", quote(item));
            }
        }
        match items {
            [] => without_key(rule, FILES),
            _ if rule.patterns() == items => Ok(rule.clone()),
            _ if rule.filter.len() == items.len() => {
                let changed = rule.filter.iter().zip(items).filter(|(old, new)| old.text != **new);
                replace(rule, changed.map(|(old, new)| (old.span.clone(), new.as_bytes())))
            }
            _ => self.set(rule, FILES, &items.join(", "), lines(&rule.bytes).next()),
        }
    }

    /// A new entry goes after the line `above`.
    fn set(&self, rule: &Passage, key: &str, value: &str, above: Option<Range<usize>>) -> Result<Passage> {
        let Some(entry) = rule.entry(key) else {
            let end = above.map_or(0, |line| line.end);
            let equals = if value.is_empty() { self.equals.trim_ascii_end() } else { &self.equals };
            let line = [self.newline, &self.indent, key.as_bytes(), equals, value.as_bytes()].concat();
            return replace(rule, [(end..end, &*line)]);
        };
        if entry.value.text == value {
            return Ok(rule.clone());
        }
        let needs_blank = rule.bytes[..entry.value.span.start].ends_with(b" =") && entry.value.text.is_empty();
        let value = [if needs_blank { " " } else { "" }, value].concat();
        replace(rule, [(entry.value.span.clone(), value.as_bytes())])
    }
}

pub fn with_header(rule: &Passage, section: &str, inherits: bool) -> Result<Passage> {
    if (&*rule.section.text, rule.inherits) == (section, inherits) {
        return Ok(rule.clone());
    }
    if rule.section.text == section {
        let mark = rule.header.start..rule.section.span.start;
        return replace(rule, [(mark, if inherits { &b"+"[..] } else { b"" })]);
    }
    replace(rule, [(rule.header.clone(), header(section, inherits)?.as_bytes())])
}

/// Every copy goes, since otherwise an earlier one would come into force. Each takes the line end before it along.
pub fn without_key(rule: &Passage, key: &str) -> Result<Passage> {
    let ends: Vec<usize> = lines(&rule.bytes).map(|line| line.end).collect();
    let copies = rule.entries.iter().filter(|entry| entry.has_key(key));
    replace(rule, copies.map(|entry| (ends[entry.row - 1]..entry.line.end, &b""[..])))
}

/// For a name that no rule has, which a caller may have copied from a header.
pub fn expect_bare(section: &str) -> Result<()> {
    if section.starts_with(['[', '+']) || section.ends_with(']') {
        refuse!("give the name of the section without its brackets and '+', not {}", quote(section));
    }
    Ok(())
}

fn header(section: &str, inherits: bool) -> Result<String> {
    expect_plain("section", section)?;
    if section.is_empty() || section.starts_with('+') || section.contains(['[', ']']) {
        refuse!("{} cannot name a section; give the bare name, and inherit=True for a '+'", quote(section));
    }
    Ok([if inherits { "+" } else { "" }, section].concat())
}

/// The items of a filter that is given as one text. Parting them would trim the TAB off `"\tiles"` unseen.
pub fn patterns_in(filter: &str) -> Result<Vec<String>> {
    expect_no_control("filter", filter).map(|()| split_filter(filter))
}

pub fn expect_no_control(noun: &str, text: &str) -> Result<()> {
    if let Some(control) = text.chars().find(|letter| letter.is_control()) {
        refuse!(
            "the {noun} {} has the control character {}, which cannot be written; if a backslash was meant, use a \
             raw string in Python, as in r\"terrain\\tiles\"",
            quote(text),
            one_line(&control.to_string())
        );
    }
    Ok(())
}

fn expect_plain(noun: &str, text: &str) -> Result<()> {
    expect_no_control(noun, text)?;
    if text.trim_matches([' ', '\t']) != text {
        refuse!("the {noun} {} starts or ends with a blank, which would not be read back", quote(text));
    }
    Ok(())
}

fn newline_at(bytes: &[u8], offset: usize) -> &'static [u8] {
    [&b"\r\n"[..], b"\n", b"\r"].into_iter().find(|newline| bytes[offset..].starts_with(newline)).unwrap_or_default()
}

fn replace<'a>(rule: &Passage, changes: impl IntoIterator<Item = (Range<usize>, &'a [u8])>) -> Result<Passage> {
    read(&splice(&rule.bytes, changes.into_iter().collect()))
}

/// Blank lines and comments that now end the rule stay with it.
fn read(bytes: &[u8]) -> Result<Passage> {
    let passages = parse(bytes).map_err(|cause| Error::Refused(format!("the rule could not be read back: {cause}")))?;
    let line_ends = passages.iter().map(|passage| passage.line_ends).sum();
    match passages.into_iter().next().filter(|first| first.role == Role::Rule) {
        Some(rule) => Ok(Passage { bytes: bytes.to_vec(), line_ends, ..rule }),
        None => refuse!("the rule could not be read back"),
    }
}
