//! Finds what the game silently gets wrong. Each rule is declared beside the code that looks for it.

mod assets;
mod files;
mod garbling;
mod maps;
mod menus;
mod records;
mod references;
mod run;
mod terrain;
mod text;
mod values;

use crate::diagnostic::Rule;

/// Every rule, under the heading of its group.
pub fn rules() -> Vec<(&'static str, Vec<&'static Rule>)> {
    vec![
        ("Files", files::RULES.to_vec()),
        ("Text", text::RULES.to_vec()),
        ("Values", values::RULES.to_vec()),
        ("References", [references::RULES, assets::RULES].concat()),
        ("Tables", [records::RULES, menus::RULES].concat()),
        ("Maps", [maps::RULES, terrain::RULES].concat()),
    ]
}
