//! Plans the edits that a sheet asks for: only the cells that differ, and never a step back in time.

use foldhash::HashMap;

use super::edit::{convert, list_refusals};
use super::formula::without_apostrophe;
use super::numerals::Numerals;
use super::unchanged::{differing_rows, is_unchanged};
use super::{Key, Named, Plan, Records, Request, Selection, Sheet, Type, Value, Write};
use crate::error::{Error, Result, refuse};
use crate::threads;
use crate::wording::{count, quote};

const SPREADSHEET_ERRORS: [&str; 8] = ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"];

/// How the cells of a sheet map to keys.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A row for each record, and a column for each key.
    Wide,
    /// A row for each value. Its key is `prefix` followed by the text in the column `key`.
    /// The table has a row for the key `implied` even if that is not written.
    Long { prefix: &'static str, key: &'static str, value: &'static str, implied: &'static str },
}

/// One call to `update`.
pub struct Update<'a> {
    pub records: &'a dyn Records,
    pub selection: &'a Selection,
    pub sheet: &'a Sheet,
    pub shape: Shape,
    /// Apply cells even if they undo newer work.
    pub overwrite: bool,
}

/// A cell of the sheet that may differ from its record.
struct Candidate<'a> {
    row: usize,
    column: usize,
    record: &'a Named,
    key: String,
    /// What the workbook held there when it was exported.
    remembered: Option<Value<'a>>,
}

impl<'a> Update<'a> {
    pub fn plan(&self) -> Result<Plan> {
        let (sheet, noun) = (self.sheet, self.records.noun());
        let index = self.column(noun)?;
        let mut seen = HashMap::default();
        let keys = sheet.keys(self.records);
        if let Some((column, key)) = keys.iter().enumerate().find(|&(column, key)| seen.insert(key, column).is_some()) {
            refuse!("{}: the column {} appears twice", sheet.cell_name(None, column), quote(key));
        }
        let rows = self.rows(index)?;
        let (candidates, numeric_columns) = match self.shape {
            Shape::Wide => self.wide_candidates(index, &keys, &rows)?,
            Shape::Long { prefix, key, value, .. } => {
                self.long_candidates(index, &rows, prefix, self.column(key)?, self.column(value)?)?
            }
        };

        let numerals = Numerals::of(sheet, &numeric_columns);
        let (mut plan, mut refused) = (Plan::default(), Vec::new());
        for (candidate, outcome) in
            candidates.iter().zip(threads::map(&candidates, 64, |candidate| self.text_for(candidate, &numerals)))
        {
            let Candidate { row, column, record, key, .. } = candidate;
            match outcome {
                Ok(None) => {}
                Ok(text) => plan.writes.push(Write { id: record.id, key: key.clone(), text }),
                Err(reason) if sheet.file.is_none() => {
                    refused.push((format!("{key} of {}", record.name), reason.to_string()))
                }
                Err(reason) => refused.push((
                    format!("{} ({key} of {})", sheet.cell_name(Some(*row), *column), record.name),
                    reason.to_string(),
                )),
            }
        }
        if !refused.is_empty() {
            refuse!(
                "{} cannot be applied, so nothing was changed:{}",
                count(refused.len(), "cell"),
                list_refusals(&refused)
            );
        }
        Ok(plan)
    }

    fn column(&self, name: &str) -> Result<usize> {
        self.sheet
            .position(name)
            .ok_or_else(|| Error::Refused(format!("the table has neither an index nor a column called '{name}'")))
    }

    fn fail<T>(&self, row: Option<usize>, column: usize, reason: impl std::fmt::Display) -> Result<T> {
        refuse!("{}: {reason}", self.sheet.cell_name(row, column))
    }

    /// The record of each row that is not blank.
    fn rows(&self, index: usize) -> Result<Vec<(usize, &'a Named)>> {
        let mut rows = Vec::with_capacity(self.sheet.rows());
        for row in 0..self.sheet.rows() {
            match self.sheet.columns[index].1.get(row) {
                Value::Null if self.sheet.columns.iter().all(|(_, cells)| cells.get(row) == Value::Null) => {}
                Value::Null => {
                    return self.fail(
                        Some(row),
                        index,
                        format!("this row has values but names no {}", self.records.noun()),
                    );
                }
                name => rows.push((
                    row,
                    self.selection
                        .find(self.records, &name.to_string())
                        .or_else(|miss| self.fail(Some(row), index, miss))?,
                )),
            }
        }
        Ok(rows)
    }

