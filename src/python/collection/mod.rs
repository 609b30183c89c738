//! Records of one kind: a mapping from names to views, a table, and the subject of bulk edits.

mod ta;

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString, PyTuple};

pub use self::ta::restore_collection;
use super::convert::{Object, as_key, from_python};
use super::sheet::to_sheet;
use super::table::{Source, Table};
use super::view::{View, to_value};
use crate::table::{Frame, Operation, RecordId, Records, Request, Selection, Sheet, find};
use crate::wording::{count, plural, some_of};

/// All the records of one kind in one load, of whichever family.
pub trait Stock: Send + Sync {
    fn noun(&self) -> &'static str;

    /// Calls `work` once. If it `is_long`, other Python threads run meanwhile.
    fn read(&self, py: Python<'_>, is_long: bool, work: &mut (dyn FnMut(&dyn Records) + Send));

    fn view<'py>(&self, py: Python<'py>, id: RecordId) -> PyResult<Object<'py>>;

    /// What a condition that is a function gets to see.
    fn values<'py>(&self, ids: &[RecordId], key: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        ids.iter().map(|&id| self.view(key.py(), id)?.get_item(key)).collect()
    }

    /// Returns how many values changed, as does `update`.
    fn edit(&self, py: Python<'_>, selection: &Selection, key: &str, operation: &Operation) -> PyResult<usize>;

    fn update(&self, py: Python<'_>, selection: &Selection, sheet: &Sheet, overwrite: bool) -> PyResult<usize>;

    fn rename(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<()>;

    fn duplicate(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<RecordId>;

    /// What `__reduce__` returns for the records with these names.
    fn reduce<'py>(&self, py: Python<'py>, names: Vec<String>) -> PyResult<Object<'py>>;
}

#[derive(Clone)]
struct Members {
    stock: Arc<dyn Stock>,
    selection: Arc<Selection>,
}

impl Members {
    fn read<T: Send>(&self, py: Python<'_>, is_long: bool, work: impl Fn(&dyn Records) -> T + Sync) -> T {
        let mut result = None;
        self.stock.read(py, is_long, &mut |records| result = Some(work(records)));
        result.expect("the stock has called the work")
    }
}

impl Source for Members {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        Ok(self.read(py, true, |records| records.frame(&self.selection.rows(records), request))?)
    }
}

/// A mapping from names, in any letter case, to views; and a table with a row for each.
#[pyclass(frozen, extends = Table, mapping, generic, module = "gamedefs")]
pub struct Collection(Members);

impl Collection {
    pub fn whole(py: Python<'_>, stock: impl Stock + 'static) -> PyResult<Bound<'_, Self>> {
        Self::of(py, Members { stock: Arc::new(stock), selection: Default::default() })
    }

    fn of(py: Python<'_>, members: Members) -> PyResult<Bound<'_, Self>> {
        let table = Table::new(plural(members.stock.noun()), members.clone());
        Bound::new(py, PyClassInitializer::from(table).add_subclass(Self(members)))
    }

    fn narrowed<'py>(&self, py: Python<'py>, selection: Selection) -> PyResult<Bound<'py, Self>> {
        Self::of(py, Members { selection: selection.into(), ..self.0.clone() })
    }

    fn names(&self, py: Python<'_>) -> Vec<String> {
        self.0.read(py, false, |records| self.0.selection.rows(records).iter().map(|row| row.name.clone()).collect())
    }

    fn edit(&self, key: &Object<'_>, operation: &Operation) -> PyResult<usize> {
        let Ok(text) = key.extract() else {
            return Err(PyTypeError::new_err(format!(
                "an edit takes one key, or a pattern such as 'buildcost*', not {key}"
            )));
        };
        self.0.stock.edit(key.py(), &self.0.selection, text, operation)
    }

    /// Those of the `selection` for which the `test` is true: of their value for a key, or else of their view.
    fn filtered(&self, selection: &Selection, key: Option<&Object<'_>>, test: &Object<'_>) -> PyResult<Selection> {
        let (py, stock) = (test.py(), &self.0.stock);
        let ids: Vec<_> = self.0.read(py, false, |records| selection.rows(records).iter().map(|row| row.id).collect());
        let subjects = match key {
            Some(key) => stock.values(&ids, key)?,
            None => ids.iter().map(|&id| stock.view(py, id)).collect::<PyResult<_>>()?,
        };
        let kept = |(id, subject)| Ok(test.call1((subject,))?.is_truthy()?.then_some(id));
        let ids = ids.into_iter().zip(subjects).map(kept).filter_map(PyResult::transpose).collect::<PyResult<_>>()?;
        Ok(selection.narrowed(ids, || "the predicate is true of none".to_owned()))
    }
}

