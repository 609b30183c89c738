//! The text of an atom, a default or a label, compiled once for all the forms that use it.

use std::sync::Arc;

use super::cursor::Cursor;
use super::expression::{self, Operation, Reference};
use super::types::Type;

const FILE_NAME: &str = "$filename";

#[derive(Debug)]
pub enum Formula {
    /// A number as it stands, with at most a sign.
    Number(f64),
    Text(Box<str>),
    Malformed(Arc<str>),
    /// A position among the labels of a numeric type.
    Label(usize),
    Expression(Vec<Operation>),
    Template(Vec<Piece>),
}

#[derive(Debug)]
pub enum Piece {
    Text(Box<str>),
    Value(Reference),
    Number { operations: Vec<Operation>, width: usize },
    FileName,
}

impl Formula {
    pub fn compile(text: &str, of: &Type) -> Self {
        if of.kind.is_numeric() {
            return of.label(text).map_or_else(|| Self::expression(text, of), Self::Label);
        }
        match pieces(text, of) {
            Ok(mut pieces) => match &mut *pieces {
                [] => Self::Text("".into()),
                [Piece::Text(text)] => Self::Text(std::mem::take(text)),
                _ => Self::Template(pieces),
            },
            Err(reason) => Self::Malformed(reason.into()),
        }
    }

    pub fn expression(text: &str, of: &Type) -> Self {
        if text.is_empty() {
            return Self::Malformed("the number has neither a value nor a default".into());
        }
        match operations(text, of) {
            Ok(operations) => match *operations {
                [Operation::Push(number)] => Self::Number(number),
                [Operation::Push(number), Operation::Unary(_)] if text.trim_start().starts_with('-') => {
                    Self::Number(-number)
                }
                _ => Self::Expression(operations),
            },
            Err(reason) => Self::Malformed(reason.into()),
        }
    }

    /// What a label stands for, or else the formula itself.
    #[inline]
    pub fn unlabelled<'a>(&'a self, of: &'a Type) -> &'a Self {
        if let Self::Label(label) = *self { of.label_formula(label) } else { self }
    }

    /// Whether it is a number or a text as it stands.
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Text(_))
    }

    /// Whether it is well-formed, and the form with this root has every field that its arithmetic names.
    pub fn fits(&self, root: Cursor<'_>) -> bool {
        let is_found = |operation: &Operation| match operation {
            Operation::Value(Reference { steps, .. }) => {
                steps.as_ref().is_some_and(|steps| root.follow(steps).is_some())
            }
            _ => true,
        };
        match self {
            Self::Expression(operations) => operations.iter().all(is_found),
            other => !matches!(other, Self::Malformed(_)),
        }
    }

    /// Whether there is anything to work out, which may then differ from form to form.
    #[inline]
    pub fn is_computed(&self, of: &Type) -> bool {
        matches!(self.unlabelled(of), Self::Expression(_) | Self::Template(_))
    }
}

/// The text for an atom that is to read as exactly `literal`.
pub fn escape(literal: &str) -> String {
    literal.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{").replace(FILE_NAME, "\\$filename")
}

fn operations(text: &str, of: &Type) -> Result<Vec<Operation>, String> {
    expression::compile(text, &|name| of.label_in_any_case(name))
}

fn pieces(mut rest: &str, of: &Type) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let piece;
        (piece, rest) = if let Some(after) = rest.strip_prefix(FILE_NAME) {
            (Piece::FileName, after)
        } else if let Some(inside) = rest.strip_prefix('"') {
            let (path, after) = until(inside, '"').ok_or("a '\"' is never closed")?;
            (Piece::Value(Reference::new(path)), after)
        } else if let Some(inside) = rest.strip_prefix('{') {
            let (text, after) = until(inside, '}').ok_or("a '{' is never closed")?;
            let (width, text) = match text.as_bytes() {
                [b'$', b'z', width @ b'0'..=b'9', ..] => (usize::from(width - b'0'), &text[3..]),
                _ => (0, text),
            };
            (Piece::Number { operations: operations(text, of)?, width }, after)
        } else {
            let (run, after) = literal_run(rest);
            (Piece::Text(of.label(&run).map_or(&*run, |label| &of.labels[label].value).into()), after)
        };
        pieces.push(piece);
    }
    Ok(pieces)
}

/// What lies before and after the first `mark` that no backslash protects.
fn until(text: &str, mark: char) -> Option<(&str, &str)> {
    let mut letters = text.char_indices();
    loop {
        match letters.next()? {
            (_, '\\') => _ = letters.next(),
            (end, letter) if letter == mark => return Some((&text[..end], &text[end + 1..])),
            _ => {}
        }
    }
}

fn literal_run(text: &str) -> (String, &str) {
    let (mut run, mut letters) = (String::with_capacity(text.len().min(64)), text.char_indices());
    while let Some((position, letter)) = letters.next() {
        match letter {
            '\\' => run.extend(letters.next().map(|(_, letter)| letter)),
            '"' | '{' => return (run, &text[position..]),
            '$' if text[position..].starts_with(FILE_NAME) => return (run, &text[position..]),
            _ => run.push(letter),
        }
    }
    (run, "")
}
