//! All the `rules.bob` files of a tree in one state. A copy shares every file that neither side edits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::matcher::Matcher;
use super::paths::{is_root_name, prefixes_of};
use super::rule::{Home, Rule, RuleId};
use super::syntax::{Passage, Role, Tally};
use crate::files::Entry;

#[derive(Clone, Default)]
pub struct Book {
    /// The prefix of the loaded folder from the root of its tree, in lower case.
    pub base: String,
    /// Whether a folder such as `raw_data` starts a tree of its own, as it does in a whole kit.
    pub is_kit: bool,
    /// By [`Home::key`], so each comes before those below it.
    pub files: BTreeMap<String, Arc<RulesFile>>,
}

pub struct RulesFile {
    pub home: Arc<Home>,
    /// Why it could not be read. It then has no parts, and is never edited.
    pub obstacle: Option<String>,
    parts: Vec<Part>,
    /// From the first edit on.
    tally: Option<Tally>,
    sections: OnceLock<HashMap<String, Section>>,
    /// The line and offset of each part.
    starts: OnceLock<Vec<(usize, usize)>>,
}

#[derive(Clone)]
pub struct Part {
    pub id: RuleId,
    pub text: Arc<Passage>,
}

/// The rules of one name in one file.
#[derive(Default)]
struct Section {
    parts: Vec<usize>,
    matcher: OnceLock<Matcher>,
}

/// The rules of one name in one file, with that file.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub file: &'a RulesFile,
    section: &'a Section,
}

impl Clone for RulesFile {
    fn clone(&self) -> Self {
        Self { obstacle: self.obstacle.clone(), ..Self::new(self.home.clone(), self.parts.clone()) }
    }
}

impl RulesFile {
    pub fn new(home: Arc<Home>, parts: Vec<Part>) -> Self {
        Self { home, obstacle: None, parts, tally: None, sections: OnceLock::new(), starts: OnceLock::new() }
    }

    /// Its rules are numbered from `next_id` on.
    pub fn of(home: Home, passages: Result<Vec<Passage>, String>, next_id: &mut usize) -> Self {
        let obstacle = passages.as_ref().err().cloned();
        let parts = passages.unwrap_or_default().into_iter().map(|passage| Part::new(passage, next_id));
        Self { obstacle, ..Self::new(Arc::new(home), parts.collect()) }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn parts_mut(&mut self) -> &mut Vec<Part> {
        (self.sections, self.starts) = Default::default();
        &mut self.parts
    }

    /// Returns the parts that were there.
    pub fn splice(&mut self, range: Range<usize>, parts: Vec<Part>) -> Vec<Part> {
        let mut tally = self.tally.unwrap_or_else(|| {
            let mut tally = Tally::default();
            self.parts.iter().for_each(|part| tally.count(&part.text, 1));
            tally
        });
        parts.iter().for_each(|part| tally.count(&part.text, 1));
        let removed: Vec<Part> = self.parts_mut().splice(range, parts).collect();
        removed.iter().for_each(|part| tally.count(&part.text, -1));
        self.tally = Some(tally);
        removed
    }

    /// Whether only reading it all again can show that an edit left the rest as it was.
    pub fn is_delicate(&self) -> bool {
        self.tally.is_none_or(Tally::is_delicate)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.parts.iter().map(|part| &*part.text.bytes).collect::<Vec<_>>().concat()
    }

    pub fn starts(&self) -> &[(usize, usize)] {
        let start = |next: &mut (usize, usize), Part { text, .. }: &Part| {
            Some(std::mem::replace(next, (next.0 + text.line_ends, next.1 + text.bytes.len())))
        };
        self.starts.get_or_init(|| self.parts.iter().scan((1, 0), start).collect())
    }

    pub fn rule_at(&self, position: usize) -> Rule {
        let (Part { id, text }, (line, offset)) = (self.parts[position].clone(), self.starts()[position]);
        Rule { id, line, offset, home: self.home.clone(), text }
    }

    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.rule_positions().map(|position| self.rule_at(position))
    }

    /// `section` is in lower case.
    pub fn level(&self, section: &str) -> Option<Level<'_>> {
        let index = || {
            let mut sections = HashMap::<String, Section>::default();
            for position in self.rule_positions() {
                let name = self.parts[position].text.section.text.to_ascii_lowercase();
                sections.entry(name).or_default().parts.push(position);
            }
            sections
        };
        Some(Level { file: self, section: self.sections.get_or_init(index).get(section)? })
    }

    fn rule_positions(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(|&position| self.parts[position].text.role == Role::Rule)
    }
}

impl Part {
    pub fn new(passage: Passage, next_id: &mut usize) -> Self {
        *next_id += 1;
        Self { id: RuleId(*next_id - 1), text: Arc::new(passage) }
    }
}

impl<'a> Level<'a> {
    pub fn count(self) -> usize {
        self.section.parts.len()
    }

    pub fn rule(self, number: u32) -> Rule {
        self.file.rule_at(self.section.parts[number as usize])
    }

    pub fn rules(self) -> impl Iterator<Item = Rule> {
        self.section.parts.iter().map(|&position| self.file.rule_at(position))
    }

    /// Its filters are numbered as [`rule`](Self::rule) counts.
    pub fn matcher(self) -> &'a Matcher {
        let items = |&position: &usize| self.file.parts[position].text.filter.iter().map(|item| &*item.text);
        self.section.matcher.get_or_init(|| Matcher::new(self.section.parts.iter().map(items)))
    }

    /// The part of a key that its patterns see.
    pub fn relative(self, key: &str) -> &str {
        &key[self.file.home.key.len()..]
    }
}

impl Book {
    /// A path from the loaded folder as a path from the root, in lower case.
    pub fn key_of(&self, path: &str) -> String {
        let mut key = [&self.base, path].concat();
        key.make_ascii_lowercase();
        key
    }

    /// The key of the root of the tree in which a key lies.
    pub fn root_of<'k>(&self, key: &'k str) -> &'k str {
        let is_root = |prefix: &&str| prefix.rsplit('/').nth(1).is_some_and(is_root_name);
        self.is_kit.then(|| prefixes_of(key).find(is_root)).flatten().unwrap_or_default()
    }

    /// The keys of the folders whose rules reach a key, from the root down.
    pub fn way_to<'k>(&self, key: &'k str) -> impl Iterator<Item = &'k str> + use<'k> {
        let root = self.root_of(key).len();
        prefixes_of(key).filter(move |prefix| prefix.len() >= root)
    }

    pub fn files_over(&self, key: &str) -> impl Iterator<Item = &RulesFile> {
        self.way_to(key).filter_map(|prefix| self.files.get(prefix)).map(|file| &**file)
    }

    /// From the root down, and each file from top to bottom.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.files.values().flat_map(|file| file.rules())
    }

    pub fn sections(&self) -> Vec<String> {
        distinct_sections(self.rules())
    }

    /// A folder that has a `rules.bob` in or below it, by its prefix from the loaded folder in lower case.
    pub fn spelling_of(&self, prefix: &str) -> Option<Entry> {
        let key = self.key_of(prefix);
        let (_, file) = self.files.range(key.clone()..).next().filter(|(found, _)| found.starts_with(&key))?;
        Some(Entry::new(file.home.entry.name[..prefix.len() - 1].to_owned()))
    }
}

/// Each as it is first spelt.
pub fn distinct_sections(rules: impl Iterator<Item = Rule>) -> Vec<String> {
    let mut seen = HashSet::default();
    let firsts = rules.filter(|rule| seen.insert(rule.section().to_ascii_lowercase()));
    firsts.map(|rule| rule.section().to_owned()).collect()
}
