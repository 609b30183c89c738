//! The grammar of TDF, and edits to documents.

use gamedefs::files::Encoding;
use gamedefs::tdf::{Dialect, Document, Section};

pub fn parse(bytes: &[u8], dialect: Dialect) {
    let (document, fault) = Document::salvage(bytes.to_vec(), dialect, Encoding::WINDOWS_1252);
    assert!(fault.is_none_or(|fault| fault.offset <= bytes.len()));
    assert_eq!(*document.to_bytes().unwrap(), *bytes);
    document.problems(|| None);
    document.lost_sections(|| None);
    for section in sections(document.root()) {
        for field in section.fields() {
            _ = (dialect.int(field.value), dialect.number(field.value), dialect.flag(field.value));
        }
    }
}

/// A document, then edits: each a byte for the action, one for the section, and `name=value`.
pub fn edit(bytes: &[u8]) {
    let dialect = if bytes.len().is_multiple_of(2) { Dialect::Ta } else { Dialect::Spring };
    let mut parts = crate::parts(bytes);
    let source = parts.next().unwrap();
    let Ok(mut document) = Document::parse(source.to_vec(), dialect, Encoding::WINDOWS_1252) else { return };
    let start = document.checkpoint();
    for part in parts.take(8) {
        let [action, section, text @ ..] = part else { break };
        let ids: Vec<_> = sections(document.root()).iter().map(|section| section.id).collect();
        let (id, text) = (ids[usize::from(*section) % ids.len()], String::from_utf8_lossy(text));
        let (name, value) = text.split_once('=').unwrap_or((&text, "1"));
        _ = document.atomically(|document| match action % 3 {
            0 => document.set(id, name, value),
            1 => document.add_section(id, name).map(drop),
            _ => document.remove(id, name).map(drop),
        });
    }
    // Writing may be refused, but what is written has to say the same.
    if let Ok(written) = document.to_bytes() {
        let reread = Document::parse(written.to_vec(), dialect, Encoding::WINDOWS_1252).unwrap();
        assert_eq!(meaning(&reread), meaning(&document));
    }
    document.roll_back(start);
    assert_eq!(*document.to_bytes().unwrap(), *source);
}

fn sections(section: Section<'_>) -> Vec<Section<'_>> {
    [section].into_iter().chain(section.sections().flat_map(sections)).collect()
}

type Fields<'a> = Vec<(&'a [u8], &'a [u8])>;

fn meaning(document: &Document) -> Vec<(&[u8], Fields<'_>)> {
    let sections = sections(document.root()).into_iter();
    sections.map(|section| (section.name(), section.fields().map(|field| (field.key, field.value)).collect())).collect()
}
