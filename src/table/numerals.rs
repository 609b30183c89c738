//! Numbers as people type them into a sheet: with decimal commas, or with marks between the thousands.

use super::Value;
use crate::error::{Result, refuse};
use crate::wording::quote;

/// What is known about how one file writes numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numerals {
    /// The decimal mark that the file's separator suggests.
    pub usual_mark: char,
    /// The decimal mark that its numbers prove, if they agree on one.
    pub proven_mark: Option<char>,
}

impl Numerals {
    pub const PLAIN: Self = Self { usual_mark: '.', proven_mark: None };

    /// Takes note of the decimal marks in the cells of the file's numeric columns.
    pub fn informed_by<'a>(self, cells: impl Iterator<Item = Value<'a>>) -> Self {
        let mut marks = cells.filter_map(|cell| {
            let text = cell.text()?;
            let mut fitting = ['.', ','].into_iter().filter(|&mark| text.contains(mark) && read(text, mark).is_some());
            fitting.next().filter(|&mark| read(text, other(mark)).is_none())
        });
        Self { proven_mark: marks.next().filter(|&first| marks.all(|mark| mark == first)), ..self }
    }

    pub fn could_be_number(text: &str) -> bool {
        read(text, '.').or_else(|| read(text, ',')).is_some()
    }

    pub fn is_ambiguous(text: &str) -> bool {
        text.contains(['.', ',']) && read(text, '.').zip(read(text, ',')).is_some_and(|(point, comma)| point != comma)
    }

    /// `current` settles a doubt in favour of no change. In a column of `whole` numbers `1.200` is never guessed at.
    pub fn parse(self, text: &str, is_whole: bool, current: Option<f64>) -> Result<f64> {
        let (with_point, with_comma) = match (read(text, '.'), read(text, ',')) {
            (None, None) => refuse!("{} is not a number", quote(text)),
            (Some(with_point), Some(with_comma)) if with_point != with_comma => (with_point, with_comma),
            (Some(number), _) | (_, Some(number)) => return Ok(number),
        };
        let written_mark = if text.contains('.') { '.' } else { ',' };
        let reading = |mark| if mark == '.' { with_point } else { with_comma };
        match self.proven_mark {
            Some(mark) if mark != written_mark || !is_whole => Ok(reading(mark)),
            _ if current == Some(with_point) || current == Some(with_comma) => Ok(current.unwrap_or(with_point)),
            None if self.usual_mark == written_mark && !is_whole => Ok(reading(written_mark)),
            _ => refuse!(
                "{} could be {with_point} or {with_comma}; write it without a mark between the thousands",
                quote(text)
            ),
        }
    }
}

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// The number, if the text is one with this decimal mark.
fn read(text: &str, mark: char) -> Option<f64> {
    let is_grouping =
        |letter| letter == other(mark) || matches!(letter, ' ' | '\u{a0}' | '\u{202f}' | '\'' | '\u{2019}');
    let text = text.replace('\u{2212}', "-");
    let (whole, fraction) = text.split_once(mark).unwrap_or((&text, ""));
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_grouping);
    let (first, rest) = (groups.next()?, groups.collect::<Vec<_>>());
    let are_thousands = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.iter().all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    let point = if text.contains(mark) { "." } else { "" };
    (rest.is_empty() || are_thousands).then(|| {
        format!("{}{point}{fraction}", whole.replace(is_grouping, ""))
            .parse()
            .ok()
            .filter(|number: &f64| !number.is_nan())
    })?
}
