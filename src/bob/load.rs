//! Finding the root of a tree, and reading its `rules.bob` files.

use std::collections::btree_map;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::book::{Book, RulesFile};
use super::check::problem;
use super::inventory::{Inventory, Walked};
use super::paths::{RULES_FILE, as_prefix, is_root_name, prefix_of};
use super::rule::Home;
use super::syntax::parse;
use super::tree::{Setup, Tree};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result, refuse};
use crate::files::{self, Entry, Folder, Place};
use crate::wording::quote;

impl Tree {
    /// Reads a tree, a folder within one, or a kit that holds several. A `rules.bob` stands for its folder.
    ///
    /// The rules above a folder count up to `root`, or else up to the nearest `raw_data` or `working_data`.
    pub fn load(path: &Path, root: Option<&Path>, revision: Option<&str>) -> Result<Self> {
        let is_lone_file = !path.metadata().map_err(Error::at(path))?.is_dir();
        if is_lone_file && !path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(RULES_FILE)) {
            refuse!("{} is neither a folder nor called {RULES_FILE}, the only name that BOB reads", path.display());
        }
        let path = path.parent().filter(|_| is_lone_file).unwrap_or(path);
        let open = |path: &Path| revision.map_or_else(|| Folder::new(path), |revision| Folder::as_of(path, revision));
        let folder = Arc::new(open(path)?);
        let Walked { inventory, mut rules_files, failures } = Inventory::walk(&folder)?;
        let mut problems: Vec<Diagnostic> = failures.iter().map(Diagnostic::unreadable).collect();

        let whole = without_dots(&folder.path)?;
        let holds_trees = inventory.prefixes().any(|prefix| is_root_name(prefix.trim_end_matches('/')));
        let depth = match root {
            Some(root) => Some(depth_below(&whole, root)?),
            None => depth_in_kit(&whole).filter(|&depth| depth == 0 || !holds_trees),
        };
        let mut book = Book { is_kit: depth.is_none(), ..Book::default() };
        let mut wanted: Vec<(Home, Place)> = Vec::new();
        let names: Vec<_> = whole.iter().rev().take(depth.unwrap_or(0)).collect();
        for (height, name) in names.iter().enumerate().rev().map(|(below, name)| (below + 1, name)) {
            let ancestor = whole.ancestors().nth(height).unwrap_or(&whole);
            // A mod's repository may be only a folder of the tree. What lies above it is read as it is now.
            let mut above = open(ancestor).or_else(|_| Folder::new(ancestor))?;
            above.shown = shown_above(&folder, path, height, revision.filter(|_| !above.is_on_disk()));
            let mut found = above.list(&Entry::default())?.files;
            found.retain(|file| file.name.eq_ignore_ascii_case(RULES_FILE));
            let above = Arc::new(above);
            for file in found {
                let (entry, place) =
                    (Entry::new("../".repeat(height) + &file.name), Place { folder: above.clone(), entry: file });
                wanted.push((Home { key: book.base.clone(), entry, shown: place.to_string() }, place));
            }
            book.base += &as_prefix(&name.to_string_lossy().to_ascii_lowercase());
        }
        // Of two names that differ only in letter case, the one in lower case is read.
        rules_files.sort_unstable_by(|a, b| b.name.cmp(&a.name));
        for entry in rules_files {
            let place = Place { folder: folder.clone(), entry: entry.clone() };
            wanted.push((Home { key: book.key_of(prefix_of(&entry.name)), entry, shown: place.to_string() }, place));
        }
        let is_fresh_tree = (depth.is_some() || holds_trees) && inventory.count > 0;
        if wanted.is_empty() && revision.is_none() && !is_fresh_tree {
            let advice = match problem::misnamed(&inventory).first() {
                Some(path) => format!("{} has to be renamed", quote(path)),
                None => "to start a new tree, make an empty one".to_owned(),
            };
            refuse!("there is no {RULES_FILE} in or below {}; {advice}", whole.display());
        }

