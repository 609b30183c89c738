//! How each engine turns the text of a value into a number, a flag or a list.

use std::str::FromStr;

use crate::error::{Error, Result, refuse};

/// Whose reading of the text applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Ta,
    Spring,
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "ta" => Ok(Self::Ta),
            "spring" => Ok(Self::Spring),
            _ => refuse!("unknown dialect '{name}'; it is 'ta' or 'spring'"),
        }
    }
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ta => "ta",
            Self::Spring => "spring",
        }
    }

    /// TA reads the leading digits and wraps; Spring truncates a 32-bit float. Anything else is 0.
    #[inline]
    pub fn int(self, text: &[u8]) -> i32 {
        if let Some(number) = short_digits(text) {
            return number as i32;
        }
        match self {
            Self::Ta => {
                let (is_negative, rest) = split_sign(trim_start(text));
                let digits = rest.iter().take_while(|byte| byte.is_ascii_digit());
                let number = digits.fold(0i32, |sum, digit| sum.wrapping_mul(10).wrapping_add(i32::from(digit - b'0')));
                if is_negative { number.wrapping_neg() } else { number }
            }
            Self::Spring => {
                let number = self.float(text) as f32;
                // The processor's answer to a float that no integer can hold.
                if number.abs() < 2_147_483_648.0 { number as i32 } else { i32::MIN }
            }
        }
    }

    /// TA reads the leading number; for Spring the whole text must be one. Anything else is 0.
    #[inline]
    pub fn float(self, text: &[u8]) -> f64 {
        self.number(text).unwrap_or(0.0)
    }

    /// As [`float`](Self::float), but none where the engine finds no number.
    #[inline]
    pub fn number(self, text: &[u8]) -> Option<f64> {
        short_digits(text).map(f64::from).or_else(|| match self {
            Self::Ta => leading_number(text),
            Self::Spring => lua_number(text),
        })
    }

    /// TA keeps the lowest bit. Spring takes numbers, `true` and `false`; for other text it uses the key's default.
    #[inline]
    pub fn flag(self, text: &[u8]) -> Option<bool> {
        match self {
            Self::Ta => Some(self.int(text) & 1 == 1),
            Self::Spring => match self.number(text) {
                Some(number) => Some(number as f32 != 0.0),
                None if text.eq_ignore_ascii_case(b"true") => Some(true),
                None => text.eq_ignore_ascii_case(b"false").then_some(false),
            },
        }
    }

    /// The words of a list. TA splits at any white space, Spring only at spaces.
    pub fn words(self, text: &str) -> impl Iterator<Item = &str> {
        text.split(move |letter| u8::try_from(letter).is_ok_and(|byte| self.ends_word(byte)))
            .filter(|word| !word.is_empty())
    }

    #[inline]
    pub fn ends_word(self, byte: u8) -> bool {
        byte == b' ' || (self == Self::Ta && is_c_space(byte))
    }

    /// What the grammar skips between statements.
    #[inline]
    pub(super) fn is_blank(self, byte: u8) -> bool {
        match self {
            Self::Ta => matches!(byte, b' ' | b'\t' | b'\r' | b'\n'),
            Self::Spring => is_c_space(byte),
        }
    }

    /// Spring lets a value end with several semicolons; in TA the second would begin the next key.
    #[inline(always)]
    pub(super) fn skip_spare_semicolons(self, text: &[u8], mut offset: usize) -> usize {
        while self == Self::Spring && text.get(offset) == Some(&b';') {
            offset += 1;
        }
        offset
    }
}

/// Most values are a few digits, which every reader takes alike. Seven of them are exact in a 32-bit float.
#[inline]
fn short_digits(text: &[u8]) -> Option<u32> {
    let add = |sum: u32, byte: &u8| byte.is_ascii_digit().then(|| sum * 10 + u32::from(byte - b'0'));
    if (1..=7).contains(&text.len()) { text.iter().try_fold(0, add) } else { None }
}

fn is_c_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn trim_start(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| is_c_space(byte)).count()..]
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn leading_number(text: &[u8]) -> Option<f64> {
    let text = trim_start(text);
    let past_sign = |from: usize| from + usize::from(matches!(text.get(from), Some(b'+' | b'-')));
    let past_digits = |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = past_digits(past_sign(0));
    if text.get(end) == Some(&b'.') {
        end = past_digits(end + 1);
    }
    let mantissa = str::from_utf8(&text[..end]).ok()?;
    // The game's C library also takes Fortran's `d` for an exponent.
    if matches!(text.get(end), Some(b'e' | b'E' | b'd' | b'D')) && past_digits(past_sign(end + 1)) > past_sign(end + 1)
    {
        let exponent = str::from_utf8(&text[end + 1..past_digits(past_sign(end + 1))]).ok()?;
        return format!("{mantissa}e{exponent}").parse().ok();
    }
    mantissa.parse().ok()
}

fn lua_number(text: &[u8]) -> Option<f64> {
    let text = trim_start(text);
    let text = &text[..text.len() - text.iter().rev().take_while(|&&byte| is_c_space(byte)).count()];
    match split_sign(text) {
        (is_negative, [b'0', b'x' | b'X', digits @ ..]) if !digits.is_empty() => {
            let add = |sum: f64, &digit: &u8| Some(sum * 16.0 + f64::from(char::from(digit).to_digit(16)?));
            digits.iter().try_fold(0.0, add).map(|number| if is_negative { -number } else { number })
        }
        _ => str::from_utf8(text).ok()?.parse().ok(),
    }
}
