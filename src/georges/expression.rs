//! NeL's arithmetic, compiled to operations on a stack.

use super::number::digits;
use super::path::{self, Step};
use crate::wording::quote;

const MAX_BRACKETS: usize = 100;

#[derive(Debug)]
pub enum Operation {
    Push(f64),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Divide,
    Random,
    /// The number that ends the name of the form.
    FileNumber,
    /// A position among the labels of the type.
    Label(usize),
    Value(Reference),
    IsSet(Reference),
}

#[derive(Debug)]
pub struct Reference {
    pub text: Box<str>,
    /// None if the text is no path.
    pub steps: Option<Vec<Step>>,
}

impl Reference {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), steps: path::parse(text) }
    }
}

/// `label` finds a label of the field's type, in any letter case.
pub fn compile(text: &str, label: &dyn Fn(&str) -> Option<usize>) -> Result<Vec<Operation>, String> {
    let mut compiler = Compiler { rest: text, label, operations: Vec::new(), brackets: 0 };
    compiler.expression(0)?;
    if compiler.rest.is_empty() { Ok(compiler.operations) } else { compiler.expected("an operator") }
}

struct Compiler<'a> {
    rest: &'a str,
    label: &'a dyn Fn(&str) -> Option<usize>,
    operations: Vec<Operation>,
    brackets: usize,
}

impl Compiler<'_> {
    fn expected<T>(&self, what: &str) -> Result<T, String> {
        Err(match self.rest {
            "" => format!("{what} is missing at the end"),
            rest => format!("{what} is missing before {}", quote(rest)),
        })
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(|letter| letter <= ' ');
    }

    fn take(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: char) -> Result<(), String> {
        self.skip_blanks();
        if self.take(mark) { Ok(()) } else { self.expected(&format!("'{mark}'")) }
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn expression(&mut self, floor: u8) -> Result<(), String> {
        self.operand()?;
        loop {
            self.skip_blanks();
            let Some((length, rank, operation)) = operator(self.rest).filter(|&(_, rank, _)| rank > floor) else {
                return Ok(());
            };
            self.rest = &self.rest[length..];
            self.expression(rank)?;
            self.operations.push(operation);
        }
    }

    fn operand(&mut self) -> Result<(), String> {
        self.skip_blanks();
        let prefix: Option<fn(f64) -> f64> = match () {
            () if self.take('-') => Some(|a| -a),
            () if self.take('!') => Some(|a| f64::from(!truth(a))),
            () if self.take('~') => Some(|a| f64::from(!bits(a))),
            () => None,
        };
        self.skip_blanks();
        if self.rest.starts_with('(') {
            self.arguments(1)?;
        } else if self.rest.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.') {
            let number = self.number()?;
            self.operations.push(Operation::Push(number));
        } else if self.take('"') {
            let (name, rest) = self.rest.split_once('"').ok_or("a '\"' is never closed")?;
            self.rest = rest;
            self.name(name);
        } else {
            self.word()?;
        }
        self.operations.extend(prefix.map(Operation::Unary));
        Ok(())
    }

    fn arguments(&mut self, count: usize) -> Result<(), String> {
        self.brackets += 1;
        if self.brackets > MAX_BRACKETS {
            return Err(format!("brackets are nested deeper than the limit of {MAX_BRACKETS}"));
        }
        for mark in ['(', ','].into_iter().take(count) {
            self.expect(mark)?;
            self.expression(0)?;
        }
        self.brackets -= 1;
        self.expect(')')
    }

    fn word(&mut self) -> Result<(), String> {
        let is_part =
            |letter: char| letter.is_ascii_alphanumeric() || !letter.is_ascii() || "\"#$':;?@[\\]_`{}".contains(letter);
        let (word, rest) = self.rest.split_at(self.rest.find(|letter| !is_part(letter)).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return self.expected("a number or a name");
        }
        self.rest = rest;
        match reserved(word) {
            Some(operation) => {
                match operation {
                    Operation::Push(_) => {}
                    Operation::Unary(_) => self.arguments(1)?,
                    _ => self.arguments(2)?,
                }
                self.operations.push(operation);
            }
            None => self.name(word),
        }
        Ok(())
    }

    fn name(&mut self, name: &str) {
        self.operations.push(match ((self.label)(name), name.strip_prefix('#')) {
            _ if name == "$filename" => Operation::FileNumber,
            (Some(label), _) => Operation::Label(label),
            (None, Some(path)) => Operation::IsSet(Reference::new(path)),
            (None, None) => Operation::Value(Reference::new(name)),
        });
    }

    fn digits(&mut self, radix: u32) -> (f64, usize) {
        let (value, length) = digits(self.rest, radix);
        self.rest = &self.rest[length..];
        (value, length)
    }

    /// Not a correctly rounded reading, but NeL's.
    fn number(&mut self) -> Result<f64, String> {
        match self.rest.as_bytes() {
            [b'0', b'x' | b'X', ..] => {
                self.rest = &self.rest[2..];
                let (value, length) = self.digits(16);
                return if length > 0 { Ok(value) } else { self.expected("a hexadecimal digit") };
            }
            [b'0', b'0'..=b'9', ..] => {
                let value = self.digits(8).0;
                return match digits(self.rest, 10).1 {
                    0 => Ok(value),
                    _ => Err("a number that begins with 0 is octal, and has no 8 or 9".to_owned()),
                };
            }
            _ => {}
        }
        let mut value = self.digits(10).0;
        if self.take('.') {
            match self.digits(10) {
                (_, 0) => return self.expected("a digit after the point"),
                (fraction, length) => value += fraction / 10f64.powf(length as f64),
            }
        }
        if self.take('e') || self.take('E') {
            let sign = if self.take('-') { -1.0 } else { 1.0 };
            value *= 10f64.powf(sign * self.digits(10).0);
        }
        Ok(value)
    }
}

