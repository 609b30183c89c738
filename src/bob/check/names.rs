//! Sections and keys that are nearly another, and values that do not fit a known key.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::Flaws;
use super::text::second_entry;
use crate::bob::book::Book;
use crate::bob::known::{Kind, KnownProperty, SECTIONS, properties_of};
use crate::bob::syntax::{Action, Entry, FILES};
use crate::bob::{Rule, values};
use crate::diagnostic::{Flaw, rules};
use crate::wording::quote;

rules! {
    MISSPELT_SECTION = "misspelt-section", Warning:
        "A section that is nearly a known one, or nearly one that the tree uses more."
        "Rules of different names never affect each other, and one that no processor asks for does nothing.";
    MISSPELT_KEY = "misspelt-key", Warning:
        "A key that is nearly a known one, nearly one that its section uses more, or `Files` without its brackets."
        "The key that was meant is not set.";
    MISSPELT_VALUE = "misspelt-value", Warning:
        "A value of a known key that is nearly a known one, or that stands in quotes."
        "Unknown. No known file has quotes, and here they are part of the value.";
    WRONG_TYPE = "wrong-type", Warning:
        "A known flag that is not `true` or `false`, or a known number that is none."
        "Unknown.";
}

/// Only so many of the commonest names are taken for what another may be a slip for, which keeps the search linear.
const MOST_CANDIDATES: usize = 100;

/// Returns the misspelt sections, in lower case.
pub(super) fn check(book: &Book, flaws: &mut Flaws) -> HashSet<String> {
    let rules: Vec<Rule> = book.rules().collect();
    let known: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
    // A name that only ever inherits is the likelier slip, however often it is used.
    let weight = |rule: &Rule| if rule.inherits() { 1 } else { rules.len() };
    let meant = slips(rules.iter().map(|rule| (rule.section(), weight(rule))), &known);
    let mut by_section = HashMap::<String, Vec<&Rule>>::default();
    for rule in &rules {
        let name = rule.section().to_ascii_lowercase();
        if let Some(meant) = meant.get(&name) {
            let message =
                format!("{} is a section of its own, and has no bearing on {}", quote(rule.section()), quote(meant));
            let flaw = Flaw::new(&MISSPELT_SECTION, rule.span(&rule.text.section.span), message);
            flaws.add(rule, flaw.help(format!("did you mean {}?", quote(meant))));
        }
        by_section.entry(name).or_default().push(rule);
    }
    by_section.iter().for_each(|(section, rules)| check_keys(section, rules, flaws));
    meant.into_keys().collect()
}

fn check_keys(section: &str, rules: &[&Rule], flaws: &mut Flaws) {
    let properties = properties_of(section);
    let known: Vec<&str> = properties.iter().map(|property| property.key).collect();
    let meant = slips(rules.iter().flat_map(|rule| rule.text.properties()).map(|entry| (&*entry.key.text, 1)), &known);
    for (rule, entry) in rules.iter().flat_map(|rule| rule.text.properties().map(move |entry| (rule, entry))) {
        let key = &entry.key.text;
        let misspelt = |message: String, meant: &str| {
            Flaw::new(&MISSPELT_KEY, rule.span(&entry.key.span), message)
                .help(format!("did you mean {}?", quote(meant)))
        };
        // Whoever writes both keys in one rule knows them to be two.
        let meant = meant.get(&key.to_ascii_lowercase()).filter(|meant| rule.text.entry(meant).is_none());
        let flaw = match (meant, properties.iter().find(|property| entry.has_key(property.key))) {
            _ if bare(key) == "files" && rule.text.entry(FILES).is_none() => Some(misspelt(
                format!("{} is a property and no filter, so the rule covers every file", quote(key)),
                FILES,
            )),
            (Some(meant), _) => {
                Some(misspelt(format!("{} is a key of its own, and does not set {}", quote(key), quote(meant)), meant))
            }
            // That has a finding of its own.
            _ if second_entry(&entry.value.text).is_some() => None,
            (_, known) => known
                .and_then(|known| wrong_type(rule, entry, known.kind).or_else(|| misspelt_value(rule, entry, known))),
        };
        flaw.into_iter().for_each(|flaw| flaws.add(rule, flaw));
    }
}

