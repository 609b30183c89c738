//! The result for one file and one section.

use pyo3::prelude::*;

use super::package;
use super::properties::{Holder, PropertyMap};
use super::rule::BuildRule;
use crate::bob;
use crate::python::convert::{Object, reduce};
use crate::python::shared::Shared;
use crate::wording::one_line;

/// The properties that the rules of one section give one file. It stays as it is when the tree is edited.
#[pyclass(frozen, extends = PropertyMap, mapping, module = "gamedefs.bob")]
pub struct Resolution {
    /// None once it is unpickled.
    tree: Option<Shared<bob::Tree>>,
}

type This<'py> = Bound<'py, Resolution>;

impl Resolution {
    pub fn new(py: Python<'_>, result: bob::Resolution, tree: Option<Shared<bob::Tree>>) -> PyResult<This<'_>> {
        Bound::new(py, PyClassInitializer::from(PropertyMap(Holder::Result(result))).add_subclass(Self { tree }))
    }

    fn result<'a>(this: &'a This<'_>) -> &'a bob::Resolution {
        match &this.as_super().get().0 {
            Holder::Result(result) => result,
            _ => unreachable!("only `new` makes one"),
        }
    }

    fn wrap<'py>(this: &This<'py>, rule: &bob::Rule) -> PyResult<Bound<'py, BuildRule>> {
        let holder =
            this.get().tree.clone().map_or_else(|| Holder::Copy(rule.clone()), |tree| Holder::Live(tree, rule.id));
        BuildRule::new(this.py(), holder)
    }
}

#[pymethods]
impl Resolution {
    /// The path that was asked about, from the loaded folder.
    #[getter]
    fn file(this: &This<'_>) -> String {
        Self::result(this).file.clone()
    }

    /// As the first rule of the chain spells it.
    #[getter]
    fn section(this: &This<'_>) -> String {
        Self::result(this).section().to_owned()
    }

    /// Every rule of the section that applies to the file, from the root down. The last one wins.
    #[getter]
    fn chain<'py>(this: &This<'py>) -> PyResult<Vec<Bound<'py, BuildRule>>> {
        Self::result(this).chain().iter().map(|rule| Self::wrap(this, rule)).collect()
    }

    /// The rule that wins.
    #[getter]
    fn rule<'py>(this: &This<'py>) -> PyResult<Bound<'py, BuildRule>> {
        Self::wrap(this, Self::result(this).winner())
    }

    /// Whether it would be another if `.../x` did not match an `x` in the folder itself.
    #[getter]
    fn uncertain(this: &This<'_>) -> bool {
        Self::result(this).is_uncertain
    }

    /// The rule that gives a key its value.
    fn rule_for<'py>(this: &This<'py>, key: &str) -> PyResult<Bound<'py, BuildRule>> {
        match Self::result(this).property(key) {
            Some(property) => Self::wrap(this, property.rule),
            None => Err(crate::Error::Missing(format!("{} is not set", crate::wording::quote(key))).into()),
        }
    }

    fn __repr__(this: &This<'_>) -> PyResult<String> {
        let (result, values) = (Self::result(this), this.as_super().get().to_dict(this.py())?);
        let values = if values.is_empty() { "matched, empty".to_owned() } else { values.repr()?.to_string() };
        Ok(one_line(&format!("<Resolution of {} by {}: {values}>", result.file, result.winner())))
    }

    fn _repr_html_<'py>(this: &This<'py>) -> PyResult<Object<'py>> {
        let result = Self::result(this);
        let rows: Vec<_> = result.properties().into_iter().map(|one| (one.key, one.text(), one.place())).collect();
        this.py()
            .import("gamedefs._display")?
            .call_method1("resolution_html", (format!("{} by {}", result.file, result.winner()), rows))
    }

    fn __reduce__<'py>(this: &This<'py>) -> PyResult<Object<'py>> {
        let (py, result) = (this.py(), Self::result(this));
        reduce(py, "restore_resolution", (&result.file, pythonize::pythonize(py, result.chain())?, result.is_uncertain))
    }
}

#[pyfunction]
pub fn restore_resolution<'py>(file: String, chain: &Object<'py>, is_uncertain: bool) -> PyResult<Option<This<'py>>> {
    package(chain.py())?;
    let result = bob::Resolution::new(file, pythonize::depythonize(chain)?, is_uncertain);
    result.map(|result| Resolution::new(chain.py(), result, None)).transpose()
}
