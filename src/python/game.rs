//! `gamedefs.ta`: a loaded mod.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::collection::Collection;
use super::convert::{Object, reduce, to_records};
use super::errors::warn_of_problems;
use super::shared::Shared;
use super::table::Table;
use super::view::View;
use crate::files::Encoding;
use crate::ta::{self, LongTable, Options, RecordKind};
use crate::wording::{count, some_of};

/// A mod, or a game with mods laid over it, as it was when it was loaded.
#[pyclass(frozen, weakref, module = "gamedefs.ta")]
pub struct Mod(pub Shared<ta::Mod>);

impl Mod {
    fn long_table(&self, table: LongTable) -> Table {
        let game = self.0.clone();
        Table::new(move |py: Python<'_>| Ok(Arc::new(game.read_detached(py, |game| game.long_table(table)))))
    }
}

#[pymethods]
impl Mod {
    /// 'ta', 'spring' or 'kingdoms'.
    #[getter]
    fn engine(&self, py: Python<'_>) -> &'static str {
        self.0.read(py).engine.name()
    }

    /// The paths that it was loaded from, bottom first.
    #[getter]
    fn layers(&self, py: Python<'_>) -> Vec<PathBuf> {
        self.0.read(py).layers.iter().map(|layer| layer.shown.clone()).collect()
    }

    /// Every unit, by name.
    #[getter]
    fn units<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Collection>> {
        Collection::new(py, self.0.clone(), RecordKind::Unit)
    }

    /// Every weapon, by name.
    #[getter]
    fn weapons<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Collection>> {
        Collection::new(py, self.0.clone(), RecordKind::Weapon)
    }

    /// A row for each weapon that a unit carries: unit, slot, weapon.
    #[getter]
    fn mounts(&self) -> Table {
        self.long_table(LongTable::Mounts)
    }

    /// A row for each `[DAMAGE]` entry, 'default' included: weapon, target, damage.
    #[getter]
    fn damage(&self) -> Table {
        self.long_table(LongTable::Damage)
    }

    /// TA's weapon table, by ID. It is empty for the other engines, which have none.
    #[getter]
    fn weapon_slots<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (slots, views) = (self.0.read(py).weapon_slots().clone(), PyDict::new(py));
        for (slot, id) in slots {
            views.set_item(slot, View::live(py, self.0.clone(), RecordKind::Weapon, id)?)?;
        }
        Ok(views)
    }

    /// A diagnostic for each file that could not be read as it stands.
    #[getter]
    fn problems<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let problems = self.0.read(py).problems.clone();
        to_records(py, "Diagnostic", &problems)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let game = self.0.read(py);
        let layers = some_of(game.layers.iter().map(|layer| layer.shown.display().to_string()));
        let [units, weapons] =
            [RecordKind::Unit, RecordKind::Weapon].map(|kind| count(game.roster(kind).len(), kind.noun()));
        format!(
            "<Mod {layers} ({}): {units}, {weapons}, {}>",
            game.engine.name(),
            count(game.problems.len(), "problem")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        reduce(py, "restore_mod", (pythonize::pythonize(py, &self.0.read_detached(py, ta::Mod::snapshot)?)?,))
    }
}

#[pyfunction]
pub fn load_mod(
    py: Python<'_>,
    layers: Vec<PathBuf>,
    engine: Option<&str>,
    folders: Vec<(String, String)>,
    encoding: Option<&str>,
) -> PyResult<Mod> {
    let options =
        Options { engine: engine.map(str::parse).transpose()?, folders, encoding: Some(Encoding::named(encoding)?) };
    let game = py.detach(|| ta::Mod::load(&layers, &options))?;
    // The user's code is two frames up, past `gamedefs.ta.load`.
    warn_of_problems(py, &game.problems, 2)?;
    Ok(Mod(Shared::new(game)))
}

#[pyfunction]
pub fn restore_mod(snapshot: &Object<'_>) -> PyResult<Mod> {
    Ok(Mod(Shared::new(ta::Mod::restore(pythonize::depythonize(snapshot)?)?)))
}
