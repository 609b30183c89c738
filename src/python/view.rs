//! Typed views of single records.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::convert::{Object, reduce, to_python, to_record};
use super::document::{Owner, Section};
use super::shared::Shared;
use crate::files::Origin;
use crate::ta::{self, Record, RecordKind};
use crate::table::{RecordId, Type};
use crate::wording::{quote, suggest};

enum State {
    Live {
        game: Shared<ta::Mod>,
        id: RecordId,
    },
    /// What an unpickled view remembers: the value and origin of each key, and its other attributes.
    Copy {
        values: Py<PyDict>,
        origins: Py<PyDict>,
        attributes: Py<PyDict>,
    },
}

/// One record. Each key of its file is an attribute, in lower case, with the value that the game ends up with.
#[pyclass(frozen, subclass, module = "gamedefs.ta")]
pub struct View {
    kind: RecordKind,
    state: State,
}

/// A unit, from the `[UNITINFO]` of an FBI file.
#[pyclass(frozen, extends = View, module = "gamedefs.ta")]
pub struct Unit;

/// A weapon, from a section of a weapon file.
#[pyclass(frozen, extends = View, module = "gamedefs.ta")]
pub struct Weapon;

/// The attributes of a view that are not keys of its file.
fn own_attributes(kind: RecordKind) -> &'static [&'static str] {
    match kind {
        RecordKind::Unit => &["key", "file", "section", "weapons"],
        RecordKind::Weapon => &["key", "file", "section", "damage", "used_by", "active"],
    }
}

impl View {
    pub fn live(py: Python<'_>, game: Shared<ta::Mod>, kind: RecordKind, id: RecordId) -> PyResult<Object<'_>> {
        Self { kind, state: State::Live { game, id } }.into_subclass(py)
    }

    fn into_subclass(self, py: Python<'_>) -> PyResult<Object<'_>> {
        Ok(match self.kind {
            RecordKind::Unit => Bound::new(py, PyClassInitializer::from(self).add_subclass(Unit))?.into_any(),
            RecordKind::Weapon => Bound::new(py, PyClassInitializer::from(self).add_subclass(Weapon))?.into_any(),
        })
    }

    /// One of the [`own_attributes`]: worked out by `read`, or remembered by a copy.
    fn attribute<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        read: impl FnOnce(Record<'_>, &Shared<ta::Mod>) -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        match &self.state {
            State::Live { game, id } => read(game.read(py).record(self.kind, *id)?, game),
            State::Copy { attributes, .. } => attributes.bind(py).as_any().get_item(name),
        }
    }

    /// None if no record has this lower-case key. `only_known` leaves out the mod's own keys.
    fn value<'py>(&self, py: Python<'py>, key: &str, only_known: bool) -> PyResult<Option<Object<'py>>> {
        match &self.state {
            State::Live { game, id } => {
                let game = game.read(py);
                if only_known && self.kind.schema(game.engine).position(key).is_none() {
                    return Ok(None);
                }
                game.record(self.kind, *id)?.value(key).map(|(value, kind)| to_python(py, &value, kind)).transpose()
            }
            State::Copy { .. } if only_known => Ok(None),
            State::Copy { values, .. } => values.bind(py).get_item(key),
        }
    }

    fn keys(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        match &self.state {
            State::Live { game, .. } => Ok(game.read(py).keys(self.kind).map(str::to_owned).collect()),
            State::Copy { values, .. } => values.bind(py).keys().extract(),
        }
    }

    fn no_such_key(&self, py: Python<'_>, key: &str) -> PyResult<String> {
        let names = self.keys(py)?;
        let names = names.iter().map(String::as_str).chain(own_attributes(self.kind).iter().copied());
        Ok(format!("no {} has the key {}{}", self.kind.noun(), quote(key), suggest(key, names)))
    }
}

