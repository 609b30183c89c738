//! Keeps exported text from becoming a spreadsheet's formula.

use std::borrow::Cow;

/// Whether a spreadsheet program could run this text as a formula, with any apostrophes before it left aside.
fn starts_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// An apostrophe keeps a cell text. One is also added to text that has its own, so that it can be taken off again.
pub(super) fn defuse(text: &str) -> Cow<'_, str> {
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
    let is_negative_number = || text.trim_end_matches(is_digit) == "-" && text.parse::<f64>().is_ok();
    if starts_like_formula(text) && !is_negative_number() { format!("'{text}").into() } else { text.into() }
}

pub(super) fn without_apostrophe(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| starts_like_formula(rest)).unwrap_or(cell)
}
