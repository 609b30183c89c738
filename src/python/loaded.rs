//! A mod as its views, tables and sections share it.

use pyo3::prelude::*;

use super::convert::Object;
use super::errors::{report, warn_of_problems};
use super::shared::Shared;
use crate::Result;
use crate::ta::{self, RecordKind, Shelf};
use crate::table::Edited;

pub type Loaded = Shared<ta::Mod>;

impl Loaded {
    pub fn restore(snapshot: &Object<'_>) -> PyResult<Self> {
        Ok(Self::new(ta::Mod::restore(pythonize::depythonize(snapshot)?)?))
    }

    /// Reads those of the shelves that are still unread, with one warning for their problems.
    pub fn ensure(&self, py: Python<'_>, shelves: &[Shelf]) -> PyResult<()> {
        if self.read(py).has_read(shelves) {
            return Ok(());
        }
        warn_of_problems(py, &self.write_detached(py, |game| game.read(shelves))?, 1)
    }

    pub fn ensure_kind(&self, py: Python<'_>, kind: RecordKind) -> PyResult<()> {
        let engine = self.read(py).engine;
        self.ensure(py, &[kind.shelf(engine)])
    }

    /// Runs a bulk edit, and returns how many values it changed.
    pub fn edit(&self, py: Python<'_>, edit: impl FnOnce(&mut ta::Mod) -> Result<Edited> + Send) -> PyResult<usize> {
        report(py, self.write_detached(py, edit)?)
    }
}
