//! The field tables in words.

use serde::Serialize;

use super::Schema;
use super::field::{Fallback, Field, Kind, RECORD_NAME};
use crate::table::Type;

/// One key, for people.
#[derive(Debug, Serialize)]
pub struct Description {
    key: &'static str,
    /// The Python type of its attribute.
    r#type: &'static str,
    /// How the engine stores it, where that limits its values.
    width: String,
    default: String,
    read: bool,
    core: bool,
    meaning: &'static str,
}

impl Schema {
    pub fn describe(&self) -> Vec<Description> {
        self.fields.iter().chain(&self.damage_entry).map(Field::describe).collect()
    }
}

impl Field {
    fn describe(&self) -> Description {
        let width = match self.kind {
            Kind::Int(width) => format!("{}{}", if width.is_signed { 'i' } else { 'u' }, width.bits),
            Kind::Ticks(width) => format!("{}-bit ticks", width.bits),
            Kind::Fixed => "16.16 fixed".to_owned(),
            _ => String::new(),
        };
        let default = match self.fallback {
            Fallback::Unknown => "None".to_owned(),
            Fallback::Number(_) | Fallback::Text(_) => self.default(&[]).to_string(),
            Fallback::NoText("") => String::new(),
            Fallback::NoLimit(_) | Fallback::NoText(_) => format!("{} (null in tables)", self.default(&[])),
            Fallback::Like(RECORD_NAME) => "the name of the file".to_owned(),
            Fallback::Like(key) => format!("as {key}"),
            Fallback::Derived(rule) => rule.summary.to_owned(),
        };
        let r#type = match self.value_type() {
            Type::Flag => "bool",
            Type::Int => "int",
            Type::Float => "float",
            Type::List => "list[str]",
            Type::Text | Type::Reference => "str",
        };
        Description {
            key: self.key,
            r#type,
            width,
            default,
            read: self.is_read,
            core: self.is_core,
            meaning: self.meaning,
        }
    }
}
