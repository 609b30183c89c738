//! Tells which cells of a sheet say what the records already say.

use super::{Cells, Frame, Named, Storage, Type, Value};

/// The positions in `rows` at which the sheet's cell is neither null nor exactly the table's.
pub(super) fn differing_rows<'a>(
    cells: &Cells,
    rows: &[(usize, &Named)],
    frame: &Frame,
    (storage, position): (Storage, usize),
    read: impl Fn(usize) -> Value<'a>,
) -> Vec<usize> {
    fn numbers_differ<T: Copy>(
        theirs: &[f64],
        rows: &[(usize, &Named)],
        ours: &[T],
        nulls: &[bool],
        number: impl Fn(T) -> f64,
    ) -> Vec<usize> {
        (0..rows.len())
            .filter(|&row| {
                (number(ours[row]) != theirs[rows[row].0] || nulls.get(row) == Some(&true))
                    & !theirs[rows[row].0].is_nan()
            })
            .collect()
    }
    let start = position * frame.rows;
    match (cells, storage) {
        (Cells::Numbers(theirs), Storage::Floats) => {
            numbers_differ(theirs, rows, &frame.blocks.floats[start..], &[], |number| number)
        }
        (Cells::Numbers(theirs), Storage::Ints) => {
            numbers_differ(theirs, rows, &frame.blocks.ints[start..], &[], |number| number as f64)
        }
        (Cells::Numbers(theirs), Storage::Flags) => {
            numbers_differ(theirs, rows, &frame.blocks.flags[start..], &[], f64::from)
        }
        (Cells::Numbers(theirs), Storage::NullableInts) => {
            let (ours, nulls) = &frame.blocks.nullable_ints;
            numbers_differ(theirs, rows, &ours[start..], &nulls[start..], |number| number as f64)
        }
        (Cells::Numbers(theirs), Storage::NullableFlags) => {
            let (ours, nulls) = &frame.blocks.nullable_flags;
            numbers_differ(theirs, rows, &ours[start..], &nulls[start..], f64::from)
        }
        (Cells::Texts(theirs), Storage::Texts)
            if rows.len() == cells.count() && *theirs == frame.blocks.texts[position] =>
        {
            Vec::new()
        }
        _ => {
            let csv_text = |row: usize| match cells {
                Cells::InLines(lines, position) => lines[row].csv_text(*position),
                _ => None,
            };
            let differs = |&row: &usize| {
                if csv_text(rows[row].0).is_some_and(|theirs| !text_differs(theirs, &read(row))) {
                    return false;
                }
                match cells.get(rows[row].0) {
                    Value::Null => false,
                    Value::Text(theirs) => text_differs(&theirs, &read(row)),
                    theirs => theirs.number() != read(row).number(),
                }
            };
            (0..rows.len()).filter(differs).collect()
        }
    }
}

#[inline]
fn text_differs(theirs: &str, ours: &Value<'_>) -> bool {
    !theirs.is_empty()
        && match *ours {
            Value::Null => true,
            Value::Bool(ours) => theirs != if ours { "True" } else { "False" },
            Value::Int(ours) => theirs.parse() != Ok(ours) && theirs.parse() != Ok(ours as f64),
            Value::Float(ours) => theirs.parse() != Ok(ours),
            Value::Text(ref ours) => theirs != ours.trim(),
        }
}

/// Whether a sheet's cell says what `current` says, allowing for what spreadsheet programs and pandas do to a value.
pub(super) fn is_unchanged(cell: &Value<'_>, current: &Value<'_>, kind: Type) -> bool {
    let as_number = |value: &Value<'_>| value.convert(Type::Float).or_else(|_| value.convert(Type::Flag)).ok();
    match (cell.text(), current.text()) {
        (Some(cell), Some(current)) => {
            let is_caseless =
                kind == Type::Reference || cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false");
            let letters = |text: &'_ str| -> String {
                text.trim()
                    .chars()
                    .filter(|&letter| letter != '\r')
                    .map(|letter| if is_caseless { letter.to_ascii_lowercase() } else { letter })
                    .collect()
            };
            letters(cell) == letters(current)
        }
        (None, None) => cell.is_like(current),
        _ => as_number(cell).zip(as_number(current)).is_some_and(|(cell, current)| cell.is_like(&current)),
    }
}
