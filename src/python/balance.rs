//! The balance of a mod, and its match-ups.

use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use super::convert::{Object, texts};
use super::errors::warn;
use super::loaded::Loaded;
use super::table::{Source, Table};
use super::view::{View, to_value};
use crate::Error;
use crate::ta::balance::{self, Assumptions, BALANCE_SHELVES};
use crate::table::{Frame, Request};

impl Source for Arc<balance::Balance> {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        Ok(py.detach(|| balance::Balance::frame(self, request))?)
    }
}

impl Source for Arc<balance::Matchups> {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        Ok(py.detach(|| balance::Matchups::frame(self, request))?)
    }
}

/// A row for each unit, with its cost, health, DPS and their ratios, as they were when it was made.
#[pyclass(frozen, extends = Table, module = "gamedefs.ta")]
pub struct Balance(Arc<balance::Balance>);

/// A row for each attacker and target, as they were when it was made.
#[pyclass(frozen, extends = Table, module = "gamedefs.ta")]
pub struct Matchups(Arc<balance::Matchups>);

impl Balance {
    pub fn of<'py>(py: Python<'py>, game: &Loaded, assumptions: &Assumptions) -> PyResult<Bound<'py, Self>> {
        game.ensure(py, &BALANCE_SHELVES)?;
        let balance = Arc::new(game.read_detached(py, |game| game.balance(assumptions))?);
        balance.warning().map_or(Ok(()), |warning| warn(py, &warning, 1))?;
        let table = Table::new("balance".to_owned(), balance.clone()).with_notes(balance.notes());
        Bound::new(py, PyClassInitializer::from(table).add_subclass(Self(balance)))
    }
}

#[pymethods]
impl Balance {
    /// The units that are at least `factor` times better or worse than their peers in role and cost, farthest first.
    #[pyo3(signature = (factor = 1.5))]
    pub fn outliers(&self, factor: f64) -> PyResult<Table> {
        Ok(Table::of("outliers", self.0.outliers(factor)?).with_notes(self.0.notes()))
    }

    /// A row for each side, with the medians of those of its fighting units that are not flagged.
    fn sides(&self) -> Table {
        Table::of("sides", self.0.sides()).with_notes(self.0.notes())
    }
}

impl Matchups {
    pub fn of<'py>(
        py: Python<'py>,
        game: &Loaded,
        sides: [Option<&Object<'py>>; 2],
        assumptions: &Assumptions,
    ) -> PyResult<Bound<'py, Self>> {
        let [attackers, targets] = sides.map(|side| side.map(unit_names).transpose());
        let (attackers, targets) = (attackers?, targets?);
        game.ensure(py, &BALANCE_SHELVES)?;
        let (balance, matchups) = game.read_detached(py, |game| {
            let balance = game.balance(assumptions)?;
            game.matchups(&balance, attackers.as_deref(), targets.as_deref()).map(|pairs| (balance, Arc::new(pairs)))
        })?;
        balance.warning().map_or(Ok(()), |warning| warn(py, &warning, 1))?;
        let table = Table::new("matchups".to_owned(), matchups.clone()).with_notes(balance.notes());
        Bound::new(py, PyClassInitializer::from(table).add_subclass(Self(matchups)))
    }
}

#[pymethods]
impl Matchups {
    /// A pandas DataFrame. Its columns of names are categorical, because each name fills thousands of rows.
    #[pyo3(signature = (columns = None, defaults = true))]
    fn to_pandas<'py>(this: &Bound<'py, Self>, columns: Option<&Object<'py>>, defaults: bool) -> PyResult<Object<'py>> {
        let (py, pairs) = (this.py(), &this.get().0);
        let wanted = balance::Matchups::columns(&Request { columns: columns.map(texts).transpose()?, defaults })?;
        let winners = wanted.contains(&"winner").then(|| py.detach(|| pairs.winners()).into_pyarray(py));
        let arguments = (this, wanted, pairs.sides(), winners, balance::Matchups::WINNERS);
        py.import("gamedefs._frames")?.call_method1("of_matchups", arguments)
    }
}

/// `overrides` maps weapons, or their names, to a DPS or to None.
pub fn assumptions(energy_per_metal: f64, overrides: Option<&Object<'_>>) -> PyResult<Assumptions> {
    let mut assumptions = Assumptions { energy_per_metal, overrides: Vec::new() };
    let Some(overrides) = overrides else { return Ok(assumptions) };
    let misuse =
        || Error::Refused("overrides maps the name of a weapon to its DPS, or to None to leave it out".to_owned());
    for item in overrides.call_method0("items").map_err(|_| misuse())?.try_iter()? {
        let (weapon, dps): (Object<'_>, Object<'_>) = item?.extract()?;
        let dps = dps.extract().ok().filter(|_| !dps.is_instance_of::<PyBool>()).ok_or_else(misuse)?;
        assumptions.overrides.push((name_of(&weapon)?, dps));
    }
    Ok(assumptions)
}

/// The text itself, or the key of a view.
pub fn name_of(object: &Object<'_>) -> PyResult<String> {
    Ok(to_value(object)?.to_string())
}

/// One unit, or several: names, views, a selection, or a table or DataFrame with a row for each.
#[pyfunction]
pub fn unit_names(units: &Object<'_>) -> PyResult<Vec<String>> {
    let names = if units.is_instance_of::<PyString>() || units.is_instance_of::<View>() {
        return Ok(vec![name_of(units)?]);
    } else if units.is_instance_of::<Table>() && !units.hasattr("__iter__")? {
        units.call_method1("to_arrow", ("unit",))?.call_method0("to_pydict")?.get_item("unit")?
    } else if units.hasattr("columns")? && !units.is_instance_of::<Table>() {
        let has_column = units.getattr("columns")?.contains("unit")?;
        if has_column { units.get_item("unit")? } else { units.getattr("index")? }
    } else {
        units.clone()
    };
    let misuse = |given: Object<'_>| {
        let message = format!(
            "units are given by name or as views, not as {given}; of a Series, pass the index of the rows meant"
        );
        PyTypeError::new_err(message)
    };
    let name = |unit: Object<'_>| match unit.is_instance_of::<PyString>() || unit.is_instance_of::<View>() {
        true => name_of(&unit),
        false => Err(misuse(unit)),
    };
    names.try_iter().map_err(|_| misuse(names.clone()))?.map(|unit| name(unit?)).collect()
}
