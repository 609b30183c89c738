//! DataFrames, Arrow tables and files on their way into `update`.

use std::path::PathBuf;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::{RecordBatch, RecordBatchReader};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::convert::{Object, from_python};
use crate::Error;
use crate::table::{Cells, Sheet};

/// `index` is the name of the column that holds the names of the rows.
pub fn to_sheet(table: &Object<'_>, index: &str, encoding: Option<&str>) -> PyResult<Sheet> {
    let py = table.py();
    if table.hasattr("iloc")? {
        from_pandas(table, index)
    } else if table.hasattr("__arrow_c_stream__")? {
        let batch = import(table)?;
        Ok(py.detach(|| Sheet::from_arrow(&batch))?)
    } else if let Ok(path) = table.extract::<PathBuf>() {
        Ok(py.detach(|| Sheet::open(&path, encoding, &[index]))?)
    } else {
        let kind = table.get_type().name()?;
        Err(PyTypeError::new_err(format!(
            "update() takes a DataFrame, an Arrow table or the path of a CSV or XLSX file, not {kind}"
        )))
    }
}

fn from_pandas(frame: &Object<'_>, index: &str) -> PyResult<Sheet> {
    let parts = frame.py().import("gamedefs._frames")?.call_method1("take_apart", (frame, index))?;
    let (names, columns, arrow): (Vec<String>, Vec<Option<Object<'_>>>, Object<'_>) = parts.extract()?;
    let arrow = import(&arrow)?;
    let mut arrow = arrow.columns().iter();
    let mut cells = |column: Option<Object<'_>>| match column {
        None => Ok(Cells::from_arrow(arrow.next().ok_or_else(|| PyTypeError::new_err("a column is missing"))?)?),
        Some(column) => {
            let numeric =
                numbers(&column, |number: f64| number).or_else(|| numbers(&column, |number: i64| number as f64));
            match numeric.or_else(|| numbers(&column, |flag: bool| flag.into())) {
                Some(numbers) => Ok(Cells::Numbers(numbers)),
                None => Ok(Cells::Mixed(column.try_iter()?.map(|cell| from_python(&cell?)).collect::<PyResult<_>>()?)),
            }
        }
    };
    Ok(Sheet::new(names.into_iter().zip(columns.into_iter().map(&mut cells).collect::<PyResult<Vec<_>>>()?)))
}

fn numbers<T: Element + Copy>(column: &Object<'_>, convert: impl Fn(T) -> f64) -> Option<Vec<f64>> {
    let array = column.cast::<PyArray1<T>>().ok()?.try_readonly().ok()?;
    Some(match array.as_slice() {
        Ok(contiguous) => contiguous.iter().copied().map(convert).collect(),
        Err(_) => array.as_array().iter().copied().map(convert).collect(),
    })
}

fn import(table: &Object<'_>) -> PyResult<RecordBatch> {
    let capsule = table.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast::<FFI_ArrowArrayStream>();
    let read = || {
        // SAFETY: a capsule of that name holds a stream. This moves it out and leaves a released one, as the
        // interface asks of a consumer.
        let reader = unsafe { RecordBatchStreamReader::from_raw(stream.as_ptr()) }?;
        let schema = reader.schema();
        arrow_select::concat::concat_batches(&schema, &reader.collect::<Result<Vec<_>, _>>()?)
    };
    Ok(read().map_err(|error| Error::Refused(format!("the table cannot be read: {error}")))?)
}
