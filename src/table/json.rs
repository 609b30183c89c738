//! A table as JSON.

use serde::Serializer;

use super::Frame;
use crate::threads;

impl Frame {
    /// An array with an object for each row, one to a line.
    pub fn to_json(&self) -> Vec<u8> {
        let readers = self.readers();
        let write = |row: usize| {
            let mut line = if row == 0 { b"\n" } else { &b",\n"[..] }.to_vec();
            let cells = self.columns.iter().zip(&readers).map(|(column, read)| (&column.name, read(row)));
            serde_json::Serializer::new(&mut line).collect_map(cells).map(|()| line)
        };
        let lines: serde_json::Result<Vec<_>> = threads::map(0..self.rows, 128, write).into_iter().collect();
        [b"[", &*lines.expect("maps with text keys can be written to memory").concat(), b"\n]\n"].concat()
    }
}
