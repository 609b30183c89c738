//! The extension module `gamedefs._core`. Its classes only forward; `_core.pyi` and `_fields.pyi` describe them.

mod archive;
mod balance;
mod bob;
mod collection;
mod convert;
mod diff;
mod document;
mod errors;
mod fields;
mod findings;
mod game;
mod georges;
mod kinds;
mod loaded;
mod shared;
mod sheet;
mod table;
mod view;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        archive::{archive_names, pack_archive, read_archive, unpack_archive},
        balance::{Balance, Matchups, unit_names},
        collection::{Collection, restore_collection},
        diff::{Diff, diff, restore_diff},
        document::{Document, Section, load_dir, load_document, loads, restore_section},
        fields::field_table,
        findings::{Findings, restore_findings},
        game::{DamageTable, Mod, load_mod, recover, restore_mod, rule_groups},
        kinds::{Feature, Map, MovementClass, Schema, Side, SoundCategory, Unit, Weapon},
        table::{Table, restore_table},
        view::{View, restore_view},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        if cfg!(debug_assertions) {
            let category = module.py().get_type::<pyo3::exceptions::PyRuntimeWarning>();
            PyErr::warn(module.py(), &category, c"this is a debug build of gamedefs, which is many times slower", 1)?;
        }
        super::georges::register(module)?;
        super::bob::register(module)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
