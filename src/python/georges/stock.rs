//! The forms of one extension, as a collection holds them.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::Loaded;
use super::form::Form;
use super::sheets::{restore, snapshot};
use crate::Error;
use crate::georges::{NOUN, Sheets};
use crate::python::collection::{Collection, Stock};
use crate::python::convert::{Object, reduce, to_python};
use crate::python::errors::{report, warn_of_problems};
use crate::table::{Edited, Operation, RecordId, Records, Selection, Sheet, Type};

pub struct OfExtension {
    sheets: Loaded,
    extension: String,
}

impl OfExtension {
    /// Reads the forms, with one warning for those that cannot be loaded.
    pub fn open(py: Python<'_>, sheets: &Loaded, extension: &str) -> PyResult<Self> {
        let (extension, problems) = sheets.write_detached(py, |sheets| sheets.open(extension))?;
        warn_of_problems(py, &problems, 1)?;
        Ok(Self { sheets: sheets.clone(), extension })
    }

    fn run(&self, py: Python<'_>, edit: impl FnOnce(&mut Sheets) -> crate::Result<Edited> + Send) -> PyResult<usize> {
        report(py, self.sheets.write_detached(py, edit)?)
    }
}

impl Stock for OfExtension {
    fn noun(&self) -> &'static str {
        NOUN
    }

    fn read(&self, py: Python<'_>, is_long: bool, work: &mut (dyn FnMut(&dyn Records) + Send)) {
        let mut work = |sheets: &Sheets| work(&sheets.forms_of(&self.extension));
        if is_long { self.sheets.read_detached(py, work) } else { work(&self.sheets.read(py)) }
    }

    fn view<'py>(&self, py: Python<'py>, id: RecordId) -> PyResult<Object<'py>> {
        Form::new(self.sheets.clone(), id.file).into_bound_py_any(py)
    }

    fn values<'py>(&self, ids: &[RecordId], key: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        let (py, key) = (key.py(), key.extract()?);
        let values = self.sheets.read_detached(py, |sheets| sheets.forms_of(&self.extension).values(ids, key))?;
        values.iter().map(|value| to_python(py, value, Type::Text)).collect()
    }

    fn edit(&self, py: Python<'_>, selection: &Selection, key: &str, operation: &Operation) -> PyResult<usize> {
        self.run(py, |sheets| sheets.edit(&self.extension, selection, key, operation))
    }

    fn update(&self, py: Python<'_>, selection: &Selection, sheet: &Sheet, overwrite: bool) -> PyResult<usize> {
        self.run(py, |sheets| sheets.update(&self.extension, selection, sheet, overwrite))
    }

    fn rename(&self, _py: Python<'_>, _old: &str, _new: &str) -> PyResult<()> {
        let reason = "a sheet cannot be renamed, because any text and the game's own code may refer to it";
        Err(Error::Refused(format!("{reason}; use duplicate()")).into())
    }

    fn duplicate(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<RecordId> {
        Ok(RecordId { file: self.sheets.write_detached(py, |sheets| sheets.duplicate(old, new))?, node: 0 })
    }

    fn reduce<'py>(&self, py: Python<'py>, names: Vec<String>) -> PyResult<Object<'py>> {
        reduce(py, "restore_forms", (snapshot(py, &self.sheets, None)?, &self.extension, names))
    }
}

#[pyfunction]
pub fn restore_forms<'py>(
    snapshot: &Object<'py>,
    extension: String,
    names: &Object<'py>,
) -> PyResult<Bound<'py, Collection>> {
    Collection::whole(snapshot.py(), OfExtension { sheets: restore(snapshot)?, extension })?.get().select(names)
}
