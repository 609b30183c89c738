//! Adding, changing, moving, copying and removing rules.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::book::Part;
use super::history::Edit;
use super::paths::{RULES_FILE, as_prefix, prefixes_of};
use super::rule::{Home, RuleId};
use super::syntax::{Passage, Role};
use super::write::{Style, with_header, without_key};
use super::{Tree, scope};
use crate::error::{Error, Result, refuse};
use crate::wording::{quote, suggest};

/// What a new rule is to say.
#[derive(Clone, Debug, Default)]
pub struct RuleDraft {
    pub section: String,
    pub inherits: bool,
    pub patterns: Vec<String>,
    pub properties: Vec<(String, String)>,
}

/// Where a rule is to go: next to another, or else to the end of a folder's file.
#[derive(Clone, Debug, Default)]
pub struct Position {
    /// If none, that of the other rule, or else the rule's own.
    pub folder: Option<PathBuf>,
    pub before: Option<RuleId>,
    pub after: Option<RuleId>,
}

impl Tree {
    pub fn add_rule(&mut self, position: &Position, draft: &RuleDraft) -> Result<RuleId> {
        let home = self.destination(position, None)?;
        let style = self.style(&home, None);
        let mut text = style.set_filter(&style.new_rule(&draft.section, draft.inherits)?, &draft.patterns)?;
        for (key, value) in &draft.properties {
            text = style.set_property(&text, key, value)?;
        }
        let part = Part::new(text, &mut self.next_id);
        self.edit(|edit| edit.insert(&home, position, part))
    }

    pub fn set_properties(&mut self, id: RuleId, properties: &[(String, String)]) -> Result<()> {
        self.rewrite(id, |text, style| {
            properties.iter().try_fold(text.clone(), |text, (key, value)| style.set_property(&text, key, value))
        })
    }

    pub fn remove_property(&mut self, id: RuleId, key: &str) -> Result<()> {
        self.rewrite(id, |text, _| match text.properties().any(|entry| entry.has_key(key)) {
            true => without_key(text, key),
            false => {
                let hint = suggest(key, text.properties().map(|entry| &entry.key.text));
                Err(Error::Missing(format!("the rule has no key {}{hint}", quote(key))))
            }
        })
    }

    pub fn clear_properties(&mut self, id: RuleId) -> Result<()> {
        self.rewrite(id, |text, _| {
            text.properties().try_fold(text.clone(), |rest, entry| without_key(&rest, &entry.key.text))
        })
    }

    pub fn set_patterns(&mut self, id: RuleId, patterns: &[String]) -> Result<()> {
        self.rewrite(id, |text, style| style.set_filter(text, patterns))
    }

    pub fn set_section(&mut self, id: RuleId, section: &str) -> Result<()> {
        self.rewrite(id, |text, _| with_header(text, section, text.inherits))
    }

    pub fn set_inherits(&mut self, id: RuleId, inherits: bool) -> Result<()> {
        self.rewrite(id, |text, _| with_header(text, &text.section.text, inherits))
    }

    pub fn remove_rule(&mut self, id: RuleId) -> Result<()> {
        self.edit(|edit| edit.remove(id))
    }

    /// With `keeps_coverage`, its patterns are rewritten so that it covers the same files from its new folder.
    pub fn move_rule(&mut self, id: RuleId, position: &Position, keeps_coverage: bool) -> Result<()> {
        if [position.before, position.after].contains(&Some(id)) {
            refuse!("a rule cannot be moved next to itself");
        }
        let home = self.destination(position, Some(id))?;
        let patterns = keeps_coverage.then(|| self.patterns_from(id, &home)).transpose()?;
        self.relocate(id, &home, position, patterns.as_deref())
    }

    pub fn copy_rule(&mut self, id: RuleId, position: &Position, keeps_coverage: bool) -> Result<RuleId> {
        let home = self.destination(position, Some(id))?;
        let patterns = keeps_coverage.then(|| self.patterns_from(id, &home)).transpose()?;
        let part = Part::new(self.text_for(id, &home, patterns.as_deref())?, &mut self.next_id);
        self.edit(|edit| edit.insert(&home, position, part))
    }

