//! What became of each rule on the way to one file, and why.

use std::path::Path;

use foldhash::HashMap;

use super::automaton::Automaton;
use super::book::{Level, distinct_sections};
use super::filter::{Reading, is_exclusion};
use super::slips::guesses;
use super::{Resolution, Rule, RuleId, Tree};
use crate::error::Result;
use crate::wording::{quote, some_of};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub rule: Rule,
    /// `wins`, `inherited`, `overridden`, `excluded`, `missed` (narrowly) or `unmatched`.
    pub status: &'static str,
    pub reason: String,
}

type Reasons = HashMap<RuleId, (&'static str, String)>;

impl Tree {
    /// Section by section, and each from the root down. Rules in other folders could never apply, and are left out.
    pub fn explain(&self, file: &Path, section: Option<&str>) -> Result<Vec<Verdict>> {
        let path = self.file_path(file)?;
        let key = self.book.key_of(&path);
        let sections = match section {
            Some(section) => self.expect_section(section).map(|()| vec![section.to_owned()])?,
            None => distinct_sections(self.book.files_over(&key).flat_map(|file| file.rules())),
        };
        let mut verdicts = Vec::new();
        for section in sections.iter().map(|section| section.to_ascii_lowercase()) {
            let mut reasons = self.book.resolve(&path, &section).as_ref().map(of_chain).unwrap_or_default();
            for level in self.book.files_over(&key).filter_map(|file| file.level(&section)) {
                add_misses(level, level.relative(&key), &mut reasons);
                verdicts.extend(level.rules().map(|rule| {
                    let unmatched = || ("unmatched", "none of its patterns matches".to_owned());
                    let (status, reason) = reasons.remove(&rule.id).unwrap_or_else(unmatched);
                    Verdict { rule, status, reason }
                }));
            }
        }
        Ok(verdicts)
    }
}

fn of_chain(result: &Resolution) -> Reasons {
    let Resolution { ladder, settings, .. } = result;
    let chain: Vec<u32> = (0..ladder.rules.len() as u32).collect();
    let effective = ladder.effective(&chain, settings);
    let mut given = vec![Vec::new(); chain.len()];
    settings.iter().for_each(|setting| given[setting.rule as usize].push(&ladder.keys[setting.key as usize]));
    let (mut reasons, mut replacement) = (Reasons::default(), None::<&Rule>);
    for (number, (rule, keys)) in ladder.rules.iter().zip(given).enumerate().rev() {
        let gives = (!keys.is_empty()).then(|| format!("gives {}", some_of(keys)));
        let reason = match replacement {
            _ if number + 1 == chain.len() => ("wins", gives.unwrap_or_else(|| "gives no value".to_owned())),
            _ if effective.binary_search(&(number as u32)).is_ok() => {
                ("inherited", gives.unwrap_or_else(|| "keeps earlier values out".to_owned()))
            }
            Some(later) => ("overridden", format!("replaced by {}, which has no '+'", later.place())),
            None if rule.text.properties().next().is_none() => ("overridden", "it has no value to give".to_owned()),
            None => ("overridden", "later rules set or drop each of its keys".to_owned()),
        };
        reasons.insert(rule.id, reason);
        replacement = if rule.inherits() { replacement } else { Some(rule) };
    }
    reasons
}

/// For those rules that have no reason yet: the exclusion that keeps `path` out, or a slip that would explain it.
fn add_misses(level: Level<'_>, path: &str, reasons: &mut Reasons) {
    let (matcher, rules) = (level.matcher(), level.rules().collect::<Vec<_>>());
    let matching = matcher.matching(path);
    for source in matcher.sources(&matching, Reading::Lenient).filter(|source| source.is_exclusion) {
        let rule = &rules[source.filter as usize];
        let exclusion = quote(&rule.text.filter[source.item as usize].text);
        reasons.entry(rule.id).or_insert_with(|| ("excluded", format!("{exclusion} keeps it out")));
    }
    let mut all = Vec::new();
    for rule in rules.iter().filter(|rule| !reasons.contains_key(&rule.id)) {
        for item in rule.text.filter.iter().filter(|item| !is_exclusion(&item.text)) {
            all.extend(guesses(&item.text, &rule.home.key).into_iter().map(|guess| (rule.id, &item.text, guess)));
        }
    }
    for position in Automaton::new(all.iter().map(|(_, _, guess)| guess.tokens())).matching(path) {
        let (id, written, guess) = &all[position as usize];
        reasons.entry(*id).or_insert_with(|| ("missed", guess.reason(written)));
    }
}
