//! The wide tables: a row for each record and a column for each key.

use std::hint::black_box;
use std::sync::OnceLock;

use foldhash::{HashMap, HashMapExt};

use super::fields::{DAMAGE_DEFAULT, DAMAGE_PREFIX, Field, Input, Schema, read_unknown, type_of_unknown};
use super::gather::{Cell, Gathered, gather};
use super::{Mod, Record, RecordKind};
use crate::error::{Error, Result};
use crate::table::{Column, Frame, Named, Request, Sink, Type, Value, is_pattern};

impl Mod {
    /// The table of these records.
    pub fn frame(&self, kind: RecordKind, rows: &[Named], request: &Request) -> Result<Frame> {
        let records = rows.iter().map(|row| self.record(kind, row.id)).collect::<Result<Vec<_>>>()?;
        let columns =
            request.columns.as_ref().map(|columns| columns.iter().map(|key| key.to_ascii_lowercase()).collect());
        let request = &Request { columns, ..*request };
        let may_be_entry = |key: &String| is_pattern(key) || (key.starts_with(DAMAGE_PREFIX) && key != DAMAGE_DEFAULT);
        let runs = gather(&records, request.columns.iter().flatten().any(may_be_entry));
        Columns::new(self, kind, rows, &records, &runs).frame(request)
    }

    /// The keys that records of this kind write although the field table lacks them, each with its type.
    pub(super) fn own_keys(&self, kind: RecordKind) -> &HashMap<String, Type> {
        let cache = &self.derived.own_keys[kind as usize];
        // Not `get_or_init`: a thread that waits for parallel work may take up another job that needs this.
        if let Some(keys) = cache.get() {
            return keys;
        }
        let records: Vec<_> = self.roster(kind).iter().filter_map(|row| self.record(kind, row.id).ok()).collect();
        let runs = gather(&records, true);
        let columns = Columns::new(self, kind, self.roster(kind), &records, &runs);
        let own = columns.written.keys().filter(|key| columns.schema.position(key).is_none());
        let keys =
            own.map(|&key| (key.to_owned(), type_of_unknown(columns.cells(key).map(|cell| cell.text)))).collect();
        cache.get_or_init(|| keys)
    }
}

/// What fills a column.
#[derive(Clone, Copy)]
enum Source<'a> {
    Name,
    File,
    Active,
    Known(&'a Field),
    Unknown(Type),
}

struct Columns<'a> {
    game: &'a Mod,
    kind: RecordKind,
    schema: &'static Schema,
    rows: &'a [Named],
    records: &'a [Record<'a>],
    /// For each key, its cells from each run of records.
    written: HashMap<&'a str, Vec<&'a [Cell<'a>]>>,
    /// Whole columns on which other keys' defaults depend, by position in the schema; last, the records' names.
    inputs: Vec<OnceLock<Vec<Input<'a>>>>,
}

