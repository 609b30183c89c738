//! One rule, and where it stands.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::paths::prefix_of;
use super::syntax::{self, Passage};
use super::values::Property;
use crate::files::{Entry, Origin};
use crate::wording::one_line;

/// Stays with a rule through edits, moves and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RuleId(pub(super) usize);

/// The place of one `rules.bob`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Home {
    /// The prefix of its folder from the root of the tree, in lower case.
    pub key: String,
    /// Its path from the loaded folder, which starts with `..` if it lies above that.
    pub entry: Entry,
    /// As the user would write it.
    pub shown: String,
}

/// A rule as it is at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub id: RuleId,
    /// Of its header.
    pub line: usize,
    pub(super) offset: usize,
    pub(super) home: Arc<Home>,
    pub(super) text: Arc<Passage>,
}

impl Home {
    pub fn prefix(&self) -> &str {
        prefix_of(&self.entry.name)
    }

    pub fn is_above(&self) -> bool {
        self.entry.name.starts_with("../")
    }
}

impl Rule {
    pub fn section(&self) -> &str {
        &self.text.section.text
    }

    pub fn inherits(&self) -> bool {
        self.text.inherits
    }

    pub fn patterns(&self) -> Vec<String> {
        self.text.patterns()
    }

    /// From the loaded folder.
    pub fn folder(&self) -> &str {
        self.home.prefix().trim_end_matches('/')
    }

    /// The path of its `rules.bob` from the loaded folder.
    pub fn file(&self) -> &str {
        &self.home.entry.name
    }

    pub fn source(&self) -> String {
        String::from_utf8_lossy(&self.text.bytes).into_owned()
    }

    /// As written, so a value may be `+` or `-`.
    pub fn properties(&self) -> Vec<Property<'_>> {
        self.text.properties().map(|entry| Property { key: &entry.key.text, rule: self, entry }).collect()
    }

    pub fn property(&self, key: &str) -> Option<Property<'_>> {
        let entry = self.text.properties().find(|entry| entry.has_key(key))?;
        Some(Property { key: &entry.key.text, rule: self, entry })
    }

    /// Of its header.
    pub fn origin(&self) -> Origin {
        self.origin_at(0, self.text.bytes.iter().take_while(|&&byte| byte != b'[').count())
    }

    /// Such as `[+Model]`.
    pub fn header(&self) -> String {
        format!("[{}{}]", if self.inherits() { "+" } else { "" }, self.section())
    }

    /// Such as `army/rules.bob:4`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file(), self.line)
    }

    /// Only blanks come before a key or a header, so bytes and columns are one.
    pub(super) fn origin_at(&self, row: usize, indent: usize) -> Origin {
        let (line, column) = (Some(self.line + row), Some(indent + 1));
        Origin { file: Some(self.home.shown.clone()), line, column, kind: "file" }
    }

    pub(super) fn filter_text(&self) -> String {
        self.patterns().join(", ")
    }

    /// A span of its text as a span of its file.
    pub(super) fn span(&self, span: &Range<usize>) -> Range<usize> {
        self.offset + span.start..self.offset + span.end
    }

    /// Its filter, or else its header.
    pub(super) fn filter_span(&self) -> Range<usize> {
        self.span(self.text.entry(syntax::FILES).map_or(&self.text.header, |entry| &entry.value.span))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&one_line(&format!("{} at {}", self.header(), self.place())))
    }
}
