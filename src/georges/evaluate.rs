//! Works out the values of one form.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;

use super::cursor::{Atom, Cursor};
use super::expression::{Operation, Reference};
use super::formula::{Formula, Piece};
use super::number;
use super::types::Type;
use crate::table::Value;
use crate::wording::{quote, suggest};

/// As in NeL.
const MAX_DEPTH: usize = 100;

/// References can double a text at every step.
const MAX_JOINED_BYTES: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq)]
pub enum Evaluated<'a> {
    Number(f64),
    Text(Cow<'a, str>),
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub reason: Arc<str>,
    kind: FailureKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FailureKind {
    /// A text that refers to such a value goes on without it.
    Ordinary,
    /// The same, and the reason already names the value at fault.
    Referred,
    /// The same, and that value has a text which fails by itself.
    KnockOn,
    Endless,
    /// Depends on where the evaluation began, so it is not remembered.
    TooDeep,
}

pub type Outcome<'a> = Result<Evaluated<'a>, Failure>;

/// Remembers each formula's result, since hundreds of fields share one default.
pub struct Evaluator<'a> {
    /// References start here, wherever the text stands.
    root: Option<Cursor<'a>>,
    name: &'a str,
    /// By the address of a formula: its outcome and the depth below it, or None while it is being worked out.
    known: HashMap<usize, Option<(Outcome<'a>, usize)>>,
    stack: Vec<f64>,
    depth: usize,
    deepest: usize,
}

/// The value of an expression that refers to no form, or why it has none.
pub fn evaluate_expression(text: &str) -> Result<f64, String> {
    let of = Type::default();
    let formula = Formula::expression(text, &of);
    Evaluator::within(None, "").number(&formula, &of).map_err(|failure| failure.reason.to_string())
}

impl Failure {
    fn new(kind: FailureKind, reason: impl Into<Arc<str>>) -> Self {
        Self { reason: reason.into(), kind }
    }

    pub fn is_knock_on(&self) -> bool {
        self.kind == FailureKind::KnockOn
    }

    fn is_fatal(&self) -> bool {
        matches!(self.kind, FailureKind::Endless | FailureKind::TooDeep)
    }
}

fn fail<T>(reason: impl Into<Arc<str>>) -> Result<T, Failure> {
    Err(Failure::new(FailureKind::Ordinary, reason))
}

impl<'a> Evaluated<'a> {
    /// As NeL's `getValue` gives it.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Number(value) => number::fixed(value).into(),
            Self::Text(text) => text,
        }
    }

    /// What does not fit its type is given as it is: a fraction in a whole number, or other text in a flag.
    #[inline]
    pub fn typed(self, of: &Type) -> Value<'a> {
        match self {
            Self::Number(value) if of.is_flag && (value == 0.0 || value == 1.0) => Value::Bool(value == 1.0),
            Self::Number(value) if of.kind.is_whole() && value as i64 as f64 == value && value < i64::MAX as f64 => {
                Value::Int(value as i64)
            }
            Self::Number(value) => Value::Float(value),
            Self::Text(text) if of.is_flag && text.is_empty() => Value::Null,
            Self::Text(text) if of.is_flag => number::flag(&text).map_or(Value::Text(text), Value::Bool),
            Self::Text(text) => Value::Text(text),
        }
    }
}

impl<'a> Evaluator<'a> {
    pub fn within(root: Option<Cursor<'a>>, name: &'a str) -> Self {
        Self { root, name, known: HashMap::default(), stack: Vec::new(), depth: 0, deepest: 0 }
    }

    /// Turns to another form, and keeps its memory allocated.
    pub fn restart(&mut self, root: Cursor<'a>, name: &'a str) {
        (self.root, self.name) = (Some(root), name);
        self.known.clear();
    }

    #[inline]
    pub fn atom(&mut self, atom: Atom<'a>) -> Outcome<'a> {
        self.formula(atom.formula, atom.of).map(|value| match value {
            Evaluated::Number(value) => Evaluated::Number(number::six_decimals(value)),
            text => text,
        })
    }

    /// As a table shows it: null if it fails.
    #[inline]
    pub fn cell(&mut self, atom: Atom<'a>) -> Value<'a> {
        self.atom(atom).map_or(Value::Null, |value| value.typed(atom.of))
    }

    #[inline]
    fn formula(&mut self, formula: &'a Formula, of: &'a Type) -> Outcome<'a> {
        match formula.unlabelled(of) {
            Formula::Number(value) => Ok(Evaluated::Number(*value)),
            Formula::Text(text) => Ok(Evaluated::Text(Cow::Borrowed(text))),
            Formula::Malformed(reason) => fail(reason.clone()),
            computed => self.remembered(computed, of),
        }
    }

    fn remembered(&mut self, formula: &'a Formula, of: &'a Type) -> Outcome<'a> {
        let address = std::ptr::from_ref(formula).addr();
        let too_deep = || {
            let reason = format!("references and labels lead deeper than the limit of {MAX_DEPTH}");
            Err(Failure::new(FailureKind::TooDeep, reason))
        };
        match self.known.get(&address) {
            Some(Some((_, height))) if self.depth + height > MAX_DEPTH => return too_deep(),
            Some(Some((outcome, height))) => {
                self.deepest = self.deepest.max(self.depth + height);
                return outcome.clone();
            }
            Some(None) => return Err(Failure::new(FailureKind::Endless, "references or labels form a cycle")),
            None if self.depth == MAX_DEPTH => return too_deep(),
            None => self.known.insert(address, None),
        };
        self.depth += 1;
        let deepest_before = std::mem::replace(&mut self.deepest, self.depth);
        let outcome = match formula {
            Formula::Expression(operations) => self.run(operations, of).map(Evaluated::Number),
            Formula::Template(pieces) => self.join(pieces, of).map(|text| Evaluated::Text(text.into())),
            other => self.formula(other, of),
        };
        self.depth -= 1;
        match &outcome {
            Err(Failure { kind: FailureKind::TooDeep, .. }) => self.known.remove(&address),
            _ => self.known.insert(address, Some((outcome.clone(), self.deepest - self.depth))),
        };
        self.deepest = self.deepest.max(deepest_before);
        outcome
    }

