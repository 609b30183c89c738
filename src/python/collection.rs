//! The records of one kind: a mapping from names to views, and a table.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::convert::Object;
use super::shared::Shared;
use super::table::{Source, Table};
use super::view::View;
use crate::ta::{self, RecordKind};
use crate::table::{Frame, Request, find};
use crate::wording::{count, quote, some_of, suggest};

#[derive(Clone)]
struct Members {
    game: Shared<ta::Mod>,
    kind: RecordKind,
}

impl Source for Members {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        Ok(self.game.read_detached(py, |game| game.frame(self.kind, game.roster(self.kind), request))?)
    }
}

/// A mapping from names, in any letter case, to views; and a table with a row for each.
#[pyclass(frozen, extends = Table, mapping, generic, module = "gamedefs")]
pub struct Collection(Members);

impl Collection {
    pub fn new(py: Python<'_>, game: Shared<ta::Mod>, kind: RecordKind) -> PyResult<Bound<'_, Self>> {
        let members = Members { game, kind };
        Bound::new(py, PyClassInitializer::from(Table::new(members.clone())).add_subclass(Self(members)))
    }

    fn names(&self, py: Python<'_>) -> Vec<String> {
        self.0.game.read(py).roster(self.0.kind).iter().map(|row| row.name.clone()).collect()
    }
}

#[pymethods]
impl Collection {
    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        let Members { game, kind } = &self.0;
        let id = find(game.read(py).roster(*kind), name).map(|row| row.id);
        let missing = || {
            crate::Error::Missing(format!(
                "no {} is called {}{}",
                kind.noun(),
                quote(name),
                suggest(name, self.names(py))
            ))
        };
        View::live(py, game.clone(), *kind, id.ok_or_else(missing)?)
    }

    /// The view of that name, or else `default`.
    #[pyo3(signature = (key, default = None, /))]
    fn get<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> PyResult<Option<Object<'py>>> {
        if self.__contains__(key) { self.__getitem__(key.py(), key.extract()?).map(Some) } else { Ok(default) }
    }

    fn __contains__(&self, name: &Object<'_>) -> bool {
        name.extract().is_ok_and(|text| find(self.0.game.read(name.py()).roster(self.0.kind), text).is_some())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.names(py))?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.0.game.read(py).roster(self.0.kind).len()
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
        let getattr = py.import("builtins")?.getattr("getattr")?;
        (getattr, (super::game::Mod(self.0.game.clone()), format!("{}s", self.0.kind.noun()))).into_bound_py_any(py)
    }
}
