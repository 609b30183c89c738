//! A finished table, stored the way pandas and Arrow want it so that neither has to copy it.

use arrow_array::builder::{ArrayBuilder, LargeStringBuilder};
use arrow_array::{Array, LargeStringArray};
use serde::{Deserialize, Serialize};

use super::{Request, Type, Value};
use crate::error::{Result, refuse};
use crate::threads;

/// Two hundred times the cells of the largest known mod's units.
pub const MAX_CELLS: usize = 100_000_000;

/// A hundred times that table's width. pandas needs seconds for each hundred thousand columns.
const MAX_COLUMNS: usize = 50_000;

const CELLS_PER_BATCH: usize = 4000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub kind: Type,
    /// Decided by the field and not by the data, so that a column has one dtype in every mod.
    pub is_nullable: bool,
}

/// The block in which a column lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Flags,
    NullableFlags,
    Ints,
    NullableInts,
    Floats,
    Texts,
}

/// Columns of one storage lie one after another, in the order of the table.
#[derive(Debug)]
pub struct Blocks {
    pub flags: Vec<bool>,
    pub ints: Vec<i64>,
    /// NaN is null.
    pub floats: Vec<f64>,
    /// The values, and which of them are null.
    pub nullable_flags: (Vec<bool>, Vec<bool>),
    pub nullable_ints: (Vec<i64>, Vec<bool>),
    pub texts: Vec<LargeStringArray>,
}

#[derive(Debug)]
pub struct Frame {
    pub rows: usize,
    pub columns: Vec<Column>,
    /// Whether the first column holds the names of the rows.
    pub has_index: bool,
    pub blocks: Blocks,
}

impl Column {
    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.to_owned(), kind, is_nullable: false }
    }

    pub fn nullable(self, is_nullable: bool) -> Self {
        Self { is_nullable, ..self }
    }

    pub fn storage(&self) -> Storage {
        match (self.kind, self.is_nullable) {
            (Type::Flag, false) => Storage::Flags,
            (Type::Flag, true) => Storage::NullableFlags,
            (Type::Int, false) => Storage::Ints,
            (Type::Int, true) => Storage::NullableInts,
            (Type::Float, _) => Storage::Floats,
            (Type::Text | Type::List | Type::Reference, _) => Storage::Texts,
        }
    }
}

impl Frame {
    pub fn refuse_if_too_large(rows: usize, width: usize) -> Result<()> {
        if rows.saturating_mul(width) > MAX_CELLS || width > MAX_COLUMNS {
            refuse!(
                "{rows} rows of {width} columns pass the limit of {MAX_COLUMNS} columns or {MAX_CELLS} cells; \
                 use columns="
            );
        }
        Ok(())
    }

