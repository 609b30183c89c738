//! `gamedefs.ta`: a loaded mod.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::balance::{Balance, Matchups, assumptions};
use super::collection::Collection;
use super::convert::{Object, reduce, to_records};
use super::diff::Diff;
use super::errors::warn_of_problems;
use super::findings::{Findings, describe_rules, rule_choice};
use super::loaded::Loaded;
use super::sheet::to_sheet;
use super::table::Table;
use super::view::View;
use crate::diagnostic::only_new;
use crate::files::{self, Encoding, Place};
use crate::ta::{self, DAMAGE_SHAPE, LongTable, Options, RecordKind, Shelf};
use crate::table::{Selection, Sheet};
use crate::wording::{count, some_of};

/// A mod, or a game with mods laid over it, as it was when it was loaded.
#[pyclass(frozen, weakref, module = "gamedefs.ta")]
pub struct Mod(Loaded);

/// The long table of `[DAMAGE]` entries.
#[pyclass(frozen, extends = Table, module = "gamedefs.ta")]
pub struct DamageTable(Loaded);

type Records<'py> = PyResult<Bound<'py, Collection>>;

impl Mod {
    fn long_table(&self, title: &str, table: LongTable) -> Table {
        let game = self.0.clone();
        Table::new(title.to_owned(), move |py: Python<'_>| {
            Ok(Arc::new(game.read_detached(py, |game| game.long_table(table))))
        })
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
        self.0.read(py).layers()
    }

    /// Every unit, by name.
    #[getter]
    fn units<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::Unit)
    }

    /// Every weapon, by name.
    #[getter]
    fn weapons<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::Weapon)
    }

    /// Wrecks, trees, rocks and the like, by name.
    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::Feature)
    }

    /// The classes of `moveinfo.tdf`, by their Name.
    #[getter]
    fn movement_classes<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::MovementClass)
    }

    /// The sections of `sound.tdf`, by name.
    #[getter]
    fn sound_categories<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::SoundCategory)
    }

    /// The sides of `sidedata.tdf`, by their name.
    #[getter]
    fn sides<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::Side)
    }

    /// Every map, by the name of its file.
    #[getter]
    fn maps<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::Map)
    }

    /// The schemas of all maps, by names such as 'metal heck.schema 0'.
    #[getter]
    fn schemas<'py>(&self, py: Python<'py>) -> Records<'py> {
        Collection::all(py, &self.0, RecordKind::MapSchema)
    }

    /// A row for each weapon that a unit carries: unit, slot, weapon.
    #[getter]
    fn mounts(&self) -> Table {
        self.long_table("mounts", LongTable::Mounts)
    }

    /// A row for each `[DAMAGE]` entry, 'default' included: weapon, target, damage.
    #[getter]
    fn damage<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, DamageTable>> {
        Bound::new(
            py,
            PyClassInitializer::from(self.long_table("damage", LongTable::Damage))
                .add_subclass(DamageTable(self.0.clone())),
        )
    }

    /// A row for each entry of a build menu: builder, unit, page, button, file, active.
    #[getter]
    fn build_options(&self, py: Python<'_>) -> PyResult<Table> {
        self.0.ensure(py, &Shelf::MENUS)?;
        Ok(self.long_table("build_options", LongTable::BuildOptions))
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

    /// A diagnostic for each file that could not be read as it stands. Asking for them reads every kind.
    #[getter]
    fn problems<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // Whoever asks for the list needs no warning that points to it.
        self.0.write_detached(py, |game| game.read(&Shelf::ALL))?;
        self._problems_so_far(py)
    }

    fn _problems_so_far<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let problems = self.0.read(py).problems.clone();
        to_records(py, "Diagnostic", &problems)
    }

    /// Finds what the game would silently get wrong in the last layer, pending edits included.
    ///
    /// `select` and `ignore` take rule codes and patterns. With `against`, only what that load lacks is reported.
    #[pyo3(signature = (select = None, ignore = None, against = None))]
    fn check(
        &self,
        py: Python<'_>,
        select: Option<&Object<'_>>,
        ignore: Option<&Object<'_>>,
        against: Option<&Self>,
    ) -> PyResult<Findings> {
        let choice = rule_choice(ta::rules(), select, ignore)?;
        let check = |game: &Self| {
            game.0.write_detached(py, |game| game.read(&Shelf::ALL))?;
            game.0.read_detached(py, |game| game.check(&choice))
        };
        Ok(Findings(only_new(check(self)?, &against.map(check).transpose()?.unwrap_or_default())))
    }

    /// Makes the repairs that have one possible meaning, as one pending edit. Returns their number.
    #[pyo3(signature = (select = None, ignore = None))]
    fn fix(&self, py: Python<'_>, select: Option<&Object<'_>>, ignore: Option<&Object<'_>>) -> PyResult<usize> {
        let choice = rule_choice(ta::rules(), select, ignore)?;
        Ok(self.0.write_detached(py, |game| game.read(&Shelf::ALL).and_then(|_| game.fix(&choice)))?)
    }

    /// A row for each unit, with its cost, health, DPS and their ratios. It includes pending edits.
    ///
    /// `overrides` maps the name of a weapon to the DPS to count for it, or to None to leave it out.
    #[pyo3(signature = (*, energy_per_metal = 60.0, overrides = None))]
    fn balance<'py>(
        &self,
        py: Python<'py>,
        energy_per_metal: f64,
        overrides: Option<&Object<'py>>,
    ) -> PyResult<Bound<'py, Balance>> {
        Balance::of(py, &self.0, &assumptions(energy_per_metal, overrides)?)
    }

    /// The units that are at least `factor` times better or worse than their peers in role and cost, farthest first.
    #[pyo3(signature = (factor = 1.5, *, energy_per_metal = 60.0, overrides = None))]
    fn outliers(
        &self,
        py: Python<'_>,
        factor: f64,
        energy_per_metal: f64,
        overrides: Option<&Object<'_>>,
    ) -> PyResult<Table> {
        Balance::of(py, &self.0, &assumptions(energy_per_metal, overrides)?)?.get().outliers(factor)
    }

    /// Each attacker against each target: DPS, time to kill, and who wins at equal cost. None means every unit.
    #[pyo3(signature = (attackers = None, targets = None, *, energy_per_metal = 60.0, overrides = None))]
    fn matchups<'py>(
        &self,
        py: Python<'py>,
        attackers: Option<&Object<'py>>,
        targets: Option<&Object<'py>>,
        energy_per_metal: f64,
        overrides: Option<&Object<'py>>,
    ) -> PyResult<Bound<'py, Matchups>> {
        Matchups::of(py, &self.0, [attackers, targets], &assumptions(energy_per_metal, overrides)?)
    }

    /// Lets `builder` build `unit`, through a download entry at a free button. Returns its page and button.
    fn add_build_option(&self, py: Python<'_>, builder: &str, unit: &str) -> PyResult<Option<(i64, i64)>> {
        self.0.ensure(py, &Shelf::MENUS)?;
        Ok(self.0.write_detached(py, |game| game.add_build_option(builder, unit))?)
    }

    /// The edits that are not saved yet.
    fn changes(&self, py: Python<'_>) -> PyResult<Diff> {
        if self.0.read(py).has_edited(&Shelf::MENUS) {
            self.0.ensure(py, &Shelf::MENUS)?;
        }
        Ok(Diff(self.0.read_detached(py, ta::Mod::changes)))
    }

    fn _diff_to(&self, py: Python<'_>, new: &Self) -> PyResult<Diff> {
        // Each is locked on its own and only briefly, so that two diffs in opposite directions cannot block each other.
        let [old, new] = [self, new].map(|side| side.0.ensure(py, &Shelf::ALL).map(|()| side.0.read(py).twin()));
        let (old, new) = (old?, new?);
        Ok(Diff(py.detach(|| ta::Mod::diff(&old, &new))))
    }

    /// Takes back the last edit.
    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        Ok(self.0.write(py).undo()?)
    }

    /// Takes back every edit since the mod was loaded or saved.
    fn revert(&self, py: Python<'_>) {
        self.0.write_detached(py, ta::Mod::revert);
    }

    /// Writes the edits into the top layer, all files or none, and returns the paths concerned.
    ///
    /// With `to`, only the changed files go to that folder or archive, and the edits stay pending. Files that are
    /// there already are replaced only with `overwrite`.
    #[pyo3(signature = (to = None, *, overwrite = false))]
    fn save(&self, py: Python<'_>, to: Option<PathBuf>, overwrite: bool) -> PyResult<Vec<PathBuf>> {
        let places = self.0.write_detached(py, |game| {
            if let Some(path) = to { game.save_to(&path, overwrite) } else { game.save() }
        })?;
        Ok(places.iter().map(Place::shown).collect())
    }

    fn _page(&self, py: Python<'_>) -> PyResult<String> {
        let rules = rule_choice(ta::rules(), None, None)?;
        self.0.write_detached(py, |game| game.read(&Shelf::ALL))?;
        Ok(self.0.read_detached(py, |game| game.page(&rules).map(|page| page.to_json()))?)
    }

    /// Applies a CSV file or workbook to whichever table its header names.
    fn _apply(&self, py: Python<'_>, path: PathBuf, overwrite: bool, encoding: Option<&str>) -> PyResult<usize> {
        let sheet = py.detach(|| Sheet::open(&path, encoding, &RecordKind::ALL.map(RecordKind::noun)))?;
        let (kind, shape) = ta::subject_of(&sheet);
        self.0.ensure_kind(py, kind)?;
        self.0.edit(py, |game| game.update(kind, &Selection::default(), &sheet, shape, overwrite))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let game = self.0.read(py);
        let layers = some_of(game.layers().iter().map(|layer| layer.display().to_string()));
        let [units, weapons] =
            [RecordKind::Unit, RecordKind::Weapon].map(|kind| count(game.roster(kind).len(), kind.noun()));
        format!(
            "<Mod {layers} ({}): {units}, {weapons}, {}>",
            game.engine.name(),
            count(game.problems.len(), "problem")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ensure(py, &Shelf::ALL)?;
        reduce(py, "restore_mod", (pythonize::pythonize(py, &self.0.read_detached(py, ta::Mod::snapshot)?)?,))
    }
}

