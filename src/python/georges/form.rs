//! One form.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyList};

use super::Loaded;
use super::sheets::{restore, snapshot};
use super::values::{from_reading, to_given, to_names};
use crate::georges::{self, Conversion, Given, Sheets, State};
use crate::python::convert::{Object, as_key, reduce, to_record};
use crate::wording::some_of;

/// One sheet: a mapping from paths to the values that NeL gives. It follows edits and undo.
#[pyclass(frozen, mapping, module = "gamedefs.georges")]
pub struct Form {
    pub sheets: Loaded,
    pub id: u32,
    /// For a view of a part that was replaced or deleted: the form as it last had that part.
    past: Option<Arc<georges::Form>>,
}

const DETACHED: &str = "this struct or array has been replaced or deleted in its form; take it from the form again";

impl Form {
    pub fn new(sheets: Loaded, id: u32) -> Self {
        Self { sheets, id, past: None }
    }

    pub fn merged(&self, py: Python<'_>) -> PyResult<Arc<georges::Form>> {
        Ok(self.within(&self.sheets.read(py))?)
    }

    fn within(&self, sheets: &Sheets) -> crate::Result<Arc<georges::Form>> {
        self.past.clone().map_or_else(|| sheets.form_at(self.id), Ok)
    }

    fn read<T>(&self, py: Python<'_>, work: impl FnOnce(&State, &georges::Form) -> crate::Result<T>) -> PyResult<T> {
        let sheets = self.sheets.read(py);
        Ok(work(sheets.state(), &*self.within(&sheets)?)?)
    }

    fn convert<'py>(this: &Bound<'py, Self>, path: &str, to: Conversion) -> PyResult<Object<'py>> {
        from_reading(this, this.get().read(this.py(), |state, form| state.convert(form, path, to))?)
    }

    fn edit(&self, py: Python<'_>, edit: impl FnOnce(&mut Sheets) -> crate::Result<()> + Send) -> PyResult<()> {
        self.refuse_if_past()?;
        Ok(self.sheets.write_detached(py, edit)?)
    }

    fn refuse_if_past(&self) -> crate::Result<()> {
        if self.past.is_some() { Err(crate::Error::Refused(DETACHED.to_owned())) } else { Ok(()) }
    }
}

