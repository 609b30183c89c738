//! Findings about whole files.

use std::path::Path;

use crate::bob::Tree;
use crate::bob::book::RulesFile;
use crate::bob::inventory::Inventory;
use crate::bob::paths::{RULES_FILE, prefix_of};
use crate::bob::rule::Home;
use crate::diagnostic::{Diagnostic, Rule, rules};
use crate::files::{self, Entry, Folder};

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
    MISNAMED_FILE = "misnamed-file", Warning:
        "A file that is nearly called `rules.bob`, such as `rules.bob.txt`."
        "It reads only `rules.bob`, so these rules do nothing.";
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

pub(super) fn of_names(tree: &Tree) -> Vec<Diagnostic> {
    let finding = |path: String| {
        let shown = tree.setup.folder.show(&Entry::new(path)).display().to_string();
        about(&MISNAMED_FILE, &shown, format!("is not read, since it is not called {RULES_FILE}"))
            .help("rename it; Notepad adds an extension, which Explorer may hide")
    };
    if tree.setup.is_lone_file {
        Vec::new()
    } else {
        misnamed(&tree.setup.inventory).into_iter().map(finding).collect()
    }
}

/// The paths of the files that were meant to be a `rules.bob`. A backup such as `rules.bob.old` was not.
pub fn misnamed(inventory: &Inventory) -> Vec<String> {
    const SLIPS: [&str; 5] = ["rules.bob.txt", "rules.bob.rtf", "rules.bob.bob", "rule.bob", "rules.bob"];
    let mut paths = Vec::new();
    inventory.each_path(
        |_| true,
        |_, path| {
            let name = path[prefix_of(path).len()..].trim_matches([' ', '.']);
            paths.extend(SLIPS.iter().any(|slip| name.eq_ignore_ascii_case(slip)).then(|| path.to_owned()));
        },
    );
    paths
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
        .help("if it belongs to the tree, load its folder, or name that with root= or --root")
}

fn about(rule: &Rule, file: &str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(rule.code, rule.severity, Some(file.to_owned()), message)
}
