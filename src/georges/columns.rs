//! The paths that some forms have between them, and which of them a request means.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use wildmatch::WildMatch;

use super::cursor::Cursor;
use super::form::Form;
use super::library::FileId;
use super::path::{self, Step, push_field, push_item};
use super::walk::Guard;
use crate::error::{Error, Result};
use crate::table::is_pattern;
use crate::wording::{quote, suggest};

/// The trees of many forms, laid over each other.
pub struct Outline<'a> {
    /// The first is the root.
    slots: Vec<Slot<'a>>,
}

struct Slot<'a> {
    /// The place in the first form that has it.
    cursor: Cursor<'a>,
    /// For each definition that it has in some form, the slot of each field, or 0. Items are under None.
    children: Vec<(Option<FileId>, Vec<usize>)>,
    /// It is an atom, and some form gives it a text.
    is_set: bool,
}

/// The path of an atom in NeL's spelling, and the atom in a form that has it.
pub type Listed<'a> = (String, Cursor<'a>);

impl<'a> Outline<'a> {
    /// `blank` is the root of a form that writes nothing.
    pub fn of(blank: Cursor<'a>, forms: &'a [Arc<Form>]) -> Self {
        let mut outline = Self { slots: vec![Slot { cursor: blank, children: Vec::new(), is_set: false }] };
        let mut seen = HashSet::default();
        forms.iter().for_each(|form| outline.add(0, form.cursor(), form.id, &mut seen));
        outline
    }

    fn add(&mut self, slot: usize, cursor: Cursor<'a>, form: FileId, seen: &mut HashSet<usize>) {
        if cursor.written_text().is_some() {
            self.slots[slot].is_set = true;
            return;
        }
        // What is inherited whole is the same for every heir.
        if cursor.node.is_some_and(|node| node.file != form && !seen.insert(std::ptr::from_ref(node).addr())) {
            return;
        }
        let definition = cursor.definition().map(|definition| definition.id);
        let groups = &mut self.slots[slot].children;
        let group = groups.iter().position(|group| group.0 == definition).unwrap_or_else(|| {
            groups.push((definition, Vec::new()));
            groups.len() - 1
        });
        for (position, child) in cursor.written_fields().chain(cursor.items().enumerate()) {
            let next = self.slots.len();
            let children = &mut self.slots[slot].children[group].1;
            children.resize(children.len().max(position + 1), 0);
            if children[position] == 0 {
                children[position] = next;
                self.slots.push(Slot { cursor: child, children: Vec::new(), is_set: false });
            }
            self.add(self.slots[slot].children[group].1[position], child, form, seen);
        }
    }

    /// In the order of the definitions. Without `defaults`, only those that some form writes.
    pub fn atoms(&self, defaults: bool) -> Result<Vec<Listed<'a>>> {
        let mut listing =
            Listing { outline: self, defaults, path: String::new(), guard: Guard::default(), atoms: Vec::new() };
        listing.descend(self.slots.first(), self.slots[0].cursor)?;
        let mut seen = HashSet::default();
        listing.atoms.retain(|(path, _)| seen.insert(path.clone()));
        Ok(listing.atoms)
    }

    /// The atom at a path, if any of the forms has one there.
    pub fn atom(&self, steps: &[Step]) -> Option<Cursor<'a>> {
        let mut places = vec![(self.slots.first(), self.slots[0].cursor)];
        for step in steps {
            let next = |&(slot, cursor)| self.children(slot, cursor, Some(step));
            places = places.iter().flat_map(next).map(|(_, slot, cursor)| (slot, cursor)).collect();
        }
        places.into_iter().map(|(_, cursor)| cursor).find(|cursor| cursor.atom().is_some())
    }

    /// The fields or items of a place, with their positions; or `only` one of them.
    fn children(
        &self,
        slot: Option<&Slot<'a>>,
        cursor: Cursor<'a>,
        only: Option<&Step>,
    ) -> Vec<(usize, Option<&Slot<'a>>, Cursor<'a>)> {
        let own = [(cursor.definition().map(|definition| definition.id), Vec::new())];
        let groups = slot.map(|slot| &*slot.children).filter(|groups| !groups.is_empty()).unwrap_or(&own);
        let mut found = Vec::new();
        for (definition, slots) in groups {
            let definition = definition.map(|id| cursor.library.inner(id));
            let count = definition.map_or(slots.len(), |definition| definition.elements.len());
            let just = |position: Option<usize>| position.filter(|&at| at < count).map_or(0..0, |at| at..at + 1);
            let positions = match (only, definition) {
                (None, _) => 0..count,
                (Some(Step::Field(name)), Some(definition)) => just(definition.position(name)),
                (Some(Step::Item(index)), None) => just(Some(*index)),
                _ => 0..0,
            };
            found.extend(positions.map(|position| {
                let slot = slots.get(position).filter(|&&slot| slot != 0).map(|&slot| &self.slots[slot]);
                let blank = Cursor { node: None, ..cursor };
                let unwritten = || definition.map_or(blank.blank_item(), |own| blank.field_at(own, position));
                (position, slot, slot.map_or_else(unwritten, |slot| slot.cursor))
            }));
        }
        found
    }

    /// The atoms that some names and patterns mean, each once.
    ///
    /// An exact path comes first. Otherwise letter case and blanks around names do not count, the name of a struct or
    /// an array stands for all its atoms, and indexes may be left out.
    pub fn choose(&self, wanted: &[String], index: &str) -> Result<Vec<Listed<'a>>> {
        let (mut chosen, mut all) = (Vec::new(), None);
        for wanted in wanted.iter().filter(|wanted| *wanted != index) {
            if let Some(exact) = path::parse(wanted).and_then(|steps| Some((path::join(&steps), self.atom(&steps)?))) {
                chosen.push(exact);
                continue;
            }
            let all = match &mut all {
                Some(all) => all,
                none => none.insert(self.atoms(true)?),
            };
            let (before, matcher) = (chosen.len(), Matcher::new(wanted));
            chosen.extend(all.iter().filter(|(path, _)| matcher.covers(path)).cloned());
            if chosen.len() == before && wanted != "*" {
                let hint = suggest(wanted, all.iter().map(|(path, _)| path));
                return Err(Error::Missing(format!("no column matches {}{hint}", quote(wanted))));
            }
        }
        let mut seen = HashSet::default();
        chosen.retain(|(path, _)| seen.insert(path.clone()));
        Ok(chosen)
    }

    /// By their [loose](loosely) spelling, the paths that are the only one to have it.
    pub fn by_loose_spelling(&self) -> HashMap<String, Option<String>> {
        let mut paths = HashMap::default();
        for (path, _) in self.atoms(true).unwrap_or_default() {
            paths.entry(loosely(&path)).and_modify(|only| *only = None).or_insert(Some(path));
        }
        paths
    }
}