    /// The patterns of a rule as they would be written in the loaded folder.
    pub fn scope(&self, id: RuleId) -> Result<Vec<String>> {
        let rule = self.rule(id)?;
        if rule.home.is_above() {
            refuse!("{rule} lies above the loaded folder, so its scope cannot be given from there");
        }
        scope::raised(&rule.patterns(), rule.home.prefix())
    }

    /// Makes a rule cover what the patterns cover from the loaded folder, from the deepest folder that holds it all.
    pub fn rescope(&mut self, id: RuleId, patterns: &[String]) -> Result<()> {
        let patterns = &patterns.iter().map(|item| self.inner_pattern(item)).collect::<Result<Vec<_>>>()?;
        let enclosing = scope::enclosing_folder(patterns);
        let exists = |prefix: &&str| self.setup.inventory.folder(&prefix.to_ascii_lowercase()).is_some();
        let lower = |prefix| Some((prefix, scope::lowered(patterns, prefix).ok()?));
        let (prefix, patterns) =
            prefixes_of(&enclosing).rev().filter(exists).find_map(lower).unwrap_or_else(|| ("", patterns.to_vec()));
        let (home, own) = (self.home_in(Path::new(prefix))?, self.rule(id)?.home);
        self.expect_same_tree(&own, &home)?;
        match home.key == own.key {
            true => self.set_patterns(id, &patterns),
            false => self.relocate(id, &home, &Position::default(), Some(&patterns)),
        }
    }

    fn rewrite(&mut self, id: RuleId, change: impl FnOnce(&Passage, &Style) -> Result<Passage>) -> Result<()> {
        let (file, position) = self.locate(id)?;
        let (home, part) = (file.home.clone(), &file.parts()[position]);
        let text = change(&part.text, &self.style(&home, Some(part)))?;
        if text.bytes == part.text.bytes {
            return Ok(());
        }
        self.edit(|edit| edit.splice(&home, position..position + 1, vec![Part { id, text: Arc::new(text) }]))
    }

    fn relocate(
        &mut self,
        id: RuleId,
        home: &Arc<Home>,
        position: &Position,
        patterns: Option<&[String]>,
    ) -> Result<()> {
        let part = Part { id, text: Arc::new(self.text_for(id, home, patterns)?) };
        let (file, own) = self.locate(id)?;
        let is_header = |part: &&Part| matches!(part.text.role, Role::Rule | Role::Stray);
        let [previous, next] =
            [file.parts()[..own].iter().rfind(is_header), file.parts()[own + 1..].iter().find(is_header)]
                .map(|part| part.map(|part| part.id));
        let is_there = if position.after.is_some() { position.after == previous } else { position.before == next };
        if is_there && home.key == file.home.key {
            return Ok(());
        }
        self.edit(|edit| edit.remove(id).and_then(|()| edit.insert(home, position, part)).map(drop))
    }

    fn text_for(&self, id: RuleId, home: &Home, patterns: Option<&[String]>) -> Result<Passage> {
        let (file, position) = self.locate(id)?;
        let part = &file.parts()[position];
        let own_style = self.style(&file.home, Some(part));
        let text = match patterns.filter(|&patterns| part.text.patterns() != patterns) {
            Some(patterns) => own_style.set_filter(&part.text, patterns)?,
            None => Passage::clone(&part.text),
        };
        match home.key == file.home.key {
            true => Ok(own_style.terminate(&text).unwrap_or(text)),
            false => self.style(home, None).adopt(&text),
        }
    }

    fn patterns_from(&self, id: RuleId, home: &Home) -> Result<Vec<String>> {
        let rule = self.rule(id)?;
        if rule.home.key == home.key {
            return Ok(rule.patterns());
        }
        if rule.home.is_above() {
            refuse!("{rule} lies above the loaded folder; load the whole tree to move it");
        }
        if rule.text.filter.iter().any(|item| item.text.as_bytes() != &rule.text.bytes[item.span.clone()]) {
            refuse!("the filter of {rule} is not UTF-8, so it cannot be rewritten");
        }
        self.expect_same_tree(&rule.home, home)?;
        scope::moved(&rule.patterns(), rule.home.prefix(), home.prefix())
    }