fn round(number: f64) -> f64 {
    (number + 0.5).floor()
}

fn bits(number: f64) -> u32 {
    round(number) as i64 as u32
}

fn truth(number: f64) -> bool {
    round(number) != 0.0
}

/// The length, the rank and the meaning of the operator with which a text begins.
fn operator(text: &str) -> Option<(usize, u8, Operation)> {
    let (length, rank, apply): (usize, u8, fn(f64, f64) -> f64) = match text.as_bytes() {
        [b'^', b'^', ..] => (2, 1, |a, b| f64::from(truth(a) != truth(b))),
        [b'|', b'|', ..] => (2, 2, |a, b| f64::from(truth(a) || truth(b))),
        [b'&', b'&', ..] => (2, 3, |a, b| f64::from(truth(a) && truth(b))),
        [b'^', ..] => (1, 4, |a, b| f64::from(bits(a) ^ bits(b))),
        [b'|', ..] => (1, 5, |a, b| f64::from(bits(a) | bits(b))),
        [b'&', ..] => (1, 6, |a, b| f64::from(bits(a) & bits(b))),
        [b'=', b'=', ..] => (2, 7, |a, b| f64::from(a == b)),
        [b'!', b'=', ..] => (2, 7, |a, b| f64::from(a != b)),
        [b'<', b'<', ..] => (2, 9, |a, b| f64::from(bits(a).wrapping_shl(bits(b)))),
        [b'>', b'>', ..] => (2, 9, |a, b| f64::from(bits(a).wrapping_shr(bits(b)))),
        [b'<', b'-', ..] => (2, 9, |a, b| f64::from(bits(a).cast_signed().wrapping_shl(bits(b)))),
        [b'-', b'>', ..] => (2, 9, |a, b| f64::from(bits(a).cast_signed().wrapping_shr(bits(b)))),
        [b'<', b'=', ..] => (2, 8, |a, b| f64::from(a <= b)),
        [b'>', b'=', ..] => (2, 8, |a, b| f64::from(a >= b)),
        [b'<', ..] => (1, 8, |a, b| f64::from(a < b)),
        [b'>' | b'=', ..] => (1, 8, |a, b| f64::from(a > b)),
        [b'+', ..] => (1, 10, |a, b| a + b),
        [b'-', ..] => (1, 10, |a, b| a - b),
        [b'*', ..] => (1, 11, |a, b| a * b),
        [b'%', ..] => (1, 11, |a, b| a % b),
        [b'/', ..] => return Some((1, 11, Operation::Divide)),
        _ => return None,
    };
    Some((length, rank, Operation::Binary(apply)))
}

fn reserved(word: &str) -> Option<Operation> {
    use Operation::{Binary, Push, Random, Unary};
    Some(match word {
        "pi" => Push(std::f64::consts::PI),
        "e" => Push(std::f64::consts::E),
        "abs" => Unary(f64::abs),
        "acos" => Unary(f64::acos),
        "asin" => Unary(f64::asin),
        "atan" => Unary(f64::atan),
        "ceil" => Unary(f64::ceil),
        "cos" => Unary(f64::cos),
        "cosh" => Unary(f64::cosh),
        "exp" => Unary(f64::exp),
        "exponent" => Unary(|a| frexp(a).1),
        "floor" => Unary(f64::floor),
        "int" => Unary(|a| a.trunc() + 0.0),
        "log" => Unary(f64::ln),
        "log10" => Unary(f64::log10),
        "mantissa" => Unary(|a| frexp(a).0),
        "round" => Unary(round),
        "sin" => Unary(f64::sin),
        "sinh" => Unary(f64::sinh),
        "sq" => Unary(|a| a * a),
        "sqrt" => Unary(f64::sqrt),
        "tan" => Unary(f64::tan),
        "tanh" => Unary(f64::tanh),
        "atan2" => Binary(f64::atan2),
        "max" => Binary(f64::max),
        "min" => Binary(f64::min),
        "pow" => Binary(f64::powf),
        "rand" => Random,
        _ => return None,
    })
}

fn frexp(number: f64) -> (f64, f64) {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    if number.is_subnormal() {
        let (mantissa, exponent) = frexp(number * 2f64.powi(64));
        return (mantissa, exponent - 64.0);
    }
    if !number.is_normal() {
        return (number, 0.0);
    }
    let bits = number.to_bits();
    (f64::from_bits(bits & !EXPONENT_BITS | 1022 << 52), ((bits & EXPONENT_BITS) >> 52) as f64 - 1022.0)
}
