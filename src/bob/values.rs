//! Values are text. They become numbers and flags only on request.

use super::Rule;
use super::syntax::Entry;
use crate::error::{Error, Result, refuse};
use crate::files::Origin;
use crate::table::Value;
use crate::wording::quote;

/// A key with the line that gives its value.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub key: &'a str,
    pub rule: &'a Rule,
    pub(super) entry: &'a Entry,
}

impl<'a> Property<'a> {
    pub fn text(self) -> &'a str {
        &self.entry.value.text
    }

    pub fn line(self) -> usize {
        self.rule.line + self.entry.row
    }

    /// Such as `army/rules.bob:6`.
    pub fn place(self) -> String {
        format!("{}:{}", self.rule.file(), self.line())
    }

    pub fn origin(self) -> Origin {
        self.rule.origin_at(self.entry.row, self.entry.key.span.start - self.entry.line.start)
    }

    /// `9.0` is one too.
    pub fn int(self) -> Result<i64> {
        let (whole, fraction) = self.text().split_once('.').unwrap_or((self.text(), ""));
        let number = whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'));
        number.ok_or_else(|| self.unfit("a whole number"))
    }

    pub fn float(self) -> Result<f64> {
        number(self.text()).ok_or_else(|| self.unfit("a number"))
    }

    pub fn flag(self) -> Result<bool> {
        flag(self.text()).ok_or_else(|| self.unfit("true or false"))
    }

    pub fn list(self) -> Vec<String> {
        super::split_filter(self.text())
    }

    fn unfit(self, wanted: &str) -> Error {
        let (file, line) = (&self.rule.home.shown, self.line());
        Error::Refused(format!("{file}:{line}: {} is {}, which is not {wanted}", quote(self.key), quote(self.text())))
    }
}

pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn flag(text: &str) -> Option<bool> {
    [false, true].into_iter().find(|&flag| text.eq_ignore_ascii_case(if flag { "true" } else { "false" }))
}

/// One value, or the members of a list, as a `rules.bob` writes them.
pub fn to_text(values: &[Value<'_>]) -> Result<String> {
    let written = |value: &Value<'_>| match value {
        Value::Bool(flag) => Ok(flag.to_string()),
        // The kits write their fractions with a point even when they are whole.
        Value::Float(number) if number.fract() == 0.0 => Ok(format!("{value}.0")),
        Value::Text(text) if values.len() > 1 && text.contains(',') => {
            refuse!("{} cannot be a member of a list, which has commas between its members", quote(text))
        }
        other => other.to_written(),
    };
    Ok(values.iter().map(written).collect::<Result<Vec<_>>>()?.join(","))
}
