//! `gamedefs.georges`.

mod form;
mod sheets;
mod stock;
mod values;

use pyo3::prelude::*;

use super::shared::Shared;

type Loaded = Shared<crate::georges::Sheets>;

/// The modules with the classes that are written in Python.
const VIEWS: &str = "gamedefs._georges_views";
const SCHEMAS: &str = "gamedefs._georges_schemas";

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<sheets::Sheets>()?;
    module.add_class::<form::Form>()?;
    module.add_function(wrap_pyfunction!(sheets::load_sheets, module)?)?;
    module.add_function(wrap_pyfunction!(sheets::sheet_rule_groups, module)?)?;
    module.add_function(wrap_pyfunction!(sheets::restore_sheets, module)?)?;
    module.add_function(wrap_pyfunction!(form::restore_form, module)?)?;
    module.add_function(wrap_pyfunction!(stock::restore_forms, module)?)
}
