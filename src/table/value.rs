//! One cell.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};
use crate::wording::quote;

/// What a column holds. Each of the first four can hold the values of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Type {
    Flag,
    Int,
    Float,
    Text,
    /// Text made of words.
    List,
    /// Text that names another record, and so is compared in any letter case.
    Reference,
}

/// The value of one cell. A list is its words with one space between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value<'a> {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'a, str>),
}

impl Value<'_> {
    /// The value as a number, with flags counting as 0 and 1.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Bool(flag) => Some(f64::from(u8::from(flag))),
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            Self::Null | Self::Text(_) => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list of these words. One with a blank in it is refused, because the game would read two.
    pub fn list(words: &[Self]) -> Result<Value<'static>> {
        let words = words.iter().map(Self::to_written).collect::<Result<Vec<_>>>()?;
        if let Some(word) =
            words.iter().find(|word| word.is_empty() || word.contains(|letter: char| letter.is_ascii_whitespace()))
        {
            refuse!("{} cannot be a member of a list, whose members are single words", quote(word));
        }
        Ok(words.join(" ").into())
    }

    /// The text for a definition file, unless the games have no way to write this value.
    pub fn to_written(&self) -> Result<String> {
        match self {
            Self::Null => refuse!("None cannot be written to a file; remove the key instead"),
            Self::Float(number) if !number.is_finite() => refuse!("{number} cannot be written to a file"),
            _ => Ok(self.to_string()),
        }
    }

    /// The value that a field of this type gets from this one. Whole numbers are rounded to the nearest.
    pub fn convert(&self, kind: Type) -> Result<Value<'static>> {
        // Spreadsheet programs translate the two words for a flag.
        const YES: [&str; 9] = ["true", "yes", "y", "on", "wahr", "vrai", "verdadero", "vero", "waar"];
        const NO: [&str; 8] = ["false", "no", "n", "off", "falsch", "faux", "falso", "onwaar"];
        let written = || self.to_written();
        let number =
            self.number().or_else(|| self.text()?.trim().parse().ok()).filter(|number: &f64| number.is_finite());
        let is_among = |words: &[&str]| {
            self.text().is_some_and(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim())))
        };
        Ok(match (kind, number) {
            (Type::Text | Type::Reference, _) => written()?.into(),
            (Type::List, _) => written()?.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into(),
            (Type::Flag, _) if number == Some(1.0) || is_among(&YES) => Value::Bool(true),
            (Type::Flag, _) if number == Some(0.0) || is_among(&NO) => Value::Bool(false),
            (Type::Flag, _) => refuse!("{} is not a flag, which is true or false, 1 or 0", quote(&written()?)),
            (_, None) => refuse!("{} is not a number", quote(&written()?)),
            (Type::Int, Some(number)) => Value::Int(round_to_written(number).round() as i64),
            (Type::Float, Some(number)) => Value::Float(round_to_written(number)),
        })
    }

    /// Equal but for letter case, spaces at the ends, the type of a number, and digits that are never written.
    pub fn is_like(&self, other: &Value<'_>) -> bool {
        match (self.number(), other.number()) {
            (Some(a), Some(b)) => a == b || round_to_written(a) == round_to_written(b),
            (None, None) => {
                self.text().unwrap_or_default().trim().eq_ignore_ascii_case(other.text().unwrap_or_default().trim())
            }
            _ => false,
        }
    }

    pub fn borrowed(&self) -> Value<'_> {
        self.text().map_or_else(|| self.clone(), Value::from)
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::Bool(flag),
            Self::Int(number) => Value::Int(number),
            Self::Float(number) => Value::Float(number),
            Self::Text(text) => Value::Text(Cow::Owned(text.into_owned())),
        }
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Cow::Borrowed(text))
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(Cow::Owned(text))
    }
}

/// The value as a definition file writes it: flags as 0 and 1, fractions without an exponent.
impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(flag) => write!(out, "{}", u8::from(*flag)),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) => write!(out, "{}", round_to_written(*number)),
            Self::Text(text) => out.write_str(text),
        }
    }
}

/// Rounds to 12 significant digits, which hides the noise of binary arithmetic: 1.15 x 1.1 is 1.265.
pub fn round_to_written(number: f64) -> f64 {
    let is_short = number.fract() == 0.0 && number.abs() < 1e12;
    // Adding zero turns -0 into 0.
    0.0 + if is_short { number } else { format!("{number:.11e}").parse().unwrap_or(number) }
}
