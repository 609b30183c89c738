//! The one mapping from the core's errors to Python's exceptions.

use std::ffi::CString;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::diagnostic::{Diagnostic, summarise};
use crate::table::Edited;

pyo3::import_exception!(gamedefs._errors, Error);
pyo3::import_exception!(gamedefs._errors, MissingError);
pyo3::import_exception!(gamedefs._errors, ParseError);
pyo3::import_exception!(gamedefs._errors, DataWarning);

impl From<crate::Error> for PyErr {
    fn from(error: crate::Error) -> Self {
        let message = error.to_string();
        match error {
            crate::Error::Parse(mut errors) => {
                let first = errors.swap_remove(0);
                ParseError::new_err((message, first.path, first.line, first.column))
            }
            crate::Error::Io { source, .. }
                if source.kind() == std::io::ErrorKind::FileTooLarge && source.raw_os_error().is_none() =>
            {
                Error::new_err(message)
            }
            crate::Error::Io { path, source } => match source.raw_os_error() {
                Some(code) => {
                    let text = source.to_string().replace(&format!(" (os error {code})"), "");
                    // Given the number, Python picks the subclass. On Windows it reads the fourth argument instead.
                    PyOSError::new_err((code, text, path.into_os_string(), cfg!(windows).then_some(code)))
                }
                None => std::io::Error::new(source.kind(), message).into(),
            },
            crate::Error::Missing(_) => MissingError::new_err(message),
            crate::Error::Refused(_) => Error::new_err(message),
        }
    }
}

/// Issues a `DataWarning` that points `depth` Python frames up.
pub fn warn(py: Python<'_>, message: &str, depth: i32) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<DataWarning>(), &CString::new(message.replace('\0', " "))?, depth)
}

pub fn warn_of_problems(py: Python<'_>, problems: &[Diagnostic], depth: i32) -> PyResult<()> {
    summarise(problems).map_or(Ok(()), |summary| warn(py, &summary, depth))
}

/// Warns of an edit's remarks, and returns how many values it changed.
pub fn report(py: Python<'_>, Edited { cells, remarks }: Edited) -> PyResult<usize> {
    remarks.iter().try_for_each(|remark| warn(py, remark, 1)).map(|()| cells)
}
