//! What a rule and a result have in common: they map keys to text.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use crate::bob::{self, Property, RuleId};
use crate::python::convert::{Object, to_record};
use crate::python::shared::Shared;
use crate::wording::{quote, suggest};

/// A mapping from keys, in any letter case, to text.
#[pyclass(frozen, subclass, mapping, module = "gamedefs.bob")]
pub struct PropertyMap(pub Holder);

pub enum Holder {
    Live(Shared<bob::Tree>, RuleId),
    /// An unpickled rule.
    Copy(bob::Rule),
    Result(bob::Resolution),
}

impl PropertyMap {
    /// The rule as it is now; of a result, the one that wins.
    pub fn rule(&self, py: Python<'_>) -> PyResult<bob::Rule> {
        match &self.0 {
            Holder::Live(tree, id) => Ok(tree.read(py).rule(*id)?),
            Holder::Copy(rule) => Ok(rule.clone()),
            Holder::Result(result) => Ok(result.winner().clone()),
        }
    }

    pub fn with_all<T>(&self, py: Python<'_>, work: impl FnOnce(Vec<Property<'_>>) -> T) -> PyResult<T> {
        Ok(match &self.0 {
            Holder::Result(result) => work(result.properties()),
            _ => work(self.rule(py)?.properties()),
        })
    }

    fn with<T>(&self, key: &Object<'_>, work: impl FnOnce(Property<'_>) -> PyResult<T>) -> PyResult<Option<T>> {
        let (py, Ok(key)) = (key.py(), key.extract::<&str>()) else { return Ok(None) };
        match &self.0 {
            Holder::Result(result) => result.property(key).map(work).transpose(),
            _ => self.rule(py)?.property(key).map(work).transpose(),
        }
    }

    fn expect<T>(&self, key: &Object<'_>, work: impl FnOnce(Property<'_>) -> PyResult<T>) -> PyResult<T> {
        if let Some(found) = self.with(key, work)? {
            return Ok(found);
        }
        let name = key.str()?.to_string();
        let hint = self.with_all(key.py(), |all| suggest(&name, all.iter().map(|property| property.key)))?;
        Err(crate::Error::Missing(format!("{} is not set{hint}", quote(&name))).into())
    }

    fn converted<'py, T: IntoPyObject<'py>>(
        &self,
        key: &Object<'py>,
        default: Option<Object<'py>>,
        convert: impl FnOnce(Property<'_>) -> crate::Result<T>,
    ) -> PyResult<Option<Object<'py>>> {
        Ok(self.with(key, |property| convert(property)?.into_bound_py_any(key.py()))?.or(default))
    }
}

type Answer<'py> = PyResult<Option<Object<'py>>>;

#[pymethods]
impl PropertyMap {
    /// The text of a key, or `default` if it is not set.
    #[pyo3(signature = (key, default = None))]
    fn get<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> Answer<'py> {
        self.converted(key, default, |property| Ok(property.text().to_owned()))
    }

    /// The key as a whole number, or `default` if it is not set. Any other text is an error that names its line.
    #[pyo3(signature = (key, default = None))]
    fn get_int<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> Answer<'py> {
        self.converted(key, default, |property| property.int())
    }

    /// The key as a number, or `default` if it is not set. Any other text is an error that names its line.
    #[pyo3(signature = (key, default = None))]
    fn get_float<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> Answer<'py> {
        self.converted(key, default, |property| property.float())
    }

    /// Whether the key is `true` or `false`, or `default` if it is not set. Any other text is an error.
    #[pyo3(signature = (key, default = None))]
    fn get_bool<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> Answer<'py> {
        self.converted(key, default, |property| property.flag())
    }

    /// What stands between the commas of the key, or `default` if it is not set.
    #[pyo3(signature = (key, default = None))]
    fn get_list<'py>(&self, key: &Object<'py>, default: Option<Object<'py>>) -> Answer<'py> {
        self.converted(key, default, |property| Ok(property.list()))
    }

    /// The file, line and column that give a key its value. Without a key, those of the rule's header.
    #[pyo3(signature = (key = None))]
    fn origin<'py>(&self, py: Python<'py>, key: Option<&Object<'py>>) -> PyResult<Object<'py>> {
        let origin = match key {
            Some(key) => self.expect(key, |property| Ok(property.origin()))?,
            None => self.rule(py)?.origin(),
        };
        to_record(py, "Origin", &origin)
    }

    /// The keys as they are spelt, with their text.
    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        self.with_all(py, |all| all.iter().try_for_each(|property| dict.set_item(property.key, property.text())))??;
        Ok(dict)
    }

    fn _ipython_key_completions_(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with_all(py, |all| all.iter().map(|property| property.key.to_owned()).collect())
    }

    fn __getitem__(&self, key: &Object<'_>) -> PyResult<String> {
        self.expect(key, |property| Ok(property.text().to_owned()))
    }

    fn __contains__(&self, key: &Object<'_>) -> PyResult<bool> {
        Ok(self.with(key, |_| Ok(()))?.is_some())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.with_all(py, |all| PyList::new(py, all.iter().map(|property| property.key)))??.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.with_all(py, |all| all.len())
    }
}
