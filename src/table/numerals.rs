//! Numbers as people type them into a sheet: with decimal commas, or with marks between the thousands.

use std::sync::OnceLock;

use super::{Cells, Sheet};
use crate::error::{Result, refuse};
use crate::wording::quote;

/// What is known about how one sheet writes numbers.
pub(super) struct Numerals<'a> {
    /// The decimal mark that the file's separator suggests.
    usual_mark: char,
    numeric_columns: Vec<&'a Cells>,
    proven_mark: OnceLock<Option<char>>,
}

impl<'a> Numerals<'a> {
    pub fn of(sheet: &'a Sheet, numeric_columns: &[usize]) -> Self {
        Self {
            usual_mark: if sheet.separator() == Some(b';') { ',' } else { '.' },
            numeric_columns: numeric_columns.iter().map(|&column| &sheet.columns[column].1).collect(),
            proven_mark: OnceLock::new(),
        }
    }

    /// The decimal mark that the numbers prove, if they agree on one. Few sheets have a doubt that needs it.
    fn proven_mark(&self) -> Option<char> {
        *self.proven_mark.get_or_init(|| {
            let cells = self.numeric_columns.iter().flat_map(|cells| (0..cells.count()).map(|row| cells.get(row)));
            let mut marks = cells.filter_map(|cell| only_mark(cell.text()?));
            marks.next().filter(|&first| marks.all(|mark| mark == first))
        })
    }

    pub fn could_be_number(text: &str) -> bool {
        read(text, '.').or_else(|| read(text, ',')).is_some()
    }

    /// `current` settles a doubt in favour of no change. In a column of `whole` numbers `1.200` is never guessed at.
    pub fn parse(&self, text: &str, is_whole: bool, current: Option<f64>) -> Result<f64> {
        let (with_point, with_comma) = match (read(text, '.'), read(text, ',')) {
            (None, None) => refuse!("{} is not a number", quote(text)),
            (Some(with_point), Some(with_comma)) if with_point != with_comma => (with_point, with_comma),
            (Some(number), _) | (_, Some(number)) => return Ok(number),
        };
        let written_mark = if text.contains('.') { '.' } else { ',' };
        let reading = |mark| if mark == '.' { with_point } else { with_comma };
        match self.proven_mark() {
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

/// The decimal mark in a text that is a number with that mark alone.
fn only_mark(text: &str) -> Option<char> {
    let fitting = ['.', ','].into_iter().find(|&mark| text.contains(mark) && read(text, mark).is_some());
    fitting.filter(|&mark| read(text, other(mark)).is_none())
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