#[pymethods]
impl View {
    /// Its name in lower case, as in the index of its table.
    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "key", |record, _| record.name().into_bound_py_any(py))
    }

    /// The path of its file inside the mod.
    #[getter]
    fn file<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "file", |record, _| (&record.place().entry.name).into_bound_py_any(py))
    }

    /// Its section, with every key as written.
    #[getter]
    fn section<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "section", |record, game| {
            Section { owner: Owner::Mod(game.clone(), record.id.file), id: record.id.node }.into_bound_py_any(py)
        })
    }

    /// The file and line from which the game takes this key, or an origin of the kind 'default'.
    fn origin<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Object<'py>> {
        let key = key.to_ascii_lowercase();
        self.__getitem__(py, &key)?;
        let origin = match &self.state {
            State::Live { game, id } => game.read(py).record(self.kind, *id)?.origin(&key)?,
            State::Copy { origins, .. } => match origins.bind(py).get_item(key)? {
                Some(origin) => return Ok(origin),
                None => Origin::DEFAULT,
            },
        };
        to_record(py, "Origin", &origin)
    }

    /// The typed value of each key that it writes, then of the others that the engine reads. Nested keys are dotted.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "to_dict", |record, _| {
            let values = PyDict::new(py);
            for key in record.keys() {
                if let Some((value, kind)) = record.value(&key) {
                    values.set_item(&*key, to_python(py, &value, kind)?)?;
                }
            }
            Ok(values.into_any())
        })?
        .call_method0("copy")
    }

    /// The engine's keys come first because they are asked for most, and a failed look-up is slow.
    fn __getattribute__<'py>(this: &Bound<'py, Self>, name: &Bound<'py, PyString>) -> PyResult<Object<'py>> {
        match this.get().value(this.py(), name.to_str()?, true)? {
            Some(value) => Ok(value),
            None => {
                this.py().get_type::<PyAny>().getattr(pyo3::intern!(this.py(), "__getattribute__"))?.call1((this, name))
            }
        }
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        if name.starts_with('_') {
            return Err(PyAttributeError::new_err(name.to_owned()));
        }
        match self.value(py, name, false)? {
            Some(value) => Ok(value),
            None => Err(PyAttributeError::new_err(self.no_such_key(py, name)?)),
        }
    }

    fn __getitem__<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Object<'py>> {
        match self.value(py, &key.to_ascii_lowercase(), false)? {
            Some(value) => Ok(value),
            None => Err(crate::Error::Missing(self.no_such_key(py, key)?).into()),
        }
    }

    fn __dir__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let names = this.get_type().dir()?;
        for key in this.get().keys(this.py())? {
            let key = PyString::new(this.py(), &key);
            if key.call_method0("isidentifier")?.is_truthy()? {
                names.append(key)?;
            }
        }
        Ok(names)
    }

    fn _ipython_key_completions_(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.keys(py)
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        match (&this.get().state, &other.get().state) {
            (State::Live { game, id }, State::Live { game: other_game, id: other_id }) => {
                game.is(other_game) && id == other_id
            }
            _ => this.is(other),
        }
    }

    fn __hash__(this: &Bound<'_, Self>) -> u64 {
        match &this.get().state {
            State::Live { id, .. } => u64::from(id.file) << 32 | u64::from(id.node),
            State::Copy { .. } => this.as_ptr() as u64,
        }
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (class, view, py) = (this.get_type().name()?, this.get(), this.py());
        Ok(match (view.key(py), view.file(py)) {
            (Ok(key), Ok(file)) => format!("<{class} {} in {file}>", key.repr()?),
            _ => format!("<{class}, removed>"),
        })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let (view, py) = (this.get(), this.py());
        let (values, origins, attributes) = (PyDict::new(py), PyDict::new(py), PyDict::new(py));
        let usual = view.to_dict(py)?.cast_into::<PyDict>()?;
        for key in view.keys(py)?.into_iter().chain(usual.keys().extract::<Vec<String>>()?) {
            values.set_item(&key, view.__getitem__(py, &key)?)?;
        }
        for key in usual.keys().extract::<Vec<String>>()? {
            let origin = view.origin(py, &key)?;
            if !origin.getattr("line")?.is_none() {
                origins.set_item(key, origin)?;
            }
        }
        for name in own_attributes(view.kind) {
            attributes.set_item(name, this.getattr(*name)?)?;
        }
        attributes.set_item("to_dict", usual)?;
        reduce(py, "restore_view", (pythonize::pythonize(py, &view.kind)?, values, origins, attributes))
    }
}

#[pymethods]
impl Unit {
    /// Its weapons by slot, counted from 1. A name that the game would not find leaves its slot out.
    #[getter]
    fn weapons<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let py = this.py();
        this.as_super().get().attribute(py, "weapons", |unit, game| {
            let weapons = PyDict::new(py);
            for (slot, weapon) in unit.weapons() {
                weapons.set_item(slot, View::live(py, game.clone(), weapon.kind, weapon.id)?)?;
            }
            Ok(weapons.into_any())
        })
    }
}

#[pymethods]
impl Weapon {
    /// The entries of its `[DAMAGE]` by lower-case target, with 'default' first. Read-only.
    #[getter]
    fn damage<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let py = this.py();
        this.as_super().get().attribute(py, "damage", |weapon, _| {
            let entries = PyDict::new(py);
            for (target, value) in weapon.damage() {
                entries.set_item(target, to_python(py, &value, Type::Float)?)?;
            }
            py.import("gamedefs._records")?.getattr("Damage")?.call1((entries,))
        })
    }

    /// The keys of the units that carry it, sorted.
    #[getter]
    fn used_by<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(this.py(), "used_by", |weapon, _| weapon.used_by().into_bound_py_any(this.py()))
    }

    /// False if TA loses it: to a later weapon with the same ID, or for want of a usable ID or name.
    #[getter]
    fn active<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.as_super()
            .get()
            .attribute(this.py(), "active", |weapon, _| weapon.is_active().into_bound_py_any(this.py()))
    }
}

#[pyfunction]
pub fn restore_view<'py>(
    kind: &Object<'py>,
    values: Py<PyDict>,
    origins: Py<PyDict>,
    attributes: Py<PyDict>,
) -> PyResult<Object<'py>> {
    View { kind: pythonize::depythonize(kind)?, state: State::Copy { values, origins, attributes } }
        .into_subclass(kind.py())
}
