//! Finding what BOB would silently get wrong.

mod coverage;
mod inheritance;
pub(super) mod names;
mod overriding;
pub(super) mod problem;
mod text;

use std::ops::Range;

use foldhash::HashMap;

use super::book::{Level, RulesFile};
use super::survey::Survey;
use super::{Rule, Tree};
use crate::diagnostic::{self, Diagnostic, Finding, Flaw, RuleChoice, rules};
use crate::files::Encoding;

rules! {
    NOT_CHECKED = "not-checked", Note:
        "Rules that can be judged only with files that this copy of the tree seems to lack."
        "It works on the whole tree, where they may well be right.";
}

/// The rules under their headings.
pub fn rules() -> Vec<(&'static str, Vec<&'static diagnostic::Rule>)> {
    vec![
        ("Files", [problem::RULES, RULES].concat()),
        ("Text", text::RULES.to_vec()),
        ("Names and values", names::RULES.to_vec()),
        ("Filters", coverage::RULES.to_vec()),
        ("Overriding and inheritance", [overriding::RULES, inheritance::RULES].concat()),
    ]
}

/// By the key of their file.
#[derive(Default)]
struct Flaws(HashMap<String, Vec<Flaw>>);

/// One section as the checks see it.
struct Section<'a> {
    tree: &'a Tree,
    survey: &'a Survey,
    /// In lower case.
    name: &'a str,
    /// Each file that has the section, with the positions of its rules in the ladder.
    levels: Vec<(Level<'a>, Range<u32>)>,
    /// For each rule, how many files it applies to.
    reach: Vec<usize>,
}

impl Flaws {
    fn add(&mut self, rule: &Rule, flaw: Flaw) {
        self.0.entry(rule.home.key.clone()).or_default().push(flaw);
    }
}

impl<'a> Section<'a> {
    fn new(tree: &'a Tree, survey: &'a Survey, name: &'a str) -> Self {
        let mut reach = vec![0; survey.ladder.rules.len()];
        for outcome in &survey.outcomes {
            outcome.chain.iter().for_each(|&rule| reach[rule as usize] += outcome.files);
        }
        let numbered = |next: &mut u32, level: Level<'a>| {
            let first = std::mem::replace(next, *next + level.count() as u32);
            Some((level, first..*next))
        };
        let levels = tree.book.files.values().filter_map(|file| file.level(name)).scan(0, numbered).collect();
        Self { tree, survey, name, levels, reach }
    }

    fn rule(&self, number: u32) -> &'a Rule {
        &self.survey.ladder.rules[number as usize]
    }

    fn path(&self, file: usize) -> String {
        self.tree.setup.inventory.path(file)
    }
}

impl Tree {
    /// What kept files or lines from being read as they stand.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let mut problems = problem::of_files(self);
        for file in self.book.files.values() {
            problems.extend(locate(file, text::problems(file)).into_iter().map(|finding| finding.diagnostic));
        }
        problems
    }

    /// Rules above the loaded folder count for the results, but get no findings.
    pub fn check(&self, choice: &RuleChoice) -> Vec<Finding> {
        let mut flaws = Flaws::default();
        let misspelt = names::check(&self.book, &mut flaws);
        let runs = coverage::runs_by_folder(self);
        coverage::note_missing_data(self, &runs, &mut flaws);
        for name in self.sections().iter().map(|name| name.to_ascii_lowercase()) {
            let survey = self.survey(&name);
            let section = Section::new(self, &survey, &name);
            coverage::check(&section, &runs, &mut flaws);
            overriding::check(&section, &mut flaws);
            if !misspelt.contains(&name) {
                inheritance::check(&section, &mut flaws);
            }
        }
        let top = self.path().display().to_string();
        let whole = |problem: Diagnostic| {
            let path = problem.file.clone().unwrap_or_default();
            Finding::whole(problem, path.strip_prefix(&top).unwrap_or(&path))
        };
        let mut findings: Vec<Finding> =
            problem::of_files(self).into_iter().chain(problem::of_names(self)).map(whole).collect();
        for (key, file) in self.book.files.iter().filter(|(_, file)| self.is_checked(file)) {
            let all = [text::problems(file), text::check(file), flaws.0.remove(key).unwrap_or_default()];
            findings.extend(locate(file, all.concat()));
        }
        findings.retain(|finding| choice.has(&finding.diagnostic.code));
        findings.sort_by(|a, b| a.diagnostic.file.cmp(&b.diagnostic.file));
        findings
    }

    fn is_checked(&self, file: &RulesFile) -> bool {
        if self.setup.is_lone_file { file.home.key == self.book.base } else { !file.home.is_above() }
    }
}

fn locate(file: &RulesFile, flaws: Vec<Flaw>) -> Vec<Finding> {
    if flaws.is_empty() {
        return Vec::new();
    }
    Finding::locate(flaws, &file.bytes(), Encoding::UTF_8, &file.home.entry.name, &file.home.shown)
}
