//! Typed views of single records.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString};

use super::convert::{Object, from_python, reduce, to_python, to_record};
use super::document::{Owner, Section};
use super::errors::report;
use super::kinds::{into_subclass, own_attributes};
use super::loaded::Loaded;
use crate::Error;
use crate::files::Origin;
use crate::ta::{Record, RecordKind, Shelf};
use crate::table::{Operation, RecordId, Value};
use crate::wording::{quote, suggest};

enum State {
    Live {
        game: Loaded,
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
    pub kind: RecordKind,
    state: State,
}

/// As [`from_python`], and a view stands for its name.
pub fn to_value(object: &Object<'_>) -> PyResult<Value<'static>> {
    from_python(&if object.is_instance_of::<View>() { object.getattr("key")? } else { object.clone() })
}

impl View {
    pub fn live(py: Python<'_>, game: Loaded, kind: RecordKind, id: RecordId) -> PyResult<Object<'_>> {
        into_subclass(py, Self { kind, state: State::Live { game, id } })
    }

    /// One of the [`own_attributes`]: worked out by `read` from these shelves, or remembered by a copy.
    pub fn attribute<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        shelves: &[Shelf],
        read: impl FnOnce(Record<'_>, &Loaded) -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        match &self.state {
            State::Live { game, id } => {
                game.ensure(py, shelves)?;
                read(game.read(py).record(self.kind, *id)?, game)
            }
            State::Copy { attributes, .. } => attributes.bind(py).as_any().get_item(name),
        }
    }

    /// For what takes the whole mod to work out, and that a copy therefore lacks.
    pub fn compute<T>(
        &self,
        py: Python<'_>,
        shelves: &[Shelf],
        work: impl FnOnce(Record<'_>) -> crate::Result<T>,
    ) -> PyResult<T> {
        let State::Live { game, id } = &self.state else {
            let message =
                format!("this is a copy of one {}; pickle the whole mod to compute with it", self.kind.noun());
            return Err(Error::Refused(message).into());
        };
        game.ensure(py, shelves)?;
        Ok(work(game.read(py).record(self.kind, *id)?)?)
    }

    fn edit(&self, py: Python<'_>, key: &str, operation: &Operation) -> PyResult<()> {
        let State::Live { game, id } = &self.state else {
            return Err(
                Error::Refused("this is a read-only copy; edit the mod that it was made from".to_owned()).into()
            );
        };
        let edited = game.write(py).edit_record(self.kind, *id, key, operation)?;
        report(py, edited).map(drop)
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
            State::Copy { values, .. } => match values.bind(py).get_item(key)? {
                None if key.starts_with("damage.") => values.bind(py).get_item("damage.*"),
                found => Ok(found),
            },
        }
    }

    fn keys(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        match &self.state {
            State::Live { game, .. } => Ok(game.read(py).keys(self.kind).map(str::to_owned).collect()),
            State::Copy { values, .. } => values.bind(py).keys().extract(),
        }
    }

    fn no_such_key(&self, py: Python<'_>, key: &str) -> PyResult<String> {
        let keys = self.keys(py)?;
        let attributes = own_attributes(self.kind).iter().map(|name| name.trim_start_matches('_'));
        let hint = suggest(
            crate::ta::usual_key(key).filter(|meant| keys.iter().any(|known| known == meant)).unwrap_or(key),
            attributes.chain(keys.iter().map(String::as_str)),
        );
        Ok(format!("no {} has the key {}{hint}", self.kind.noun(), quote(key)))
    }
}

#[pymethods]
impl View {
    /// Its name in lower case, as in the index of its table.
    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "key", &[], |record, _| record.name().into_bound_py_any(py))
    }

    /// The path of its file inside the mod.
    #[getter]
    fn file<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "file", &[], |record, _| (&record.place().entry.name).into_bound_py_any(py))
    }

    /// Its section, with every key as written.
    #[getter]
    fn section<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attribute(py, "section", &[], |record, game| {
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
        self.attribute(py, "to_dict", &[], |record, _| {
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
            None => Err(Error::Missing(self.no_such_key(py, key)?).into()),
        }
    }

    fn __setattr__(&self, key: &str, value: &Object<'_>) -> PyResult<()> {
        self.__setitem__(key, value)
    }

    fn __delattr__(&self, py: Python<'_>, key: &str) -> PyResult<()> {
        self.__delitem__(py, key)
    }

    fn __setitem__(&self, key: &str, value: &Object<'_>) -> PyResult<()> {
        self.edit(value.py(), key, &Operation::Set(to_value(value)?))
    }

    fn __delitem__(&self, py: Python<'_>, key: &str) -> PyResult<()> {
        self.edit(py, key, &Operation::Unset)
    }

    /// Over the keys that it writes.
    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        match &self.state {
            State::Live { game, id } => {
                PyList::new(py, game.read(py).record(self.kind, *id)?.written_keys())?.try_iter()
            }
            State::Copy { origins, .. } => origins.bind(py).try_iter(),
        }
    }

    /// Whether it writes this key.
    fn __contains__(&self, py: Python<'_>, key: &str) -> PyResult<bool> {
        self.__iter__(py)?.contains(key.to_ascii_lowercase())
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

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._display")?.call_method1("view_html", (this,))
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
        for key in view.__iter__(py)? {
            let key = key?;
            let origin = view.origin(py, key.extract()?)?;
            if !origin.getattr("line")?.is_none() {
                origins.set_item(key, origin)?;
            }
        }
        if view.kind == RecordKind::Weapon {
            values.set_item("damage.*", view.__getitem__(py, "damage.*")?)?;
        }
        for name in own_attributes(view.kind) {
            attributes.set_item(name, this.getattr(*name)?)?;
        }
        attributes.set_item("to_dict", usual)?;
        reduce(py, "restore_view", (pythonize::pythonize(py, &view.kind)?, values, origins, attributes))
    }
}

#[pyfunction]
pub fn restore_view<'py>(
    kind: &Object<'py>,
    values: Py<PyDict>,
    origins: Py<PyDict>,
    attributes: Py<PyDict>,
) -> PyResult<Object<'py>> {
    into_subclass(
        kind.py(),
        View { kind: pythonize::depythonize(kind)?, state: State::Copy { values, origins, attributes } },
    )
}
