//! Runs the rules over a mod, and makes their repairs.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashSet;

use super::{assets, files, maps, menus, records, references, terrain, text, values};
use crate::diagnostic::{Diagnostic, Finding, Flaw, Rule, RuleChoice, apply_fixes, is_ignored};
use crate::error::Result;
use crate::ta::game::Derived;
use crate::ta::{Mod, Record, RecordKind};
use crate::table::RecordId;
use crate::tdf::{Field, NodeId, Section};
use crate::threads;

/// A flaw, with the number of its file.
pub(super) type Found = (u32, Flaw);

/// Findings that belong to no file.
pub(super) type Notes = Vec<(&'static Rule, String)>;

/// A mod whose documents have no pending edits, so that their spans are offsets in their bytes.
pub(super) struct Checker<'a> {
    pub game: &'a Mod,
    pub choice: &'a RuleChoice,
    /// For each file, the fields and sections that a fault in the text has garbled. Other rules leave those alone,
    /// so that one cause gives one finding.
    garbled: Vec<HashSet<NodeId>>,
    /// Likewise the keys that are misspelt or misread.
    misread: HashSet<(RecordId, &'static str)>,
}

impl Mod {
    /// The findings about the last layer, sorted by file and line. Every shelf must have been read.
    pub fn check(&self, choice: &RuleChoice) -> Result<Vec<Finding>> {
        let flat = self.flattened()?;
        let game = flat.as_ref().unwrap_or(self);
        let (flaws, notes) = game.flaws(choice, &self.problems);
        let locate = |(number, flaws): (u32, Vec<Flaw>)| {
            let file = &game.files[number as usize];
            let path = format!("{}/{}", file.shelf.standard_name(), file.key);
            Finding::locate(flaws, file.document.source(), file.document.encoding(), &path, &file.place.to_string())
        };
        let mut findings: Vec<Finding> = threads::map(flaws, 4, locate).into_iter().flatten().collect();
        findings.extend(files::problems(self, choice));
        findings.sort_by(|a, b| a.diagnostic.file.cmp(&b.diagnostic.file));
        let root = self.setup.layers[self.setup.top()].shown().display().to_string();
        let note = |(rule, message): (&Rule, String)| {
            // What follows the colon is a tally, which changes although the note stays the same.
            let subject = message.split(':').next().unwrap_or_default().to_owned();
            Finding::whole(Diagnostic::new(rule.code, rule.severity, Some(root.clone()), message), &subject)
        };
        findings.extend(notes.into_iter().filter(|(rule, _)| choice.has(rule.code)).map(note));
        Ok(findings)
    }

    /// Makes every repair that has one possible meaning, as one pending edit. Returns their number.
    pub fn fix(&mut self, choice: &RuleChoice) -> Result<usize> {
        // A repair can uncover text with faults of its own; a file with a fatal one yields one fault a round.
        const MOST_ROUNDS: usize = 1000;
        self.step(|game| {
            let mut total = 0;
            for _ in 0..MOST_ROUNDS {
                let flat = game.flattened()?;
                let current = flat.as_ref().unwrap_or(game);
                let repair = |(number, flaws): (u32, Vec<Flaw>)| {
                    let fixes: Vec<_> = flaws.into_iter().filter_map(|flaw| flaw.fix).collect();
                    (!fixes.is_empty()).then(|| (number, apply_fixes(current.document(number).source(), fixes)))
                };
                let repaired: Vec<_> = current.flaws(choice, &game.problems).0.into_iter().filter_map(repair).collect();
                if repaired.is_empty() {
                    break;
                }
                for (number, (bytes, count)) in repaired {
                    game.replace_bytes(number, bytes);
                    total += count;
                }
                game.derived = Derived::default();
            }
            Ok(total)
        })
    }

    /// By file.
    fn flaws(&self, choice: &RuleChoice, problems: &[Diagnostic]) -> (BTreeMap<u32, Vec<Flaw>>, Notes) {
        let (mut found, mut garbled) = (Vec::new(), Vec::new());
        let texts = threads::map(&self.files, 4, |file| {
            if file.is_present { text::check(self.engine, file) } else { Default::default() }
        });
        for (number, (flaws, nodes)) in (0..).zip(texts) {
            found.extend(flaws.into_iter().map(|flaw| (number, flaw)));
            garbled.push(nodes);
        }
        let mut checker = Checker { game: self, choice, garbled, misread: HashSet::default() };
        let (value_flaws, mut uses, misread) = values::check(&checker);
        checker.misread.extend(misread);
        found.extend(value_flaws);
        found.extend(records::check(&checker));
        found.extend(menus::check(&checker, &mut uses));
        found.extend(maps::check(&checker, &mut uses));
        found.extend(terrain::check(&checker, &mut uses));
        found.extend(menus::unbuildable(&checker, &uses));
        let mut notes = Vec::new();
        found.extend(references::check(&checker, uses, problems, &mut notes));
        found.extend(assets::check(&checker, &mut notes));

        let mut by_file = BTreeMap::<u32, Vec<Flaw>>::new();
        for (file, flaw) in
            found.into_iter().filter(|(file, flaw)| checker.is_ours(*file) && choice.has(flaw.rule.code))
        {
            if !is_ignored(flaw.rule, self.document(file).source(), flaw.span.start) {
                by_file.entry(file).or_default().push(flaw);
            }
        }
        (by_file, notes)
    }
}

impl<'a> Checker<'a> {
    /// Whether a file belongs to the last of the paths that were loaded.
    pub fn is_ours(&self, file: u32) -> bool {
        let layers = &self.game.setup.layers;
        layers[self.game.files[file as usize].layer].given == layers[self.game.setup.top()].given
    }

    /// True of a field that is garbled, and of a section that directly holds one and so may lack any key.
    pub fn is_garbled(&self, file: u32, node: NodeId) -> bool {
        self.garbled[file as usize].contains(&node)
    }

    /// Whether another finding explains why this key is absent or has the value that it has.
    pub fn is_in_doubt(&self, record: Record<'_>, key: &'static str) -> bool {
        self.is_garbled(record.id.file, record.id.node) || self.misread.contains(&(record.id, key))
    }

    /// Whether a fault may have cost this file some of its sections.
    pub fn is_damaged(&self, file: u32) -> bool {
        !self.garbled[file as usize].is_empty() || !self.game.files[file as usize].is_whole
    }

    /// The listed records of a kind that are ours.
    pub fn records(&self, kind: RecordKind) -> impl Iterator<Item = Record<'a>> {
        self.game.records(kind).map(|(_, record)| record).filter(|record| self.is_ours(record.id.file))
    }

    /// A field that is written and not garbled.
    pub fn sound_field(&self, file: u32, section: Section<'a>, key: &str) -> Option<Field<'a>> {
        section.field(key).filter(|field| !self.is_garbled(file, field.id))
    }

    /// A flaw at a field's value, or at a section's name.
    pub fn at(&self, rule: &'static Rule, RecordId { file, node }: RecordId, message: impl Into<String>) -> Found {
        (file, Flaw::new(rule, self.span(file, node), message))
    }

    pub fn span(&self, file: u32, node: NodeId) -> Range<usize> {
        self.game.document(file).value_range(node).unwrap_or_else(|| self.game.document(file).name_range(node))
    }

    /// `units/x.fbi:12`.
    pub fn whereabouts(&self, RecordId { file, node }: RecordId) -> String {
        format!(
            "{}:{}",
            self.game.place(file).entry.name,
            self.game.document(file).position(node).map_or(1, |(line, _)| line)
        )
    }
}
