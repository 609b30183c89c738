//! Bulk edits. They are planned in full against the values before the call, so that a refusal changes nothing.

use super::{Key, Named, RecordId, Records, Type, Value};
use crate::error::{Error, Result, refuse};
use crate::threads;
use crate::wording::{count, quote, some_of};

#[derive(Clone, Debug)]
pub enum Operation {
    Set(Value<'static>),
    Add(f64),
    Scale(f64),
    Unset,
}

/// What an edit will write.
#[derive(Debug, Default)]
pub struct Plan {
    pub writes: Vec<Write>,
    /// What the user should hear although it is no reason to refuse.
    pub remarks: Vec<String>,
}

#[derive(Debug)]
pub struct Write {
    pub id: RecordId,
    pub key: String,
    /// None removes the key.
    pub text: Option<String>,
}

/// What an edit did.
#[derive(Debug)]
pub struct Edited {
    pub cells: usize,
    /// What the user should hear although it was no reason to refuse.
    pub remarks: Vec<String>,
}

enum Outcome {
    Write(Write),
    Unchanged,
    /// There is only a placeholder to compute with.
    Skipped,
    Refused(String),
}

/// Plans one operation on a key, or on the keys that a pattern stands for, in each of the rows.
pub fn plan(records: &dyn Records, rows: &[Named], key: &str, operation: &Operation) -> Result<Plan> {
    let key = records.spell(key);
    let is_pattern = records.is_pattern(&key);
    let is_arithmetic = matches!(operation, Operation::Add(_) | Operation::Scale(_));
    let verb = match *operation {
        Operation::Add(number) | Operation::Scale(number) if !number.is_finite() => {
            refuse!("cannot compute with {number}")
        }
        Operation::Add(_) => "add to",
        Operation::Scale(_) => "scale",
        Operation::Set(_) => "set",
        Operation::Unset => "unset",
    };
    let is_number = |key: Key| matches!(key.kind, Type::Int | Type::Float);
    if !is_pattern {
        let about = records.key(&key)?;
        match operation {
            _ if is_arithmetic && about.is_declared && !is_number(about) => {
                refuse!("cannot {verb} {key}, which is not a number")
            }
            Operation::Set(value) => {
                _ = convert(records, value, about)
                    .map_err(|reason| Error::Refused(format!("cannot set {key}: {reason}")))?
            }
            _ => {}
        }
    }

    let outcomes = threads::map(rows, 64, |row| {
        let mut keys = if is_pattern { records.keys_matching(row.id, &key, is_arithmetic) } else { vec![key.clone()] };
        keys.retain(|found| *found == key || !is_arithmetic || records.key(found).is_ok_and(is_number));
        let outcome = |found: String| {
            let subject = if found == key { String::new() } else { format!("{found}: ") };
            outcome(records, row.id, found, operation)
                .unwrap_or_else(|reason| Outcome::Refused(format!("{subject}{reason}")))
        };
        keys.into_iter().map(outcome).collect::<Vec<_>>()
    });
    if outcomes.iter().all(Vec::is_empty) {
        refuse!(
            "no selected {} has a{} key that matches {}",
            records.noun(),
            if is_arithmetic { " numeric" } else { "" },
            quote(&key)
        );
    }

    let (mut plan, mut skipped, mut refused) = (Plan::default(), Vec::new(), Vec::new());
    for (row, outcome) in
        rows.iter().zip(outcomes).flat_map(|(row, outcomes)| outcomes.into_iter().map(move |outcome| (row, outcome)))
    {
        match outcome {
            Outcome::Write(write) => plan.writes.push(write),
            Outcome::Unchanged => {}
            Outcome::Skipped => skipped.push(&row.name),
            Outcome::Refused(reason) => refused.push((row.name.clone(), reason)),
        }
    }
    if !refused.is_empty() {
        refuse!("cannot {verb} {key}, so nothing was changed:{}", list_refusals(&refused));
    }
    if !skipped.is_empty() {
        let (many, names) = (count(skipped.len(), records.noun()), some_of(&skipped));
        plan.remarks.push(format!("skipped {many} without {key}, whose absence means none or no limit: {names}"));
    }
    Ok(plan)
}

/// A line for each subject with its reason; when there are many, the later ones are only named.
pub(super) fn list_refusals(refused: &[(String, String)]) -> String {
    const EXPLAINED: usize = 8;
    let (explained, rest) = refused.split_at(refused.len().min(EXPLAINED));
    let lines: String = explained.iter().map(|(subject, reason)| format!("\n  {subject}: {reason}")).collect();
    if rest.is_empty() {
        lines
    } else {
        format!("{lines}\n  and also {}", some_of(rest.iter().map(|(subject, _)| subject)))
    }
}

/// A key that no engine knows takes any value as it is.
pub(super) fn convert(records: &dyn Records, value: &Value<'_>, key: Key) -> Result<Value<'static>> {
    match key.is_declared && !records.has_formulas() {
        true => value.convert(key.kind),
        false => value.to_written().map(|_| value.clone().into_owned()),
    }
}

fn outcome(records: &dyn Records, id: RecordId, key: String, operation: &Operation) -> Result<Outcome> {
    let value = match *operation {
        Operation::Unset if records.can_unset(id, &key)? => return Ok(Outcome::Write(Write { id, key, text: None })),
        Operation::Unset => return Ok(Outcome::Unchanged),
        Operation::Set(ref value) => value.clone(),
        Operation::Add(_) | Operation::Scale(_) => {
            if let text @ Some(_) = records.extend_formula(id, &key, operation)? {
                return Ok(Outcome::Write(Write { id, key, text }));
            }
            let Some(start) = records.operand(id, &key)? else { return Ok(Outcome::Skipped) };
            let result = match *operation {
                Operation::Add(term) => add(start, term),
                Operation::Scale(factor) => start * factor,
                _ => start,
            };
            if result == start {
                return Ok(Outcome::Unchanged);
            }
            Value::Float(result)
        }
    };
    let text = records.text_for(id, &key, &convert(records, &value, records.key(&key)?)?)?;
    Ok(text.map_or(Outcome::Unchanged, |text| Outcome::Write(Write { id, key, text: Some(text) })))
}

/// When a sum nearly cancels, its binary noise moves up into the digits that are written: 100.1 - 100.09 is not 0.01.
fn add(start: f64, term: f64) -> f64 {
    let decimals = (13.0 - start.abs().max(term.abs()).log10()).clamp(0.0, 300.0) as usize;
    format!("{:.decimals$}", start + term).parse().unwrap_or(start + term)
}