#[pymethods]
impl Collection {
    /// Those whose keys have these values, and for whose view the predicate is true.
    ///
    /// Text matches in any letter case, and a list matches by any of its members. Give several values in a list, or
    /// a function of the value.
    #[pyo3(name = "where", signature = (predicate = None, /, **conditions))]
    fn filter<'py>(
        &self,
        py: Python<'py>,
        predicate: Option<Object<'py>>,
        conditions: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, Self>> {
        let mut selection = (*self.0.selection).clone();
        for (key, wanted) in conditions.into_iter().flatten() {
            if wanted.is_callable() {
                selection = self.filtered(&selection, Some(&key), &wanted)?;
                continue;
            }
            let is_one = wanted.is_instance_of::<PyString>() || wanted.is_instance_of::<View>();
            let key: String = key.extract()?;
            // A colour is a tuple too.
            let whole = wanted.is_instance_of::<PyTuple>().then(|| to_value(&wanted).ok()).flatten();
            let labelled = |records: &dyn Records| records.labelled(&records.spell(&key), whole.as_ref()?.text()?);
            let is_one = is_one || (whole.is_some() && self.0.read(py, false, labelled).is_some());
            let wanted = match wanted.try_iter().ok().filter(|_| !is_one) {
                Some(several) => several.map(|item| to_value(&item?)).collect::<PyResult<Vec<_>>>()?,
                None => vec![to_value(&wanted)?],
            };
            selection = self.0.read(py, true, |records| selection.matching(records, &key, &wanted))?;
        }
        if let Some(predicate) = predicate {
            if !predicate.is_callable() {
                return Err(crate::Error::Refused(
                    "where() takes keywords, as in where(side=\"ARM\"), or a function".to_owned(),
                )
                .into());
            }
            selection = self.filtered(&selection, None, &predicate)?;
        }
        self.narrowed(py, selection)
    }

    /// Those with these names, such as the index of a filtered DataFrame, or with these views.
    pub fn select<'py>(&self, names: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let py = names.py();
        // Looping over a DataFrame would give the names of its columns.
        let is_frame = names.hasattr("iloc")? && names.hasattr("columns")?;
        let names = if is_frame { names.getattr("index")? } else { names.clone() };
        let name = |one: Object<'_>| one.extract().or_else(|error| one.getattr("key").map_err(|_| error)?.extract());
        let names: Vec<String> = match name(names.clone()) {
            Ok(only) => vec![only],
            Err(_) => names.try_iter()?.map(|one| name(one?)).collect::<PyResult<_>>()?,
        };
        let selection = self.0.read(py, false, |records| self.0.selection.named(records, &names))?;
        self.narrowed(py, selection)
    }

    /// Gives a key, or each written key that a pattern matches, this value. Returns how many values changed.
    fn set(&self, key: &Object<'_>, value: &Object<'_>) -> PyResult<usize> {
        self.edit(key, &Operation::Set(to_value(value)?))
    }

    /// Adds to a key, or to each written key that a pattern matches. Returns how many values changed.
    fn add(&self, key: &Object<'_>, amount: &Object<'_>) -> PyResult<usize> {
        self.edit(key, &Operation::Add(number(amount)?))
    }

    /// Multiplies a key, or each written key that a pattern matches. Returns how many values changed.
    fn scale(&self, key: &Object<'_>, factor: &Object<'_>) -> PyResult<usize> {
        self.edit(key, &Operation::Scale(number(factor)?))
    }

    /// Removes every copy of a key, or of each key that a pattern matches. Returns how many keys went.
    fn unset(&self, key: &Object<'_>) -> PyResult<usize> {
        self.edit(key, &Operation::Unset)
    }

    /// Writes the cells of a DataFrame, CSV file or workbook that differ. Returns how many there were.
    ///
    /// A null or empty cell changes nothing. A cell that would undo newer work is refused unless `overwrite`.
    #[pyo3(signature = (table, *, overwrite = false, encoding = None))]
    fn update(&self, table: &Object<'_>, overwrite: bool, encoding: Option<&str>) -> PyResult<usize> {
        let sheet = to_sheet(table, self.0.stock.noun(), encoding)?;
        self.0.stock.update(table.py(), &self.0.selection, &sheet, overwrite)
    }

    /// Renames a record and every reference to it; for a unit, also its file.
    fn rename(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<()> {
        self.0.stock.rename(py, old, new)
    }

    /// Copies a record under a new name, and returns the copy. A TA weapon gets a free ID.
    fn duplicate<'py>(&self, py: Python<'py>, old: &str, new: &str) -> PyResult<Object<'py>> {
        self.0.stock.view(py, self.0.stock.duplicate(py, old, new)?)
    }

    fn __getitem__<'py>(&self, name: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, name) = (name.py(), as_key(name)?);
        let id = self.0.read(py, false, |records| self.0.selection.find(records, name).map(|row| row.id))?;
        self.0.stock.view(py, id)
    }

    /// The view of that name, or else `default`.
    #[pyo3(signature = (key, default = None, /))]
    fn get<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> PyResult<Option<Object<'py>>> {
        if self.__contains__(key) { self.__getitem__(key).map(Some) } else { Ok(default) }
    }

    fn __contains__(&self, name: &Object<'_>) -> bool {
        name.extract().is_ok_and(|text: &str| {
            let id = self.0.read(name.py(), false, |records| find(records.roster(), text).map(|row| row.id));
            id.is_some_and(|id| self.0.selection.contains(id))
        })
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.names(py))?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.0.read(py, false, |records| self.0.selection.rows(records).len())
    }

    fn _ipython_key_completions_(&self, py: Python<'_>) -> Vec<String> {
        self.names(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let names = self.names(py);
        format!(
            "<{}{}{}>",
            count(names.len(), self.0.stock.noun()),
            if names.is_empty() { "" } else { ": " },
            some_of(names)
        )
    }

    fn __str__(&self, py: Python<'_>) -> String {
        self.__repr__(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.stock.reduce(py, self.names(py))
    }
}

fn number(object: &Object<'_>) -> PyResult<f64> {
    match from_python(object)?.number() {
        Some(number) => Ok(number),
        None => Err(crate::Error::Refused(format!("{} is not a number", object.repr()?)).into()),
    }
}