fn wrong_type(rule: &Rule, entry: &Entry, kind: Kind) -> Option<Flaw> {
    // What follows a `;` has a finding of its own.
    let text = entry.value.text.split(';').next().unwrap_or_default().trim_end();
    let wanted = match kind {
        _ if entry.action() != Action::Set => return None,
        Kind::Flag if values::flag(text).is_none() => "true or false",
        Kind::Number if values::number(text).is_none() => "a number",
        _ => return None,
    };
    let message = format!("{} takes {wanted}, not {}", quote(&entry.key.text), quote(&entry.value.text));
    Some(Flaw::new(&WRONG_TYPE, rule.span(&entry.value.span), message))
}

fn misspelt_value(rule: &Rule, entry: &Entry, known: &KnownProperty) -> Option<Flaw> {
    let text = entry.value.text.split(';').next().unwrap_or_default().trim_end();
    let (inner, values) = (text.trim_matches(['"', '\'', '“', '”', '‘', '’']), known.values.split_whitespace());
    // Formats come in variants, such as `dxt1a`, of which few are known.
    let is_variant = |value: &str| value.contains(char::is_numeric) && inner.to_ascii_lowercase().starts_with(value);
    let is_right = values.clone().any(|value| value.eq_ignore_ascii_case(inner) || is_variant(value));
    let meant = if is_right { None } else { slip_for(inner, values) };
    let message = match meant {
        _ if inner != text => format!("the quotes are part of the value of {}", quote(&entry.key.text)),
        Some(_) => format!("{} is not known to take {}", quote(&entry.key.text), quote(text)),
        None => return None,
    };
    let help = meant.map_or_else(|| "leave them out".to_owned(), |meant| format!("did you mean {}?", quote(meant)));
    Some(Flaw::new(&MISSPELT_VALUE, rule.span(&entry.value.span), message).help(help))
}

/// The first of some right names that `name` is a slip for.
pub fn slip_for<S: AsRef<str>>(name: &str, right: impl IntoIterator<Item = S>) -> Option<S> {
    let own = bare(name);
    right.into_iter().find(|other| is_slip(&own, &bare(other.as_ref()), true))
}

/// By a name in lower case, the known or commoner one that it is a slip for. Each use has a weight.
fn slips<'a>(uses: impl Iterator<Item = (&'a str, usize)>, known: &[&'a str]) -> HashMap<String, &'a str> {
    let mut counted = HashMap::<String, (Reverse<usize>, usize, &str)>::default();
    for (position, (name, weight)) in uses.enumerate() {
        counted.entry(name.to_ascii_lowercase()).or_insert((Reverse(0), position, name)).0.0 += weight;
    }
    counted.retain(|name, _| !known.iter().any(|known| known.eq_ignore_ascii_case(name)));
    let mut names: Vec<_> = counted.into_values().collect();
    names.sort_unstable();
    let mut candidates: Vec<(&str, String)> = known.iter().map(|&name| (name, bare(name))).collect();
    let mut slips = HashMap::default();
    for (_, _, name) in names {
        let own = bare(name);
        let mut ranked = candidates.iter().enumerate();
        match ranked.find(|(position, (_, other))| is_slip(&own, other, *position < known.len())) {
            Some((_, (meant, _))) => _ = slips.insert(name.to_ascii_lowercase(), *meant),
            None if candidates.len() < known.len() + MOST_CANDIDATES => candidates.push((name, own)),
            None => {}
        }
    }
    slips
}

/// In lower case, and without what parts its words.
fn bare(name: &str) -> String {
    name.chars().filter(|letter| !"_- <>".contains(*letter)).flat_map(char::to_lowercase).collect()
}

/// Far stricter than a suggestion, since most unknown names are simply right.
fn is_slip(name: &str, other: &str, is_known: bool) -> bool {
    const LONGEST_NAME: usize = 100;
    let (shorter, longer) = (name.len().min(other.len()), name.len().max(other.len()));
    if name == other || longer > LONGEST_NAME || longer - shorter > 2 {
        return name == other;
    }
    // Members of a series, such as `Lod1` and `Lod2` or `OffsetX` and `OffsetY`.
    let [stem, other_stem] = [name, other].map(|name| name.bytes().filter(|letter| !letter.is_ascii_digit()));
    let differs_at_end = shorter == longer && name.as_bytes()[..shorter - 1] == other.as_bytes()[..shorter - 1];
    if stem.eq(other_stem) || (differs_at_end && !is_known) {
        return false;
    }
    match strsim::osa_distance(name, other) {
        1 => longer >= 5 || (longer == 4 && shorter == 3) || strsim::hamming(name, other) == Ok(2),
        2 => is_known && shorter >= 9,
        _ => false,
    }
}
