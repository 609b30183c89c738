//! The text of an XML file, and what the three kinds of file have in common.

use std::borrow::Cow;
use std::ops::Range;

use roxmltree::{Document, Error as XmlError, ParsingOptions};

use super::fault::{BAD_STRUCTURE, OVER_LIMIT, SYNTAX_ERROR, flawed};
use crate::diagnostic::Flaw;
use crate::files::Encoding;
use crate::wording::quote;

/// As in the XML library that NeL uses.
pub const MAX_NESTING: usize = 256;

pub type Tag<'a> = roxmltree::Node<'a, 'a>;

/// A file as UTF-8, with its byte-order mark and line ends as they are.
#[derive(Debug)]
pub struct Source {
    pub text: String,
    charset: Charset,
}

#[derive(Clone, Debug)]
enum Charset {
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
    Latin1,
    Other(&'static encoding_rs::Encoding),
    /// The text is only an approximation, for showing where the fault is.
    Broken {
        bytes: Vec<u8>,
        message: String,
    },
}

/// The free text that any file may have.
#[derive(Debug, Default)]
pub struct Notes {
    pub comments: String,
    pub log: String,
}

impl Source {
    pub fn new(text: String) -> Self {
        Self { text, charset: Charset::Utf8 }
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let broken = |bytes: Vec<u8>, encoding: &'static encoding_rs::Encoding, message| Self {
            text: encoding.decode_without_bom_handling(&bytes).0.into_owned(),
            charset: Charset::Broken { bytes, message },
        };
        let (encoding, charset) = match (&*bytes, declared_encoding(&bytes).map(str::to_ascii_lowercase).as_deref()) {
            ([0xff, 0xfe, ..] | [b'<', 0, ..], _) => (encoding_rs::UTF_16LE, Charset::Utf16 { is_big_endian: false }),
            ([0xfe, 0xff, ..] | [0, b'<', ..], _) => (encoding_rs::UTF_16BE, Charset::Utf16 { is_big_endian: true }),
            (_, None | Some("utf-8" | "utf8")) => {
                return String::from_utf8(bytes).map(Self::new).unwrap_or_else(|error| {
                    let message = "the text is not UTF-8, and the file declares no other encoding";
                    broken(error.into_bytes(), encoding_rs::UTF_8, message.to_owned())
                });
            }
            // The web's encodings take these labels for Windows-1252.
            (_, Some("iso-8859-1" | "iso_8859-1" | "latin1" | "iso-latin-1")) => {
                return Self { text: encoding_rs::mem::decode_latin1(&bytes).into_owned(), charset: Charset::Latin1 };
            }
            (_, Some(label)) => match encoding_rs::Encoding::for_label(label.as_bytes()) {
                Some(encoding) if encoding.is_ascii_compatible() => (encoding, Charset::Other(encoding)),
                _ => return broken(bytes, encoding_rs::UTF_8, format!("the text cannot be read as {}", quote(label))),
            },
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(Cow::into_owned);
        // An edit must be able to give every other byte back.
        let source = text.map(|text| Self { text, charset }).filter(|source| *source.bytes() == *bytes);
        source.unwrap_or_else(|| broken(bytes, encoding, format!("the text is not {}", encoding.name())))
    }

    /// Other text in the same encoding. What is new in it must be ASCII.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, charset: self.charset.clone() }
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.charset {
            Charset::Utf8 => self.text.as_bytes().into(),
            Charset::Utf16 { is_big_endian: true } => self.text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Charset::Utf16 { is_big_endian: false } => self.text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Latin1 => encoding_rs::mem::encode_latin1_lossy(&self.text),
            Charset::Other(encoding) => encoding.encode(&self.text).0,
            Charset::Broken { bytes, .. } => bytes.into(),
        }
    }

    pub fn locate(&self, offset: usize) -> (usize, usize) {
        Encoding::UTF_8.locate(self.text.as_bytes(), offset)
    }