impl<'a> Columns<'a> {
    fn new(
        game: &'a Mod,
        kind: RecordKind,
        rows: &'a [Named],
        records: &'a [Record<'a>],
        runs: &'a [Vec<Gathered<'a>>],
    ) -> Self {
        let mut written: HashMap<_, Vec<_>> = HashMap::with_capacity(2 * runs.first().map_or(0, Vec::len));
        for column in runs.iter().flatten() {
            written.entry(&*column.key).or_default().push(&*column.cells);
        }
        let schema = kind.schema(game.engine);
        let inputs = (0..=schema.fields.len()).map(|_| OnceLock::new()).collect();
        Self { game, kind, schema, rows, records, written, inputs }
    }

    fn frame(&self, request: &Request) -> Result<Frame> {
        let keys = self.keys(request)?;
        let sources: Vec<Source<'_>> = keys.iter().map(|key| self.source(key)).collect();
        let column = |(key, source): (&&str, &Source<'_>)| match *source {
            Source::Name | Source::File => Column::new(key, Type::Text),
            Source::Active => Column::new(key, Type::Flag),
            Source::Known(field) => {
                Column::new(key, field.value_type()).nullable(!request.defaults || field.hides_default())
            }
            Source::Unknown(kind) => Column::new(key, kind).nullable(true),
        };
        Frame::build(self.rows.len(), keys.iter().zip(&sources).map(column).collect(), true, |position, sink| {
            self.fill(keys[position], sources[position], request.defaults, sink);
        })
    }

    /// The index, the engine's keys in the order of its table, the mod's own keys, and the columns that we add.
    fn keys<'r>(&self, request: &'r Request) -> Result<Vec<&'r str>>
    where
        'a: 'r,
    {
        let is_present = |field: &&Field| field.is_core || self.written.contains_key(field.key);
        let mut present: Vec<&str> = self.schema.fields.iter().filter(is_present).map(|field| field.key).collect();
        let known = present.len();
        present.extend(self.written.keys().filter(|key| self.schema.position(key).is_none()));
        present[known..].sort_unstable();
        present.extend((self.kind == RecordKind::Weapon).then_some("active"));
        present.push("file");

        let mut others = Vec::new();
        if let Some(wanted) = &request.columns {
            others.extend(self.schema.fields.iter().map(|field| field.key).chain([self.kind.noun()]));
            // A selection may lack a key that the rest of its kind has.
            if self.rows.len() < self.game.roster(self.kind).len() {
                others.extend(self.game.own_keys(self.kind).keys().map(String::as_str));
            }
            let is_target = |key: &&str| self.kind == RecordKind::Weapon && self.game.is_damage_target(key);
            others.extend(
                wanted.iter().map(String::as_str).filter(|key| !self.written.contains_key(key)).filter(is_target),
            );
        }
        let chosen = request.choose(&present, &others).map_err(|miss| {
            let mut absent = request
                .columns
                .iter()
                .flatten()
                .filter(|key| !present.contains(&&***key) && !others.contains(&&***key));
            let elsewhere = absent.find(|key| self.game.found_elsewhere(self.kind, key).is_some());
            elsewhere.map_or(miss, |key| Error::Missing(self.game.no_such_key(self.kind, key)))
        })?;
        Ok([self.kind.noun()].into_iter().chain(chosen.into_iter().filter(|&key| key != self.kind.noun())).collect())
    }

    fn source(&self, key: &str) -> Source<'a> {
        match (key, self.schema.field(key)) {
            (_, Some(field)) => Source::Known(field),
            ("file", _) => Source::File,
            ("active", _) if self.kind == RecordKind::Weapon => Source::Active,
            _ if key == self.kind.noun() => Source::Name,
            _ if self.rows.len() < self.game.roster(self.kind).len()
                && self.game.own_keys(self.kind).contains_key(key) =>
            {
                Source::Unknown(self.game.own_keys(self.kind)[key])
            }
            _ => Source::Unknown(type_of_unknown(self.cells(key).map(|cell| cell.text))),
        }
    }

    fn cells(&self, key: &str) -> impl Iterator<Item = &'a Cell<'a>> {
        // A column's texts lie all over memory. Touching them in a plain loop first lets the cache misses overlap.
        let prefetch =
            |run: &&[Cell<'_>]| _ = black_box(run.iter().fold(0, |sum, cell| sum ^ cell.text.first().unwrap_or(&0)));
        self.written.get(key).into_iter().flatten().copied().inspect(prefetch).flatten()
    }

    fn fill(&self, key: &str, source: Source<'_>, with_defaults: bool, sink: &mut Sink<'_>) {
        let records = self.records.iter().enumerate();
        let document = |cell: &Cell<'_>| self.records[cell.row as usize].section.document;
        match source {
            Source::Name => {
                self.rows.iter().enumerate().for_each(|(row, named)| sink.set(row, &named.name.as_str().into()))
            }
            Source::File => records.for_each(|(row, record)| sink.set(row, &record.place().entry.name.as_str().into())),
            Source::Active => records.for_each(|(row, record)| sink.set(row, &Value::Bool(record.is_active()))),
            Source::Unknown(kind) => {
                sink.fill(&Value::Null);
                self.cells(key)
                    .for_each(|cell| sink.set(cell.row as usize, &read_unknown(cell.text, kind, document(cell))));
            }
            Source::Known(field) if with_defaults && !field.inputs().is_empty() => {
                self.each_row(key, field, |row, input| match input {
                    Input { written: None, value: Value::Text(text) } if text.is_empty() => sink.set(row, &Value::Null),
                    _ => sink.set(row, &as_cell(field, input.value)),
                });
            }
            Source::Known(field) => {
                sink.fill(&if with_defaults && !field.hides_default() { field.default(&[]) } else { Value::Null });
                self.cells(key).for_each(|cell| {
                    if let Some(value) = field.read(cell.text, document(cell)) {
                        sink.set(cell.row as usize, &as_cell(field, value));
                    }
                });
            }
        }
    }

    /// Visits every row of a known column, working out the default where the key is absent.
    fn each_row(&self, key: &str, field: &Field, mut visit: impl FnMut(usize, Input<'a>)) {
        let columns: Vec<&[Input<'a>]> = field.inputs().iter().map(|key| self.input(key)).collect();
        let mut inputs = Vec::with_capacity(columns.len());
        let mut cells = self.cells(key).peekable();
        for (row, record) in self.records.iter().enumerate() {
            let written = cells.next_if(|cell| cell.row as usize == row).map(|cell| cell.text);
            let value = written.and_then(|text| field.read(text, record.section.document)).unwrap_or_else(|| {
                inputs.clear();
                inputs.extend(columns.iter().map(|column| &column[row]));
                field.default(&inputs)
            });
            visit(row, Input { written, value });
        }
    }

    fn input(&self, key: &str) -> &[Input<'a>] {
        let Some(position) = self.schema.position(key) else {
            let name = |named: &'a Named| Input { written: None, value: named.name.as_str().into() };
            return self.inputs[self.schema.fields.len()].get_or_init(|| self.rows.iter().map(name).collect());
        };
        self.inputs[position].get_or_init(|| {
            let mut column = Vec::with_capacity(self.rows.len());
            self.each_row(key, &self.schema.fields[position], |_, input| column.push(input));
            column
        })
    }
}

/// Tables hold references in lower case, like their indexes, so that joins work.
#[inline(always)]
fn as_cell<'a>(field: &Field, value: Value<'a>) -> Value<'a> {
    match value {
        Value::Text(text) if field.value_type() == Type::Reference => match text.is_empty() {
            true => Value::Null,
            false => text.to_ascii_lowercase().into(),
        },
        other => other,
    }
}
