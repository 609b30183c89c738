//! A table that comes back from a DataFrame, a CSV file or a workbook.

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef, LargeStringArray, RecordBatch};
use arrow_schema::DataType;

use super::csv::without_apostrophe;
use super::numerals::Numerals;
use super::{MAX_CELLS, Records, Value};
use crate::error::{Error, Result, refuse};
use crate::wording::quote;

#[derive(Debug, Default)]
pub struct Sheet {
    /// Lower-case names and their cells, all of one length.
    pub columns: Vec<(String, Cells)>,
    /// The names as they were written, for the families in which letter case and blanks count.
    pub(super) headers: Vec<String>,
    /// None for a DataFrame.
    pub(super) file: Option<SheetFile>,
    /// What a workbook of ours held when it was exported.
    pub(super) remembered: Option<Box<Sheet>>,
}

#[derive(Debug)]
pub enum Cells {
    /// NaN is null, and flags are 0 and 1.
    Numbers(Vec<f64>),
    Texts(LargeStringArray),
    Mixed(Vec<Value<'static>>),
}

/// Where a sheet's cells lie in its file, and how it writes numbers.
#[derive(Debug)]
pub(super) struct SheetFile {
    pub name: String,
    /// The header's line or row in the file, counted from 1.
    pub header: usize,
    pub rows: Vec<usize>,
    /// Counted from 0.
    pub columns: Vec<usize>,
    pub numerals: Numerals,
    pub is_csv: bool,
}

/// One line of a file: its number, counted from 1, and its cells.
pub(super) type Line = (usize, Vec<Value<'static>>);

impl Cells {
    pub fn count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.len(),
            Self::Mixed(values) => values.len(),
        }
    }

    /// Text has no spaces at its ends, and blank text is null.
    #[inline]
    pub fn get(&self, row: usize) -> Value<'_> {
        let text = |text: &str| !text.trim().is_empty();
        match self {
            Self::Numbers(numbers) if !numbers[row].is_nan() => Value::Float(numbers[row]),
            Self::Texts(texts) if texts.is_valid(row) && text(texts.value(row)) => texts.value(row).trim().into(),
            Self::Mixed(values) => match &values[row] {
                Value::Text(found) if text(found) => found.trim().into(),
                Value::Text(_) => Value::Null,
                Value::Float(number) if number.is_nan() => Value::Null,
                other => other.clone(),
            },
            _ => Value::Null,
        }
    }

    pub fn from_arrow(array: &ArrayRef) -> Result<Self> {
        let cast =
            |array: &dyn Array, to| arrow_cast::cast(array, to).map_err(|error| Error::Refused(error.to_string()));
        let numbers = |array: ArrayRef| {
            Self::Numbers(array.as_primitive::<Float64Type>().iter().map(|number| number.unwrap_or(f64::NAN)).collect())
        };
        Ok(match array.data_type() {
            // By way of text, a 32-bit 1.2 stays 1.2.
            DataType::Float32 => numbers(cast(&cast(array, &DataType::Utf8)?, &DataType::Float64)?),
            kind if kind.is_numeric() || *kind == DataType::Boolean => numbers(cast(array, &DataType::Float64)?),
            kind if kind.is_nested() || kind.is_temporal() => refuse!("a column of {kind} is neither numbers nor text"),
            _ => Self::Texts(cast(array, &DataType::LargeUtf8)?.as_string().clone()),
        })
    }
}

impl Sheet {
    pub fn new(columns: impl IntoIterator<Item = (String, Cells)>) -> Self {
        let (columns, headers) = columns.into_iter().map(|(name, cells)| ((header_name(&name), cells), name)).unzip();
        Self { columns, headers, ..Self::default() }
    }

    pub fn from_arrow(batch: &RecordBatch) -> Result<Self> {
        let column =
            |(field, array): (&arrow_schema::FieldRef, _)| Ok((field.name().clone(), Cells::from_arrow(array)?));
        Ok(Self::new(batch.schema().fields().iter().zip(batch.columns()).map(column).collect::<Result<Vec<_>>>()?))
    }

