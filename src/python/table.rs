//! Tables on their way to pandas, Polars, Arrow and files.

use std::path::PathBuf;
use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};

use super::convert::{Object, reduce, texts};
use crate::table::{Frame, Request, Rows, Storage};
use crate::wording::{count, one_line, some_of};

/// Makes a table afresh whenever it is asked for, so that it shows pending edits.
pub trait Source: Send + Sync {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame>;
}

/// A table that is kept row by row.
impl<F: Fn(Python<'_>) -> PyResult<Arc<Rows>> + Send + Sync> Source for F {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        let rows = self(py)?;
        Ok(py.detach(|| rows.frame(request))?)
    }
}

/// Rows and typed columns, for pandas, Polars and anything that speaks Arrow.
#[pyclass(frozen, subclass, module = "gamedefs")]
pub struct Table {
    /// Such as `units`.
    title: String,
    source: Box<dyn Source>,
    /// What a reader of the figures should know.
    #[pyo3(get)]
    notes: Vec<String>,
}

impl Table {
    pub fn new(title: String, source: impl Source + 'static) -> Self {
        Self { title, source: Box::new(source), notes: Vec::new() }
    }

    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    pub fn of(title: &str, rows: Rows) -> Self {
        let rows = Arc::new(rows);
        Self::new(title.to_owned(), move |_: Python<'_>| Ok(rows.clone()))
    }

    fn frame(&self, py: Python<'_>, columns: Option<&Object<'_>>, defaults: bool) -> PyResult<Frame> {
        self.source.frame(py, &Request { columns: columns.map(texts).transpose()?, defaults })
    }

    fn stream(&self, py: Python<'_>, columns: Option<&Object<'_>>, defaults: bool) -> PyResult<Stream> {
        let frame = self.frame(py, columns, defaults)?;
        Ok(Stream(py.detach(|| frame.into_arrow())))
    }
}

#[pymethods]
impl Table {
    /// A pandas DataFrame. `columns` takes names and patterns; `defaults=False` leaves absent cells null.
    #[pyo3(signature = (columns = None, defaults = true))]
    fn to_pandas<'py>(&self, py: Python<'py>, columns: Option<&Object<'py>>, defaults: bool) -> PyResult<Object<'py>> {
        let assemble = py.import("gamedefs._frames")?.getattr("assemble")?;
        let frame = assemble.call((), Some(&pandas_parts(py, self.frame(py, columns, defaults)?)?))?;
        if !self.notes.is_empty() {
            frame.getattr("attrs")?.set_item("notes", &self.notes)?;
        }
        Ok(frame)
    }

    /// A Polars DataFrame, with the index as its first column. The options are those of `to_pandas`.
    #[pyo3(signature = (columns = None, defaults = true))]
    fn to_polars<'py>(&self, py: Python<'py>, columns: Option<&Object<'py>>, defaults: bool) -> PyResult<Object<'py>> {
        let polars = py.import("gamedefs._extras")?.call_method1("require", ("polars", "polars"))?;
        polars.call_method1("DataFrame", (self.stream(py, columns, defaults)?,))
    }

    /// A pyarrow Table, with the index as its first column. The options are those of `to_pandas`.
    #[pyo3(signature = (columns = None, defaults = true))]
    fn to_arrow<'py>(&self, py: Python<'py>, columns: Option<&Object<'py>>, defaults: bool) -> PyResult<Object<'py>> {
        let reader = py.import("pyarrow")?.getattr("RecordBatchReader")?;
        reader.call_method1("from_stream", (self.stream(py, columns, defaults)?,))?.call_method0("read_all")
    }

    /// Writes UTF-8 CSV to `path`, or returns it. Text that a spreadsheet would run gets an apostrophe before it.
    #[pyo3(signature = (path = None, *, columns = None, defaults = true))]
    fn to_csv(
        &self,
        py: Python<'_>,
        path: Option<PathBuf>,
        columns: Option<&Object<'_>>,
        defaults: bool,
    ) -> PyResult<Option<String>> {
        let frame = self.frame(py, columns, defaults)?;
        Ok(py.detach(|| deliver(path, "csv", frame.to_csv()))?)
    }

    /// Writes a JSON array with an object for each row to `path`, or returns it.
    #[pyo3(signature = (path = None, *, columns = None, defaults = true))]
    fn to_json(
        &self,
        py: Python<'_>,
        path: Option<PathBuf>,
        columns: Option<&Object<'_>>,
        defaults: bool,
    ) -> PyResult<Option<String>> {
        let frame = self.frame(py, columns, defaults)?;
        Ok(py.detach(|| deliver(path, "json", frame.to_json()))?)
    }

    /// Writes an Excel workbook, which remembers its values so that `update` applies only what a person changes.
    #[pyo3(signature = (path, *, columns = None, defaults = true))]
    fn to_xlsx(&self, py: Python<'_>, path: PathBuf, columns: Option<&Object<'_>>, defaults: bool) -> PyResult<()> {
        let frame = self.frame(py, columns, defaults)?;
        Ok(py.detach(|| deliver(Some(path), "xlsx", frame.to_xlsx(&self.title)?)).map(drop)?)
    }