    /// The document, if its root has this tag and a header that NeL accepts.
    pub fn parse(&self, root: &str) -> Result<Document<'_>, Box<Flaw>> {
        if let Charset::Broken { message, .. } = &self.charset {
            let offset = self.text.find('\u{fffd}').unwrap_or(0);
            return flawed(&SYNTAX_ERROR, offset..offset, message);
        }
        let mut parsed = Document::parse(&self.text);
        if matches!(parsed, Err(XmlError::DtdDetected)) {
            if let Some((offset, mark)) = self.text.match_indices("<!ENTITY").next() {
                let message = "the file declares an entity; these can expand without bound, so none is read";
                return flawed(&OVER_LIMIT, offset..offset + mark.len(), message);
            }
            parsed = Document::parse_with_options(&self.text, ParsingOptions { allow_dtd: true, ..Default::default() });
        }
        let document = parsed.map_err(|error| Box::new(self.syntax_error(&error)))?;
        refuse_deep_nesting(&document)?;
        check_header(document.root_element(), root)?;
        Ok(document)
    }

    fn syntax_error(&self, error: &XmlError) -> Flaw {
        let position = error.pos();
        let offset = match error {
            XmlError::UnclosedRootNode | XmlError::UnexpectedEndOfStream => self.text.trim_end().len(),
            _ => {
                let line: usize = self.text.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
                line + self.text[line..].chars().take(position.col as usize - 1).map(char::len_utf8).sum::<usize>()
            }
        };
        let reason = error.to_string().replace(&format!(" at {position}"), "");
        Flaw::new(&SYNTAX_ERROR, offset..offset, format!("not well-formed XML: {reason}"))
    }
}

impl Notes {
    pub fn of(root: Tag<'_>) -> Self {
        let text = |name| children(root, name).next().map(inner_text).unwrap_or_default();
        Self { comments: text("COMMENTS"), log: text("LOG") }
    }
}

pub fn children<'a>(parent: Tag<'a>, name: &'a str) -> impl Iterator<Item = Tag<'a>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}

pub fn inner_text(tag: Tag<'_>) -> String {
    tag.descendants().filter(Tag::is_text).filter_map(|node| node.text()).collect()
}

/// The `<NAME` with which a tag begins.
pub fn opening(tag: Tag<'_>) -> Range<usize> {
    let start = tag.range().start;
    let text = &tag.document().input_text()[start..];
    start..start + text.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0)
}

/// The value of an attribute, or else the opening of its tag.
pub fn span_of(tag: Tag<'_>, attribute: &str) -> Range<usize> {
    tag.attribute_node(attribute).map_or_else(|| opening(tag), |found| found.range_value())
}

pub fn required<'a>(tag: Tag<'a>, attribute: &str) -> Result<&'a str, Box<Flaw>> {
    match tag.attribute(attribute) {
        Some(value) => Ok(value),
        None => flawed(&BAD_STRUCTURE, opening(tag), format!("{} has no {attribute}", tag.tag_name().name())),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(&declaration[..memchr::memchr(b'>', declaration)?]).ok()?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}

fn refuse_deep_nesting(document: &Document<'_>) -> Result<(), Box<Flaw>> {
    if document.descendants().len() <= MAX_NESTING {
        return Ok(());
    }
    let mut open_ends = Vec::new();
    for tag in document.descendants().filter(Tag::is_element) {
        while open_ends.pop_if(|end| *end <= tag.range().start).is_some() {}
        open_ends.push(tag.range().end);
        if open_ends.len() > MAX_NESTING {
            return flawed(
                &OVER_LIMIT,
                opening(tag),
                format!("tags are nested deeper than the limit of {MAX_NESTING}"),
            );
        }
    }
    Ok(())
}

fn check_header(root: Tag<'_>, wanted: &str) -> Result<(), Box<Flaw>> {
    let name = root.tag_name().name();
    if name != wanted {
        return flawed(&BAD_STRUCTURE, opening(root), format!("the root is {}, not {wanted}", quote(name)));
    }
    let is_version = |text: &str| {
        text.split_once('.').is_some_and(|(major, minor)| {
            major.trim_start().parse::<i64>().is_ok() && minor.starts_with(|letter: char| letter.is_ascii_digit())
        })
    };
    if let Some(version) = root.attribute("Version").filter(|version| !is_version(version)) {
        return flawed(&BAD_STRUCTURE, span_of(root, "Version"), format!("{} is no version like 1.0", quote(version)));
    }
    match root.attribute("State") {
        None | Some("modified" | "checked") => Ok(()),
        Some(state) => {
            let message = format!("the State is {}, not 'modified' or 'checked'", quote(state));
            flawed(&BAD_STRUCTURE, span_of(root, "State"), message)
        }
    }
}
