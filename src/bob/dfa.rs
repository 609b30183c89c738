//! Many patterns matched at once, in one pass over a path, by regex-automata's lazy DFA.
//!
//! The NFA is built as a trie. From regular expressions, each pattern would keep its own leading `...` alive in every
//! state, and a thousand of them would make each new state a thousand times as dear.

use foldhash::HashMap;
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{BuildError, Builder, NFA, Transition};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};

use super::filter::{FOLDED, SLASH, Token, name_part};

const CACHE_BYTES: usize = 32 << 20;
const NEVER_GIVES_UP: &str = "the DFA has no quit bytes, and no limit on clearing its cache";

pub struct Dfa {
    dfa: DFA,
    /// Whether the patterns ask at most if a file lies in some subfolder, and never in which.
    ignores_folders: bool,
    /// For each of the DFA's patterns, the positions of the equal patterns that it stands for.
    positions: Vec<Vec<u32>>,
}

/// One thread's state in a [`Dfa`]. It passes the path of a folder once for all the files in it.
pub struct Cursor {
    cache: Cache,
    folder: String,
    after_folder: LazyStateID,
    /// Clearing the cache makes all states void.
    clears: usize,
    set_of_state: HashMap<LazyStateID, usize>,
    /// The sets of patterns that some path has matched, each sorted. The first is the empty set.
    pub sets: Vec<Vec<u32>>,
}

/// A node of the trie. The root is nobody's child or sibling, so 0 means none.
#[derive(Clone, Copy)]
struct Node {
    token: Token,
    child: u32,
    sibling: u32,
}

impl Dfa {
    /// Each pattern comes with the position by which the caller knows it.
    pub fn new(patterns: &[(Vec<Token>, u32)]) -> Self {
        let mut nodes = vec![Node { token: Token::Byte(0), child: 0, sibling: 0 }];
        let mut ends: Vec<(usize, u32)> = Vec::new();
        for (pattern, position) in patterns {
            let end = pattern.iter().fold(0, |parent, &token| {
                let known = children(&nodes, parent).find(|&child| nodes[child].token == token);
                known.unwrap_or_else(|| {
                    nodes.push(Node { token, child: 0, sibling: nodes[parent].child });
                    nodes[parent].child = nodes.len() as u32 - 1;
                    nodes.len() - 1
                })
            });
            ends.push((end, *position));
        }
        ends.sort_unstable();
        let equal = || ends.chunk_by(|a, b| a.0 == b.0);
        let nfa = compile(&nodes, equal().map(|group| group[0].0)).expect("the limit on a file's size bounds the NFA");
        let config =
            DFA::config().match_kind(MatchKind::All).cache_capacity(CACHE_BYTES).skip_cache_capacity_check(true);
        Self {
            dfa: DFA::builder().configure(config).build_from_nfa(nfa).expect("the NFA has no look-around"),
            ignores_folders: patterns.iter().all(|(pattern, _)| ignores_folders(pattern)),
            positions: equal().map(|group| group.iter().map(|&(_, position)| position).collect()).collect(),
        }
    }

    pub fn cursor(&self) -> Cursor {
        let mut cache = self.dfa.create_cache();
        Cursor {
            after_folder: self.start(&mut cache),
            clears: cache.clear_count(),
            cache,
            folder: String::new(),
            set_of_state: HashMap::default(),
            sets: vec![Vec::new()],
        }
    }

    /// Makes the names that follow count from `folder`. False if none of them can match.
    pub fn enter(&self, cursor: &mut Cursor, folder: &str) -> bool {
        let folder = if self.ignores_folders && !folder.is_empty() { "/" } else { folder };
        if cursor.folder != folder {
            cursor.folder.replace_range(.., folder);
            self.pass_folder(cursor);
        }
        !cursor.after_folder.is_dead()
    }

