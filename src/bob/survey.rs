//! One section resolved for every file. Files that pass the same filters share one outcome, which is worked out once.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::automaton::Cursor;
use super::book::{Book, Level};
use super::inherit::{Ladder, Setting};
use super::inventory::{Inventory, Run};
use super::matcher::Passed;
use super::sieve::Name;
use crate::threads;

/// Below this, a second thread would spend more on its own automata than it saves.
const FILES_PER_THREAD: usize = 2000;

pub struct Survey {
    /// Every rule of the section.
    pub ladder: Ladder,
    pub outcomes: Vec<Outcome>,
    /// By the number of a file, a position in `outcomes`.
    pub of_file: Vec<u32>,
}

pub struct Outcome {
    /// Empty if no rule applies.
    pub chain: Vec<u32>,
    /// The chain in the strict reading, if that is another.
    pub strict_chain: Option<Vec<u32>>,
    pub settings: Vec<Setting>,
    /// The number of its first file, and how many have it.
    pub first_file: usize,
    pub files: usize,
}

/// By [`Home::key`](super::rule::Home::key), each with the position of its first rule in the ladder.
type Levels<'a> = HashMap<&'a str, (Level<'a>, u32)>;

/// One level on the way to the folder that a thread is in.
struct Stage<'a> {
    level: Level<'a>,
    first_rule: u32,
    cursor: Option<Cursor>,
    /// By the cursor's sets: a position in [`Chains::pieces`], or none if no rule passes.
    pieces: Vec<Option<u32>>,
}

/// Chains as lists that are linked from their ends. Chain 0 is empty, and chain `n` ends with link `n - 1`.
#[derive(Default)]
struct Chains {
    /// What one level adds to a chain, and the position of that level's first rule.
    pieces: Vec<(Passed, u32)>,
    /// A chain and the piece that follows it.
    links: Vec<(u32, u32)>,
    known: HashMap<(u32, u32), u32>,
}

impl Survey {
    /// `section` is in lower case.
    pub fn new(book: &Book, inventory: &Inventory, section: &str) -> Self {
        let (mut levels, mut rules) = (Levels::default(), Vec::new());
        for (key, level) in book.files.iter().filter_map(|(key, file)| Some((key, file.level(section)?))) {
            levels.insert(key, (level, rules.len() as u32));
            rules.extend(level.rules());
        }
        let ladder = Ladder::new(rules);
        let share = inventory.count.div_ceil(threads::count()).max(FILES_PER_THREAD);
        let shares: Vec<&[Run]> = inventory.runs.chunk_by(|a, b| a.first / share == b.first / share).collect();
        let results = threads::map(shares, 1, |runs| {
            let (chains, mut of_file) = Chains::of(book, &levels, inventory, runs);
            (chains.settle(&ladder, &mut of_file, runs[0].first), of_file)
        });
        let mut survey = Self { ladder, outcomes: Vec::new(), of_file: Vec::with_capacity(inventory.count) };
        for (outcomes, of_file) in results {
            let first = survey.outcomes.len() as u32;
            survey.of_file.extend(of_file.iter().map(|outcome| first + outcome));
            survey.outcomes.extend(outcomes);
        }
        survey
    }

    pub fn outcome(&self, file: usize) -> &Outcome {
        &self.outcomes[self.of_file[file] as usize]
    }
}

impl Chains {
    /// With the chain of each file of the runs.
    fn of(book: &Book, levels: &Levels<'_>, inventory: &Inventory, runs: &[Run]) -> (Self, Vec<u32>) {
        let (mut chains, mut of_file, mut stages) = (Self::default(), Vec::new(), Vec::<Stage<'_>>::new());
        for run in runs {
            let (key, start) = (book.key_of(inventory.prefix(run)), of_file.len());
            let names = LazyCell::new(|| inventory.names(run));
            of_file.resize(start + run.files().len(), 0);
            for (depth, &(level, first_rule)) in book.way_to(&key).filter_map(|key| levels.get(key)).enumerate() {
                if stages.get(depth).is_none_or(|stage| stage.first_rule != first_rule) {
                    let cursor = level.matcher().automaton.as_ref().map(|automaton| automaton.cursor());
                    stages.truncate(depth);
                    stages.push(Stage { level, first_rule, cursor, pieces: Vec::new() });
                }
                chains.extend(&mut stages[depth], level.relative(&key), &names, &mut of_file[start..]);
            }
        }
        (chains, of_file)
    }

    /// Adds what one level has to say to the chains of the files of one folder.
    fn extend(&mut self, stage: &mut Stage<'_>, folder: &str, names: &[Name<'_>], of_file: &mut [u32]) {
        let matcher = stage.level.matcher();
        let sets = match matcher.automaton.as_ref().zip(stage.cursor.as_mut()) {
            Some((automaton, cursor)) => automaton.sets_of(cursor, folder, names),
            None => vec![0; names.len()],
        };
        let known = stage.cursor.as_ref().map_or(const { &[Vec::new()] }.as_slice(), Cursor::sets);
        for set in &known[stage.pieces.len()..] {
            let passed = matcher.passed(set);
            let has_effect = !passed.filters.is_empty() || passed.strictly.is_some();
            stage.pieces.push(has_effect.then_some(self.pieces.len() as u32));
            self.pieces.push((passed, stage.first_rule));
        }
        for (set, chain) in sets.into_iter().zip(of_file) {
            if let Some(link) = stage.pieces[set].map(|piece| (*chain, piece)) {
                *chain = *self.known.entry(link).or_insert_with(|| {
                    self.links.push(link);
                    self.links.len() as u32
                });
            }
        }
    }

    /// Turns the chain of each file into a position among the outcomes that it returns.
    fn settle(&self, ladder: &Ladder, of_file: &mut [u32], first_file: usize) -> Vec<Outcome> {
        let (mut outcomes, mut of_chain) = (Vec::<Outcome>::new(), vec![None; self.links.len() + 1]);
        let (mut state, mut pieces) = (ladder.state(), Vec::new());
        for (slot, file) in of_file.iter_mut().zip(first_file..) {
            let link = |chain: u32| chain.checked_sub(1).map(|last| self.links[last as usize]);
            *slot = *of_chain[*slot as usize].get_or_insert_with(|| {
                let mut whole = Passed::default();
                pieces.extend(std::iter::successors(link(*slot), |&(before, _)| link(before)));
                for (passed, first_rule) in pieces.drain(..).rev().map(|(_, piece)| &self.pieces[piece as usize]) {
                    whole.extend(passed, *first_rule);
                }
                let (settings, Passed { filters, strictly }) = (ladder.settle(&whole.filters, &mut state), whole);
                outcomes.push(Outcome { chain: filters, strict_chain: strictly, settings, first_file: file, files: 0 });
                outcomes.len() as u32 - 1
            });
            outcomes[*slot as usize].files += 1;
        }
        outcomes
    }
}
