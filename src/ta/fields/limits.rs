//! Which numbers and texts a field can hold.

use super::field::{Field, Kind};
use crate::error::{Result, refuse};
use crate::table::Value;
use crate::tdf::Dialect;

impl Field {
    /// The written number, before the engine moves it within bounds: scaling must leave a 0 at 0.
    pub fn operand(&self, text: &[u8], dialect: Dialect) -> Result<Option<f64>> {
        let (number, as_written) = match self.kind {
            Kind::Int(width) if dialect == Dialect::Ta => {
                let digits = text
                    .iter()
                    .enumerate()
                    .take_while(|&(position, byte)| byte.is_ascii_digit() || (position == 0 && b"+-".contains(byte)));
                (width.narrow(dialect.int(text).into()) as f64, dialect.float(&text[..digits.count()]))
            }
            Kind::Int(_) => (dialect.int(text).into(), dialect.float(text).trunc()),
            _ => (dialect.float(text), dialect.float(text)),
        };
        if !self.holds(as_written) {
            refuse!(
                "the game wraps its {as_written} around, as the field cannot hold that; set it to a number \
                 that fits first"
            );
        }
        Ok(Some(number))
    }

    pub fn refuse_unless_it_fits(&self, value: &Value<'_>, bytes: usize, current: &Value<'_>) -> Result<()> {
        let (least, most) = self.range();
        match (value.number(), self.safe_up_to, self.most_bytes) {
            (Some(number), ..) if !self.holds(number) => match self.kind {
                Kind::Float => refuse!("{number:e} is too large for the game"),
                _ => refuse!(
                    "{value} does not fit the field, which holds {} to {}",
                    Value::Float(least),
                    Value::Float(most)
                ),
            },
            (Some(number), Some(limit), _)
                if number > limit && current.number().is_none_or(|current| current <= limit) =>
            {
                refuse!("{value} is over the game's limit of {limit}")
            }
            (None, _, Some(limit))
                if bytes > limit && current.text().is_none_or(|current| current.chars().count() <= limit) =>
            {
                refuse!("the text has {bytes} characters, and the game keeps only {limit}")
            }
            _ => Ok(()),
        }
    }

    pub fn holds(&self, number: f64) -> bool {
        !self.is_read || (self.range().0..=self.range().1).contains(&number)
    }

    pub fn range(&self) -> (f64, f64) {
        let scaled = |(least, most): (i64, i64), steps: f64| (least as f64 / steps, most as f64 / steps);
        match self.kind {
            Kind::Int(width) => scaled(width.range(), 1.0),
            Kind::Ticks(width) => scaled(width.range(), 30.0),
            Kind::Fixed => scaled((i32::MIN.into(), i32::MAX.into()), 65536.0),
            _ => (f32::MIN.into(), f32::MAX.into()),
        }
    }
}
