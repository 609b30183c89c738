//! Findings about whole files.

use std::path::Path;

use crate::bob::Tree;
use crate::bob::book::RulesFile;
use crate::bob::rule::Home;
use crate::diagnostic::{Diagnostic, Rule, rules};
use crate::files::{self, Folder};

rules! {
    UNREADABLE_FILE = "unreadable-file", Error:
        "A folder or a `rules.bob` that cannot be read: barred by the system, UTF-16, or past a limit."
        "Unknown. The results here leave its rules out.";
    UNFINISHED_SAVE = "unfinished-save", Error:
        "A save that was killed part-way."
        "It reads a mixture of old and new files.";
    SAME_FILE_NAME = "same-file-name", Warning:
        "Two `rules.bob` files whose paths differ only in letter case."
        "Windows keeps only one of them.";
    RULES_ABOVE = "rules-above", Note:
        "A `rules.bob` above the loaded folder, with no `raw_data` or `working_data` to show where the tree starts."
        "It reads rules up to the root of its tree.";
}

pub(super) fn of_files(tree: &Tree) -> Vec<Diagnostic> {
    let unread = |file: &RulesFile| {
        let message = format!("its rules are left out, since it cannot be read: {}", file.obstacle.as_ref()?);
        Some(about(&UNREADABLE_FILE, &file.home.shown, message))
    };
    tree.setup.problems.iter().cloned().chain(tree.book.files.values().filter_map(|file| unread(file))).collect()
}

pub fn same_name(skipped: &Home, read: &Home) -> Diagnostic {
    about(&SAME_FILE_NAME, &skipped.shown, format!("is not read, since only letter case tells it from {}", read.shown))
}

pub fn unfinished_save(folder: &Folder) -> Option<Diagnostic> {
    let record = files::unfinished_save(folder)?.display().to_string();
    Some(about(&UNFINISHED_SAVE, &record, "a save here is running or was cut short").help(files::how_to_finish(folder)))
}

pub fn rules_above(path: &Path) -> Diagnostic {
    about(&RULES_ABOVE, &path.display().to_string(), "is not read, since the tree is taken to start below it")
        .help("if it belongs to the tree, load its folder, or name that with root=")
}

fn about(rule: &Rule, file: &str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(rule.code, rule.severity, Some(file.to_owned()), message)
}
