//! What the field tables say about one key, and the words they say it in.

use crate::table::Value;

/// Stands for the record's own name among the inputs of a [`Rule`].
pub const RECORD_NAME: &str = "";

/// One key of one kind of record, as one engine reads it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Lower case, and dotted if it lies in a child section.
    pub key: &'static str,
    pub kind: Kind,
    /// What a record without the key has.
    pub fallback: Fallback,
    /// The engine moves a number outside these bounds to the nearer one.
    pub bounds: (f64, f64),
    /// What else the engine does to a number that it has read.
    pub adjust: Option<fn(f64) -> f64>,
    /// Above this the game misbehaves, though the field could hold more.
    pub safe_up_to: Option<f64>,
    /// The game cuts a text that has more bytes than this.
    pub most_bytes: Option<usize>,
    /// False for a key that is common in real files but that the engine never looks at.
    pub is_read: bool,
    /// Tables always have this column, even if no record writes it.
    pub is_core: bool,
    /// The key is a family: `key` followed by each number of this inclusive range.
    pub numbers: Option<(u8, u8)>,
    pub meaning: &'static str,
}

/// How the text of a key becomes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int(Width),
    Float,
    /// A fraction that the game stores as 16.16 fixed point.
    Fixed,
    /// Seconds that the game stores as a count of thirtieths.
    Ticks(Width),
    Flag,
    Text,
    /// Words between blanks.
    List,
    /// The name of another record, in any letter case.
    Reference(Target),
}

/// The kind of record that a reference names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Unit,
    Weapon,
    Feature,
    MovementClass,
    SoundCategory,
}

/// The bits that the game keeps of a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Width {
    pub bits: u32,
    pub is_signed: bool,
}

pub const I32: Width = Width { bits: 32, is_signed: true };
pub const I16: Width = Width { bits: 16, is_signed: true };
pub const U16: Width = Width { bits: 16, is_signed: false };
pub const U8: Width = Width { bits: 8, is_signed: false };
pub const U3: Width = Width { bits: 3, is_signed: false };
pub const U2: Width = Width { bits: 2, is_signed: false };

impl Width {
    /// What is left of `number` once stored.
    pub fn narrow(self, number: i64) -> i64 {
        let spare = 64 - self.bits;
        if self.is_signed { (number << spare) >> spare } else { ((number << spare) as u64 >> spare) as i64 }
    }

    /// The least and greatest numbers that are stored unchanged.
    pub fn range(self) -> (i64, i64) {
        if self.is_signed { (-1 << (self.bits - 1), (1 << (self.bits - 1)) - 1) } else { (0, (1 << self.bits) - 1) }
    }
}

/// The value of an absent key.
#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    /// No value can be given: the engine ignores the key, or works it out from more than these files.
    Unknown,
    /// For flags, 0 or 1.
    Number(f64),
    Text(&'static str),
    /// A number that means "none" or "no limit". Tables show null, so that it cannot skew a mean.
    NoLimit(f64),
    /// A text that means "none". Tables show null.
    NoText(&'static str),
    /// The value of another key of the same record.
    Like(&'static str),
    Derived(&'static Rule),
}

/// Works out a default from other keys of the same record.
#[derive(Debug)]
pub struct Rule {
    /// The keys that `apply` receives, in this order. Defaults must not depend on each other in a circle.
    pub inputs: &'static [&'static str],
    /// Its result is converted to the field's kind: a fraction is truncated, and a number is a flag unless 0.
    pub apply: for<'a> fn(&[&Input<'a>]) -> Value<'a>,
    /// The rule in a few words, for the reference page.
    pub summary: &'static str,
}

/// One key of the record to which a [`Rule`] is applied.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    /// Its text, if the record has the key.
    pub written: Option<&'a [u8]>,
    /// Its value, written or default.
    pub value: Value<'a>,
}

/// An input's value as a number, or 0 if it is none.
pub fn number(input: &Input<'_>) -> f64 {
    input.value.number().unwrap_or(0.0)
}

const fn field(key: &'static str, kind: Kind, fallback: Fallback, meaning: &'static str) -> Field {
    Field {
        key,
        kind,
        fallback,
        bounds: (f64::NEG_INFINITY, f64::INFINITY),
        adjust: None,
        safe_up_to: None,
        most_bytes: None,
        is_read: true,
        is_core: false,
        numbers: None,
        meaning,
    }
}

pub const fn int(key: &'static str, width: Width, meaning: &'static str) -> Field {
    field(key, Kind::Int(width), Fallback::Number(0.0), meaning)
}

pub const fn float(key: &'static str, meaning: &'static str) -> Field {
    field(key, Kind::Float, Fallback::Number(0.0), meaning)
}

pub const fn fixed(key: &'static str, meaning: &'static str) -> Field {
    field(key, Kind::Fixed, Fallback::Number(0.0), meaning)
}

pub const fn ticks(key: &'static str, width: Width, meaning: &'static str) -> Field {
    field(key, Kind::Ticks(width), Fallback::Number(0.0), meaning)
}

pub const fn flag(key: &'static str, meaning: &'static str) -> Field {
    field(key, Kind::Flag, Fallback::Number(0.0), meaning)
}

pub const fn text(key: &'static str, meaning: &'static str) -> Field {
    field(key, Kind::Text, Fallback::NoText(""), meaning)
}

pub const fn list(key: &'static str, meaning: &'static str) -> Field {
    field(key, Kind::List, Fallback::NoText(""), meaning)
}

pub const fn reference(key: &'static str, target: Target, meaning: &'static str) -> Field {
    field(key, Kind::Reference(target), Fallback::NoText(""), meaning)
}

impl Field {
    pub const fn or(self, number: f64) -> Self {
        self.otherwise(Fallback::Number(number))
    }

    pub const fn or_text(self, text: &'static str) -> Self {
        self.otherwise(Fallback::Text(text))
    }

    pub const fn or_like(self, key: &'static str) -> Self {
        self.otherwise(Fallback::Like(key))
    }

    pub const fn or_derived(self, rule: &'static Rule) -> Self {
        self.otherwise(Fallback::Derived(rule))
    }

    pub const fn or_no_limit(self, number: f64) -> Self {
        self.otherwise(Fallback::NoLimit(number))
    }

    pub const fn otherwise(self, fallback: Fallback) -> Self {
        Self { fallback, ..self }
    }

    pub const fn at_least(self, least: f64) -> Self {
        Self { bounds: (least, self.bounds.1), ..self }
    }

    pub const fn at_most(self, most: f64) -> Self {
        Self { bounds: (self.bounds.0, most), ..self }
    }

    pub const fn adjusted(self, adjust: fn(f64) -> f64) -> Self {
        Self { adjust: Some(adjust), ..self }
    }

    pub const fn safe_up_to(self, most: f64) -> Self {
        Self { safe_up_to: Some(most), ..self }
    }

    pub const fn bytes(self, most: usize) -> Self {
        Self { most_bytes: Some(most), ..self }
    }

    pub const fn unread(self) -> Self {
        Self { is_read: false, fallback: Fallback::Unknown, ..self }
    }

    pub const fn core(self) -> Self {
        Self { is_core: true, ..self }
    }

    pub const fn numbered(self, first: u8, last: u8) -> Self {
        Self { numbers: Some((first, last)), ..self }
    }
}
