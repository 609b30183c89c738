//! The result for one file and one section.

use std::path::Path;
use std::sync::PoisonError;

use foldhash::HashMap;

use super::book::Book;
use super::check::names::slip_for;
use super::inherit::{Ladder, Setting};
use super::values::Property;
use super::write::expect_bare;
use super::{Rule, Tree};
use crate::error::Result;
use crate::wording::quote;

/// Far more names than a program asks for.
const KEPT_NAMES: usize = 1000;

/// It stays as it is when the tree is edited.
#[derive(Clone, Debug)]
pub struct Resolution {
    pub file: String,
    /// Whether it would be another if `.../x` did not match an `x` in the folder itself.
    pub is_uncertain: bool,
    pub(super) ladder: Ladder,
    pub(super) settings: Vec<Setting>,
    /// By key in lower case.
    index: HashMap<String, Setting>,
}

impl Resolution {
    /// None if the chain is empty.
    pub fn new(file: String, chain: Vec<Rule>, is_uncertain: bool) -> Option<Self> {
        let ladder = (!chain.is_empty()).then(|| Ladder::new(chain))?;
        let all: Vec<u32> = (0..ladder.rules.len() as u32).collect();
        let settings = ladder.settle(&all, &mut ladder.state());
        let index = settings.iter().map(|&one| (ladder.keys[one.key as usize].to_ascii_lowercase(), one)).collect();
        Some(Self { file, is_uncertain, ladder, settings, index })
    }

    /// The rules that apply, from the root down. It is never empty.
    pub fn chain(&self) -> &[Rule] {
        &self.ladder.rules
    }

    pub fn winner(&self) -> &Rule {
        &self.chain()[self.chain().len() - 1]
    }

    pub fn section(&self) -> &str {
        self.chain()[0].section()
    }

    pub fn properties(&self) -> Vec<Property<'_>> {
        self.settings.iter().map(|&setting| self.ladder.property(setting)).collect()
    }

    pub fn property(&self, key: &str) -> Option<Property<'_>> {
        self.index.get(&key.to_ascii_lowercase()).map(|&setting| self.ladder.property(setting))
    }

    fn has_values_of(&self, other: &Self) -> bool {
        let is_shared = |own: &Property<'_>| other.property(own.key).is_some_and(|theirs| theirs.text() == own.text());
        self.settings.len() == other.settings.len() && self.properties().iter().all(is_shared)
    }
}

impl Book {
    /// `path` counts from the loaded folder.
    pub fn resolve(&self, path: &str, section: &str) -> Option<Resolution> {
        let (key, section) = (self.key_of(path), section.to_ascii_lowercase());
        let (mut chain, mut strict_chain, mut is_in_doubt) = (Vec::new(), Vec::new(), false);
        let levels = self.files_over(&key).filter_map(|file| file.level(&section));
        let passed: Vec<_> = levels
            .map(|level| (level, level.matcher().passed(&level.matcher().matching(level.relative(&key)))))
            .collect();
        for (level, passed) in &passed {
            chain.extend(passed.filters.iter().map(|&rule| level.rule(rule)));
            is_in_doubt |= passed.strictly.is_some();
        }
        let mut result = Resolution::new(path.to_owned(), chain, false)?;
        if is_in_doubt {
            for (level, passed) in &passed {
                let filters = passed.strictly.as_ref().unwrap_or(&passed.filters);
                strict_chain.extend(filters.iter().map(|&rule| level.rule(rule)));
            }
            let strict = Resolution::new(String::new(), strict_chain, false);
            result.is_uncertain = strict.is_none_or(|strict| !strict.has_values_of(&result));
        }
        Some(result)
    }
}

impl Tree {
    /// None if no rule applies. The file need not exist.
    pub fn resolve(&self, file: &Path, section: &str) -> Result<Option<Resolution>> {
        let result = self.book.resolve(&self.file_path(file)?, section);
        if result.is_none() {
            expect_bare(section).or_else(|_| self.expect_section(section))?;
        }
        Ok(result)
    }

    /// A warning for a name that no rule has, but that is nearly one of the tree's sections.
    pub fn doubt_about(&self, section: &str) -> Option<String> {
        let mut known = self.meant_sections.lock().unwrap_or_else(PoisonError::into_inner);
        let meant = known.get(section).cloned().unwrap_or_else(|| {
            let folded = section.to_ascii_lowercase();
            let is_there = self.book.files.values().any(|file| file.level(&folded).is_some());
            let meant = if is_there { None } else { slip_for(section, self.sections()) };
            if known.len() < KEPT_NAMES {
                known.insert(section.to_owned(), meant.clone());
            }
            meant
        })?;
        Some(format!("no rule is for the section {}. Did you mean {}?", quote(section), quote(&meant)))
    }
}
