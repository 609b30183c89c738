//! The text to write for a value, if its type takes it.

use super::cursor::{Atom, Cursor};
use super::formula;
use super::types::{Kind, Type};
use crate::error::{Result, refuse};
use crate::table::{self, Value, round_to_written};
use crate::wording::{quote, suggest_or_list};

/// A text for a number may be a label or a formula. A text for a string is a label, or else means just what it says.
pub fn text_for(cursor: Cursor<'_>, atom: Atom<'_>, value: &Value<'_>, former: Option<f64>) -> Result<String> {
    let (of, written) = (atom.of, value.to_written()?);
    if of.is_flag {
        let flag = value.convert(table::Type::Flag)? == Value::Bool(true);
        return Ok(of.label_in_any_case(&flag.to_string()).map_or(written, |label| of.labels[label].name.clone()));
    }
    let text = match value {
        Value::Text(text) if of.label(text).is_some() && of.kind.is_numeric() => written,
        Value::Text(text) if of.label(text).is_some() => formula::escape(text),
        Value::Bool(_) if of.kind.is_numeric() => refuse!("{} holds a number, not a flag", of.name),
        _ if of.kind.is_numeric() => number(of, value, &written, former)?,
        _ if of.kind == Kind::Color => colour(&written)?,
        Value::Bool(flag) => string(of, &flag.to_string())?,
        _ => string(of, &written)?,
    };
    // An empty atom would bring the default back. A lone backslash reads as no text at all.
    let has_default = Cursor { node: None, ..cursor }.atom().is_some_and(|default| !default.text.is_empty());
    Ok(if text.is_empty() && has_default { "\\".to_owned() } else { text })
}

/// NeL keeps fractions in whole types, so a number is rounded only if the `former` one was whole too.
fn number(of: &Type, value: &Value<'_>, written: &str, former: Option<f64>) -> Result<String> {
    let given = value.number().or_else(|| written.trim().parse().ok()).filter(|number| number.is_finite());
    let number = match given {
        Some(number) if of.kind.is_whole() && number.fract() == 0.0 => number + 0.0,
        Some(number) if of.kind.is_whole() && former.is_none_or(|former| former.fract() == 0.0) => {
            round_to_written(number).round() + 0.0
        }
        Some(number) => round_to_written(number),
        None if written.trim().is_empty() => refuse!("an empty text is not a number"),
        None if of.is_closed() => return label_named(of, written),
        None => return Ok(written.to_owned()),
    };
    if of.is_closed() {
        return of.label_of_number(number).map_or_else(|| label_named(of, written), |label| Ok(label.name.clone()));
    }
    of.breach(number, former).map_or_else(|| Ok(number.to_string()), |breach| refuse!("{breach}"))
}

/// A table shows the values of labels, so a value stands for its label.
fn string(of: &Type, text: &str) -> Result<String> {
    match of.labels.iter().find(|label| label.value == text) {
        Some(label) if of.is_closed() => Ok(formula::escape(&label.name)),
        None if of.is_closed() => label_named(of, text).map(|label| formula::escape(&label)),
        _ => Ok(formula::escape(text)),
    }
}

fn label_named(of: &Type, text: &str) -> Result<String> {
    match of.label_in_any_case(text) {
        Some(label) => Ok(of.labels[label].name.clone()),
        None => {
            let hint = suggest_or_list(text, of.label_names(), |labels| format!(", which has {labels}"));
            refuse!("{} is not a label of {}{hint}", quote(text), of.name)
        }
    }
}

pub fn colour(text: &str) -> Result<String> {
    let parts = text.split([',', ' ']).filter(|part| !part.is_empty()).map(str::parse::<u8>);
    match parts.collect::<Result<Vec<_>, _>>().as_deref() {
        Ok([red, green, blue]) => Ok(format!("{red},{green},{blue}")),
        _ => refuse!("{} is not a colour, which is three whole numbers from 0 to 255", quote(text)),
    }
}
