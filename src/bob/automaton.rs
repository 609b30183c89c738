//! Which of any number of patterns match a path.
//!
//! One DFA for hundreds of patterns such as `...word*` needs states for each pair of a word that it has seen and one
//! that it is in. So many patterns are dealt out to small DFAs, each woken by four bytes that its patterns require.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::dfa::{self, Dfa};
use super::filter::{FOLDED, Token, name_part};
use super::sieve::{MOST_PATTERNS, Name, Sieve};

/// Four bytes in a row.
type Cue = u32;

pub struct Automaton {
    /// For the patterns that no shard has.
    general: Dfa,
    sieve: Sieve,
    shards: Vec<Shard>,
    shard_of: HashMap<Cue, usize>,
}

#[derive(Default)]
struct Shard {
    patterns: Vec<(Vec<Token>, u32)>,
    sieve: Sieve,
    dfa: OnceLock<Dfa>,
}

/// One thread's state in an [`Automaton`].
pub struct Cursor {
    /// Its sets take in those of the shards.
    general: dfa::Cursor,
    shards: HashMap<usize, dfa::Cursor>,
    /// By a set, a shard and a set of that shard.
    unions: HashMap<(usize, usize, usize), usize>,
    woken: Vec<usize>,
}

impl Cursor {
    /// Sets of patterns that have matched together, each sorted. The first is the empty set.
    pub fn sets(&self) -> &[Vec<u32>] {
        &self.general.sets
    }
}

impl Shard {
    fn add(&mut self, pattern: Vec<Token>, position: u32) {
        self.sieve.add(&pattern);
        self.patterns.push((pattern, position));
    }
}

impl Automaton {
    pub fn new(patterns: impl IntoIterator<Item = Vec<Token>>) -> Self {
        let patterns: Vec<Vec<Token>> = patterns.into_iter().collect();
        let mut uses = HashMap::<Cue, usize>::default();
        if patterns.len() > MOST_PATTERNS {
            patterns.iter().flat_map(|pattern| cues_of(pattern)).for_each(|cue| *uses.entry(cue).or_default() += 1);
        }
        let (mut general, mut shards, mut shard_of) = (Shard::default(), Vec::<Shard>::new(), HashMap::default());
        for (pattern, position) in patterns.into_iter().zip(0..) {
            let rarest = cues_of(&pattern).filter_map(|cue| Some((uses.get(&cue)?, cue))).min();
            let shard = rarest.map(|(_, cue)| *shard_of.entry(cue).or_insert(shards.len()));
            shards.resize_with(shard_of.len(), Shard::default);
            shard.map_or(&mut general, |shard| &mut shards[shard]).add(pattern, position);
        }
        Self { general: Dfa::new(&general.patterns), sieve: general.sieve, shards, shard_of }
    }

    pub fn cursor(&self) -> Cursor {
        let (shards, unions, woken) = Default::default();
        Cursor { general: self.general.cursor(), shards, unions, woken }
    }

    /// The positions of the patterns that match one path.
    pub fn matching(&self, path: &str) -> Vec<u32> {
        let mut cursor = self.cursor();
        let set = self.set_of(&mut cursor, path);
        cursor.general.sets.swap_remove(set)
    }

    /// The position in [`Cursor::sets`] of the patterns that match one path.
    pub fn set_of(&self, cursor: &mut Cursor, path: &str) -> usize {
        self.sets_of(cursor, "", &[Name::new(path.as_bytes())])[0]
    }

    /// As [`set_of`](Self::set_of), for each name with `folder` before it.
    pub fn sets_of(&self, cursor: &mut Cursor, folder: &str, names: &[Name<'_>]) -> Vec<usize> {
        let mut sets = vec![0; names.len()];
        if self.general.enter(&mut cursor.general, folder) {
            for (set, name) in sets.iter_mut().zip(names).filter(|(_, name)| self.sieve.lets_through(name)) {
                *set = self.general.set_of(&mut cursor.general, name.bytes);
            }
        }
        if !self.shards.is_empty() {
            sets.iter_mut().zip(names).for_each(|(set, name)| self.add_shards(cursor, folder, name, set));
        }
        sets
    }

    fn add_shards(&self, cursor: &mut Cursor, folder: &str, name: &Name<'_>, set: &mut usize) {
        let Cursor { general, shards, unions, woken } = cursor;
        let mut cue = 0;
        for &byte in name.bytes {
            cue = cue << 8 | Cue::from(FOLDED[usize::from(byte)]);
            woken.extend(self.shard_of.get(&cue).filter(|&&shard| self.shards[shard].sieve.lets_through(name)));
        }
        woken.sort_unstable();
        woken.dedup();
        for number in woken.drain(..) {
            let Shard { patterns, dfa, .. } = &self.shards[number];
            let dfa = dfa.get_or_init(|| Dfa::new(patterns));
            let own = shards.entry(number).or_insert_with(|| dfa.cursor());
            let found = if dfa.enter(own, folder) { dfa.set_of(own, name.bytes) } else { 0 };
            if found != 0 {
                *set = *unions.entry((*set, number, found)).or_insert_with(|| {
                    let mut union = [&general.sets[*set][..], &own.sets[found]].concat();
                    union.sort();
                    general.sets.push(union);
                    general.sets.len() - 1
                });
            }
        }
    }
}

/// Those that every name has which the pattern matches.
fn cues_of(pattern: &[Token]) -> impl Iterator<Item = Cue> {
    name_part(pattern).windows(size_of::<Cue>()).filter_map(|tokens| {
        tokens.iter().try_fold(0, |cue, token| match token {
            Token::Byte(byte) => Some(cue << 8 | Cue::from(*byte)),
            _ => None,
        })
    })
}
