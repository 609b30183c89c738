//! A table that comes back from a DataFrame, a CSV file or a workbook.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef, LargeStringArray, RecordBatch};
use arrow_schema::DataType;

use super::formula::without_apostrophe;
use super::line::{Line, header_name, tidy};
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
    /// The cells at one position in the lines of a file.
    InLines(Arc<[Line]>, usize),
}

/// Where a sheet's cells lie in its file.
#[derive(Debug)]
pub(super) struct SheetFile {
    pub name: String,
    /// The header's line or row in the file, counted from 1.
    pub header: usize,
    pub rows: Vec<usize>,
    /// Counted from 0.
    pub columns: Vec<usize>,
    pub separator: Option<u8>,
}

impl Cells {
    pub fn count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.len(),
            Self::Mixed(values) => values.len(),
            Self::InLines(lines, _) => lines.len(),
        }
    }

    /// Text has no spaces at its ends, and blank text is null.
    #[inline]
    pub fn get(&self, row: usize) -> Value<'_> {
        tidy(match self {
            Self::Numbers(numbers) => Value::Float(numbers[row]),
            Self::Texts(texts) if texts.is_null(row) => Value::Null,
            Self::Texts(texts) => texts.value(row).into(),
            Self::Mixed(values) => values[row].borrowed(),
            Self::InLines(lines, position) => lines[row].written(*position),
        })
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
        let mut lines = lines.into_iter().filter(|line| line.filled().next().is_some()).peekable();
        let Some(first) = lines.find(|line| line.is_header(indexes)) else { return Ok(None) };
        // A title may mention the index too, but only a header begins with it.
        let header = lines.next_if(|next| !first.begins_with(indexes) && next.begins_with(indexes)).unwrap_or(first);
        let body: Arc<[Line]> = lines.collect();
        let mut is_used: Vec<bool> = Vec::new();
        for line in [&header].into_iter().chain(&*body) {
            is_used.resize(is_used.len().max(line.width()), false);
            for (position, is_used) in is_used[..line.width()].iter_mut().enumerate().filter(|(_, is_used)| !**is_used)
            {
                *is_used = tidy(line.written(position)) != Value::Null;
            }
        }
        let positions: Vec<usize> = (0..is_used.len()).filter(|&position| is_used[position]).collect();
        if body.len().saturating_mul(positions.len()) > MAX_CELLS {
            refuse!("{name} has more than the limit of {MAX_CELLS} cells");
        }
        let column = |&position: &usize| (header.written(position).to_string(), Cells::InLines(body.clone(), position));
        let sheet = Self::new(positions.iter().map(column));
        Ok(Some(Self {
            file: Some(SheetFile {
                name: name.to_owned(),
                header: header.number,
                rows: body.iter().map(|line| line.number).collect(),
                columns: positions,
                separator,
            }),
            ..sheet
        }))
    }

    /// None unless it is from a CSV file.
    pub(super) fn separator(&self) -> Option<u8> {
        self.file.as_ref()?.separator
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