    /// Also returns the columns that should hold numbers.
    fn wide_candidates(
        &self,
        index: usize,
        keys: &[String],
        rows: &[(usize, &'a Named)],
    ) -> Result<(Vec<Candidate<'a>>, Vec<usize>)> {
        let mut seen = foldhash::HashSet::default();
        if let Some((row, record)) = rows.iter().find(|(_, record)| !seen.insert(record.id)) {
            return self.fail(Some(*row), index, format!("'{}' has two rows", record.name));
        }
        let (mut columns, mut numeric) = (Vec::new(), Vec::new());
        for (column, name) in keys.iter().enumerate().filter(|(_, name)| {
            !self.records.is_computed(name) && (!name.starts_with('#') || self.records.key(name).is_ok())
        }) {
            if name.is_empty() {
                return self.fail(None, column, "this column has values but no name");
            }
            columns.push((column, name.clone()));
        }

        // Comparing whole columns first is what keeps the many unchanged cells cheap.
        let named: Vec<Named> = rows.iter().map(|(_, record)| (*record).clone()).collect();
        let request = Request { columns: Some(columns.iter().map(|(_, name)| name.clone()).collect()), defaults: true };
        let current = self.records.frame(&named, &request).ok().filter(|frame| {
            frame.columns.iter().skip(1).map(|column| &column.name).eq(columns.iter().map(|(_, name)| name))
        });
        let differing: Vec<Vec<usize>> = match &current {
            Some(frame) => {
                let jobs =
                    columns.iter().zip(frame.places().into_iter().zip(frame.readers()).skip(1)).collect::<Vec<_>>();
                threads::map(jobs, 8, |((column, _), (place, read))| {
                    differing_rows(&self.sheet.columns[*column].1, rows, frame, place, read)
                })
            }
            None => vec![(0..rows.len()).collect(); columns.len()],
        };

        let remembered = self
            .sheet
            .remembered
            .as_deref()
            .and_then(|sheet| Some((sheet, row_numbers(sheet, &[self.records.noun()])?)));
        let remembered_columns: HashMap<String, usize> =
            remembered.iter().flat_map(|(sheet, _)| sheet.keys(self.records)).zip(0..).collect();
        let mut candidates = Vec::new();
        for (position, ((column, key), differing)) in columns.into_iter().zip(differing).enumerate() {
            let kind = match &current {
                Some(frame) => frame.columns[position + 1].kind,
                None => {
                    self.records
                        .key(&key)
                        .or_else(|miss| {
                            self.fail(
                                None,
                                column,
                                format!("{miss} (to keep a column of your own, start its name with '#')"),
                            )
                        })?
                        .kind
                }
            };
            numeric.extend(matches!(kind, Type::Int | Type::Float).then_some(column));
            let former = remembered
                .as_ref()
                .filter(|_| !differing.is_empty())
                .and_then(|(sheet, numbers)| Some((&sheet.columns[*remembered_columns.get(&key)?].1, numbers)));
            candidates.extend(differing.into_iter().map(|found| {
                let (row, record) = rows[found];
                let remembered = former
                    .and_then(|(cells, numbers)| Some(cells.get(*numbers.get(std::slice::from_ref(&record.name))?)));
                Candidate { row, column, record, key: key.clone(), remembered }
            }));
        }
        Ok((candidates, numeric))
    }

    fn long_candidates(
        &self,
        index: usize,
        rows: &[(usize, &'a Named)],
        prefix: &str,
        key: usize,
        column: usize,
    ) -> Result<(Vec<Candidate<'a>>, Vec<usize>)> {
        let name = |column: usize| &*self.sheet.columns[column].0;
        if let Some(extra) = (0..self.sheet.columns.len()).find(|position| ![index, key, column].contains(position)) {
            return self.fail(
                None,
                extra,
                format!("this table has only the columns {}, {} and {}", name(index), name(key), name(column)),
            );
        }
        let remembered = self.sheet.remembered.as_deref().and_then(|sheet| {
            Some((&sheet.columns[sheet.position(name(column))?].1, row_numbers(sheet, &[name(index), name(key)])?))
        });
        let (mut candidates, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for &(row, record) in rows {
            let ending = self.sheet.columns[key].1.get(row).to_string().to_ascii_lowercase();
            if !seen.insert((record.id, ending.clone())) {
                return self.fail(Some(row), key, format!("'{}' has two rows for {}", record.name, quote(&ending)));
            }
            let key = format!("{prefix}{ending}");
            let remembered = remembered
                .as_ref()
                .and_then(|(cells, numbers)| Some(cells.get(*numbers.get(&[record.name.clone(), ending][..])?)));
            candidates.push(Candidate { row, column, record, key, remembered });
        }
        Ok((candidates, vec![column]))
    }

    /// What to write for one cell, if anything.
    fn text_for(
        &self,
        Candidate { row, column, record, key, remembered }: &Candidate<'_>,
        numerals: &Numerals<'_>,
    ) -> Result<Option<String>> {
        let typed = self.sheet.columns[*column].1.get(*row);
        if typed == Value::Null
            || remembered.as_ref().is_some_and(|remembered| is_unchanged(&typed, remembered, Type::Text))
        {
            return Ok(None);
        }
        let about @ Key { kind, is_declared } = self.records.key(key)?;
        let current = self.records.cell(record.id, key);
        let bare = typed.text().map(without_apostrophe);
        if kind >= Type::Text
            && [Some(typed.clone()), bare.map(Value::from)]
                .iter()
                .flatten()
                .any(|form| is_unchanged(form, &current.value, kind))
        {
            return Ok(None);
        }
        let is_csv = self.sheet.separator().is_some();
        let value = match if is_csv { bare } else { typed.text() } {
            Some(text) if SPREADSHEET_ERRORS.contains(&text) => refuse!("{text} is a spreadsheet's error, not a value"),
            Some(text) if is_csv && text.contains('\n') => {
                refuse!("the cell runs over several lines, so a '\"' in it is probably not closed")
            }
            Some(text) if self.records.has_formulas() && !Numerals::could_be_number(text) => text.into(),
            Some(text) if matches!(kind, Type::Int | Type::Float) => {
                let current = current.value.number();
                let is_whole = kind == Type::Int && is_declared && current.is_none_or(|number| number.fract() == 0.0);
                Value::Float(numerals.parse(text, is_whole, current)?)
            }
            Some(text) => text.into(),
            None => typed.clone(),
        };
        // A row that a long table did not have is a change even if it repeats the default, which may be changing too.
        let is_new_row = matches!(self.shape, Shape::Long { implied, .. } if implied != key && !current.is_written);
        if !is_new_row && is_unchanged(&value, &current.value, kind) {
            return Ok(None);
        }
        let value = convert(self.records, &value, about)?;
        let Some(text) =
            self.records.text_for(record.id, key, &value)?.or_else(|| is_new_row.then(|| value.to_string()))
        else {
            return Ok(None);
        };
        let show =
            |value: &Value<'_>| if *value == Value::Null { "absent".to_owned() } else { quote(&value.to_string()) };
        let now = show(&current.clone().shown());
        match remembered {
            _ if self.overwrite => {}
            Some(Value::Null) if !current.is_written => {}
            Some(remembered) if !is_unchanged(remembered, &current.value, kind) => {
                refuse!(
                    "it was {} at export, and has since become {now} in the mod; pass overwrite=True to apply the cell",
                    show(remembered)
                )
            }
            None if self
                .records
                .former_values(record.id, key)
                .iter()
                .any(|former| is_unchanged(&value, former, kind)) =>
            {
                refuse!(
                    "this would put back the value from before a pending edit, which made it {now}; take a fresh \
                     table, or pass overwrite=True"
                )
            }
            _ => {}
        }
        Ok(Some(text))
    }
}

/// Finds the rows of a sheet by what they have in some columns.
fn row_numbers(sheet: &Sheet, columns: &[&str]) -> Option<HashMap<Vec<String>, usize>> {
    let columns =
        columns.iter().map(|name| Some(&sheet.columns[sheet.position(name)?].1)).collect::<Option<Vec<_>>>()?;
    Some((0..sheet.rows()).map(|row| (columns.iter().map(|cells| cells.get(row).to_string()).collect(), row)).collect())
}