#[pymethods]
impl Form {
    /// The bare name of its file.
    #[getter]
    pub fn name(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.merged(py)?.name().to_owned())
    }

    /// Its name in lower case, as in the index of its table.
    #[getter]
    fn key(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.merged(py)?.key())
    }

    /// The path of its file inside the loaded folder.
    #[getter]
    fn file(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.merged(py)?.place().entry.name.clone())
    }

    /// The keys of its parents, in the order in which they are asked. Assign a list to change them.
    #[getter]
    fn parents(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.read(py, |state, form| form.parents.iter().map(|&id| Ok(state.form_at(id)?.key())).collect())
    }

    #[setter]
    fn set_parents(&self, parents: &Object<'_>) -> PyResult<()> {
        let names = to_names(parents)?;
        self.edit(parents.py(), |sheets| sheets.set_parents(self.id, &names))
    }

    /// The keys of all the forms that it inherits from, in the order in which they are asked.
    #[getter]
    fn ancestors(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.read(py, |state, form| Ok(state.ancestors(form).iter().map(|ancestor| ancestor.key()).collect()))
    }

    /// The keys of the forms that name it as a parent, sorted.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let children = self.sheets.read_detached(py, |sheets| {
            sheets.refuse_if_excerpt()?;
            sheets.state().children(&*sheets.form_at(self.id)?)
        })?;
        Ok(children.iter().map(|child| child.key()).collect())
    }

    /// The text of its COMMENTS.
    #[getter]
    fn comments(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.merged(py)?.comments().to_owned())
    }

    #[setter]
    fn set_comments(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.edit(py, |sheets| sheets.set_comments(self.id, text))
    }

    /// The text of its LOG.
    #[getter]
    fn log(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.merged(py)?.log().to_owned())
    }

    /// Adds a line to its LOG, with the time and the name of the user.
    #[pyo3(signature = (text, user = None))]
    fn add_log(&self, py: Python<'_>, text: &str, user: Option<&str>) -> PyResult<()> {
        let ask = |module, function| py.import(module)?.call_method0(function)?.extract::<String>();
        let user = user.map(str::to_owned).or_else(|| ask("getpass", "getuser").ok());
        let (time, user) = (ask("time", "asctime")?, user.as_deref().unwrap_or("unknown"));
        self.edit(py, |sheets| sheets.add_log(self.id, &time, user, text))
    }

    /// The string that NeL's `getValue` gives. A number has six decimals.
    fn text(&self, py: Python<'_>, path: &str) -> PyResult<String> {
        self.read(py, |state, form| state.text(form, path))
    }

    /// The text as NeL reads it into a whole number: clamped, truncated, and exact only up to 2**24.
    #[pyo3(signature = (path, bits = 32, signed = true))]
    fn get_int<'py>(this: &Bound<'py, Self>, path: &str, bits: u32, signed: bool) -> PyResult<Object<'py>> {
        Self::convert(this, path, Conversion::Whole { bits, is_signed: signed })
    }

    /// The number with which the text begins.
    fn get_float<'py>(this: &Bound<'py, Self>, path: &str) -> PyResult<Object<'py>> {
        Self::convert(this, path, Conversion::Float)
    }

    /// The text as NeL reads it into a flag.
    fn get_bool<'py>(this: &Bound<'py, Self>, path: &str) -> PyResult<Object<'py>> {
        Self::convert(this, path, Conversion::Flag)
    }

    /// The text as NeL reads it into red, green and blue.
    fn get_color<'py>(this: &Bound<'py, Self>, path: &str) -> PyResult<Object<'py>> {
        Self::convert(this, path, Conversion::Colour)
    }

    /// The text that applies, before labels and formulas are worked out.
    fn raw(&self, py: Python<'_>, path: &str) -> PyResult<String> {
        Ok(self.merged(py)?.raw(path)?.to_owned())
    }

    /// Writes the text of an atom as it is, with no escaping and no check.
    fn set_raw(&self, py: Python<'_>, path: &str, text: String) -> PyResult<()> {
        self.edit(py, |sheets| sheets.assign(self.id, path, &Given::Raw(text)))
    }

    /// The file and line of the text that applies. Its kind is 'form', 'parent', 'dfn' or 'type'.
    fn origin<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Object<'py>> {
        to_record(py, "Origin", &self.read(py, |state, form| state.origin(form, path))?)
    }

    /// The paths of its atoms; without `defaults`, only of those that it or a parent sets.
    #[pyo3(signature = (defaults = true))]
    fn paths(&self, py: Python<'_>, defaults: bool) -> PyResult<Vec<String>> {
        let form = self.merged(py)?;
        Ok(py.detach(|| form.paths(defaults))?)
    }

    /// The name of its definition, or of that of a struct. None for a DfnPointer that has none yet.
    #[pyo3(signature = (path = ""))]
    fn definition(&self, py: Python<'_>, path: &str) -> PyResult<Option<String>> {
        Ok(self.merged(py)?.definition(path)?.map(str::to_owned))
    }

    /// Chooses the definition of a DfnPointer.
    fn set_definition(&self, py: Python<'_>, path: &str, definition: &str) -> PyResult<()> {
        self.edit(py, |sheets| sheets.point(self.id, path, definition))
    }

    /// Adds an item to the end of an array: a value, or a mapping for a struct.
    fn append(&self, path: &str, item: &Object<'_>) -> PyResult<()> {
        self._insert(item.py(), path, None, vec![item.clone()])
    }

    /// Every value, as nested dicts and lists. One that cannot be worked out is None.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        Self::_plain(this, "")
    }

    /// The file with its edits. Without any, these are the very bytes that were read.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.merged(py)?.to_bytes()))
    }

    fn _plain<'py>(this: &Bound<'py, Self>, path: &str) -> PyResult<Object<'py>> {
        let form = this.get().merged(this.py())?;
        from_reading(this, this.py().detach(|| form.read_all(path))?)
    }

    fn _insert(&self, py: Python<'_>, path: &str, index: Option<usize>, items: Vec<Object<'_>>) -> PyResult<()> {
        let given = items.iter().map(to_given).collect::<PyResult<Vec<_>>>()?;
        self.edit(py, |sheets| sheets.insert(self.id, path, index, &given))
    }

    /// None if nothing has moved since a view was made. Otherwise its form and path, and what it has now seen.
    fn _follow(&self, py: Python<'_>, path: &str, seen: usize) -> Option<(Self, String, usize)> {
        let sheets = self.sheets.read(py);
        (self.past.is_none() && seen < sheets.move_count()).then(|| {
            let (path, past) = sheets.follow(self.id, path, seen);
            (Self { sheets: self.sheets.clone(), id: self.id, past }, path, sheets.move_count())
        })
    }

    fn _move_count(&self, py: Python<'_>) -> usize {
        self.sheets.read(py).move_count()
    }

    fn _names(&self, py: Python<'_>, path: &str) -> PyResult<Vec<String>> {
        Ok(self.merged(py)?.names(path)?.into_iter().map(str::to_owned).collect())
    }

    fn _length(&self, py: Python<'_>, path: &str) -> PyResult<usize> {
        Ok(self.merged(py)?.length(path)?)
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, path: &Object<'py>) -> PyResult<Object<'py>> {
        let path = as_key(path)?;
        from_reading(this, this.get().read(this.py(), |state, form| state.read(form, path))?)
    }

    fn __setitem__(&self, path: &str, value: &Object<'_>) -> PyResult<()> {
        let given = to_given(value)?;
        self.edit(value.py(), |sheets| sheets.assign(self.id, path, &given))
    }

    fn __delitem__(&self, py: Python<'_>, path: &str) -> PyResult<()> {
        self.edit(py, |sheets| sheets.remove(self.id, path))
    }

    fn __contains__(&self, path: &Object<'_>) -> PyResult<bool> {
        let form = self.merged(path.py())?;
        Ok(path.extract().is_ok_and(|path| form.has(path)))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self._names(py, "")?)?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self._names(py, "")?.len())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.sheets.is(&other.sheets) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        self.id.into()
    }

    fn _ipython_key_completions_(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.paths(py, true)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        match (self.name(py), self.parents(py)) {
            (Ok(name), Ok(parents)) if parents.is_empty() => format!("<Form {name}>"),
            (Ok(name), Ok(parents)) => format!("<Form {name}, child of {}>", some_of(parents)),
            _ => "<Form that is gone>".to_owned(),
        }
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._display")?.call_method1("form_html", (this,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.refuse_if_past()?;
        let form = self.merged(py)?;
        reduce(py, "restore_form", (snapshot(py, &self.sheets, Some(&form))?, form.name()))
    }
}

#[pyfunction]
pub fn restore_form(snapshot: &Object<'_>, name: &str) -> PyResult<Form> {
    let sheets = restore(snapshot)?;
    let id = sheets.read(snapshot.py()).state().form(name)?.id;
    Ok(Form::new(sheets, id))
}
