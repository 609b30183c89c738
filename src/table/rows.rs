//! A table with few columns, kept row by row.

use serde::{Deserialize, Serialize};

use super::{Column, Frame, Request, Value};
use crate::error::Result;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rows {
    columns: Vec<Column>,
    cells: Vec<Value<'static>>,
    /// Whether the first column holds the names of the rows.
    has_index: bool,
}

impl From<&Frame> for Rows {
    fn from(frame: &Frame) -> Self {
        let readers = frame.readers();
        let cells = (0..frame.rows).flat_map(|row| readers.iter().map(move |read| read(row).into_owned()));
        Self { columns: frame.columns.clone(), cells: cells.collect(), has_index: frame.has_index }
    }
}

impl Rows {
    pub fn new<const WIDTH: usize>(columns: [Column; WIDTH], rows: Vec<[Value<'static>; WIDTH]>) -> Self {
        Self::of_cells(columns.into(), rows.into_flattened())
    }

    /// The `cells` come row after row.
    pub fn of_cells(columns: Vec<Column>, cells: Vec<Value<'static>>) -> Self {
        Self { columns, cells, has_index: false }
    }

    /// Makes the first column the index.
    pub fn indexed(self) -> Self {
        Self { has_index: true, ..self }
    }

    pub fn frame(&self, request: &Request) -> Result<Frame> {
        let width = self.columns.len();
        Frame::chosen(self.cells.len() / width.max(1), &self.columns, self.has_index, request, |column, sink| {
            self.cells.iter().skip(column).step_by(width).enumerate().for_each(|(row, value)| sink.set(row, value));
        })
    }
}
