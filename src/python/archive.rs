//! The functions behind `gamedefs.archive`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::errors::warn;
use crate::files::archive::{self, Report};
use crate::files::{Archive, MAX_FILE_BYTES};

#[pyfunction]
pub fn pack_archive(
    py: Python<'_>,
    folder: PathBuf,
    output: PathBuf,
    overwrite: bool,
    progress: Option<Py<PyAny>>,
) -> PyResult<usize> {
    run_reporting(py, progress, |report| archive::pack(&folder, &output, overwrite, report))
}

#[pyfunction]
pub fn unpack_archive(
    py: Python<'_>,
    path: PathBuf,
    folder: PathBuf,
    overwrite: bool,
    progress: Option<Py<PyAny>>,
) -> PyResult<usize> {
    let archive = open(py, &path)?;
    run_reporting(py, progress, |report| archive::unpack(&archive, &folder, overwrite, report))
}

#[pyfunction]
pub fn archive_names(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    Ok(open(py, &path)?.members().iter().map(|member| member.name.clone()).collect())
}

#[pyfunction]
pub fn read_archive(py: Python<'_>, path: PathBuf, names: Vec<String>) -> PyResult<Vec<Bound<'_, PyBytes>>> {
    let archive = open(py, &path)?;
    let contents = py.detach(|| archive.read_named(&names, MAX_FILE_BYTES))?;
    Ok(contents.into_iter().map(|bytes| PyBytes::new(py, &bytes)).collect())
}

fn open(py: Python<'_>, path: &std::path::Path) -> PyResult<Archive> {
    let archive = py.detach(|| Archive::open(path))?;
    if archive.lacks_trailer() {
        warn(py, &format!("{} lacks the closing copyright line, so the game would skip it", path.display()), 2)?;
    }
    Ok(archive)
}

/// Lets other Python threads run during a job. Ctrl-C, or an exception from `progress`, stops the job and is raised.
fn run_reporting<T: Send>(
    py: Python<'_>,
    progress: Option<Py<PyAny>>,
    job: impl FnOnce(Report) -> crate::Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let tell = |py: Python<'_>, done: u64, total: u64| {
        py.check_signals()?;
        progress.iter().try_for_each(|progress| progress.call1(py, (done, total)).map(drop))
    };
    let report = |done, total| match Python::attach(|py| tell(py, done, total)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => {
            raised.get_or_init(|| error);
            ControlFlow::Break(())
        }
    };
    let outcome = py.detach(|| job(&report));
    raised.into_inner().map_or_else(|| Ok(outcome?), Err)
}