        let mut next_id = 0;
        let read = |(home, _), bytes: Result<Vec<u8>>| (home, bytes.map_err(cause).and_then(|bytes| parse(&bytes)));
        for (home, passages) in files::read_each(wanted, |(_, place)| place, read) {
            match book.files.entry(home.key.clone()) {
                btree_map::Entry::Vacant(free) => {
                    _ = free.insert(Arc::new(RulesFile::of(home, passages, &mut next_id)))
                }
                btree_map::Entry::Occupied(taken) => problems.push(problem::same_name(&home, &taken.get().home)),
            }
        }
        if revision.is_none() {
            problems.extend(problem::unfinished_save(&folder));
            let has_rules = |(_, above): &(usize, &Path)| above.join(RULES_FILE).is_file();
            let ancestors = whole.ancestors().enumerate().skip(1).filter(|_| depth.is_none() && !holds_trees);
            let topmost = ancestors.filter(has_rules).last().map(|(height, _)| "../".repeat(height) + RULES_FILE);
            problems.extend(topmost.map(|path| problem::rules_above(&folder.shown.join(path))));
        }
        let way = whole.iter().map(|name| name.to_string_lossy().into_owned()).collect();
        let setup =
            Setup { folder, way, inventory, is_copy: false, is_revision: revision.is_some(), is_lone_file, problems };
        Ok(Self::new(Arc::new(setup), book.clone(), book, next_id))
    }
}

/// The top of the tree in which a data file lies: the nearest root of a kit's tree, or else the highest folder with rules.
pub fn tree_around(file: &Path) -> Result<PathBuf> {
    let whole = without_dots(&std::path::absolute(file).map_err(Error::at(file))?)?;
    let has_rules = |folder: &&Path| {
        let listing = Folder::new(folder).and_then(|folder| folder.list(&Entry::default()));
        listing.is_ok_and(|listing| listing.files.iter().any(|file| file.name.eq_ignore_ascii_case(RULES_FILE)))
    };
    let folders = whole.ancestors().skip(1);
    match folders
        .clone()
        .find(|folder| folder.file_name().is_some_and(is_root_name))
        .or_else(|| folders.filter(has_rules).last())
    {
        Some(top) => Ok(top.to_owned()),
        None => refuse!("there is no {RULES_FILE} in the folder of {} or above it", file.display()),
    }
}

fn cause(error: Error) -> String {
    match error {
        Error::Io { source, .. } => source.to_string(),
        other => other.to_string(),
    }
}

/// Links are left as they are where possible, since a mod's folder is often linked into a kit.
fn without_dots(absolute: &Path) -> Result<PathBuf> {
    match absolute.components().any(|part| part == Component::ParentDir) {
        true => absolute.canonicalize().map_err(Error::at(absolute)),
        false => Ok(absolute.components().collect()),
    }
}

/// How many folders lie between the nearest root of a kit's tree and `whole`.
fn depth_in_kit(whole: &Path) -> Option<usize> {
    whole.iter().rev().position(is_root_name)
}

fn depth_below(whole: &Path, root: &Path) -> Result<usize> {
    let real = Path::new(".").join(root).canonicalize().map_err(Error::at(root))?;
    match whole.ancestors().position(|ancestor| ancestor.canonicalize().is_ok_and(|ancestor| ancestor == real)) {
        Some(depth) => Ok(depth),
        None => refuse!("{} does not lie within the root {}", whole.display(), root.display()),
    }
}

/// The folder `height` levels above the loaded one, as the user would write it.
fn shown_above(folder: &Folder, path: &Path, height: usize, revision: Option<&str>) -> PathBuf {
    let named = path.components().rev().take_while(|part| matches!(part, Component::Normal(_))).count();
    match path.ancestors().nth(height).filter(|_| named >= height) {
        Some(above) => revision.map_or_else(|| above.to_owned(), |rev| format!("{rev}:{}", above.display()).into()),
        None => folder.shown.join("../".repeat(height)),
    }
}
