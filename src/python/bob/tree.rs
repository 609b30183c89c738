//! A loaded tree.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple};

use super::package;
use super::properties::Holder;
use super::resolution::Resolution;
use super::rule::{BuildRule, to_patterns, to_position, to_properties};
use crate::bob::{self, KnownProperty, RuleDraft, RuleId, TableOptions, Verdict};
use crate::diagnostic::only_new;
use crate::files::Place;
use crate::python::convert::{Object, reduce, to_records};
use crate::python::diff::Diff;
use crate::python::errors::{warn, warn_of_problems};
use crate::python::findings::{Findings, describe_rules, rule_choice};
use crate::python::shared::Shared;
use crate::python::table::{Source, Table};
use crate::table::{Frame, Request};
use crate::wording::count;

/// A folder tree with its `rules.bob` files, as it was when it was loaded.
#[pyclass(frozen, weakref, module = "gamedefs.bob")]
pub struct Tree(Shared<bob::Tree>);

struct SectionSource {
    tree: Shared<bob::Tree>,
    section: String,
    options: TableOptions,
}

impl Source for SectionSource {
    fn frame(&self, py: Python<'_>, request: &Request) -> PyResult<Frame> {
        Ok(self.tree.read_detached(py, |tree| tree.frame(&self.section, self.options, request))?)
    }
}

impl Tree {
    fn wrap<'py>(&self, py: Python<'py>, id: RuleId) -> PyResult<Bound<'py, BuildRule>> {
        BuildRule::new(py, Holder::Live(self.0.clone(), id))
    }
}

#[pymethods]
impl Tree {
    /// The loaded folder, from which all paths count.
    #[getter]
    fn path(&self, py: Python<'_>) -> PathBuf {
        self.0.read(py).path().to_owned()
    }