    /// The table below the first line that has one of the `indexes` among several names. None if no line does.
    pub(super) fn from_lines(
        name: &str,
        lines: Vec<Line>,
        indexes: &[&str],
        separator: Option<u8>,
    ) -> Result<Option<Self>> {
        let mut lines = lines.into_iter().filter(|(_, cells)| cells.iter().any(is_filled)).peekable();
        let Some((mut header, mut names)) = lines.find(|(_, cells)| is_header(cells, indexes)) else { return Ok(None) };
        // A title may mention the index too, but only a header begins with it.
        let begins_with_index = |cells: &[Value<'_>]| {
            cells
                .iter()
                .find(|cell| is_filled(cell))
                .is_some_and(|cell| indexes.contains(&&*header_name(&cell.to_string())))
        };
        if let Some(next) = lines.next_if(|(_, cells)| !begins_with_index(&names) && begins_with_index(cells)) {
            (header, names) = next;
        }
        let (rows, mut body): (Vec<usize>, Vec<_>) = lines.unzip();
        let mut is_used: Vec<bool> = Vec::new();
        for cells in body.iter().chain([&names]) {
            is_used.resize(is_used.len().max(cells.len()), false);
            is_used.iter_mut().zip(cells).for_each(|(is_used, cell)| *is_used |= is_filled(cell));
        }
        let positions: Vec<usize> = (0..is_used.len()).filter(|&position| is_used[position]).collect();
        if rows.len().saturating_mul(positions.len()) > MAX_CELLS {
            refuse!("{name} has more than the limit of {MAX_CELLS} cells");
        }
        let column = |&position: &usize| {
            let cells = body.iter_mut().map(|cells| cells.get_mut(position).map(std::mem::take).unwrap_or_default());
            (names.get(position).map(Value::to_string).unwrap_or_default(), Cells::Mixed(cells.collect()))
        };
        let numerals = Numerals { usual_mark: if separator == Some(b';') { ',' } else { '.' }, proven_mark: None };
        let sheet = Self::new(positions.iter().map(column).collect::<Vec<_>>());
        Ok(Some(Self {
            file: Some(SheetFile {
                name: name.to_owned(),
                header,
                rows,
                columns: positions,
                numerals,
                is_csv: separator.is_some(),
            }),
            ..sheet
        }))
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |(_, cells)| cells.count())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|(found, _)| found == name)
    }

    /// The key that each column stands for.
    pub fn keys(&self, records: &dyn Records) -> Vec<String> {
        let key = |(header, (name, _)): (&String, &(String, Cells))| {
            if name == records.noun() { name.clone() } else { records.spell_header(without_apostrophe(header), name) }
        };
        self.headers.iter().zip(&self.columns).map(key).collect()
    }

    /// Names a cell, or without a row the header of its column, as the user would look for it.
    pub(super) fn cell_name(&self, row: Option<usize>, column: usize) -> String {
        let name = quote(&self.columns[column].0);
        match (&self.file, row) {
            (Some(file), _) => {
                let number = row.map_or(file.header, |row| file.rows[row]);
                format!("{}, row {number}, cell {}", file.name, cell_reference(number, file.columns[column]))
            }
            (None, Some(row)) => format!("row {row}, column {name}"),
            (None, None) => format!("column {name}"),
        }
    }
}

/// `C7`, for row 7 and the column with the number 2.
pub(super) fn cell_reference(row: usize, column: usize) -> String {
    format!("{}{row}", rust_xlsxwriter::column_number_to_name(column.try_into().unwrap_or(u16::MAX - 1)))
}

pub(super) fn is_header(cells: &[Value<'_>], indexes: &[&str]) -> bool {
    let is_index = |cell: &Value<'_>| cell.text().is_some_and(|text| indexes.contains(&&*header_name(text)));
    cells.iter().any(is_index) && cells.iter().filter(|cell| is_filled(cell)).count() > 1
}

fn header_name(text: &str) -> String {
    without_apostrophe(text.trim()).to_ascii_lowercase()
}

fn is_filled(cell: &Value<'_>) -> bool {
    cell.text().map_or(*cell != Value::Null, |text| !text.trim().is_empty())
}
