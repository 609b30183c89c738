//! One rule of a tree.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::package;
use super::properties::{Holder, PropertyMap};
use crate::bob::{self, Position, RuleId};
use crate::python::convert::{Object, from_python, reduce, texts};
use crate::python::shared::Shared;
use crate::wording::one_line;

/// One rule: a mutable mapping of its properties as written. It follows its rule through edits, moves and undo.
#[pyclass(frozen, extends = PropertyMap, mapping, module = "gamedefs.bob")]
pub struct BuildRule;

type This<'py> = Bound<'py, BuildRule>;

impl BuildRule {
    pub fn new(py: Python<'_>, holder: Holder) -> PyResult<This<'_>> {
        Bound::new(py, PyClassInitializer::from(PropertyMap(holder)).add_subclass(Self))
    }

    fn now(this: &This<'_>) -> PyResult<bob::Rule> {
        this.as_super().get().rule(this.py())
    }

    fn live<'a>(this: &'a This<'_>) -> PyResult<(&'a Shared<bob::Tree>, RuleId)> {
        match &this.as_super().get().0 {
            Holder::Live(tree, id) => Ok((tree, *id)),
            _ => Err(refusal("this rule is an unpickled copy, which is read-only and has no tree")),
        }
    }

    fn edit<T>(this: &This<'_>, edit: impl FnOnce(&mut bob::Tree, RuleId) -> crate::Result<T>) -> PyResult<T> {
        let (tree, id) = Self::live(this)?;
        Ok(edit(&mut tree.write(this.py()), id)?)
    }
}

#[pymethods]
impl BuildRule {
    /// The name in its header.
    #[getter]
    fn section(this: &This<'_>) -> PyResult<String> {
        Ok(Self::now(this)?.section().to_owned())
    }

    #[setter]
    fn set_section(this: &This<'_>, section: &str) -> PyResult<()> {
        Self::edit(this, |tree, id| tree.set_section(id, section))
    }

    /// Whether its header has a `+`.
    #[getter]
    fn inherit(this: &This<'_>) -> PyResult<bool> {
        Ok(Self::now(this)?.inherits())
    }

    #[setter]
    fn set_inherit(this: &This<'_>, inherit: bool) -> PyResult<()> {
        Self::edit(this, |tree, id| tree.set_inherits(id, inherit))
    }

    /// The items of its filter, from its own folder. Without any, it covers every file.
    #[getter]
    fn files(this: &This<'_>) -> PyResult<Vec<String>> {
        Ok(Self::now(this)?.patterns())
    }

    #[setter]
    fn set_files(this: &This<'_>, files: Option<&Object<'_>>) -> PyResult<()> {
        let patterns = to_patterns(files)?;
        Self::edit(this, |tree, id| tree.set_patterns(id, &patterns))
    }

    /// Its filter as it would be written in the loaded folder.
    #[getter]
    fn scope(this: &This<'_>) -> PyResult<Vec<String>> {
        let (tree, id) = Self::live(this)?;
        Ok(tree.read(this.py()).scope(id)?)
    }

    /// The folder of its `rules.bob`, from the loaded one, which is ''.
    #[getter]
    fn folder(this: &This<'_>) -> PyResult<String> {
        Ok(Self::now(this)?.folder().to_owned())
    }

    /// The path of its `rules.bob`, from the loaded folder.
    #[getter]
    fn file(this: &This<'_>) -> PyResult<String> {
        Ok(Self::now(this)?.file().to_owned())
    }

    /// The line of its header.
    #[getter]
    fn line(this: &This<'_>) -> PyResult<usize> {
        Ok(Self::now(this)?.line)
    }

    /// Its lines as they stand in the file.
    #[getter]
    fn text(this: &This<'_>) -> PyResult<String> {
        Ok(Self::now(this)?.source())
    }

    /// The sorted paths of the files that it applies to; with `effective`, only those where it is not overridden.
    #[pyo3(signature = (*, effective = false))]
    fn matches(this: &This<'_>, effective: bool) -> PyResult<Vec<String>> {
        let (tree, id) = Self::live(this)?;
        Ok(tree.read_detached(this.py(), |tree| tree.matches(id, effective))?)
    }

    /// Sets several keys as one edit.
    #[pyo3(signature = (properties = None, /, **more))]
    fn update(this: &This<'_>, properties: Option<&Object<'_>>, more: Option<&Bound<'_, PyDict>>) -> PyResult<()> {
        let pairs = [to_properties(properties)?, to_properties(more.map(Bound::as_any))?].concat();
        Self::edit(this, |tree, id| tree.set_properties(id, &pairs))
    }

    /// The text of a key, which is first set to `default` if the rule lacks it.
    fn setdefault(this: &This<'_>, key: &str, default: &Object<'_>) -> PyResult<String> {
        let text = to_text(default)?;
        Self::edit(this, |tree, id| match tree.rule(id)?.property(key) {
            Some(property) => Ok(property.text().to_owned()),
            None => tree.set_properties(id, &[(key.to_owned(), text.clone())]).map(|()| text),
        })
    }

    /// Removes every property as one edit. The filter stays.
    fn clear(this: &This<'_>) -> PyResult<()> {
        Self::edit(this, bob::Tree::clear_properties)
    }

    /// Moves it to the end of a folder's `rules.bob`, or next to another rule.
    ///
    /// Its patterns are rewritten so that it covers the same files, unless `keep_coverage` is false.
    #[pyo3(name = "move", signature = (folder = None, *, before = None, after = None, keep_coverage = true))]
    fn move_to(
        this: &This<'_>,
        folder: Option<PathBuf>,
        before: Option<&This<'_>>,
        after: Option<&This<'_>>,
        keep_coverage: bool,
    ) -> PyResult<()> {
        let position = to_position(Self::live(this)?.0, folder, before, after)?;
        Self::edit(this, |tree, id| tree.move_rule(id, &position, keep_coverage))
    }

