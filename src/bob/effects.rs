//! Which files get which other values when rules change.

use foldhash::HashMap;

use super::book::Book;
use super::survey::{Outcome, Survey};
use super::values::Property;
use super::{RuleId, Tree};
use crate::table::{Effect, Value};

/// The names that the changed rules have in the diff, for each side.
#[derive(Default)]
pub struct Causes {
    pub old: HashMap<RuleId, String>,
    pub new: HashMap<RuleId, String>,
}

/// The result for some files in one of the two states.
struct Side<'a> {
    survey: &'a Survey,
    outcome: &'a Outcome,
    causes: &'a HashMap<RuleId, String>,
}

impl<'a> Side<'a> {
    fn properties(&self) -> impl Iterator<Item = Property<'a>> {
        self.outcome.settings.iter().map(|&setting| self.survey.ladder.property(setting))
    }

    /// The last rule of the chain that has changed.
    fn last_cause(&self) -> Option<&'a String> {
        self.outcome.chain.iter().rev().find_map(|&rule| self.causes.get(&self.survey.ladder.rules[rule as usize].id))
    }
}

/// By file. Whether any rule applies at all is told under the section's name in brackets, if no value tells it.
pub fn effects(tree: &Tree, old_book: &Book, section: &str, causes: &Causes) -> Vec<Effect> {
    let inventory = &tree.setup.inventory;
    let (old, new) = (Survey::new(old_book, inventory, &section.to_ascii_lowercase()), tree.survey(section));
    let (mut known, mut effects) = (HashMap::default(), Vec::new());
    for (file, outcomes) in old.of_file.iter().zip(&new.of_file).enumerate() {
        let shared: &Vec<Effect> = known.entry(outcomes).or_insert_with(|| {
            let old = Side { survey: &old, outcome: old.outcome(file), causes: &causes.old };
            compare(&old, &Side { survey: &new, outcome: new.outcome(file), causes: &causes.new }, section)
        });
        effects.extend(shared.iter().map(|effect| Effect { name: inventory.path(file), ..effect.clone() }));
    }
    effects
}

/// The effects lack their file.
fn compare(old: &Side<'_>, new: &Side<'_>, section: &str) -> Vec<Effect> {
    let Some(last_cause) = new.last_cause().or_else(|| old.last_cause()) else { return Vec::new() };
    let effect = |field: &str, texts: [Option<&str>; 2], cause: &String| {
        let [old, new] = texts.map(|text| text.map_or(Value::Null, |text| text.to_owned().into()));
        let (field, cause) = (field.to_owned(), cause.clone());
        Effect { kind: "file".into(), name: String::new(), field, cause_kind: "rule".into(), cause, old, new }
    };
    let mut pairs = std::collections::BTreeMap::<String, [Option<Property<'_>>; 2]>::new();
    for (position, side) in [old, new].into_iter().enumerate() {
        side.properties().for_each(|one| pairs.entry(one.key.to_ascii_lowercase()).or_default()[position] = Some(one));
    }
    let of_pair = |[before, after]: [Option<Property<'_>>; 2]| {
        let texts = [before, after].map(|property| property.map(Property::text));
        let cause = |side: &Side<'_>, property: Option<Property<'_>>| side.causes.get(&property?.rule.id).cloned();
        let cause = cause(new, after).or_else(|| cause(old, before));
        (texts[0] != texts[1]).then_some(effect(after.or(before)?.key, texts, cause.as_ref().unwrap_or(last_cause)))
    };
    let mut effects: Vec<Effect> = pairs.into_values().filter_map(of_pair).collect();
    let matched = [old, new].map(|side| (!side.outcome.chain.is_empty()).then_some("matched"));
    if effects.is_empty() && matched[0] != matched[1] {
        effects.push(effect(&format!("[{section}]"), matched, last_cause));
    }
    effects
}
