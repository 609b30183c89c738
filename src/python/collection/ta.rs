//! The records of one kind in a mod, as a collection holds them.

use pyo3::prelude::*;

use super::{Collection, Stock};
use crate::python::convert::{Object, reduce};
use crate::python::errors::report;
use crate::python::loaded::Loaded;
use crate::python::view::View;
use crate::ta::{self, RecordKind, Shelf};
use crate::table::{Operation, RecordId, Records, Selection, Shape, Sheet};

struct OfKind {
    game: Loaded,
    kind: RecordKind,
}

impl Collection {
    pub fn all<'py>(py: Python<'py>, game: &Loaded, kind: RecordKind) -> PyResult<Bound<'py, Self>> {
        game.ensure_kind(py, kind)?;
        Self::whole(py, OfKind { game: game.clone(), kind })
    }
}

impl Stock for OfKind {
    fn noun(&self) -> &'static str {
        self.kind.noun()
    }

    fn read(&self, py: Python<'_>, is_long: bool, work: &mut (dyn FnMut(&dyn Records) + Send)) {
        let mut work = |game: &ta::Mod| work(&game.records_of(self.kind));
        if is_long { self.game.read_detached(py, work) } else { work(&self.game.read(py)) }
    }

    fn view<'py>(&self, py: Python<'py>, id: RecordId) -> PyResult<Object<'py>> {
        View::live(py, self.game.clone(), self.kind, id)
    }

    fn edit(&self, py: Python<'_>, selection: &Selection, key: &str, operation: &Operation) -> PyResult<usize> {
        self.game.edit(py, |game| game.edit(self.kind, selection, key, operation))
    }

    fn update(&self, py: Python<'_>, selection: &Selection, sheet: &Sheet, overwrite: bool) -> PyResult<usize> {
        self.game.edit(py, |game| game.update(self.kind, selection, sheet, Shape::Wide, overwrite))
    }

    fn rename(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<()> {
        self.game.ensure(py, &Shelf::ALL)?;
        self.game.edit(py, |game| game.rename(self.kind, old, new)).map(drop)
    }

    fn duplicate(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<RecordId> {
        let (id, edited) = self.game.write_detached(py, |game| game.duplicate(self.kind, old, new))?;
        report(py, edited).map(|_| id)
    }

    fn reduce<'py>(&self, py: Python<'py>, names: Vec<String>) -> PyResult<Object<'py>> {
        let snapshot = pythonize::pythonize(py, &self.game.read_detached(py, ta::Mod::snapshot)?)?;
        reduce(py, "restore_collection", (snapshot, pythonize::pythonize(py, &self.kind)?, names))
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