    fn number(&mut self, formula: &'a Formula, of: &'a Type) -> Result<f64, Failure> {
        self.formula(formula, of).and_then(as_number)
    }

    fn run(&mut self, operations: &'a [Operation], of: &'a Type) -> Result<f64, Failure> {
        let base = self.stack.len();
        let ran = operations.iter().try_for_each(|operation| {
            let value = self.operate(operation, of)?;
            self.stack.push(value);
            Ok(())
        });
        let result = ran.map(|()| self.pop());
        self.stack.truncate(base);
        result
    }

    fn pop(&mut self) -> f64 {
        self.stack.pop().expect("the compiler puts operands before their operation")
    }

    #[inline]
    fn operate(&mut self, operation: &'a Operation, of: &'a Type) -> Result<f64, Failure> {
        Ok(match operation {
            Operation::Push(value) => *value,
            Operation::Unary(apply) => apply(self.pop()),
            Operation::Binary(apply) => {
                let right = self.pop();
                apply(self.pop(), right)
            }
            Operation::Divide => match (self.pop(), self.pop()) {
                (0.0, _) => return fail("it divides by zero"),
                (right, left) => left / right,
            },
            // One draw for each form, so that two reads agree and a diff shows no noise.
            Operation::Random => {
                let (high, low) = (self.pop(), self.pop());
                let draw = foldhash::quality::FixedState::default().hash_one(self.name) >> 40;
                low + (high - low) * (draw as f64 / f64::from(1 << 24))
            }
            Operation::FileNumber => {
                let stem = self.name.rsplit_once('.').map_or(self.name, |(stem, _)| stem);
                let start = stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
                if start == 0 { 0.0 } else { number::digits(&stem[start..], 10).0 }
            }
            Operation::Label(label) => self.number(of.label_formula(*label), of)?,
            Operation::Value(reference) => {
                let atom = self.find(reference, of)?;
                let outcome = self.atom(atom);
                let kind = if outcome.is_err() && !atom.text.is_empty() {
                    FailureKind::KnockOn
                } else {
                    FailureKind::Referred
                };
                outcome.and_then(as_number).map_err(|failure| match failure.kind {
                    FailureKind::Ordinary => {
                        Failure::new(kind, format!("it needs {}, where {}", quote(&reference.text), failure.reason))
                    }
                    FailureKind::Referred => Failure { kind, ..failure },
                    _ => failure,
                })?
            }
            Operation::IsSet(reference) => f64::from(!self.text_or_nothing(reference, of)?.is_empty()),
        })
    }

    fn join(&mut self, pieces: &'a [Piece], of: &'a Type) -> Result<String, Failure> {
        let mut joined = String::new();
        for piece in pieces {
            joined.push_str(&match piece {
                Piece::Text(text) => Cow::Borrowed(&**text),
                Piece::FileName => self.name.into(),
                Piece::Value(reference) => self.text_or_nothing(reference, of)?,
                Piece::Number { operations, width } => number::general(self.run(operations, of)?, *width).into(),
            });
            if joined.len() > MAX_JOINED_BYTES {
                let reason = format!("references make a text longer than the limit of {MAX_JOINED_BYTES} bytes");
                return Err(Failure::new(FailureKind::Endless, reason));
            }
        }
        Ok(joined)
    }

    fn text_or_nothing(&mut self, reference: &Reference, of: &Type) -> Result<Cow<'a, str>, Failure> {
        let atom = self.find(reference, of)?;
        match self.atom(atom) {
            Ok(value) => Ok(value.into_text()),
            Err(failure) if failure.is_fatal() => Err(failure),
            Err(_) => Ok("".into()),
        }
    }

    #[inline]
    fn find(&self, reference: &Reference, of: &Type) -> Result<Atom<'a>, Failure> {
        let found = self.root.zip(reference.steps.as_ref()).and_then(|(root, steps)| root.follow(steps));
        let name = || quote(&reference.text);
        match found.map(Cursor::atom) {
            Some(Some(atom)) => Ok(atom),
            Some(None) => fail(format!("{} is not a single value", name())),
            None if of.labels.is_empty() || !of.kind.is_numeric() => fail(format!("there is no field {}", name())),
            None => {
                let hint = suggest(&reference.text, of.label_names());
                fail(format!("{} is neither a field nor a label of {}{hint}", name(), of.name))
            }
        }
    }
}

fn as_number(value: Evaluated<'_>) -> Result<f64, Failure> {
    match value {
        Evaluated::Number(value) => Ok(value),
        Evaluated::Text(text) => {
            number::leading(&text).map_or_else(|| fail(format!("{} is no number", quote(&text))), Ok)
        }
    }
}