    /// Pastes a copy where `move` would put the rule, and returns it. Its patterns stay, unless `keep_coverage`.
    #[pyo3(signature = (folder = None, *, before = None, after = None, keep_coverage = false))]
    fn copy<'py>(
        this: &This<'py>,
        folder: Option<PathBuf>,
        before: Option<&This<'_>>,
        after: Option<&This<'_>>,
        keep_coverage: bool,
    ) -> PyResult<This<'py>> {
        let (tree, _) = Self::live(this)?;
        let position = to_position(tree, folder, before, after)?;
        let copy = Self::edit(this, |tree, id| tree.copy_rule(id, &position, keep_coverage))?;
        Self::new(this.py(), Holder::Live(tree.clone(), copy))
    }

    /// Gives it these patterns, which count from the loaded folder, and moves it to the deepest folder that will do.
    fn rescope(this: &This<'_>, files: Option<&Object<'_>>) -> PyResult<()> {
        let patterns = to_patterns(files)?;
        Self::edit(this, |tree, id| tree.rescope(id, &patterns))
    }

    /// Deletes it.
    fn remove(this: &This<'_>) -> PyResult<()> {
        Self::edit(this, bob::Tree::remove_rule)
    }

    fn __setitem__(this: &This<'_>, key: String, value: &Object<'_>) -> PyResult<()> {
        let pair = (key, to_text(value)?);
        Self::edit(this, |tree, id| tree.set_properties(id, &[pair]))
    }

    fn __delitem__(this: &This<'_>, key: &str) -> PyResult<()> {
        Self::edit(this, |tree, id| tree.remove_property(id, key))
    }

    /// Two rules that say the same are still two. A dict is compared with the properties.
    fn __eq__(this: &This<'_>, other: &Object<'_>) -> PyResult<bool> {
        let Ok(other) = other.cast::<Self>() else {
            return Ok(other.is_instance_of::<PyDict>() && this.as_super().get().to_dict(this.py())?.eq(other)?);
        };
        Ok(match (&this.as_super().get().0, &other.as_super().get().0) {
            (Holder::Live(tree, id), Holder::Live(other_tree, other_id)) => tree.is(other_tree) && id == other_id,
            (Holder::Copy(own), Holder::Copy(other)) => own.id == other.id && own.origin() == other.origin(),
            _ => false,
        })
    }

    fn __hash__(this: &This<'_>) -> PyResult<u64> {
        let id = Self::live(this).map(|(_, id)| id).or_else(|_| Self::now(this).map(|rule| rule.id))?;
        Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(id))
    }

    fn __repr__(this: &This<'_>) -> PyResult<String> {
        let Ok(rule) = Self::now(this) else { return Ok("<BuildRule that is gone>".to_owned()) };
        let filter = Some(rule.patterns().join(", ")).filter(|filter| !filter.is_empty());
        let (filter, values) =
            (filter.map(|filter| format!(" for {filter}")), this.as_super().get().to_dict(this.py())?);
        Ok(one_line(&format!("<BuildRule {rule}{}: {}>", filter.unwrap_or_default(), values.repr()?)))
    }

    fn __reduce__<'py>(this: &This<'py>) -> PyResult<Object<'py>> {
        reduce(this.py(), "restore_build_rule", (pythonize::pythonize(this.py(), &Self::now(this)?)?,))
    }
}

#[pyfunction]
pub fn restore_build_rule<'py>(rule: &Object<'py>) -> PyResult<This<'py>> {
    package(rule.py())?;
    BuildRule::new(rule.py(), Holder::Copy(pythonize::depythonize(rule)?))
}

pub fn to_position(
    tree: &Shared<bob::Tree>,
    folder: Option<PathBuf>,
    before: Option<&This<'_>>,
    after: Option<&This<'_>>,
) -> PyResult<Position> {
    let id = |other: &This<'_>| match BuildRule::live(other)? {
        (own, id) if own.is(tree) => Ok(id),
        _ => Err(refusal("the other rule belongs to another load")),
    };
    Ok(Position { folder, before: before.map(id).transpose()?, after: after.map(id).transpose()? })
}

/// One text is a filter as a file has it, with commas between its items.
pub fn to_patterns(files: Option<&Object<'_>>) -> PyResult<Vec<String>> {
    match files.map(|files| (files, files.cast::<PyString>())) {
        None => Ok(Vec::new()),
        Some((_, Ok(filter))) => Ok(bob::patterns_in(filter.to_str()?)?),
        Some((files, _)) => texts(files),
    }
}

/// From whatever `dict` takes.
pub fn to_properties(properties: Option<&Object<'_>>) -> PyResult<Vec<(String, String)>> {
    let Some(properties) = properties else { return Ok(Vec::new()) };
    let dict = properties.py().get_type::<PyDict>().call1((properties,))?.cast_into::<PyDict>()?;
    dict.iter().map(|(key, value)| Ok((key.extract()?, to_text(&value)?))).collect()
}

fn to_text(value: &Object<'_>) -> PyResult<String> {
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let members = if is_list { value.extract()? } else { vec![value.clone()] };
    Ok(bob::to_text(&members.iter().map(from_python).collect::<PyResult<Vec<_>>>()?)?)
}

fn refusal(message: &str) -> PyErr {
    crate::Error::Refused(message.to_owned()).into()
}
