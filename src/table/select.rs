//! Choosing rows by their values or their names.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::{Named, RecordId, Records, Request, Type, Value, find};
use crate::error::{Error, Result, refuse};
use crate::wording::{quote, some_of, suggest};

/// Some records of one kind.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// None for all of them, including those that are added later.
    ids: Option<HashSet<RecordId>>,
    /// Why nothing was selected, for the error that an edit then gives.
    why_empty: Option<String>,
}

impl Selection {
    pub fn contains(&self, id: RecordId) -> bool {
        self.ids.as_ref().is_none_or(|ids| ids.contains(&id))
    }

    /// Sorted by name.
    pub fn rows<'a>(&self, records: &'a dyn Records) -> std::borrow::Cow<'a, [Named]> {
        match self.ids {
            None => records.roster().into(),
            Some(_) => records.roster().iter().filter(|row| self.contains(row.id)).cloned().collect(),
        }
    }

    /// The rows for an edit, which must not quietly do nothing.
    pub fn rows_to_edit<'a>(&self, records: &'a dyn Records) -> Result<std::borrow::Cow<'a, [Named]>> {
        let rows = self.rows(records);
        if rows.is_empty() {
            refuse!(
                "no {} is selected{}",
                records.noun(),
                self.why_empty.as_ref().map_or_else(String::new, |why| format!(": {why}"))
            );
        }
        Ok(rows)
    }

    pub fn find<'a>(&self, records: &'a dyn Records, name: &str) -> Result<&'a Named> {
        match find(records.roster(), name) {
            Some(row) if self.contains(row.id) => Ok(row),
            Some(row) => Err(Error::Missing(format!("the {} '{}' is not in this selection", records.noun(), row.name))),
            None => {
                let hint = suggest(name, records.roster().iter().map(|row| &row.name));
                Err(Error::Missing(format!("no {} is called {}{hint}", records.noun(), quote(name))))
            }
        }
    }

    /// Those of these records that have one of the names.
    pub fn named(&self, records: &dyn Records, names: &[String]) -> Result<Self> {
        let ids = names.iter().map(|name| Ok(self.find(records, name)?.id)).collect::<Result<_>>()?;
        Ok(self.narrowed(ids, || "the list of names was empty".to_owned()))
    }

    /// Those of these records whose value in `column` is one of the `wanted`, or is a list that has one of them.
    pub fn matching(&self, records: &dyn Records, column: &str, wanted: &[Value<'_>]) -> Result<Self> {
        let key = records.spell(column);
        if records.is_pattern(&key) {
            refuse!(
                "a condition names one key, and {} stands for several; name one, or give a function",
                quote(column)
            );
        }
        let rows = self.rows(records);
        let frame = records.frame(&rows, &Request { columns: Some(vec![column.to_owned()]), defaults: true })?;
        let (kind, read) =
            (frame.columns[frame.columns.len() - 1].kind, frame.readers().pop().expect("there is an index"));
        // Nothing is rounded here: no whole number is 2.5.
        let as_compared = if kind == Type::Int { Type::Float } else { kind };
        let convert = |value: &Value<'_>| match value {
            Value::Null => Ok(Value::Null),
            // One stray text makes text of a whole column of flags.
            Value::Bool(flag) if kind == Type::Text && records.declared_type(&key) == Some(Type::Flag) => {
                Ok(flag.to_string().into())
            }
            _ => (value.text().and_then(|text| records.labelled(&key, text)).as_ref().unwrap_or(value))
                .convert(as_compared)
                .map_err(|reason| Error::Refused(format!("cannot select by {column}: {reason}"))),
        };
        let wanted = wanted.iter().map(convert).collect::<Result<Vec<_>>>()?;
        let members = |value: Value<'_>| -> Vec<Value<'static>> {
            match value.text() {
                Some(text) if kind == Type::List => text.split(' ').map(|word| word.to_owned().into()).collect(),
                _ => vec![value.into_owned()],
            }
        };
        let is_wanted = |value: &Value<'_>| wanted.iter().any(|wanted| wanted.is_like(value));
        let is_selected =
            |row: usize| is_wanted(&read(row)) || (kind == Type::List && members(read(row)).iter().any(is_wanted));
        let ids = rows.iter().enumerate().filter(|&(row, _)| is_selected(row)).map(|(_, named)| named.id).collect();
        Ok(self.narrowed(ids, || {
            let present: BTreeSet<String> = (0..rows.len())
                .flat_map(|row| members(read(row)))
                .map(|value| value.to_string().trim().to_owned())
                .collect();
            let wanted = wanted.iter().map(|value| quote(&value.to_string())).collect::<Vec<_>>().join(" or ");
            let present = some_of(present.iter().map(|value| if value.is_empty() { "none" } else { value }));
            format!("none has {column} {wanted}. The values there are: {present}")
        }))
    }

    /// Some of these records. `why_empty` is asked only if this step is the one that leaves none.
    pub fn narrowed(&self, ids: HashSet<RecordId>, why_empty: impl FnOnce() -> String) -> Self {
        Self { why_empty: self.why_empty.clone().or_else(|| ids.is_empty().then(why_empty)), ids: Some(ids) }
    }
}
