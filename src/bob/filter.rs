//! The items of a filter, and the tokens of their patterns.

use std::ops::Range;

use super::syntax::trim;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// As [`fold`] gives it.
    Byte(u8),
    /// `*`
    Name,
    /// `...`
    Any,
    /// `.../` where it may also stand for nothing.
    Folders,
}

pub const SLASH: Token = Token::Byte(b'/');

/// Whether `.../x` matches an `x` that lies in the folder itself. BOB's documentation leaves that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// It does. All results follow this one.
    Lenient,
    Strict,
}

/// Paths and patterns are compared in lower case, and with one kind of slash.
pub const fn fold(byte: u8) -> u8 {
    if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }
}

/// [`fold`] as a table, for the loops over every byte of every name.
pub static FOLDED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = fold(byte as u8);
        byte += 1;
    }
    table
};

/// The items in a `value` of `<Files>`, trimmed, without the empty ones.
pub fn item_spans(bytes: &[u8], value: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = value.start;
    let span = move |item: &[u8]| {
        let span = start..start + item.len();
        start = span.end + 1;
        trim(bytes, span)
    };
    bytes[value].split(|&byte| byte == b',').map(span).filter(|span| !span.is_empty())
}

/// The items of a filter that is written as in a file.
pub fn split_filter(filter: &str) -> Vec<String> {
    item_spans(filter.as_bytes(), 0..filter.len()).map(|span| filter[span].to_owned()).collect()
}

pub fn is_exclusion(item: &str) -> bool {
    item.starts_with('-')
}

/// An item without the mark of an exclusion.
pub fn pattern_of(item: &str) -> &str {
    item.strip_prefix('-').unwrap_or(item)
}

/// The tokens in the strict reading, each with its offset.
pub fn scan(pattern: &str) -> impl Iterator<Item = (usize, Token)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let (token, length) = match &pattern.as_bytes()[offset..] {
            [] => return None,
            [b'.', b'.', b'.', ..] => (Token::Any, 3),
            [b'*', ..] => (Token::Name, 1),
            [byte, ..] => (Token::Byte(fold(*byte)), 1),
        };
        offset += length;
        Some((offset - length, token))
    })
}

/// Whether a `.../` that may stand for nothing starts at this one of the scanned tokens.
pub fn is_optional(tokens: &[Token], position: usize) -> bool {
    tokens[position..].starts_with(&[Token::Any, SLASH]) && (position == 0 || tokens[position - 1] == SLASH)
}

/// Wildcards in a row become one, so that patterns of equal meaning share their states.
pub fn tokens(pattern: &str, reading: Reading) -> Vec<Token> {
    let scanned: Vec<Token> = scan(pattern).map(|(_, token)| token).collect();
    let (mut tokens, mut position) = (Vec::with_capacity(scanned.len()), 0);
    while let Some(&token) = scanned.get(position) {
        let token = if reading == Reading::Lenient && is_optional(&scanned, position) { Token::Folders } else { token };
        position += if token == Token::Folders { 2 } else { 1 };
        match (tokens.last_mut(), token) {
            (Some(Token::Any | Token::Name), Token::Name) => {}
            (Some(last @ (Token::Any | Token::Name)), Token::Any) => *last = Token::Any,
            _ => tokens.push(token),
        }
    }
    tokens
}

/// The end of a pattern that is sure to be matched within the name of a file.
pub fn name_part(pattern: &[Token]) -> &[Token] {
    pattern.rsplit(|&token| matches!(token, SLASH | Token::Any | Token::Folders)).next().unwrap_or_default()
}
