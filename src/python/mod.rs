//! The extension module `gamedefs._core`. Its classes only forward; `_core.pyi` and `ta.pyi` describe them.

mod collection;
mod convert;
mod document;
mod errors;
mod fields;
mod game;
mod shared;
mod table;
mod view;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        collection::Collection,
        document::{Document, Section, load_dir, load_document, loads, restore_section},
        fields::field_table,
        game::{Mod, load_mod, restore_mod},
        table::{Table, restore_table},
        view::{Unit, View, Weapon, restore_view},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        if cfg!(debug_assertions) {
            let category = module.py().get_type::<pyo3::exceptions::PyRuntimeWarning>();
            PyErr::warn(module.py(), &category, c"this is a debug build of gamedefs, which is many times slower", 1)?;
        }
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
