//! Turns records on their side: from fields by record to texts by column. This is the hot loop of every table.

use foldhash::{HashMap, HashMapExt};

use super::fields::{DAMAGE_DEFAULT, DAMAGE_PREFIX};
use super::{Record, RecordKind};
use crate::tdf::{Child, Dialect, Field, Section, Spelling};
use crate::threads;

/// What one record writes for one key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    pub row: u32,
    pub text: &'a [u8],
}

/// What a run of records write for one key, by rising row.
#[derive(Debug)]
pub(super) struct Gathered<'a> {
    /// Lower-case and dotted.
    pub key: String,
    pub cells: Vec<Cell<'a>>,
    /// The row of the last cell, kept here because fetching that cell would miss the cache.
    last_row: Option<u32>,
}

impl Gathered<'_> {
    /// Drops the cell of this row, which a later key or section of the same name overrides.
    #[inline]
    fn forget(&mut self, row: u32) {
        if self.last_row.take() == Some(row) {
            self.cells.pop();
        }
    }
}

/// The name of the column for a key that is spelt like one of the columns that we add.
pub(super) fn escape_reserved(kind: RecordKind, key: &str) -> Option<String> {
    (key == "file" || key == kind.noun() || (key == "active" && kind == RecordKind::Weapon)).then(|| format!(".{key}"))
}

/// The columns of each run of records, in order of first appearance.
pub(super) fn gather<'a>(records: &[Record<'a>], with_damage_entries: bool) -> Vec<Vec<Gathered<'a>>> {
    // Each run learns the spellings anew, so short ones would not pay.
    const SHORTEST_RUN: usize = 100;
    let run = |first_row: usize, records: &[Record<'a>]| {
        let mut gatherer = Gatherer::new(with_damage_entries, records.len());
        (first_row as u32..).zip(records).for_each(|(row, record)| gatherer.record(row, record));
        gatherer.columns.retain(|column| !column.cells.is_empty());
        gatherer.columns
    };
    let length = records.len().div_ceil(threads::count()).clamp(SHORTEST_RUN, 1000);
    threads::map(records.chunks(length).enumerate(), 1, |(number, records)| run(number * length, records))
}

/// The column of a section's own name, or none for the record's section.
type Parent = u32;
const TOP: Parent = u32::MAX;
const SKIPPED: u32 = u32::MAX - 1;

struct Gatherer<'a> {
    columns: Vec<Gathered<'a>>,
    by_key: HashMap<String, u32>,
    /// Files spell a key in few ways, so remembering each spelling spares folding its case again and again.
    by_spelling: HashMap<(Parent, Spelling), u32>,
    with_damage_entries: bool,
    rows: usize,
}

impl<'a> Gatherer<'a> {
    fn new(with_damage_entries: bool, rows: usize) -> Self {
        let keys = if rows > 1 { 512 } else { 100 };
        Self {
            columns: Vec::with_capacity(keys),
            by_key: HashMap::with_capacity(keys),
            by_spelling: HashMap::with_capacity(keys),
            with_damage_entries,
            rows,
        }
    }

    fn record(&mut self, row: u32, record: &Record<'a>) {
        for earlier in if self.with_damage_entries { record.replaced() } else { &[] } {
            let Some(damage) =
                record.game.record(record.kind, *earlier).ok().and_then(|earlier| earlier.section.section("damage"))
            else {
                continue;
            };
            let parent = self.column(record, TOP, damage.name(), true);
            for field in damage.fields().filter(|field| !field.key.eq_ignore_ascii_case(b"default")) {
                self.put(record, row, parent, damage, field);
            }
        }
        self.section(record, row, TOP, record.section);
    }

    fn section(&mut self, record: &Record<'a>, row: u32, parent: Parent, section: Section<'a>) {
        for child in section.children() {
            match child {
                Child::Field(field) => self.put(record, row, parent, section, field),
                Child::Section(inner) if record.kind.has_nested_keys() && section.finds(inner) => {
                    let column = self.column(record, parent, inner.name(), true);
                    if section.document.dialect() == Dialect::Spring {
                        // There a section hides an earlier key of its name.
                        self.columns[column as usize].forget(row);
                    }
                    self.section(record, row, column, inner);
                }
                Child::Section(_) => {}
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, record: &Record<'a>, row: u32, parent: Parent, section: Section<'a>, field: Field<'a>) {
        let spelling = section.spelling(field).map(|spelling| (parent, spelling));
        let column = match spelling.and_then(|spelling| self.by_spelling.get(&spelling)) {
            Some(&column) => column,
            None => self.learn(record, parent, field.key, spelling),
        };
        let cell = Cell { row, text: field.value };
        if let Some(column) = self.columns.get_mut(column as usize) {
            column.forget(row);
            column.cells.push(cell);
            column.last_row = Some(row);
        }
    }

    #[cold]
    fn learn(&mut self, record: &Record<'a>, parent: Parent, key: &[u8], spelling: Option<(Parent, Spelling)>) -> u32 {
        let column = self.column(record, parent, key, false);
        // Other bytes mean other letters in a file with a byte-order mark.
        self.by_spelling.extend(spelling.filter(|_| key.is_ascii()).map(|spelling| (spelling, column)));
        column
    }

    fn column(&mut self, record: &Record<'a>, parent: Parent, name: &[u8], is_section: bool) -> u32 {
        let mut key = record.section.fold(name);
        if let Some(parent) = self.columns.get(parent as usize) {
            key = [&parent.key, ".", &key].concat();
        }
        if !is_section {
            let is_damage_entry =
                record.kind == RecordKind::Weapon && key.starts_with(DAMAGE_PREFIX) && key != DAMAGE_DEFAULT;
            // The game does not take `damage.default=1;` for a key of `[DAMAGE]`.
            let only_looks_nested = parent == TOP && name.contains(&b'.') && record.schema().field(&key).is_some();
            if (is_damage_entry && !self.with_damage_entries) || only_looks_nested || record.ignores(&key) {
                return SKIPPED;
            }
            key = escape_reserved(record.kind, &key).unwrap_or(key);
        }
        *self.by_key.entry(key).or_insert_with_key(|key| {
            self.columns.push(Gathered {
                key: key.clone(),
                cells: Vec::with_capacity(self.rows.min(64)),
                last_row: None,
            });
            self.columns.len() as u32 - 1
        })
    }
}
