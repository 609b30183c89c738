//! What NeL refuses, passes over or takes without complaint although it is wrong.

mod names;
mod run;
mod values;

pub use self::run::fold_repeats;
use crate::diagnostic::Rule;

/// Every rule, under headings.
pub fn rules() -> Vec<(&'static str, Vec<&'static Rule>)> {
    [("Files", super::fault::RULES), ("Names", names::RULES), ("Values", values::RULES)]
        .map(|(heading, rules)| (heading, rules.to_vec()))
        .into()
}