#[pymethods]
impl DamageTable {
    /// Writes the rows of a DataFrame, CSV file or workbook that differ. Returns how many there were.
    #[pyo3(signature = (table, *, overwrite = false, encoding = None))]
    fn update(&self, table: &Object<'_>, overwrite: bool, encoding: Option<&str>) -> PyResult<usize> {
        let sheet = to_sheet(table, RecordKind::Weapon.noun(), encoding)?;
        self.0.edit(table.py(), |game| {
            game.update(RecordKind::Weapon, &Selection::default(), &sheet, DAMAGE_SHAPE, overwrite)
        })
    }
}

#[pyfunction]
pub fn load_mod(
    py: Python<'_>,
    layers: Vec<PathBuf>,
    engine: Option<&str>,
    folders: Vec<(String, String)>,
    encoding: Option<&str>,
    revision: Option<String>,
) -> PyResult<Mod> {
    let options = Options {
        engine: engine.map(str::parse).transpose()?,
        folders,
        encoding: Some(Encoding::named(encoding)?),
        revision,
    };
    let game = py.detach(|| ta::Mod::load(&layers, &options))?;
    // The user's code is two frames up, past `gamedefs.ta.load`.
    warn_of_problems(py, &game.problems, 2)?;
    Ok(Mod(Loaded::new(game)))
}

#[pyfunction]
pub fn rule_groups(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    describe_rules(py, ta::rules())
}

/// Finishes a save in this folder that was killed part-way. Returns how many files were left, or None without one.
#[pyfunction]
pub fn recover(py: Python<'_>, folder: PathBuf) -> PyResult<Option<usize>> {
    Ok(py.detach(|| files::finish_save(&folder))?)
}

#[pyfunction]
pub fn restore_mod(snapshot: &Object<'_>) -> PyResult<Mod> {
    Loaded::restore(snapshot).map(Mod)
}
