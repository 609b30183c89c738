//! Excel workbooks. Ours carry a hidden copy of their values, so that an update can tell what a person changed.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::line::Line;
use super::sheet::{Sheet, cell_reference};
use super::{Frame, MAX_CELLS, Storage, Value};
use crate::error::{Error, Result, refuse};
use crate::threads;
use crate::wording::some_of;

/// The hidden sheet has the layout of the visible one at export. Another layout would need another name.
const REMEMBERED: &str = "gamedefs-exported-1";

impl Frame {
    /// A workbook with one visible sheet of that `title`.
    pub fn to_xlsx(&self, title: &str) -> Result<Vec<u8>> {
        let write = || -> Result<_, XlsxError> {
            let mut workbook = Workbook::new();
            for sheet in threads::map([title, REMEMBERED], 1, |title| self.worksheet(title)) {
                workbook.push_worksheet(sheet?);
            }
            workbook.save_to_buffer()
        };
        write().map_err(|error| Error::Refused(format!("this table does not fit in a workbook: {error}")))
    }

    fn worksheet(&self, title: &str) -> Result<Worksheet, XlsxError> {
        let mut sheet = Worksheet::new();
        let (bold, as_text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
        sheet.set_name(title)?.set_very_hidden(title == REMEMBERED).set_freeze_panes(1, 1)?;
        for ((position, column), read) in (0..).zip(&self.columns).zip(self.readers()) {
            let mut width = column.name.len() + 3;
            sheet.write_string_with_format(0, position, &column.name, &bold)?;
            for (number, row) in (1..).zip(0..self.rows) {
                match read(row) {
                    Value::Null => continue,
                    Value::Bool(flag) => sheet.write_boolean(number, position, flag),
                    Value::Text(text) => {
                        width = width.max(text.len() + 1);
                        sheet.write_string(number, position, text)
                    }
                    other => sheet.write_number(number, position, other.number().unwrap_or_default()),
                }?;
            }
            sheet.set_column_width(position, width.clamp(8, 36) as f64)?;
            // Excel then leaves what is typed there alone, be it 007, 1/2 or =1+1.
            if column.storage() == Storage::Texts {
                sheet.set_column_format(position, &as_text)?;
            }
        }
        sheet.autofilter(0, 0, self.rows as u32, self.columns.len().saturating_sub(1) as u16)?;
        Ok(sheet)
    }
}

/// None if no visible sheet has a header with one of the `indexes`.
pub(super) fn read(name: &str, bytes: &[u8], indexes: &[&str]) -> Result<Option<Sheet>> {
    let open = || {
        Xlsx::new(Cursor::new(bytes))
            .map_err(|error| Error::Refused(format!("{name} is not a workbook that can be read: {error}")))
    };
    let is_wanted = |sheet: &&calamine::Sheet| {
        sheet.typ == SheetType::WorkSheet && (sheet.visible == SheetVisible::Visible || sheet.name == REMEMBERED)
    };
    let titles: Vec<String> =
        open()?.sheets_metadata().iter().filter(is_wanted).map(|sheet| sheet.name.clone()).collect();
    let read_sheet = |title: &String| {
        let name = format!("{name}, sheet {title}");
        let (lines, unusable) =
            lines(&mut open()?, title).map_err(|error| Error::Refused(format!("{name}: {error}")))?;
        let sheet = Sheet::from_lines(&name, lines, indexes, None)?;
        let header = sheet.as_ref().and_then(|sheet| sheet.file.as_ref()).map_or(usize::MAX, |file| file.header);
        let fault = unusable.into_iter().find(|&(row, _, _)| row > header).map(|(row, column, what)| {
            Error::Refused(format!("{name}, row {row}, cell {}: it holds {what}", cell_reference(row, column)))
        });
        Ok(sheet.map(|sheet| (title.clone(), sheet, fault)))
    };
    let mut sheets =
        threads::map(&titles, 1, read_sheet).into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
    let remembered =
        sheets.extract_if(.., |(title, ..)| title == REMEMBERED).next().map(|(_, sheet, _)| Box::new(sheet));

    let has_table_name = |title: &str| indexes.iter().any(|index| title.to_ascii_lowercase().starts_with(index));
    if sheets.len() > 1 && sheets.iter().filter(|(title, ..)| has_table_name(title)).count() == 1 {
        sheets.retain(|(title, ..)| has_table_name(title));
    }
    if sheets.len() > 1 {
        refuse!(
            "{name} has several sheets that could be the table: {}; hide all but one",
            some_of(sheets.iter().map(|(title, ..)| title))
        );
    }
    sheets.pop().map(|(_, sheet, fault)| fault.map_or(Ok(Sheet { remembered, ..sheet }), Err)).transpose()
}

/// The row, the column and a description of a cell that has no usable value.
type Unusable = (usize, usize, &'static str);

fn lines(workbook: &mut Xlsx<Cursor<&[u8]>>, title: &str) -> Result<(Vec<Line>, Vec<Unusable>), calamine::XlsxError> {
    let (mut rows, mut unusable, mut empty) =
        (BTreeMap::<usize, Vec<Value<'static>>>::new(), Vec::new(), foldhash::HashSet::default());
    let mut stored = 0;
    let mut cells = workbook.worksheet_cells_reader(title)?;
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let value = match cell.get_value() {
            DataRef::Int(number) => Value::Int(*number),
            DataRef::Float(number) => Value::Float(*number),
            DataRef::Bool(flag) => Value::Bool(*flag),
            DataRef::String(text) => text.clone().into(),
            DataRef::SharedString(text) => (*text).to_owned().into(),
            DataRef::Empty => {
                empty.insert(cell.get_position());
                continue;
            }
            other => {
                unusable.push((row, column, if matches!(other, DataRef::Error(_)) { "an error" } else { "a date" }));
                continue;
            }
        };
        let line = rows.entry(row).or_default();
        stored += (column + 1).saturating_sub(line.len());
        if stored > MAX_CELLS {
            return Err(calamine::XlsxError::Unexpected("the sheet has more cells than the limit"));
        }
        line.resize(line.len().max(column + 1), Value::Null);
        line[column] = value;
    }
    drop(cells);
    // Programs that write a formula without computing it leave its cell empty.
    if !empty.is_empty() {
        let mut formulas = workbook.worksheet_cells_reader(title)?;
        while let Some(cell) = formulas.next_formula()? {
            if !cell.get_value().is_empty() && empty.contains(&cell.get_position()) {
                let what = "a formula that was never computed; open and save the workbook in a spreadsheet program";
                unusable.push((cell.get_position().0 as usize + 1, cell.get_position().1 as usize, what));
            }
        }
    }
    Ok((rows.into_iter().map(|(row, values)| Line::of_values(row, values)).collect(), unusable))
}
