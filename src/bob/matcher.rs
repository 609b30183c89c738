//! Which of some filters let a path pass.

use std::sync::Mutex;

use super::automaton::{Automaton, Cursor};
use super::filter::{Reading, Token, is_exclusion, pattern_of, split_filter, tokens};

/// The filters of one section in one file.
pub struct Matcher {
    /// None if no filter has an item.
    pub automaton: Option<Automaton>,
    /// By the automaton's patterns.
    sources: Vec<Source>,
    /// The filters without an inclusion, which let pass whatever they do not exclude.
    open: Vec<u32>,
    /// Stays warm from one single path to the next.
    spare: Mutex<Option<Cursor>>,
}

/// Where a pattern comes from.
#[derive(Clone, Copy)]
pub struct Source {
    pub filter: u32,
    pub item: u32,
    pub is_exclusion: bool,
    /// None if the two readings agree about it.
    pub reading: Option<Reading>,
}

/// The filters that a path passes, in order.
#[derive(Clone, Debug, Default)]
pub struct Passed {
    pub filters: Vec<u32>,
    /// Those of the strict reading, if they are others.
    pub strictly: Option<Vec<u32>>,
}

impl Matcher {
    pub fn new<'a>(filters: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> Self {
        let (mut patterns, mut sources, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for (items, filter) in filters.into_iter().zip(0..) {
            let mut is_open = true;
            for (text, item) in items.into_iter().zip(0..) {
                let source = Source { filter, item, is_exclusion: is_exclusion(text), reading: None };
                let lenient = tokens(pattern_of(text), Reading::Lenient);
                let is_in_doubt = lenient.contains(&Token::Folders);
                is_open &= source.is_exclusion;
                patterns.push(lenient);
                sources.push(Source { reading: is_in_doubt.then_some(Reading::Lenient), ..source });
                if is_in_doubt {
                    patterns.push(tokens(pattern_of(text), Reading::Strict));
                    sources.push(Source { reading: Some(Reading::Strict), ..source });
                }
            }
            open.extend(is_open.then_some(filter));
        }
        let automaton = (!patterns.is_empty()).then(|| Automaton::new(patterns));
        Self { automaton, sources, open, spare: Mutex::default() }
    }

    /// The patterns that match one path, for [`passed`](Self::passed) and [`sources`](Self::sources).
    pub fn matching(&self, path: &str) -> Vec<u32> {
        let Some(automaton) = &self.automaton else { return Vec::new() };
        let Ok(mut spare) = self.spare.try_lock() else { return automaton.matching(path) };
        let cursor = spare.get_or_insert_with(|| automaton.cursor());
        let set = automaton.set_of(cursor, path);
        cursor.sets()[set].clone()
    }

    pub fn sources(&self, matching: &[u32], reading: Reading) -> impl Iterator<Item = Source> + Clone {
        let sources = matching.iter().map(|&pattern| self.sources[pattern as usize]);
        sources.filter(move |source| source.reading.is_none_or(|own| own == reading))
    }

    pub fn passed(&self, matching: &[u32]) -> Passed {
        let passed = |reading| {
            let sources = self.sources(matching, reading);
            let of_kind = |is_exclusion| {
                sources.clone().filter(move |source| source.is_exclusion == is_exclusion).map(|source| source.filter)
            };
            let excluded: Vec<u32> = of_kind(true).collect();
            let mut filters: Vec<u32> = self.open.iter().copied().chain(of_kind(false)).collect();
            filters.sort();
            filters.dedup();
            filters.retain(|filter| excluded.binary_search(filter).is_err());
            filters
        };
        let filters = passed(Reading::Lenient);
        let is_in_doubt = matching.iter().any(|&pattern| self.sources[pattern as usize].reading.is_some());
        Passed { strictly: is_in_doubt.then(|| passed(Reading::Strict)).filter(|strict| *strict != filters), filters }
    }
}

/// Whether a value of `<Files>` lets a path pass, which counts from the folder of the `rules.bob`.
pub fn passes(filter: &[u8], path: &[u8]) -> bool {
    let items = split_filter(&String::from_utf8_lossy(filter));
    let matcher = Matcher::new([items.iter().map(String::as_str)]);
    !matcher.passed(&matcher.matching(&String::from_utf8_lossy(path))).filters.is_empty()
}

/// Builds up the chain of a file in both readings.
impl Passed {
    /// Adds the filters that the next file on the way down lets pass. Its first rule has the number `first`.
    pub fn extend(&mut self, next: &Self, first: u32) {
        if next.strictly.is_some() && self.strictly.is_none() {
            self.strictly = Some(self.filters.clone());
        }
        if let Some(strictly) = &mut self.strictly {
            strictly.extend(next.strictly.as_ref().unwrap_or(&next.filters).iter().map(|filter| first + filter));
        }
        self.filters.extend(next.filters.iter().map(|filter| first + filter));
    }
}