    /// Makes a table by calling `fill` with the position of each column, in parallel.
    pub fn build(
        rows: usize,
        columns: Vec<Column>,
        has_index: bool,
        fill: impl Fn(usize, &mut Sink<'_>) + Sync,
    ) -> Result<Self> {
        Self::refuse_if_too_large(rows, columns.len())?;
        let cells = |storage| rows * columns.iter().filter(|column| column.storage() == storage).count();
        let mut blocks = Blocks {
            flags: vec![false; cells(Storage::Flags)],
            ints: vec![0; cells(Storage::Ints)],
            floats: vec![0.0; cells(Storage::Floats)],
            nullable_flags: (vec![false; cells(Storage::NullableFlags)], vec![false; cells(Storage::NullableFlags)]),
            nullable_ints: (vec![0; cells(Storage::NullableInts)], vec![false; cells(Storage::NullableInts)]),
            texts: Vec::new(),
        };
        let (mut flags, mut ints, mut floats) = (&mut *blocks.flags, &mut *blocks.ints, &mut *blocks.floats);
        let (mut nullable_flags, mut null_flags) = (&mut *blocks.nullable_flags.0, &mut *blocks.nullable_flags.1);
        let (mut nullable_ints, mut null_ints) = (&mut *blocks.nullable_ints.0, &mut *blocks.nullable_ints.1);
        fn take<'a, T>(block: &mut &'a mut [T], rows: usize) -> &'a mut [T] {
            block.split_off_mut(..rows).unwrap_or_default()
        }
        let sinks: Vec<Option<Sink<'_>>> = (columns.iter())
            .map(|column| match column.storage() {
                Storage::Flags => Some(Sink::Flags(take(&mut flags, rows), &mut [])),
                Storage::NullableFlags => {
                    Some(Sink::Flags(take(&mut nullable_flags, rows), take(&mut null_flags, rows)))
                }
                Storage::Ints => Some(Sink::Ints(take(&mut ints, rows), &mut [])),
                Storage::NullableInts => Some(Sink::Ints(take(&mut nullable_ints, rows), take(&mut null_ints, rows))),
                Storage::Floats => Some(Sink::Floats(take(&mut floats, rows))),
                Storage::Texts => None,
            })
            .collect();
        let finish = |(position, sink): (usize, Option<Sink<'_>>)| {
            let mut sink = sink.unwrap_or_else(|| Sink::Texts(Box::new(TextSink::new(rows))));
            fill(position, &mut sink);
            if let Sink::Texts(texts) = sink { Some(texts.finish(rows)) } else { None }
        };
        blocks.texts = threads::map(sinks.into_iter().enumerate(), CELLS_PER_BATCH.div_ceil(rows + 1), finish)
            .into_iter()
            .flatten()
            .collect();
        Ok(Self { rows, columns, has_index, blocks })
    }

    /// As [`build`](Self::build), with the index and those other columns that the request asks for.
    ///
    /// `fill` is called with a position among all the `columns`.
    pub fn chosen(
        rows: usize,
        columns: &[Column],
        has_index: bool,
        request: &Request,
        fill: impl Fn(usize, &mut Sink<'_>) + Sync,
    ) -> Result<Self> {
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        let by_name: foldhash::HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let chosen = request.choose(&names, &[])?.into_iter().map(|name| by_name[name]);
        let first = usize::from(has_index);
        let positions: Vec<usize> = (0..first).chain(chosen.filter(|&position| position >= first)).collect();
        let columns = positions.iter().map(|&position| columns[position].clone()).collect();
        Self::build(rows, columns, has_index, |column, sink| fill(positions[column], sink))
    }

    /// For each column, a function from a row to its value.
    pub fn readers<'a>(&'a self) -> Vec<impl Fn(usize) -> Value<'a> + Sync> {
        let (blocks, rows) = (&self.blocks, self.rows);
        let reader = |(storage, position): (Storage, usize)| {
            move |row: usize| {
                let cell = position * rows + row;
                match storage {
                    Storage::Flags => Value::Bool(blocks.flags[cell]),
                    Storage::Ints => Value::Int(blocks.ints[cell]),
                    Storage::NullableFlags if !blocks.nullable_flags.1[cell] => {
                        Value::Bool(blocks.nullable_flags.0[cell])
                    }
                    Storage::NullableInts if !blocks.nullable_ints.1[cell] => Value::Int(blocks.nullable_ints.0[cell]),
                    Storage::Floats if !blocks.floats[cell].is_nan() => Value::Float(blocks.floats[cell]),
                    Storage::Texts if blocks.texts[position].is_valid(row) => blocks.texts[position].value(row).into(),
                    _ => Value::Null,
                }
            }
        };
        self.places().into_iter().map(reader).collect()
    }

    /// For each column, its block and its position in that block.
    pub fn places(&self) -> Vec<(Storage, usize)> {
        let mut counts = [0; Storage::Texts as usize + 1];
        let place = |column: &Column| {
            let count = &mut counts[column.storage() as usize];
            *count += 1;
            (column.storage(), *count - 1)
        };
        self.columns.iter().map(place).collect()
    }
}

/// One column that is being filled: first [`fill`](Self::fill), if at all, then [`set`](Self::set) by rising rows.
///
/// The second slice says which cells are null. It is empty if none can be.
pub enum Sink<'a> {
    Flags(&'a mut [bool], &'a mut [bool]),
    Ints(&'a mut [i64], &'a mut [bool]),
    Floats(&'a mut [f64]),
    Texts(Box<TextSink>),
}

impl Sink<'_> {
    /// Gives every row that will not be set this value.
    pub fn fill(&mut self, value: &Value<'_>) {
        let is_null = *value == Value::Null;
        match self {
            Self::Flags(flags, nulls) => {
                flags.fill(*value == Value::Bool(true));
                nulls.fill(is_null);
            }
            Self::Ints(ints, nulls) => {
                ints.fill(if let Value::Int(number) = value { *number } else { 0 });
                nulls.fill(is_null);
            }
            Self::Floats(floats) => floats.fill(value.number().unwrap_or(f64::NAN)),
            Self::Texts(texts) => texts.filler = value.text().map(str::to_owned),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, value: &Value<'_>) {
        let nulls = match self {
            Self::Flags(flags, nulls) => {
                flags[row] = matches!(value, Value::Bool(true));
                nulls
            }
            Self::Ints(ints, nulls) => {
                ints[row] = if let Value::Int(number) = value { *number } else { 0 };
                nulls
            }
            Self::Floats(floats) => return floats[row] = value.number().unwrap_or(f64::NAN),
            Self::Texts(texts) => {
                texts.fill_up_to(row);
                return texts.builder.append_option(value.text());
            }
        };
        if let Some(is_null) = nulls.get_mut(row) {
            *is_null = matches!(value, Value::Null);
        }
    }
}

pub struct TextSink {
    builder: LargeStringBuilder,
    filler: Option<String>,
}

impl TextSink {
    fn new(rows: usize) -> Self {
        Self { builder: LargeStringBuilder::with_capacity(rows, 1024), filler: None }
    }

    #[inline]
    fn fill_up_to(&mut self, row: usize) {
        match (row - self.builder.len(), &self.filler) {
            (0, _) => {}
            (skipped, Some(filler)) => self.builder.append_value_n(filler, skipped),
            (skipped, None) => self.builder.append_nulls(skipped),
        }
    }

    fn finish(mut self, rows: usize) -> LargeStringArray {
        self.fill_up_to(rows);
        self.builder.finish()
    }
}
