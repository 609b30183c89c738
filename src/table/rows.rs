//! A table with few columns, kept row by row.

use serde::{Deserialize, Serialize};

use super::{Column, Frame, Request, Value};
use crate::error::Result;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rows {
    columns: Vec<Column>,
    cells: Vec<Value<'static>>,
}

impl From<&Frame> for Rows {
    fn from(frame: &Frame) -> Self {
        let readers = frame.readers();
        let cells = (0..frame.rows).flat_map(|row| readers.iter().map(move |read| read(row).into_owned()));
        Self { columns: frame.columns.clone(), cells: cells.collect() }
    }
}

impl Rows {
    pub fn new<const WIDTH: usize>(columns: [Column; WIDTH], rows: Vec<[Value<'static>; WIDTH]>) -> Self {
        Self { columns: columns.into(), cells: rows.into_flattened() }
    }

    pub fn frame(&self, request: &Request) -> Result<Frame> {
        let names: Vec<&str> = self.columns.iter().map(|column| column.name.as_str()).collect();
        let chosen = request.choose(&names, &[])?;
        let positions: Vec<usize> =
            chosen.iter().filter_map(|name| names.iter().position(|other| other == name)).collect();
        let columns = positions.iter().map(|&position| self.columns[position].clone()).collect();
        Frame::build(self.cells.len() / names.len().max(1), columns, false, |column, sink| {
            let cells = self.cells.iter().skip(positions[column]).step_by(names.len());
            cells.enumerate().for_each(|(row, value)| sink.set(row, value));
        })
    }
}
