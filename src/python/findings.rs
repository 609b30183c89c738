//! The results of a check, and the rules behind them.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use super::convert::{Object, reduce, texts, to_record, to_records};
use crate::diagnostic::{Diagnostic, Finding, Format, Rule, RuleChoice, Severity, render};

/// A sequence of diagnostics, sorted by file and line.
#[pyclass(frozen, sequence, module = "gamedefs")]
pub struct Findings(pub Vec<Finding>);

impl Findings {
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        to_records(py, "Diagnostic", &self.0.iter().map(|finding| &finding.diagnostic).collect::<Vec<&Diagnostic>>())
    }
}

#[pymethods]
impl Findings {
    /// Whether there is any error or warning. Notes do not count.
    #[getter]
    fn has_faults(&self) -> bool {
        self.0.iter().any(|finding| finding.diagnostic.severity > Severity::Note)
    }

    /// A DataFrame with the columns code, severity, file, line, column, message and help.
    fn to_pandas<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        py.import("gamedefs._frames")?.call_method1("of_diagnostics", (self.list(py)?,))
    }

    /// As text: 'full' with source lines, 'concise', 'json', or 'github' for annotations in GitHub Actions.
    #[pyo3(signature = (format = "full", *, colour = false))]
    fn render(&self, py: Python<'_>, format: &str, colour: bool) -> PyResult<String> {
        let format = format.parse()?;
        Ok(py.detach(|| render(&self.0, format, colour)))
    }

    fn __getitem__<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        match position.extract().ok().and_then(|position: usize| self.0.get(position)) {
            Some(finding) => to_record(position.py(), "Diagnostic", &finding.diagnostic),
            None => self.list(position.py())?.as_any().get_item(position),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._display")?.call_method1("findings_html", (this,))
    }

    fn __str__(&self) -> String {
        render(&self.0, Format::Full, false).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        render(&self.0, Format::Concise, false).trim_end().to_owned()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        reduce(py, "restore_findings", (pythonize::pythonize(py, &self.0)?,))
    }
}

#[pyfunction]
pub fn restore_findings(findings: &Object<'_>) -> PyResult<Findings> {
    Ok(Findings(pythonize::depythonize(findings)?))
}

/// The rules of one family under their headings.
pub type RuleGroups = Vec<(&'static str, Vec<&'static Rule>)>;

pub fn rule_choice(
    groups: RuleGroups,
    select: Option<&Object<'_>>,
    ignore: Option<&Object<'_>>,
) -> PyResult<RuleChoice> {
    let rules: Vec<_> = groups.into_iter().flat_map(|(_, rules)| rules).collect();
    let (select, ignore) = (select.map(texts).transpose()?, ignore.map(texts).transpose()?);
    Ok(RuleChoice::new(&rules, select.as_deref(), &ignore.unwrap_or_default())?)
}

pub fn describe_rules(py: Python<'_>, groups: RuleGroups) -> PyResult<Bound<'_, PyDict>> {
    let described = PyDict::new(py);
    for (heading, rules) in groups {
        described.set_item(heading, to_records(py, "Rule", &rules)?)?;
    }
    Ok(described)
}
