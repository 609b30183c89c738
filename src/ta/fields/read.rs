//! From the text of a key, or its absence, to the value that the game ends up with.

use std::borrow::Cow;

use super::field::{Fallback, Field, Input, Kind};
use crate::table::{Type, Value};
use crate::tdf::{Dialect, Document};

impl Field {
    pub fn value_type(&self) -> Type {
        match self.kind {
            Kind::Int(_) => Type::Int,
            Kind::Float | Kind::Fixed | Kind::Ticks(_) => Type::Float,
            Kind::Flag => Type::Flag,
            Kind::Text => Type::Text,
            Kind::List => Type::List,
            Kind::Reference(_) => Type::Reference,
        }
    }

    /// The value of this key with this `text`. None if the engine then behaves as if the key were absent.
    #[inline(always)]
    pub fn read<'a>(&self, text: &'a [u8], document: &Document) -> Option<Value<'a>> {
        let dialect = document.dialect();
        Some(match self.kind {
            Kind::Int(width) => Value::Int(self.settle(width.narrow(dialect.int(text).into()) as f64) as i64),
            Kind::Float | Kind::Fixed | Kind::Ticks(_) => Value::Float(self.settle(match dialect.number(text) {
                None if dialect == Dialect::Spring && self.key == "damage.*" => return None,
                number => number.unwrap_or(0.0),
            })),
            Kind::Flag => Value::Bool(dialect.flag(text)?),
            Kind::Text | Kind::Reference(_) => Value::Text(document.encoding().decode(text)),
            Kind::List => Value::Text(single_spaced(document.encoding().decode(text), dialect)),
        })
    }

    /// The keys on which the default depends.
    pub fn inputs(&self) -> &[&'static str] {
        match &self.fallback {
            Fallback::Like(key) => std::slice::from_ref(key),
            Fallback::Derived(rule) => rule.inputs,
            _ => &[],
        }
    }

    /// The value of a record that lacks the key, given its [`inputs`](Self::inputs).
    #[inline]
    pub fn default<'a>(&self, inputs: &[&Input<'a>]) -> Value<'a> {
        let value = match self.fallback {
            Fallback::Unknown => Value::Null,
            Fallback::Number(number) | Fallback::NoLimit(number) => Value::Float(number),
            Fallback::Text(text) | Fallback::NoText(text) => text.into(),
            Fallback::Like(_) => inputs[0].value.clone(),
            Fallback::Derived(rule) => (rule.apply)(inputs),
        };
        match (value.number(), self.value_type()) {
            (Some(number), Type::Flag) => Value::Bool(number != 0.0),
            (Some(number), Type::Int) => Value::Int(self.settle(number) as i64),
            (Some(number), _) => Value::Float(self.settle(number)),
            (None, _) => value,
        }
    }

    /// The default, if it is a plain number, before the engine moves it within bounds.
    pub fn constant_default(&self) -> Option<f64> {
        if let Fallback::Number(number) = self.fallback { Some(number) } else { None }
    }

    /// Whether tables show null for the default, because there is none or it stands for "none" or "no limit".
    pub fn hides_default(&self) -> bool {
        matches!(self.fallback, Fallback::Unknown | Fallback::NoLimit(_) | Fallback::NoText(_))
    }

    #[inline]
    pub fn settle(&self, number: f64) -> f64 {
        self.adjust.map_or(number, |adjust| adjust(number)).clamp(self.bounds.0, self.bounds.1)
    }
}

fn single_spaced(text: Cow<'_, str>, dialect: Dialect) -> Cow<'_, str> {
    let is_tidy =
        !text.starts_with(' ') && !text.ends_with(' ') && !text.contains("  ") && text.bytes().all(|byte| byte >= b' ');
    if is_tidy { text } else { dialect.words(&text).collect::<Vec<_>>().join(" ").into() }
}

/// The type of a column that no engine knows: the narrowest that holds all of its texts.
pub fn type_of_unknown<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Type {
    let mut widest = Type::Int;
    for text in texts {
        match plain_number(text) {
            Some(Value::Int(_)) => {}
            Some(_) => widest = Type::Float,
            None => return Type::Text,
        }
    }
    widest
}

/// The value of a key that no engine knows, in a column of this type.
pub fn read_unknown<'a>(text: &'a [u8], column: Type, document: &Document) -> Value<'a> {
    match (column, (column != Type::Text).then(|| plain_number(text)).flatten()) {
        (Type::Float, Some(Value::Int(number))) => Value::Float(number as f64),
        (_, Some(number)) => number,
        (_, None) => Value::Text(document.encoding().decode(text)),
    }
}

fn plain_number(text: &[u8]) -> Option<Value<'static>> {
    let text = str::from_utf8(text.trim_ascii()).ok()?;
    let fraction = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float);
    text.parse().ok().map(Value::Int).or_else(fraction)
}