struct Listing<'o, 'a> {
    outline: &'o Outline<'a>,
    defaults: bool,
    path: String,
    guard: Guard,
    atoms: Vec<Listed<'a>>,
}

impl<'a> Listing<'_, 'a> {
    fn descend(&mut self, slot: Option<&Slot<'a>>, cursor: Cursor<'a>) -> Result<()> {
        if cursor.atom().is_some() {
            let is_wanted = self.defaults || slot.is_some_and(|slot| slot.is_set);
            self.atoms.extend(is_wanted.then(|| (self.path.clone(), cursor)));
            return Ok(());
        }
        if !self.guard.enter(cursor.definition().map(|own| own.id), slot.is_some() || cursor.is_array())? {
            return Ok(());
        }
        let (children, parent) = (self.outline.children(slot, cursor, None), self.path.len());
        self.guard.count(children.len())?;
        for (position, slot, child) in children {
            if self.defaults || slot.is_some() {
                match child.is_item {
                    true => push_item(&mut self.path, position),
                    false => push_field(&mut self.path, &child.element.name),
                }
                self.descend(slot, child)?;
                self.path.truncate(parent);
            }
        }
        self.guard.leave();
        Ok(())
    }
}

/// A path in lower case, without blanks around its names, and with `a.1` spelt `a[0]`.
pub fn loosely(path: &str) -> String {
    let loosen = |step| match step {
        Step::Field(name) => {
            path::ordinal(&name).map_or_else(|| Step::Field(name.trim().to_ascii_lowercase().into()), Step::Item)
        }
        item => item,
    };
    match path::parse(path) {
        Some(steps) => path::join(&steps.into_iter().map(loosen).collect::<Vec<_>>()),
        None => path.trim().to_ascii_lowercase(),
    }
}

/// Tells the paths that a pattern or a loosely spelt name stands for.
pub struct Matcher {
    name: String,
    pattern: Option<WildMatch>,
}

impl Matcher {
    pub fn new(wanted: &str) -> Self {
        Self {
            name: loosely(wanted),
            pattern: is_pattern(wanted).then(|| WildMatch::new(&wanted.to_ascii_lowercase())),
        }
    }

    /// A name also stands for all that lies below it.
    pub fn covers(&self, path: &str) -> bool {
        self.matches_by(path, |rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    /// The name of an array does not stand for its items.
    pub fn names(&self, path: &str) -> bool {
        self.matches_by(path, str::is_empty) && (self.pattern.is_some() || !path.ends_with(']'))
    }

    /// `may_follow` judges what a path has after the name.
    fn matches_by(&self, path: &str, may_follow: impl Fn(&str) -> bool) -> bool {
        let either_way = |path: &str, fits: &dyn Fn(&str) -> bool| {
            fits(path) || (path.contains('[') && fits(&path.split(['[', ']']).step_by(2).collect::<String>()))
        };
        match &self.pattern {
            Some(_) if self.name == "*" => true,
            Some(pattern) => either_way(&path.to_ascii_lowercase(), &|path| {
                pattern.matches(path) || pattern.matches(path.trim_end())
            }),
            None => either_way(&loosely(path), &|path| path.strip_prefix(&self.name).is_some_and(&may_follow)),
        }
    }
}
