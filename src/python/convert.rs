//! Values on their way into and out of Python.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyList, PyString};
use serde::Serialize;

use crate::table::{Type, Value};

pub type Object<'py> = Bound<'py, PyAny>;

pub fn to_python<'py>(py: Python<'py>, value: &Value<'_>, kind: Type) -> PyResult<Object<'py>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Int(number) => number.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::Text(text) if kind == Type::List => text.split_terminator(' ').collect::<Vec<_>>().into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
    }
}

/// Takes NumPy's scalars too. A list becomes its words with spaces between them.
pub fn from_python(object: &Object<'_>) -> PyResult<Value<'static>> {
    if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_str()?.to_owned().into())
    } else if object.is_none() {
        Ok(Value::Null)
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Ok(Value::Float(number.value()))
    } else if let Ok(flag) = object.extract() {
        Ok(Value::Bool(flag))
    } else if let Ok(number) = object.extract() {
        Ok(Value::Int(number))
    } else if let Ok(items) = object.extract::<Vec<Object<'_>>>()
        && !object.is_instance_of::<PyBytes>()
    {
        let word = |item: &Object<'_>| {
            if item.len().is_ok() && !item.is_instance_of::<PyString>() { unfit(item) } else { from_python(item) }
        };
        Ok(Value::list(&items.iter().map(word).collect::<PyResult<Vec<_>>>()?)?)
    } else {
        // By way of its text, NumPy's 32-bit 1.1 stays 1.1.
        let number: f64 = object.extract().or_else(|_| unfit(object))?;
        Ok(Value::Float(object.str()?.to_str()?.parse().unwrap_or(number)))
    }
}

fn unfit<T>(object: &Object<'_>) -> PyResult<T> {
    let kind = object.get_type().name()?;
    Err(PyTypeError::new_err(format!("a value is a str, int, float, bool or a flat list of them, not {kind}")))
}

/// An instance of the class of that name in `gamedefs._records`, with the fields of `record`.
pub fn to_record<'py>(py: Python<'py>, class: &str, record: &impl Serialize) -> PyResult<Object<'py>> {
    to_records(py, class, std::slice::from_ref(record))?.get_item(0)
}

pub fn to_records<'py>(py: Python<'py>, class: &str, records: &[impl Serialize]) -> PyResult<Bound<'py, PyList>> {
    let class = py.import("gamedefs._records")?.getattr(class)?;
    let make = |record| class.call((), Some(&pythonize::pythonize(py, record)?.cast_into::<PyDict>()?));
    PyList::new(py, records.iter().map(make).collect::<PyResult<Vec<_>>>()?)
}

/// What `__reduce__` returns: the function of this module that makes the object again, and its arguments.
pub fn reduce<'py>(py: Python<'py>, function: &str, arguments: impl IntoPyObject<'py>) -> PyResult<Object<'py>> {
    (py.import("gamedefs._core")?.getattr(function)?, arguments.into_bound_py_any(py)?).into_bound_py_any(py)
}

/// One text, or any iterable of texts.
pub fn texts(object: &Object<'_>) -> PyResult<Vec<String>> {
    match object.extract() {
        Ok(only) => Ok(vec![only]),
        Err(_) => object.try_iter()?.map(|item| item?.extract()).collect(),
    }
}

/// What stands in square brackets. Anything but text is a key that no mapping of ours has.
pub fn as_key<'a>(key: &'a Object<'_>) -> PyResult<&'a str> {
    match key.cast::<PyString>() {
        Ok(text) => text.to_str(),
        Err(_) => Err(crate::Error::Missing(format!("look-ups go by name, and {} is none", key.repr()?)).into()),
    }
}
