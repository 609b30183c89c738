//! CSV files, as we write them and as spreadsheet programs save them.

use std::fmt::Write;

use super::formula::defuse;
use super::line::Line;
use super::{Frame, Sheet, Value};
use crate::error::{Error, Result, refuse};
use crate::threads;

impl Frame {
    /// UTF-8 with commas. Flags are `True` and `False`, and null is an empty cell.
    pub fn to_csv(&self) -> Vec<u8> {
        const LINES_PER_JOB: usize = 128;
        let readers = self.readers();
        let write = |first_line: usize| -> csv::Result<Vec<u8>> {
            let (mut csv, mut number) = (csv::Writer::from_writer(Vec::new()), String::new());
            for row in (first_line..=self.rows).take(LINES_PER_JOB).map(|line| line.checked_sub(1)) {
                for (column, read) in self.columns.iter().zip(&readers) {
                    number.clear();
                    match row.map_or_else(|| column.name.as_str().into(), read) {
                        Value::Null => csv.write_field(""),
                        Value::Bool(flag) => csv.write_field(if flag { "True" } else { "False" }),
                        Value::Text(text) => csv.write_field(&*defuse(&text)),
                        Value::Int(whole) => csv.write_field(write!(number, "{whole}").map_or("", |()| &number)),
                        Value::Float(fraction) => {
                            csv.write_field(write!(number, "{fraction}").map_or("", |()| &number))
                        }
                    }?;
                }
                csv.write_record(None::<&[u8]>)?;
            }
            csv.into_inner().map_err(|error| error.into_error().into())
        };
        let parts: csv::Result<Vec<_>> =
            threads::map((0..self.rows + 1).step_by(LINES_PER_JOB), 1, write).into_iter().collect();
        parts.expect("rows of one length can be written to memory").concat()
    }
}

/// None if no line is a header with one of the `indexes`. A byte-order mark overrides `encoding`.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    encoding: &'static encoding_rs::Encoding,
    indexes: &[&str],
) -> Result<Option<Sheet>> {
    const LAST_LINE: &str = "end";
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() + 1;
        refuse!(
            "{name}, line {line}: the text is not {}; save it as \"CSV UTF-8\", or name its encoding, such as \
             windows-1252",
            encoding.name()
        );
    }
    // The reader lets the end of the file close a quote. With one more line, that shows as a cell that swallowed it.
    let text = format!("{text}\n{LAST_LINE}");
    let Some(separator) = separator(&text, indexes) else { return Ok(None) };
    let mut lines: Vec<Line> = lines(&text, separator)
        .collect::<csv::Result<_>>()
        .map_err(|error| Error::Refused(format!("{name}: {error}")))?;
    if let Some(line) = lines.pop().filter(|line| line.width() != 1 || line.written(0) != LAST_LINE.into()) {
        refuse!("{name}, line {}: a '\"' is never closed, so it swallows the rest of the file", line.number);
    }
    Sheet::from_lines(name, lines, indexes, Some(separator))
}

/// The separator that gives the widest header.
fn separator(text: &str, indexes: &[&str]) -> Option<u8> {
    const LINES_ABOVE_HEADER: usize = 1000;
    const LINES_BELOW_TITLE: usize = 20;
    let (mut widest, mut searched) = (None, LINES_ABOVE_HEADER);
    for separator in *b",;\t|" {
        let mut lines = lines(text, separator).take(searched).flatten().enumerate();
        if let Some((position, header)) = lines.find(|(_, line)| line.is_header(indexes)) {
            // If that was only a title, the header is near, and a wrong separator need not read the whole file.
            searched = position + LINES_BELOW_TITLE;
            widest = widest.filter(|&(width, _)| width >= header.width()).or(Some((header.width(), separator)));
        }
    }
    widest.map(|(_, separator)| separator)
}

fn lines(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<Line>> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut locate = crate::files::Encoding::UTF_8.locator(text.as_bytes());
    reader.into_records().map(move |record| {
        let record = record?;
        // The reader's position is where the record before ended, which blank lines may follow.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
        Ok(Line::of_csv(locate(start).0, record))
    })
}
