//! A filter rewritten for another folder, so that it lets the same files pass. Each folder is given as a prefix.

use super::filter::{Token, fold, is_exclusion, is_optional, pattern_of, scan};
use super::paths::prefixes_of;
use crate::error::{Result, refuse};
use crate::wording::quote;

const EVERYTHING: &str = "...";

pub fn moved(items: &[String], from: &str, to: &str) -> Result<Vec<String>> {
    let shared = shared_prefix(from, to).len();
    lowered(&raised(items, &from[shared..])?, &to[shared..])
}

/// The deepest folder that holds whatever the filter can let pass.
pub fn enclosing_folder(items: &[String]) -> String {
    let folder = |item: &String| {
        let literal = scan(item).find(|(_, token)| !matches!(token, Token::Byte(_))).map_or(item.len(), |(end, _)| end);
        item[..literal].replace('\\', "/")
    };
    let folders: Vec<String> = items.iter().filter(|item| !is_exclusion(item)).map(folder).collect();
    let first = folders.first().map_or("", String::as_str);
    folders.iter().fold(first, |shared, folder| shared_prefix(shared, folder)).to_owned()
}

/// For the folder from which `way` leads down to the filter's own.
pub fn raised(items: &[String], way: &str) -> Result<Vec<String>> {
    if way.is_empty() {
        return Ok(items.to_vec());
    }
    if way.contains([',', '*', '\\']) || way.contains(EVERYTHING) || way.starts_with(['-', ' ', '\t']) {
        refuse!("no pattern can name the folder {}, since part of that name has a meaning in a filter", quote(way));
    }
    let has_inclusion = items.iter().any(|item| !is_exclusion(item));
    let raise = |item: &str| [if is_exclusion(item) { "-" } else { "" }, way, pattern_of(item)].concat();
    let all = (!has_inclusion).then_some(EVERYTHING).into_iter().chain(items.iter().map(String::as_str));
    Ok(all.map(raise).collect())
}

/// For the folder to which `way` leads down from the filter's own.
pub fn lowered(items: &[String], way: &str) -> Result<Vec<String>> {
    const WAY_OUT: &str =
        "give it another scope with rescope(), or pass keep_coverage=False to leave its patterns as they are";
    if way.is_empty() {
        return Ok(items.to_vec());
    }
    if items.iter().all(|item| is_exclusion(item)) {
        refuse!("the rule also covers files outside {}; {WAY_OUT}", quote(way));
    }
    let mut lowered = Vec::new();
    for item in items {
        if is_exclusion(item) {
            lowered.extend(remainders(pattern_of(item), way).into_iter().map(|rest| format!("-{rest}")));
            continue;
        }
        let start = scan(item).map(|(_, token)| token).take(way.len());
        if !start.eq(way.bytes().map(|byte| Token::Byte(fold(byte)))) {
            refuse!("the pattern {} also covers files outside {}; {WAY_OUT}", quote(item), quote(way));
        }
        let rest = &item[way.len()..];
        if rest.is_empty() || rest.starts_with(['-', ' ', '\t']) {
            refuse!("the pattern {} cannot be written from within {}; {WAY_OUT}", quote(item), quote(way));
        }
        lowered.push(rest.to_owned());
    }
    if lowered.iter().all(|item| is_exclusion(item) || item == EVERYTHING) {
        lowered.retain(|item| is_exclusion(item));
    }
    Ok(lowered)
}

fn shared_prefix<'a>(a: &'a str, b: &str) -> &'a str {
    let length = a.bytes().zip(b.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    prefixes_of(a).take_while(|prefix| prefix.len() <= length).last().unwrap_or_default()
}

/// The ends of a pattern that can be left to match when it has matched `way`.
fn remainders<'a>(pattern: &'a str, way: &str) -> Vec<&'a str> {
    let (offsets, tokens): (Vec<usize>, Vec<Token>) = scan(pattern).unzip();
    // For each token: whether a match can stand just before it, and whether within it.
    let mut stands = vec![(false, false); tokens.len() + 1];
    stands[0].0 = true;
    for byte in way.bytes().map(fold) {
        let mut next = vec![(false, false); stands.len()];
        for (position, &token) in tokens.iter().enumerate() {
            let (is_before, is_within) = stands[position];
            if is_before && is_optional(&tokens, position) {
                stands[position + 2].0 = true;
            }
            match token {
                _ if !is_before && !is_within => {}
                Token::Byte(wanted) => next[position + 1].0 = wanted == byte,
                _ => (stands[position + 1].0, next[position].1) = (true, token == Token::Any || byte != b'/'),
            }
        }
        stands = next;
    }
    let live = offsets.into_iter().zip(stands).filter(|&(_, (is_before, is_within))| is_before || is_within);
    live.map(|(offset, _)| &pattern[offset..]).collect()
}
