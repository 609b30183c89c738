//! Why a file cannot be loaded.

use std::ops::Range;
use std::sync::Arc;

use super::library::FileId;
use crate::diagnostic::{Flaw, Rule, rules};

rules! {
    SYNTAX_ERROR = "syntax-error", Error:
        "A file that is not well-formed XML, or not in the encoding that it declares."
        "It refuses the file.";
    BAD_STRUCTURE = "bad-structure", Error:
        "A required tag or attribute that is missing, or has a value that the format does not have."
        "It refuses the file.";
    MISSING_DEFINITION = "missing-definition", Error:
        "A `.dfn` or `.typ` file that is needed and does not exist."
        "It refuses whatever needs the file.";
    BROKEN_DEFINITION = "broken-definition", Error:
        "A form whose definition cannot be loaded."
        "It refuses the form.";
    CYCLIC_DEFINITION = "cyclic-definition", Error:
        "A definition that is its own ancestor."
        "It cannot list the elements.";
    MISSING_PARENT = "missing-parent", Error:
        "A parent that does not exist."
        "It refuses the form.";
    BROKEN_PARENT = "broken-parent", Error:
        "A parent that cannot be loaded, or has another extension."
        "It refuses the form.";
    CYCLIC_PARENT = "cyclic-parent", Error:
        "A form that is its own ancestor."
        "It crashes on the first value that no form of the cycle sets.";
    SAME_FILE_NAME = "same-file-name", Warning:
        "Two files with one name, in any folders and any letter case."
        "It uses the first that it comes across.";
    OVER_LIMIT = "over-limit", Error:
        "Nesting, entities or sizes past the limits of gamedefs."
        "Unknown; the file was not checked.";
    UNREADABLE_FILE = "unreadable-file", Error:
        "A file or folder that the system would not let us read."
        "Unknown; it was not checked.";
    CHANGED_FILE = "changed-file", Error:
        "A file that changed between the load and its first use."
        "Unknown; it was not checked.";
    UNFINISHED_SAVE = "unfinished-save", Error:
        "A save that was killed part-way."
        "It reads a mixture of old and new files.";
}

pub type Loaded<T> = Result<T, Arc<Fault>>;

#[derive(Debug)]
pub struct Fault {
    pub file: FileId,
    pub flaw: Flaw,
    /// The fault in another file from which this one follows.
    pub cause: Option<Arc<Fault>>,
}

impl Fault {
    pub fn new(file: FileId, flaw: Flaw) -> Arc<Self> {
        Arc::new(Self { file, flaw, cause: None })
    }

    pub fn following(file: FileId, flaw: Flaw, cause: &Arc<Self>) -> Arc<Self> {
        Arc::new(Self { file, flaw, cause: Some(cause.cause.as_ref().unwrap_or(cause).clone()) })
    }

    /// Whether the file may be sound, and only the load out of date.
    pub fn is_stale(&self) -> bool {
        self.cause.as_deref().unwrap_or(self).flaw.rule.code == CHANGED_FILE.code
    }
}

/// A boxed flaw keeps the results of the readers small.
pub fn flawed<T>(rule: &'static Rule, span: Range<usize>, message: impl Into<String>) -> Result<T, Box<Flaw>> {
    Err(Box::new(Flaw::new(rule, span, message)))
}

/// The help that names the candidate closest to `wanted`, if one is close.
pub fn did_you_mean<S: AsRef<str>>(wanted: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    crate::wording::nearest(wanted, candidates).map(|found| format!("did you mean '{}'?", found.as_ref()))
}
