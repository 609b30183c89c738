//! The values of forms on their way into and out of Python.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyMapping, PyString, PyType};

use super::VIEWS;
use super::form::Form;
use crate::Error;
use crate::georges::{Given, Reading};
use crate::python::convert::{Object, from_python, to_python};
use crate::table::Type;

/// A struct or an array that was left unopened becomes a live view of `form`.
pub fn from_reading<'py>(form: &Bound<'py, Form>, reading: Reading) -> PyResult<Object<'py>> {
    let py = form.py();
    match reading {
        Reading::Value(value) => to_python(py, &value, Type::Text),
        Reading::Colour([red, green, blue]) => (red, green, blue).into_bound_py_any(py),
        Reading::Struct(path) => py.import(VIEWS)?.call_method1("Struct", (form, path)),
        Reading::Array(path) => py.import(VIEWS)?.call_method1("Array", (form, path)),
        Reading::Items(items) => {
            items.into_iter().map(|item| from_reading(form, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Reading::Fields(fields) => {
            let values = PyDict::new(py);
            fields.into_iter().try_for_each(|(name, field)| values.set_item(name, from_reading(form, field)?))?;
            Ok(values.into_any())
        }
    }
}

pub fn to_given(object: &Object<'_>) -> PyResult<Given> {
    nested(object, 0)
}

fn nested(object: &Object<'_>, depth: usize) -> PyResult<Given> {
    const MAX_DEPTH: usize = 100;
    if depth > MAX_DEPTH {
        return Err(Error::Refused(format!("the value is nested deeper than the limit of {MAX_DEPTH}")).into());
    }
    if let Ok(form) = object.cast::<Form>() {
        return Ok(Given::Value(form.get().name(object.py())?.into()));
    }
    if let Some((form, path)) = viewed(object)? {
        return Ok(Given::Part(form.get().merged(object.py())?, path));
    }
    if let Ok(mapping) = object.cast::<PyMapping>() {
        let fields: Vec<(String, Object<'_>)> = mapping.items()?.extract()?;
        let field = |(name, value): (String, Object<'_>)| Ok((name, nested(&value, depth + 1)?));
        return fields.into_iter().map(field).collect::<PyResult<_>>().map(Given::Fields);
    }
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() || object.len().is_err() {
        return from_python(object).map(Given::Value);
    }
    object.try_iter()?.map(|item| nested(&item?, depth + 1)).collect::<PyResult<_>>().map(Given::Items)
}

/// The form and the path of a struct or an array.
fn viewed<'py>(object: &Object<'py>) -> PyResult<Option<(Bound<'py, Form>, String)>> {
    static VIEW: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    match object.is_instance(VIEW.import(object.py(), VIEWS, "_View")?)? {
        true => Ok(Some(object.call_method0("_place")?.extract()?)),
        false => Ok(None),
    }
}

/// One form or name, or any iterable of them.
pub fn to_names(object: &Object<'_>) -> PyResult<Vec<String>> {
    let name = |one: &Object<'_>| one.cast::<Form>().map_or_else(|_| one.extract(), |form| form.get().name(one.py()));
    match object.is_instance_of::<Form>() || object.is_instance_of::<PyString>() {
        true => Ok(vec![name(object)?]),
        false if object.is_none() => Ok(Vec::new()),
        false => object.try_iter()?.map(|one| name(&one?)).collect(),
    }
}
