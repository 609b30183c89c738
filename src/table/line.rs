//! One line of a CSV file, or one row of a workbook.

use std::borrow::Cow::{Borrowed, Owned};

use super::Value;
use super::formula::without_apostrophe;

#[derive(Debug)]
pub struct Line {
    /// Counted from 1.
    pub(super) number: usize,
    cells: Stored,
}

/// Cells stay as their reader gave them, because most are only compared once.
#[derive(Debug)]
enum Stored {
    Csv(csv::StringRecord),
    Values(Vec<Value<'static>>),
}

impl Line {
    pub(super) fn of_csv(number: usize, record: csv::StringRecord) -> Self {
        Self { number, cells: Stored::Csv(record) }
    }

    pub(super) fn of_values(number: usize, values: Vec<Value<'static>>) -> Self {
        Self { number, cells: Stored::Values(values) }
    }

    pub(super) fn width(&self) -> usize {
        match &self.cells {
            Stored::Csv(record) => record.len(),
            Stored::Values(values) => values.len(),
        }
    }

    /// None for a workbook's row.
    #[inline]
    pub(super) fn csv_text(&self, position: usize) -> Option<&str> {
        match &self.cells {
            Stored::Csv(record) => Some(record.get(position).unwrap_or_default()),
            Stored::Values(_) => None,
        }
    }

    /// The cell as it was written; null past the end of the line.
    #[inline]
    pub(super) fn written(&self, position: usize) -> Value<'_> {
        match &self.cells {
            Stored::Csv(record) => record.get(position).map(Value::from),
            Stored::Values(values) => values.get(position).map(Value::borrowed),
        }
        .unwrap_or_default()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = Value<'_>> {
        (0..self.width()).map(|position| tidy(self.written(position))).filter(|cell| *cell != Value::Null)
    }

    /// Whether it has one of the `indexes` among several names.
    pub(super) fn is_header(&self, indexes: &[&str]) -> bool {
        self.filled().nth(1).is_some() && self.filled().any(|cell| is_among(&cell, indexes))
    }

    pub(super) fn begins_with(&self, indexes: &[&str]) -> bool {
        self.filled().next().is_some_and(|cell| is_among(&cell, indexes))
    }
}

/// Text loses the spaces at its ends. Blank text and NaN are null.
#[inline]
pub(super) fn tidy(cell: Value<'_>) -> Value<'_> {
    let is_tidy = |text: &str| {
        [text.bytes().next(), text.bytes().next_back()].iter().all(|end| end.is_some_and(|end| end.is_ascii_graphic()))
    };
    match cell {
        Value::Text(ref text) if is_tidy(text) => cell,
        Value::Text(text) if text.trim().is_empty() => Value::Null,
        Value::Text(Borrowed(text)) => text.trim().into(),
        Value::Text(Owned(text)) => text.trim().to_owned().into(),
        Value::Float(number) if number.is_nan() => Value::Null,
        other => other,
    }
}

pub(super) fn header_name(text: &str) -> String {
    without_apostrophe(text.trim()).to_ascii_lowercase()
}

fn is_among(cell: &Value<'_>, indexes: &[&str]) -> bool {
    cell.text().is_some_and(|text| indexes.contains(&&*header_name(text)))
}
