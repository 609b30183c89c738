//! A table as CSV or JSON.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serializer;

use super::{Frame, Value};
use crate::threads;

const ROWS_PER_JOB: usize = 128;

impl Frame {
    /// UTF-8 with commas. Flags are `True` and `False`, and null is an empty cell.
    pub fn to_csv(&self) -> Vec<u8> {
        let readers = self.readers();
        let write = |lines: std::ops::Range<usize>| -> csv::Result<Vec<u8>> {
            let (mut csv, mut number) = (csv::Writer::from_writer(Vec::new()), String::new());
            for row in lines.map(|line| line.checked_sub(1)) {
                for (column, read) in self.columns.iter().zip(&readers) {
                    number.clear();
                    match row.map_or_else(|| column.name.as_str().into(), read) {
                        Value::Null => csv.write_field(""),
                        Value::Bool(flag) => csv.write_field(if flag { "True" } else { "False" }),
                        Value::Text(text) => csv.write_field(&*defuse(&text)),
                        Value::Int(whole) => csv.write_field(write!(number, "{whole}").map_or("", |()| &number)),
                        Value::Float(fraction) => {
                            csv.write_field(write!(number, "{fraction:?}").map_or("", |()| &number))
                        }
                    }?;
                }
                csv.write_record(None::<&[u8]>)?;
            }
            csv.into_inner().map_err(|error| error.into_error().into())
        };
        let jobs =
            (0..self.rows + 1).step_by(ROWS_PER_JOB).map(|first| first..(first + ROWS_PER_JOB).min(self.rows + 1));
        let parts: csv::Result<Vec<_>> = threads::map(jobs, 1, write).into_iter().collect();
        parts.expect("rows of one length can be written to memory").concat()
    }

    /// An array with an object for each row, one to a line.
    pub fn to_json(&self) -> Vec<u8> {
        let readers = self.readers();
        let write = |row: usize| {
            let mut line = if row == 0 { b"\n" } else { &b",\n"[..] }.to_vec();
            let cells = self.columns.iter().zip(&readers).map(|(column, read)| (&column.name, read(row)));
            serde_json::Serializer::new(&mut line).collect_map(cells).map(|()| line)
        };
        let lines: serde_json::Result<Vec<_>> = threads::map(0..self.rows, ROWS_PER_JOB, write).into_iter().collect();
        [b"[", &*lines.expect("maps with text keys can be written to memory").concat(), b"\n]\n"].concat()
    }
}

/// Whether a spreadsheet program would run this text as a formula, with any apostrophes before it left aside.
pub(super) fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// An apostrophe keeps a cell text. One is also added to text that has its own, so that it can be taken off again.
fn defuse(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}
