//! Files that a load could not use. The load found them; here they become rules like any other.

use crate::diagnostic::{Diagnostic, Finding, RuleChoice, rules};
use crate::ta::Mod;

rules! {
    UNREADABLE_FILE = "unreadable-file", Error:
        "A file or folder that the system would not let us read."
        "Unknown; its definitions were not checked.";
    ARCHIVE_NOT_READ = "archive-not-read", Warning:
        "An archive that is damaged, or that the game does not mount."
        "Nothing in it is loaded.";
    UNFINISHED_SAVE = "unfinished-save", Error:
        "A save that was killed part-way."
        "It reads a mixture of old and new files.";
    EMPTY_LAYER = "empty-layer", Warning:
        "A layer without any definition file."
        "Nothing in it is loaded.";
    UNUSED_FOLDER = "unused-folder", Warning:
        "A second folder that looks like one of the game's."
        "It reads only the one whose name is in its executable.";
    UNUSED_FILE = "unused-file", Warning:
        "A file in a folder that this engine does not have."
        "It never opens the file.";
    FILE_IN_SUBFOLDER = "file-in-subfolder", Warning:
        "A unit or weapon file in a subfolder."
        "TA and Kingdoms never open the file.";
    LOOSE_TDF = "loose-tdf", Warning:
        "A `.tdf` file among bare unit files."
        "It reads such files only from their own folders.";
    LOOSE_FILE = "loose-file", Warning:
        "A loose unit or weapon file in an installation."
        "TA discards it, and the packed copy that it hides.";
    SAME_FILE_NAME = "same-file-name", Warning:
        "Two files whose names differ only in letter case."
        "Windows keeps only one of them.";
    WRONG_ENCODING = "wrong-encoding", Warning:
        "A file that is not in the encoding that was named."
        "Nothing; but gamedefs cannot show its text as meant.";
    LUA_DEFINITION = "lua-definition", Note:
        "Definitions written in Lua."
        "Spring runs them. gamedefs does not, so they are not checked.";
    LUA_HOOK = "lua-hook", Note:
        "A script that hooks into Spring's loaders."
        "Spring runs it, and it may change any definition.";
}

/// Those of the load's problems that belong to the last layer. Many Lua files give one note.
pub(super) fn problems(game: &Mod, choice: &RuleChoice) -> Vec<Finding> {
    let root = game.setup.layers[game.setup.top()].folder.shown.display().to_string();
    let lower: Vec<String> = game
        .layers()
        .iter()
        .rev()
        .skip(1)
        .map(|path| path.display().to_string())
        .filter(|path| path.len() > root.len())
        .collect();
    let mut findings: Vec<Finding> = Vec::new();
    for rule in RULES.iter().filter(|rule| choice.has(rule.code)) {
        let mut own = game.problems.iter().filter(|problem| problem.code == rule.code).filter_map(|problem| {
            let file = std::path::Path::new(problem.file.as_ref()?);
            let path = file.strip_prefix(&root).ok().filter(|_| !lower.iter().any(|layer| file.starts_with(layer)))?;
            let problem = Diagnostic { severity: problem.severity.min(rule.severity), ..problem.clone() };
            Some(Finding::whole(problem, &path.to_string_lossy().to_ascii_lowercase()))
        });
        if !std::ptr::eq(*rule, &LUA_DEFINITION) {
            findings.extend(own);
        } else if let Some(mut first) = own.next() {
            first.diagnostic.message =
                format!("definitions written in Lua are not checked; files like this one: {}", 1 + own.count());
            findings.push(first);
        }
    }
    findings
}
