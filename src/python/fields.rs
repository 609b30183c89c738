//! The field tables as plain data, from which the stubs and the reference page are made.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::convert::to_records;
use crate::error::Error;
use crate::ta::RecordKind;
use crate::wording::{plural, some_of};

#[pyfunction]
pub fn field_table<'py>(py: Python<'py>, kind: &str, engine: &str) -> PyResult<Bound<'py, PyList>> {
    let unknown = || {
        Error::Refused(format!(
            "unknown kind '{kind}'; it is one of {}",
            some_of(RecordKind::ALL.map(RecordKind::noun))
        ))
    };
    let kind = RecordKind::ALL
        .into_iter()
        .find(|known| known.noun() == kind || plural(known.noun()) == kind)
        .ok_or_else(unknown)?;
    to_records(py, "FieldInfo", &kind.schema(engine.parse()?).describe())
}
