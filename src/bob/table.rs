//! A section as a table: a row for each file that some rule applies to.

use super::Tree;
use super::survey::{Outcome, Survey};
use super::syntax::Action;
use super::values::{flag, number};
use crate::error::{Error, Result};
use crate::table::{Column, Frame, Request, Type, Value};
use crate::wording::{quote, some_of, suggest};

#[derive(Clone, Copy, Debug, Default)]
pub struct TableOptions {
    /// Whether a column of nothing but numbers, or of nothing but flags, gets that type.
    pub is_typed: bool,
    /// Whether the first column says which rule wins.
    pub has_rule: bool,
}

impl Tree {
    /// Refuses a section that no rule has.
    pub fn expect_section(&self, section: &str) -> Result<()> {
        let folded = section.to_ascii_lowercase();
        if self.book.files.values().any(|file| file.level(&folded).is_some()) {
            return Ok(());
        }
        super::write::expect_bare(section)?;
        let sections = self.sections();
        let hint = match suggest(section, &sections) {
            _ if sections.is_empty() => "; the tree has no rules".to_owned(),
            hint if hint.is_empty() => {
                format!("; the sections are {}", some_of(sections.iter().map(|name| quote(name))))
            }
            hint => hint,
        };
        Err(Error::Missing(format!("no rule is for the section {}{hint}", quote(section))))
    }

    pub fn frame(&self, section: &str, options: TableOptions, request: &Request) -> Result<Frame> {
        let survey = self.survey(section);
        let Survey { ladder, outcomes, of_file } = &*survey;
        let has_row: Vec<bool> = outcomes.iter().map(|outcome| !outcome.chain.is_empty()).collect();
        let rows: Vec<u32> = of_file.iter().copied().filter(|&outcome| has_row[outcome as usize]).collect();

        // A key that is only ever inherited or dropped has no type, and gets no column.
        let mut types: Vec<Option<Type>> = vec![None; ladder.keys.len()];
        for (_, line) in ladder.steps.iter().flat_map(|step| &step.lines).filter(|(action, _)| *action == Action::Set) {
            let own = if options.is_typed { type_of(ladder.property(*line).text()) } else { Type::Text };
            let kind = types[line.key as usize].get_or_insert(own);
            *kind = if (*kind == Type::Flag) == (own == Type::Flag) { own.max(*kind) } else { Type::Text };
        }
        let keys: Vec<(u32, Type)> = (0..).zip(types).filter_map(|(key, kind)| Some((key, kind?))).collect();
        let own_names = &["file", "rule"][..1 + usize::from(options.has_rule)];
        let of_key = |&(key, kind): &(u32, Type)| {
            let name = &ladder.keys[key as usize];
            // Keys are the same in any letter case, which leaves a way around the names of the first columns.
            let name = if own_names.contains(&&**name) { &name.to_ascii_uppercase() } else { name };
            Column::new(name, kind).nullable(true)
        };
        let own_columns = own_names.iter().map(|name| Column::new(name, Type::Text));
        let columns: Vec<Column> = own_columns.chain(keys.iter().map(of_key)).collect();

        Frame::chosen(rows.len(), &columns, true, request, |column, sink| {
            if column == 0 {
                let mut row = 0;
                return self.setup.inventory.each_path(
                    |file| has_row[of_file[file] as usize],
                    |_, path| {
                        sink.set(row, &path.into());
                        row += 1;
                    },
                );
            }
            let cell = |outcome: &Outcome| match column.checked_sub(own_names.len()).map(|position| keys[position]) {
                None => Some(ladder.rules[*outcome.chain.last()? as usize].place().into()),
                Some((key, kind)) => {
                    let setting = outcome.settings.iter().find(|setting| setting.key == key)?;
                    convert(ladder.property(*setting).text(), kind)
                }
            };
            let cells: Vec<Option<Value<'_>>> = outcomes.iter().map(cell).collect();
            sink.fill(&Value::Null);
            for (row, &outcome) in rows.iter().enumerate() {
                if let Some(value) = &cells[outcome as usize] {
                    sink.set(row, value);
                }
            }
        })
    }
}

fn type_of(text: &str) -> Type {
    [Type::Flag, Type::Int, Type::Float].into_iter().find(|&kind| convert(text, kind).is_some()).unwrap_or(Type::Text)
}

fn convert(text: &str, kind: Type) -> Option<Value<'_>> {
    match kind {
        Type::Flag => flag(text).map(Value::Bool),
        Type::Int => text.parse().ok().map(Value::Int),
        Type::Float => number(text).map(Value::Float),
        _ => Some(text.into()),
    }
}
