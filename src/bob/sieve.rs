//! A quick test that tells most names from those that a few patterns could match, and so spares them the automaton.

use super::filter::{FOLDED, Token, name_part};

/// With more, nearly every name would get through.
pub const MOST_PATTERNS: usize = 48;

/// A file's name, with a bit for each pair of neighbouring bytes in it.
pub struct Name<'a> {
    pub bytes: &'a [u8],
    pairs: u64,
}

/// For each pattern, the pairs that a name must have to match it.
#[derive(Default)]
pub struct Sieve(Vec<u64>);

impl<'a> Name<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let folded = |byte: u8| FOLDED[usize::from(byte)];
        Self { bytes, pairs: bytes.windows(2).fold(0, |pairs, pair| pairs | bit(folded(pair[0]), folded(pair[1]))) }
    }
}

impl Sieve {
    pub fn add(&mut self, pattern: &[Token]) {
        let pairs = name_part(pattern).windows(2).fold(0, |pairs, pair| match *pair {
            [Token::Byte(first), Token::Byte(second)] => pairs | bit(first, second),
            _ => pairs,
        });
        if pairs == 0 || self.0.len() == MOST_PATTERNS || self.0 == [0] {
            self.0 = vec![0];
        } else if !self.0.contains(&pairs) {
            self.0.push(pairs);
        }
    }

    pub fn lets_through(&self, name: &Name<'_>) -> bool {
        self.0.iter().any(|&pairs| pairs & !name.pairs == 0)
    }
}

fn bit(first: u8, second: u8) -> u64 {
    1 << (u32::from(u16::from_le_bytes([first, second])).wrapping_mul(0x9e37_79b1) >> 26)
}