    /// The position in [`Cursor::sets`] of the patterns that match a name in the current folder.
    pub fn set_of(&self, cursor: &mut Cursor, name: &[u8]) -> usize {
        if cursor.clears != cursor.cache.clear_count() {
            self.pass_folder(cursor);
        }
        let state = self.advance(&mut cursor.cache, cursor.after_folder, name);
        let state = self.dfa.next_eoi_state(&mut cursor.cache, state).expect(NEVER_GIVES_UP);
        if !state.is_match() {
            return 0;
        }
        if cursor.clears != cursor.cache.clear_count() {
            cursor.set_of_state.clear();
        }
        *cursor.set_of_state.entry(state).or_insert_with(|| {
            let matched = (0..self.dfa.match_len(&cursor.cache, state))
                .flat_map(|index| &self.positions[self.dfa.match_pattern(&cursor.cache, state, index).as_usize()]);
            let mut set: Vec<u32> = matched.copied().collect();
            set.sort_unstable();
            cursor.sets.push(set);
            cursor.sets.len() - 1
        })
    }

    fn pass_folder(&self, cursor: &mut Cursor) {
        let start = self.start(&mut cursor.cache);
        cursor.after_folder = self.advance(&mut cursor.cache, start, cursor.folder.as_bytes());
        if cursor.clears != cursor.cache.clear_count() {
            cursor.clears = cursor.cache.clear_count();
            cursor.set_of_state.clear();
        }
    }

    fn start(&self, cache: &mut Cache) -> LazyStateID {
        self.dfa.start_state(cache, &start::Config::new().anchored(Anchored::Yes)).expect(NEVER_GIVES_UP)
    }

    #[inline]
    fn advance(&self, cache: &mut Cache, mut state: LazyStateID, bytes: &[u8]) -> LazyStateID {
        for &byte in bytes {
            state = self.dfa.next_state(cache, state, FOLDED[usize::from(byte)]).expect(NEVER_GIVES_UP);
            if state.is_dead() {
                break;
            }
        }
        state
    }
}

fn ignores_folders(pattern: &[Token]) -> bool {
    let start = &pattern[..pattern.len() - name_part(pattern).len()];
    matches!(start, [] | [Token::Any] | [Token::Folders] | [Token::Any, SLASH])
}

fn children(nodes: &[Node], parent: usize) -> impl Iterator<Item = usize> {
    let some = |node: u32| (node != 0).then_some(node as usize);
    std::iter::successors(some(nodes[parent].child), move |&node| some(nodes[node].sibling))
}

/// `ends` are the nodes at which a pattern ends.
fn compile(nodes: &[Node], ends: impl Iterator<Item = usize>) -> Result<NFA, Box<BuildError>> {
    let (mut builder, mut matches) = (Builder::new(), vec![None; nodes.len()]);
    for end in ends {
        builder.start_pattern()?;
        let state = builder.add_match()?;
        builder.finish_pattern(state)?;
        matches[end] = Some(state);
    }
    let range = |start, end, next| Transition { start, end, next };
    // Each is entered after the node's byte, or before its wildcard. Children come after their parents.
    let mut states = vec![StateID::ZERO; nodes.len()];
    let (mut bytes, mut options) = (Vec::new(), Vec::new());
    for (node, Node { token, .. }) in nodes.iter().enumerate().rev() {
        bytes.clear();
        options.clear();
        options.extend(matches[node]);
        for child in children(nodes, node) {
            match nodes[child].token {
                Token::Byte(byte) => bytes.push(range(byte, byte, states[child])),
                _ => options.push(states[child]),
            }
        }
        bytes.sort_unstable_by_key(|transition| transition.start);
        match bytes[..] {
            [] => {}
            [only] => options.push(builder.add_range(only)?),
            _ => options.push(builder.add_sparse(bytes.clone())?),
        }
        if let (Token::Byte(_), &[only]) = (token, &options[..]) {
            states[node] = only;
            continue;
        }
        let state = builder.add_union(options.clone())?;
        let repeat = match token {
            Token::Byte(_) => None,
            Token::Any => Some(builder.add_range(range(0, u8::MAX, state))?),
            Token::Name => Some(builder.add_sparse(vec![range(0, b'/' - 1, state), range(b'/' + 1, u8::MAX, state)])?),
            Token::Folders => {
                let slash = builder.add_range(range(b'/', b'/', state))?;
                let inside = builder.add_union(vec![slash])?;
                let any = builder.add_range(range(0, u8::MAX, inside))?;
                builder.patch(inside, any)?;
                Some(inside)
            }
        };
        repeat.into_iter().try_for_each(|repeat| builder.patch(state, repeat).map_err(Box::new))?;
        states[node] = state;
    }
    Ok(builder.build(states[0], states[0])?)
}
