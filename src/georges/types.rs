//! `.typ` files.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::fault::{BAD_STRUCTURE, flawed};
use super::formula::Formula;
use super::library::FileId;
use super::number;
use super::source::{Notes, Source, children, required, span_of};
use crate::diagnostic::Flaw;
use crate::table;
use crate::wording::quote;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub enum Kind {
    UnsignedInt,
    SignedInt,
    #[default]
    Double,
    String,
    Color,
}

#[derive(Debug, Default)]
pub struct Type {
    pub name: String,
    pub kind: Kind,
    pub ui: String,
    pub default: DefaultText,
    pub min: Option<String>,
    pub max: Option<String>,
    pub increment: Option<String>,
    pub labels: Vec<Label>,
    pub notes: Notes,
    /// Its only labels are `true` and `false`.
    pub is_flag: bool,
    by_label: HashMap<String, usize>,
    by_folded_label: HashMap<String, usize>,
}

/// The `Default` of a type or an element.
#[derive(Debug, Default)]
pub struct DefaultText {
    pub text: String,
    pub file: FileId,
    pub span: Range<usize>,
    formula: OnceLock<Formula>,
}

#[derive(Debug)]
pub struct Label {
    pub name: String,
    pub value: String,
    pub offset: usize,
    formula: OnceLock<Formula>,
}

impl Kind {
    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::String | Self::Color)
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::UnsignedInt | Self::SignedInt)
    }
}

impl DefaultText {
    pub fn read(tag: super::source::Tag<'_>, file: FileId) -> Self {
        let text = tag.attribute("Default").unwrap_or_default().to_owned();
        Self { text, file, span: span_of(tag, "Default"), formula: OnceLock::new() }
    }

    #[inline]
    pub fn formula(&self, of: &Type) -> &Formula {
        self.formula.get_or_init(|| Formula::compile(&self.text, of))
    }
}

impl Type {
    pub fn read(source: &Source, file: FileId, name: &str) -> Result<Self, Box<Flaw>> {
        let document = source.parse("TYPE")?;
        let root = document.root_element();
        let kind = match required(root, "Type")? {
            "UnsignedInt" => Kind::UnsignedInt,
            "SignedInt" => Kind::SignedInt,
            "Double" => Kind::Double,
            "String" => Kind::String,
            "Color" => Kind::Color,
            other => {
                let message = format!("{} is not UnsignedInt, SignedInt, Double, String or Color", quote(other));
                return flawed(&BAD_STRUCTURE, span_of(root, "Type"), message);
            }
        };
        let text = |attribute| root.attribute(attribute).filter(|text| !text.is_empty()).map(str::to_owned);
        let mut read = Self {
            name: name.to_owned(),
            kind,
            ui: text("UI").unwrap_or_else(|| "Edit".to_owned()),
            default: DefaultText::read(root, file),
            min: text("Min"),
            max: text("Max"),
            increment: text("Increment"),
            notes: Notes::of(root),
            ..Self::default()
        };
        for tag in children(root, "DEFINITION") {
            let (name, value) = (required(tag, "Label")?.to_owned(), required(tag, "Value")?.to_owned());
            if !read.by_label.contains_key(&name) {
                read.by_label.insert(name.clone(), read.labels.len());
                read.by_folded_label.entry(name.to_ascii_lowercase()).or_insert(read.labels.len());
                read.labels.push(Label { name, value, offset: tag.range().start, formula: OnceLock::new() });
            }
        }
        let means = |flag: bool| {
            read.label_in_any_case(&flag.to_string()).and_then(|label| number::flag(&read.labels[label].value))
                == Some(flag)
        };
        read.is_flag = read.labels.len() == 2 && means(true) && means(false);
        Ok(read)
    }

    pub fn label(&self, name: &str) -> Option<usize> {
        self.by_label.get(name).copied()
    }

    pub fn label_in_any_case(&self, name: &str) -> Option<usize> {
        self.by_folded_label.get(&name.to_ascii_lowercase()).copied()
    }

    /// The value of a label, as an expression.
    #[inline]
    pub fn label_formula(&self, label: usize) -> &Formula {
        self.labels[label].formula.get_or_init(|| Formula::expression(&self.labels[label].value, self))
    }

    pub fn label_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.labels.iter().map(|label| &*label.name)
    }

    /// The first label that stands for this number.
    pub fn label_of_number(&self, number: f64) -> Option<&Label> {
        let is_meant = |&label: &usize| matches!(*self.label_formula(label), Formula::Number(own) if own == number);
        (0..self.labels.len()).find(is_meant).map(|label| &self.labels[label])
    }

    /// Whether the editor offers nothing but its labels.
    pub fn is_closed(&self) -> bool {
        self.ui == "NonEditableCombo" && !self.labels.is_empty()
    }

    /// Why a number is out of bounds, if it is. Bounds are free text, and those that are no number do not count.
    /// Nor does one that the `former` value was already beyond.
    pub fn breach(&self, number: f64, former: Option<f64>) -> Option<String> {
        let bound = |text: &Option<String>| number::leading(text.as_ref()?);
        let (shown, name) = (table::Value::Float(number), &self.name);
        match (bound(&self.min), bound(&self.max)) {
            (Some(min), Some(max)) if min > max => None,
            (Some(min), _) if number < min && former.is_none_or(|former| former >= min) => {
                Some(format!("{shown} is below {min}, the minimum of {name}"))
            }
            (_, Some(max)) if number > max && former.is_none_or(|former| former <= max) => {
                Some(format!("{shown} is above {max}, the maximum of {name}"))
            }
            _ if number < 0.0 && self.kind == Kind::UnsignedInt && former.is_none_or(|former| former >= 0.0) => {
                Some(format!("{shown} is negative, and {name} is unsigned"))
            }
            _ => None,
        }
    }

    pub fn column_type(&self) -> table::Type {
        match self.kind {
            _ if self.is_flag => table::Type::Flag,
            Kind::UnsignedInt | Kind::SignedInt => table::Type::Int,
            Kind::Double => table::Type::Float,
            Kind::String | Kind::Color => table::Type::Text,
        }
    }
}
