//! Records of one kind: a mapping from names to views, a table, and the subject of bulk edits.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString};

use super::convert::{Object, from_python, texts};
use super::loaded::Loaded;
use super::sheet::to_sheet;
use super::table::{Source, Table};
use super::view::{View, to_value};
use crate::ta::{self, RecordKind, Shelf};
use crate::table::{Frame, Operation, Request, Selection, Shape, find};
use crate::wording::{count, plural, some_of};

#[derive(Clone)]
struct Members {
    game: Loaded,
    kind: RecordKind,
    selection: std::sync::Arc<Selection>,
}

impl Source for Members {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        let frame = |game: &ta::Mod| game.frame(self.kind, &self.selection.rows(&game.records_of(self.kind)), request);
        Ok(self.game.read_detached(py, frame)?)
    }
}

/// A mapping from names, in any letter case, to views; and a table with a row for each.
#[pyclass(frozen, extends = Table, mapping, generic, module = "gamedefs")]
pub struct Collection(Members);

impl Collection {
    pub fn all<'py>(py: Python<'py>, game: &Loaded, kind: RecordKind) -> PyResult<Bound<'py, Self>> {
        game.ensure_kind(py, kind)?;
        Self::of(py, Members { game: game.clone(), kind, selection: Default::default() })
    }

    fn of(py: Python<'_>, members: Members) -> PyResult<Bound<'_, Self>> {
        let table = Table::new(plural(members.kind.noun()), members.clone());
        Bound::new(py, PyClassInitializer::from(table).add_subclass(Self(members)))
    }

    fn narrowed<'py>(&self, py: Python<'py>, selection: Selection) -> PyResult<Bound<'py, Self>> {
        Self::of(py, Members { selection: selection.into(), ..self.0.clone() })
    }

    fn names(&self, py: Python<'_>) -> Vec<String> {
        let Members { game, kind, selection } = &self.0;
        selection.rows(&game.read(py).records_of(*kind)).iter().map(|row| row.name.clone()).collect()
    }

    fn edit(&self, py: Python<'_>, key: &str, operation: &Operation) -> PyResult<usize> {
        let Members { game, kind, selection } = &self.0;
        game.edit(py, |game| game.edit(*kind, selection, key, operation))
    }

    /// Those of the `selection` for whose view `keeps` is true.
    fn filtered(
        &self,
        py: Python<'_>,
        selection: &Selection,
        keeps: impl Fn(Object<'_>) -> PyResult<bool>,
    ) -> PyResult<Selection> {
        let Members { game, kind, .. } = &self.0;
        let ids: Vec<_> = selection.rows(&game.read(py).records_of(*kind)).iter().map(|row| row.id).collect();
        let kept = |id| Ok(keeps(View::live(py, game.clone(), *kind, id)?)?.then_some(id));
        let ids = ids.into_iter().map(kept).filter_map(PyResult::transpose).collect::<PyResult<_>>()?;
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
                selection = self.filtered(py, &selection, |view| wanted.call1((view.get_item(&key)?,))?.is_truthy())?;
                continue;
            }
            let is_one = wanted.is_instance_of::<PyString>() || wanted.is_instance_of::<View>();
            let wanted = match wanted.try_iter().ok().filter(|_| !is_one) {
                Some(several) => several.map(|item| to_value(&item?)).collect::<PyResult<Vec<_>>>()?,
                None => vec![to_value(&wanted)?],
            };
            let (key, kind) = (key.extract::<String>()?, self.0.kind);
            selection =
                self.0.game.read_detached(py, |game| selection.matching(&game.records_of(kind), &key, &wanted))?;
        }
        if let Some(predicate) = predicate {
            selection = self.filtered(py, &selection, |view| predicate.call1((view,))?.is_truthy())?;
        }
        self.narrowed(py, selection)
    }

    /// Those with these names, such as the index of a filtered DataFrame.
    fn select<'py>(&self, names: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let (py, Members { game, kind, selection }) = (names.py(), &self.0);
        // Looping over a DataFrame would give the names of its columns.
        let is_frame = names.hasattr("iloc")? && names.hasattr("columns")?;
        let names = texts(&if is_frame { names.getattr("index")? } else { names.clone() })?;
        let selection = selection.named(&game.read(py).records_of(*kind), &names)?;
        self.narrowed(py, selection)
    }

    /// Gives a key, or each written key that a pattern matches, this value. Returns how many values changed.
    fn set(&self, key: &str, value: &Object<'_>) -> PyResult<usize> {
        self.edit(value.py(), key, &Operation::Set(to_value(value)?))
    }

    /// Adds to a key, or to each written key that a pattern matches. Returns how many values changed.
    fn add(&self, py: Python<'_>, key: &str, amount: &Object<'_>) -> PyResult<usize> {
        self.edit(py, key, &Operation::Add(number(amount)?))
    }

    /// Multiplies a key, or each written key that a pattern matches. Returns how many values changed.
    fn scale(&self, py: Python<'_>, key: &str, factor: &Object<'_>) -> PyResult<usize> {
        self.edit(py, key, &Operation::Scale(number(factor)?))
    }

    /// Removes every copy of a key, or of each key that a pattern matches. Returns how many keys went.
    fn unset(&self, py: Python<'_>, key: &str) -> PyResult<usize> {
        self.edit(py, key, &Operation::Unset)
    }

    /// Writes the cells of a DataFrame, CSV file or workbook that differ. Returns how many there were.
    ///
    /// A null or empty cell changes nothing. A cell that would undo newer work is refused unless `overwrite`.
    #[pyo3(signature = (table, *, overwrite = false, encoding = None))]
    fn update(&self, table: &Object<'_>, overwrite: bool, encoding: Option<&str>) -> PyResult<usize> {
        let Members { game, kind, selection } = &self.0;
        let sheet = to_sheet(table, kind.noun(), encoding)?;
        game.edit(table.py(), |game| game.update(*kind, selection, &sheet, Shape::Wide, overwrite))
    }

    /// Renames a record and every reference to it; for a unit, also its file.
    fn rename(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<()> {
        self.0.game.ensure(py, &Shelf::ALL)?;
        self.0.game.edit(py, |game| game.rename(self.0.kind, old, new)).map(drop)
    }

    /// Copies a record under a new name, and returns the copy. A TA weapon gets a free ID.
    fn duplicate<'py>(&self, py: Python<'py>, old: &str, new: &str) -> PyResult<Object<'py>> {
        let Members { game, kind, .. } = &self.0;
        let (id, edited) = game.write_detached(py, |game| game.duplicate(*kind, old, new))?;
        super::loaded::report(py, edited)?;
        View::live(py, game.clone(), *kind, id)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        let Members { game, kind, selection } = &self.0;
        let id = selection.find(&game.read(py).records_of(*kind), name)?.id;
        View::live(py, game.clone(), *kind, id)
    }

    /// The view of that name, or else `default`.
    #[pyo3(signature = (key, default = None, /))]
    fn get<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> PyResult<Option<Object<'py>>> {
        if self.__contains__(key) { self.__getitem__(key.py(), key.extract()?).map(Some) } else { Ok(default) }
    }

    fn __contains__(&self, name: &Object<'_>) -> bool {
        let Members { game, kind, selection } = &self.0;
        name.extract().is_ok_and(|text| {
            find(game.read(name.py()).roster(*kind), text).is_some_and(|row| selection.contains(row.id))
        })
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.names(py))?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.0.selection.rows(&self.0.game.read(py).records_of(self.0.kind)).len()
    }

    fn _ipython_key_completions_(&self, py: Python<'_>) -> Vec<String> {
        self.names(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let names = self.names(py);
        format!(
            "<{}{}{}>",
            count(names.len(), self.0.kind.noun()),
            if names.is_empty() { "" } else { ": " },
            some_of(names)
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let snapshot = pythonize::pythonize(py, &self.0.game.read_detached(py, ta::Mod::snapshot)?)?;
        let arguments = (snapshot, pythonize::pythonize(py, &self.0.kind)?, self.names(py));
        super::convert::reduce(py, "restore_collection", arguments)
    }
}

#[pyfunction]
pub fn restore_collection<'py>(
    snapshot: &Object<'py>,
    kind: &Object<'py>,
    names: &Object<'py>,
) -> PyResult<Bound<'py, Collection>> {
    let game = Loaded::restore(snapshot)?;
    Collection::all(snapshot.py(), &game, pythonize::depythonize(kind)?)?.get().select(names)
}

fn number(object: &Object<'_>) -> PyResult<f64> {
    match from_python(object)?.number() {
        Some(number) => Ok(number),
        None => Err(crate::Error::Refused(format!("{} is not a number", object.repr()?)).into()),
    }
}
