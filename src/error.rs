//! Why an operation failed. Faults in data that do not stop an operation are [`Diagnostic`](crate::diagnostic)s.

use std::fmt;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One entry for each bad file; never empty.
    #[error("{}", list_parse_errors(.0))]
    Parse(Vec<ParseError>),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    /// A name or key that was asked for does not exist.
    #[error("{0}")]
    Missing(String),
    /// The request makes no sense or would do harm. Nothing was changed.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// For `map_err`: ties a failure of the system to the path concerned.
    pub fn at<E: Into<std::io::Error>>(path: impl Into<PathBuf>) -> impl FnOnce(E) -> Self {
        move |source| Self::Io { path: path.into(), source: source.into() }
    }
}

/// Returns [`Error::Refused`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Refused(format!($($message)*))) };
}
pub(crate) use refuse;

/// Text that a grammar rejects.
#[derive(Clone, Debug)]
pub struct ParseError {
    /// None for text that came from no file.
    pub path: Option<String>,
    pub line: usize,
    pub column: usize,
    /// In bytes.
    pub offset: usize,
    /// The text to put in place of some bytes, if only one repair makes sense.
    pub repair: Option<(std::ops::Range<usize>, &'static str)>,
    pub message: String,
    /// The likely cause, or the way out.
    pub help: Option<String>,
}

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}: {}", self.path.as_deref().unwrap_or("<text>"), self.line, self.column, self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

fn list_parse_errors(errors: &[ParseError]) -> String {
    match errors {
        [only] => only.to_string(),
        _ => errors
            .iter()
            .fold(format!("{} files cannot be read:", errors.len()), |all, one| all + &format!("\n  {one}")),
    }
}