    /// The names of the usual columns, without the index.
    #[getter]
    fn columns(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let frame = self.frame(py, None, true)?;
        Ok(frame.columns.into_iter().skip(frame.has_index.into()).map(|column| column.name).collect())
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Object<'py>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        self.stream(py, None, true)?.__arrow_c_stream__(py, requested_schema)
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.source.frame(py, &Request { columns: Some(Vec::new()), defaults: true })?.rows)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let frame = self.frame(py, None, true)?;
        Ok(format!(
            "<Table of {}: {}>{}",
            count(frame.rows, "row"),
            some_of(frame.columns.iter().map(|column| &column.name)),
            self.notes.iter().flat_map(|note| ["\n".to_owned(), one_line(note)]).collect::<String>()
        ))
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._frames")?.call_method1("table_text", (this,))
    }

    fn __getattr__(this: &Bound<'_, Self>, name: &str) -> PyResult<()> {
        let hint = if name.starts_with('_') { "" } else { "; to_pandas() gives a DataFrame" };
        Err(PyAttributeError::new_err(format!("a {} has no attribute '{name}'{hint}", this.get_type().name()?)))
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._frames")?.call_method1("table_html", (this,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let rows = pythonize::pythonize(py, &Rows::from(&self.frame(py, None, true)?))?;
        reduce(py, "restore_table", (&self.title, rows, &self.notes))
    }
}

fn deliver(path: Option<PathBuf>, format: &str, bytes: Vec<u8>) -> crate::Result<Option<String>> {
    let extension = path.as_ref().and_then(|path| path.extension()).unwrap_or_default();
    if let Some(other) =
        ["csv", "json", "xlsx"].into_iter().find(|&other| other != format && extension.eq_ignore_ascii_case(other))
    {
        crate::error::refuse!("to_{format}() would write a .{other} file that nothing can open; use to_{other}()");
    }
    match path {
        Some(path) => crate::files::export(&path, &bytes).map(|()| None),
        None => Ok(String::from_utf8(bytes).ok()),
    }
}

#[pyfunction]
pub fn restore_table(title: &str, rows: &Object<'_>, notes: Vec<String>) -> PyResult<Table> {
    Ok(Table::of(title, pythonize::depythonize(rows)?).with_notes(notes))
}

/// One batch behind the Arrow PyCapsule interface.
#[pyclass(frozen)]
struct Stream(RecordBatch);

#[pymethods]
impl Stream {
    /// The interface lets a producer ignore the requested schema.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Object<'py>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        let batches = RecordBatchIterator::new([Ok(self.0.clone())], self.0.schema());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), c"arrow_array_stream")
    }
}

/// The arguments of `gamedefs._frames.assemble`. NumPy takes each block over without a copy.
fn pandas_parts(py: Python<'_>, frame: Frame) -> PyResult<Bound<'_, PyDict>> {
    let Frame { rows, columns, has_index, blocks } = frame;
    let (index, columns) = columns.split_at(has_index.into());
    let positions = |storage| {
        let found = (0isize..).zip(columns).filter(|(_, column)| column.storage() == storage);
        found.map(|(position, _)| position).collect::<Vec<_>>()
    };
    fn block<T: numpy::Element>(py: Python<'_>, cells: Vec<T>, shape: [usize; 2]) -> PyResult<Object<'_>> {
        cells.into_pyarray(py).reshape(shape).map(Bound::into_any)
    }
    let parts = PyDict::new(py);
    macro_rules! add {
        ($name:literal, $storage:ident, $($cells:expr),+) => {
            let positions = positions(Storage::$storage);
            let shape = [positions.len(), rows];
            parts.set_item($name, ($(block(py, $cells, shape)?,)+ positions.into_pyarray(py)))?;
        };
    }
    add!("flags", Flags, blocks.flags);
    add!("ints", Ints, blocks.ints);
    add!("floats", Floats, blocks.floats);
    add!("nullable_flags", NullableFlags, blocks.nullable_flags.0, blocks.nullable_flags.1);
    add!("nullable_ints", NullableInts, blocks.nullable_ints.0, blocks.nullable_ints.1);

    let texts = blocks.texts.into_iter().map(|texts| ("", Arc::new(texts) as ArrayRef));
    let texts = RecordBatch::try_from_iter(texts).ok().map(Stream);
    parts.set_item("texts", (texts, positions(Storage::Texts).into_pyarray(py)).into_bound_py_any(py)?)?;
    parts.set_item("names", columns.iter().map(|column| &column.name).collect::<Vec<_>>())?;
    parts.set_item("index_name", index.first().map(|column| &column.name))?;
    parts.set_item("rows", rows)?;
    Ok(parts)
}
