//! `gamedefs.bob`.

mod properties;
mod resolution;
mod rule;
mod tree;

use pyo3::prelude::*;

use super::convert::Object;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<properties::PropertyMap>()?;
    module.add_class::<resolution::Resolution>()?;
    module.add_class::<rule::BuildRule>()?;
    module.add_class::<tree::Tree>()?;
    module.add_function(wrap_pyfunction!(resolution::restore_resolution, module)?)?;
    module.add_function(wrap_pyfunction!(rule::restore_build_rule, module)?)?;
    module.add_function(wrap_pyfunction!(tree::restore_tree, module)?)?;
    module.add_function(wrap_pyfunction!(tree::load_tree, module)?)?;
    module.add_function(wrap_pyfunction!(tree::tree_around, module)?)?;
    module.add_function(wrap_pyfunction!(tree::bob_properties, module)?)?;
    module.add_function(wrap_pyfunction!(tree::bob_rule_groups, module)?)
}

/// The Python half of the family. Importing it completes the mappings, which a process that only unpickles needs too.
fn package(py: Python<'_>) -> PyResult<Object<'_>> {
    py.import("gamedefs.bob").map(Bound::into_any)
}