    fn expect_same_tree(&self, from: &Home, to: &Home) -> Result<()> {
        let root = self.book.root_of(&from.key);
        if root != self.book.root_of(&to.key) {
            refuse!("{} and {} belong to separate trees, and no rule reaches into another", from.shown, to.shown);
        }
        Ok(())
    }

    fn destination(&self, position: &Position, own: Option<RuleId>) -> Result<Arc<Home>> {
        if position.before.is_some() && position.after.is_some() {
            refuse!("give before= or after=, not both");
        }
        let home_of = |id| self.locate(id).map(|(file, _)| file.home.clone());
        let beside = position.before.or(position.after).map(home_of).transpose()?;
        match (position.folder.as_deref().map(|folder| self.home_in(folder)).transpose()?, beside) {
            (Some(named), Some(beside)) if named.key != beside.key => {
                refuse!("the other rule is in {}, not in {}", beside.shown, named.shown)
            }
            (Some(home), _) | (None, Some(home)) => Ok(home),
            (None, None) => own.map_or_else(|| self.home_in(Path::new("")), home_of),
        }
    }

    fn home_in(&self, folder: &Path) -> Result<Arc<Home>> {
        let folder = self.folder_for_rules(folder)?;
        let (key, entry) = (self.book.key_of(&as_prefix(&folder.name)), folder.child(OsStr::new(RULES_FILE)));
        let known = self.book.files.get(&key).map(|file| file.home.clone());
        Ok(known.unwrap_or_else(|| {
            Arc::new(Home { key, shown: self.setup.folder.show(&entry).display().to_string(), entry })
        }))
    }

    /// That of a rule, as far as it shows one, and else that of its file.
    fn style(&self, home: &Home, rule: Option<&Part>) -> Style {
        Style::of(rule.into_iter().chain(self.parts_in(home).iter().rev()))
    }

    fn parts_in(&self, home: &Home) -> &[Part] {
        self.book.files.get(&home.key).map_or(&[], |file| file.parts())
    }
}

impl Edit<'_> {
    /// With a blank line between it and its neighbour.
    fn insert(&mut self, home: &Arc<Home>, position: &Position, rule: Part) -> Result<RuleId> {
        let (id, style) = (rule.id, self.tree.style(home, None));
        let blank = Part::new(style.blank_line(), &mut self.tree.next_id);
        let parts = self.tree.parts_in(home);
        let role_before = |at: usize| at.checked_sub(1).map(|last| parts[last].text.role);
        let (at, new) = match (position.before, position.after) {
            (Some(next), _) => {
                let at = self.tree.locate(next)?.1;
                // A comment directly above a rule stays there.
                (at - usize::from(role_before(at) == Some(Role::Comment)), vec![rule, blank])
            }
            (_, Some(previous)) => (self.tree.locate(previous)?.1 + 1, vec![blank, rule]),
            _ => match role_before(parts.len()) {
                None | Some(Role::Blank | Role::ByteOrderMark) => (parts.len(), vec![rule]),
                Some(_) => (parts.len(), vec![blank, rule]),
            },
        };
        let terminated = parts
            .last()
            .filter(|_| at == parts.len())
            .and_then(|last| Some(Part { id: last.id, text: Arc::new(style.terminate(&last.text)?) }));
        self.splice(home, at - usize::from(terminated.is_some())..at, terminated.into_iter().chain(new).collect())?;
        Ok(id)
    }

    /// With the blank lines that parted it from its neighbour. Comments outside the rule stay.
    fn remove(&mut self, id: RuleId) -> Result<()> {
        let (file, at) = self.tree.locate(id)?;
        let role = |at: Option<usize>| Some(file.parts().get(at?)?.text.role);
        let range = match (role(at.checked_sub(1)), role(Some(at + 1))) {
            (None | Some(Role::Blank | Role::ByteOrderMark | Role::Comment), Some(Role::Blank)) => at..at + 2,
            (Some(Role::Blank), None) => at - 1..at + 1,
            _ => at..at + 1,
        };
        self.splice(&file.home.clone(), range, Vec::new())
    }
}
