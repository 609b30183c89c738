//! Faults in the data, as data; the rules that find them; and their renderers.

mod finding;
mod render;
mod rule;

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::finding::{Finding, Fix, Flaw, apply_fixes, is_ignored, only_new};
pub use self::render::{Format, render};
pub(crate) use self::rule::rules;
pub use self::rule::{Rule, RuleChoice};
use crate::error::{Error, ParseError};
use crate::wording::count;

/// One finding about one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// Names the fault, such as `syntax-error`.
    pub code: Cow<'static, str>,
    pub severity: Severity,
    pub file: Option<String>,
    /// 1 for a finding about a whole file.
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Nothing is wrong, but the results have a limit that the user should know.
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Diagnostic {
    /// A finding about a whole file, until [`at`](Self::at) narrows it.
    pub fn new(code: &'static str, severity: Severity, file: Option<String>, message: impl Into<String>) -> Self {
        Self { code: code.into(), severity, file, line: 1, column: 1, message: message.into(), help: None }
    }

    pub fn at(self, (line, column): (usize, usize)) -> Self {
        Self { line, column, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// A file or folder that the system would not give us.
    pub fn unreadable(error: &Error) -> Self {
        let (file, cause) = match error {
            Error::Io { path, source } => (Some(path.display().to_string()), source.to_string()),
            other => (None, other.to_string()),
        };
        Self::new("unreadable-file", Severity::Error, file, format!("cannot be read: {cause}"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}: {}", self.file.as_deref().unwrap_or("<text>"), self.line, self.column, self.message)
    }
}

/// The one warning that a read gives for its problems. Notes alone give none.
pub fn summarise(problems: &[Diagnostic]) -> Option<String> {
    let serious: Vec<_> = problems.iter().filter(|problem| problem.severity > Severity::Note).collect();
    let files: foldhash::HashSet<_> = serious.iter().map(|problem| &problem.file).collect();
    let first = serious.first()?;
    Some(format!("{} could not be read in full; `problems` lists all. The first: {first}", count(files.len(), "file")))
}

impl From<ParseError> for Diagnostic {
    fn from(ParseError { path, line, column, message, help, .. }: ParseError) -> Self {
        Self { code: "syntax-error".into(), severity: Severity::Error, file: path, line, column, message, help }
    }
}