    /// Every rule, from the root down and each file from top to bottom.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, BuildRule>>> {
        let ids = self.0.read(py).rule_ids();
        ids.into_iter().map(|id| self.wrap(py, id)).collect()
    }

    /// The names that the rules have, each as it is first spelt.
    #[getter]
    fn sections(&self, py: Python<'_>) -> Vec<String> {
        self.0.read(py).sections()
    }

    /// The sorted paths of all files but the `rules.bob`.
    #[getter]
    fn files(&self, py: Python<'_>) -> Vec<String> {
        self.0.read_detached(py, bob::Tree::files)
    }

    /// A diagnostic for each file or line that could not be read as it stands.
    #[getter]
    fn problems<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        to_records(py, "Diagnostic", &self.0.read_detached(py, bob::Tree::problems))
    }

    fn _problems_so_far<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.problems(py)
    }

    fn _inner_path(&self, py: Python<'_>, path: PathBuf) -> PyResult<String> {
        Ok(self.0.read(py).inner_path(&path)?)
    }

    /// What the rules of a section give a file, or None if no rule applies. The file need not exist.
    fn resolve<'py>(&self, py: Python<'py>, file: PathBuf, section: &str) -> PyResult<Option<Bound<'py, Resolution>>> {
        let result = self.0.read(py).resolve(&file, section)?;
        let doubt = result.is_none().then(|| self.0.read(py).doubt_about(section)).flatten();
        doubt.map_or(Ok(()), |doubt| warn(py, &doubt, 1))?;
        result.map(|result| Resolution::new(py, result, Some(self.0.clone()))).transpose()
    }

    /// A verdict on each rule in the folders on the way to a file, for one section or for all.
    #[pyo3(signature = (file, section = None))]
    fn explain<'py>(&self, py: Python<'py>, file: PathBuf, section: Option<&str>) -> PyResult<Vec<Object<'py>>> {
        let class = package(py)?.getattr("Verdict")?;
        let record = |Verdict { rule, status, reason }| class.call1((self.wrap(py, rule.id)?, status, reason));
        self.0.read_detached(py, |tree| tree.explain(&file, section))?.into_iter().map(record).collect()
    }

    /// A row for each file that a rule of the section applies to, and a column of text for each property.
    ///
    /// With `typed`, a column of nothing but numbers or flags gets that type. `rule` adds the rule that wins.
    #[pyo3(signature = (section, *, typed = false, rule = false))]
    fn table(&self, py: Python<'_>, section: String, typed: bool, rule: bool) -> PyResult<Table> {
        self.0.read(py).expect_section(&section)?;
        let options = TableOptions { is_typed: typed, has_rule: rule };
        Ok(Table::new("files".to_owned(), SectionSource { tree: self.0.clone(), section, options }))
    }

    /// The `rules.bob` of a folder with its pending edits, or None without one.
    #[pyo3(signature = (folder = None))]
    fn to_bytes<'py>(&self, py: Python<'py>, folder: Option<PathBuf>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let bytes = self.0.read(py).source(&folder.unwrap_or_default())?;
        Ok(bytes.map(|bytes| PyBytes::new(py, &bytes)))
    }

    /// Adds a rule at the end of a folder's `rules.bob`, which is made if need be, or next to another rule.
    #[pyo3(signature = (
        folder, section, properties = None, files = None, inherit = false, *, before = None, after = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are those of the Python method")]
    fn add_rule<'py>(
        &self,
        py: Python<'py>,
        folder: PathBuf,
        section: String,
        properties: Option<&Object<'_>>,
        files: Option<&Object<'_>>,
        inherit: bool,
        before: Option<&Bound<'_, BuildRule>>,
        after: Option<&Bound<'_, BuildRule>>,
    ) -> PyResult<Bound<'py, BuildRule>> {
        let position = to_position(&self.0, Some(folder), before, after)?;
        let (patterns, properties) = (to_patterns(files)?, to_properties(properties)?);
        let id =
            self.0.write(py).add_rule(&position, &RuleDraft { section, inherits: inherit, patterns, properties })?;
        self.wrap(py, id)
    }

    /// Finds what BOB would silently get wrong, pending edits included.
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
        let choice = rule_choice(bob::rules(), select, ignore)?;
        let check = |tree: &Self| tree.0.read_detached(py, |tree| tree.check(&choice));
        Ok(Findings(only_new(check(self), &against.map(check).unwrap_or_default())))
    }

    /// The edits that are not saved yet. Its `effects` are the files that get other values.
    fn changes(&self, py: Python<'_>) -> Diff {
        Diff(self.0.read_detached(py, bob::Tree::changes))
    }

    fn _diff_to(&self, py: Python<'_>, new: &Self) -> Diff {
        // Each is locked on its own, so that two diffs in opposite directions cannot block each other.
        let [old, new] = [self, new].map(|side| side.0.read_detached(py, bob::Tree::twin));
        Diff(py.detach(|| bob::Tree::diff(&old, &new)))
    }

    /// Takes back the last edit.
    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        Ok(self.0.write(py).undo()?)
    }

    /// Takes back every edit since the tree was loaded or saved.
    fn revert(&self, py: Python<'_>) -> PyResult<()> {
        Ok(self.0.write_detached(py, bob::Tree::revert)?)
    }

    /// Writes the edits, all files or none, and returns the paths concerned.
    ///
    /// With `to`, only the changed files go to that folder, and the edits stay pending. Files that are there already
    /// are replaced only with `overwrite`.
    #[pyo3(signature = (to = None, *, overwrite = false))]
    fn save(&self, py: Python<'_>, to: Option<PathBuf>, overwrite: bool) -> PyResult<Vec<PathBuf>> {
        let places = self.0.write_detached(py, |tree| {
            if let Some(path) = to { tree.save_to(&path, overwrite) } else { tree.save() }
        })?;
        Ok(places.iter().map(Place::shown).collect())
    }

    fn _page(&self, py: Python<'_>) -> PyResult<String> {
        let rules = rule_choice(bob::rules(), None, None)?;
        Ok(self.0.read_detached(py, |tree| tree.page(&rules).map(|page| page.to_json()))?)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let tree = self.0.read(py);
        let counts = [(tree.rule_count(), "rule"), (tree.file_count(), "file"), (tree.problems().len(), "problem")];
        format!("<Tree {}: {}>", tree.path().display(), counts.map(|(number, noun)| count(number, noun)).join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        reduce(py, "restore_tree", (pythonize::pythonize(py, &self.0.read_detached(py, bob::Tree::snapshot))?,))
    }
}

#[pyfunction]
pub fn load_tree(py: Python<'_>, path: PathBuf, root: Option<PathBuf>, revision: Option<&str>) -> PyResult<Tree> {
    let load = || bob::Tree::load(&path, root.as_deref(), revision).map(|tree| (tree.problems(), tree));
    let (problems, tree) = py.detach(load)?;
    // The user's code is two frames up, past `gamedefs.bob.load`.
    warn_of_problems(py, &problems, 2)?;
    Ok(Tree(Shared::new(tree)))
}

#[pyfunction]
pub fn tree_around(file: PathBuf) -> PyResult<PathBuf> {
    Ok(bob::tree_around(&file)?)
}

#[pyfunction]
pub fn restore_tree(snapshot: &Object<'_>) -> PyResult<Tree> {
    package(snapshot.py())?;
    Ok(Tree(Shared::new(bob::Tree::restore(pythonize::depythonize(snapshot)?)?)))
}

#[pyfunction]
pub fn bob_rule_groups(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    describe_rules(py, bob::rules())
}

#[pyfunction]
pub fn bob_properties<'py>(py: Python<'py>, section: Option<&str>) -> PyResult<Vec<Object<'py>>> {
    let class = package(py)?.getattr("PropertyInfo")?;
    let record = |(section, KnownProperty { key, kind, is_seen, values, help })| {
        let values = PyTuple::new(py, values.split_whitespace().collect::<Vec<_>>())?;
        class.call1((section, key, kind.name(), values, is_seen, help))
    };
    bob::known_properties(section)?.into_iter().map(record).collect()
}
