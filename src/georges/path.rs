//! Paths such as `a[0].b`.

use std::fmt::Write;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(Box<str>),
    Item(usize),
}

/// None unless NeL would take the text for a path.
pub fn parse(path: &str) -> Option<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), path);
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('[') {
            let (index, after) = inside.split_once(']')?;
            steps.push(Step::Item(index.parse().ok()?));
            rest = after;
        } else {
            let name = rest.trim_start_matches('.');
            let (name, after) = name.split_at(name.find(['.', '[', ']']).unwrap_or(name.len()));
            steps.push(Step::Field(Some(name).filter(|name| !name.is_empty())?.into()));
            rest = after;
        }
    }
    Some(steps)
}

pub fn is_reachable(name: &str) -> bool {
    !name.is_empty() && !name.contains(['.', '[', ']'])
}

pub fn push_field(path: &mut String, name: &str) {
    path.push_str(if path.is_empty() { "" } else { "." });
    path.push_str(name);
}

pub fn push_item(path: &mut String, index: usize) {
    _ = write!(path, "[{index}]");
}

pub fn join(steps: &[Step]) -> String {
    let mut path = String::new();
    for step in steps {
        match step {
            Step::Field(name) => push_field(&mut path, name),
            Step::Item(index) => push_item(&mut path, *index),
        }
    }
    path
}

/// The item that a name means in `TestArray.1`, which counts from 1.
pub fn ordinal(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1)
}
