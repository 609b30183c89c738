//! The data files of a tree, numbered in the order of their paths.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::paths::{RULES_FILE, as_prefix};
use super::sieve::Name;
use crate::error::{Error, Result};
use crate::files::{Entry, Folder, Span};

/// Lets threads share even one enormous folder.
const LONGEST_RUN: usize = 4096;

pub struct Inventory {
    /// Sorted, so each comes before those below it.
    folders: Vec<Listed>,
    pub runs: Vec<Run>,
    pub count: usize,
    by_folded_prefix: OnceLock<HashMap<String, usize>>,
}

/// One folder with the names of its files.
#[derive(Default)]
struct Listed {
    entry: Entry,
    /// What the paths of its files start with.
    prefix: String,
    names: String,
    spans: Vec<Span>,
}

/// Files of one folder whose numbers follow each other.
pub struct Run {
    folder: usize,
    spans: Range<usize>,
    pub first: usize,
}

/// What a walk finds.
pub struct Walked {
    pub inventory: Inventory,
    pub rules_files: Vec<Entry>,
    pub failures: Vec<Error>,
}

impl Listed {
    fn add(&mut self, name: &str) {
        self.spans.push(Span::new(self.names.len(), self.names.len() + name.len()));
        self.names.push_str(name);
    }

    fn finish(mut self, entry: Entry) -> Self {
        let name = |span: Span| &self.names.as_bytes()[span.range()];
        // Comparing the first bytes as one number settles most pairs.
        let keyed = |&span: &Span| {
            let padded = || std::array::from_fn(|position| name(span).get(position).copied().unwrap_or(0));
            (u64::from_be_bytes(name(span).first_chunk().copied().unwrap_or_else(padded)), span)
        };
        let mut keys: Vec<_> = self.spans.iter().map(keyed).collect();
        keys.sort_unstable_by_key(|&(start, _)| start);
        keys.chunk_by_mut(|a, b| a.0 == b.0).for_each(|tied| tied.sort_unstable_by_key(|&(_, span)| name(span)));
        self.spans.iter_mut().zip(keys).for_each(|(slot, (_, span))| *slot = span);
        Self { prefix: as_prefix(&entry.name), entry, ..self }
    }
}

impl Run {
    pub fn files(&self) -> Range<usize> {
        self.first..self.first + self.spans.len()
    }
}

impl Inventory {
    pub fn walk(folder: &Folder) -> Result<Walked> {
        if !folder.is_on_disk() {
            let (rules_files, files): (Vec<_>, Vec<_>) = (folder.walk(&Entry::default())?.files.into_iter())
                .partition(|file| file.file_name().eq_ignore_ascii_case(RULES_FILE));
            let inventory = Self::of_paths(files.iter().map(|file| &*file.name));
            return Ok(Walked { inventory, rules_files, failures: Vec::new() });
        }
        let add = |(listed, rules_files): &mut (Listed, Vec<Entry>), folder: &Entry, name: &OsStr| {
            match name.to_str() {
                _ if name.eq_ignore_ascii_case(RULES_FILE) => rules_files.push(folder.child(name)),
                Some(name) => listed.add(name),
                None => listed.add(&name.to_string_lossy()),
            };
        };
        let finish = |folder: &Entry, (listed, rules_files): (Listed, _)| (listed.finish(folder.clone()), rules_files);
        let (found, listing) = folder.walk_on_disk(&Entry::default(), add, finish)?;
        let (folders, rules_files): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let rules_files = rules_files.into_iter().flatten().collect();
        Ok(Walked { inventory: Self::new(folders), rules_files, failures: listing.failures })
    }

    /// A path that ends in `/` is a folder.
    pub fn of_paths<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut folders = BTreeMap::<&str, Listed>::from([("", Listed::default())]);
        for path in paths {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            if !folders.contains_key(folder) {
                path.match_indices('/').for_each(|(end, _)| _ = folders.entry(&path[..end]).or_default());
            }
            folders.get_mut(folder).filter(|_| !name.is_empty()).into_iter().for_each(|listed| listed.add(name));
        }
        Self::new(folders.into_iter().map(|(name, listed)| listed.finish(Entry::new(name.to_owned()))).collect())
    }

    fn new(mut folders: Vec<Listed>) -> Self {
        folders.sort_unstable_by(|a, b| a.prefix.cmp(&b.prefix));
        let (mut runs, mut count) = (Vec::with_capacity(folders.len()), 0);
        // The folders on the way down to the next one, each with how many of its files have a number.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for next in 0..=folders.len() {
            while let Some((folder, numbered)) = open.last_mut() {
                let Listed { prefix, names, spans, .. } = &folders[*folder];
                let below = folders.get(next).and_then(|next| next.prefix.strip_prefix(prefix));
                let end = below.map_or(spans.len(), |below| spans.partition_point(|span| &names[span.range()] < below));
                for start in (*numbered..end).step_by(LONGEST_RUN) {
                    let run = Run { folder: *folder, spans: start..end.min(start + LONGEST_RUN), first: count };
                    count = run.files().end;
                    runs.push(run);
                }
                *numbered = end;
                if below.is_some() {
                    break;
                }
                open.pop();
            }
            open.push((next, 0));
        }
        Self { folders, runs, count, by_folded_prefix: OnceLock::new() }
    }

    pub fn prefix(&self, run: &Run) -> &str {
        &self.folders[run.folder].prefix
    }

    pub fn names(&self, run: &Run) -> Vec<Name<'_>> {
        let Listed { names, spans, .. } = &self.folders[run.folder];
        spans[run.spans.clone()].iter().map(|span| Name::new(&names.as_bytes()[span.range()])).collect()
    }

    pub fn path(&self, file: usize) -> String {
        let run = &self.runs[self.runs.partition_point(|run| run.files().end <= file)];
        let Listed { prefix, names, spans, .. } = &self.folders[run.folder];
        [prefix, &names[spans[run.spans.start + file - run.first].range()]].concat()
    }

    /// Hands over the number and path of each file that is wanted.
    pub fn each_path(&self, is_wanted: impl Fn(usize) -> bool, mut each: impl FnMut(usize, &str)) {
        let mut path = String::new();
        for run in &self.runs {
            let Listed { prefix, names, spans, .. } = &self.folders[run.folder];
            path.replace_range(.., prefix);
            for (file, span) in run.files().zip(&spans[run.spans.clone()]).filter(|&(file, _)| is_wanted(file)) {
                path.truncate(prefix.len());
                path.push_str(&names[span.range()]);
                each(file, &path);
            }
        }
    }

    pub fn paths(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<String> {
        let mut paths = Vec::new();
        self.each_path(is_wanted, |_, path| paths.push(path.to_owned()));
        paths
    }

    pub fn prefixes(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(|listed| &*listed.prefix)
    }

    /// The folder with this prefix, which is in lower case.
    pub fn folder(&self, folded_prefix: &str) -> Option<&Entry> {
        self.listed(folded_prefix).map(|listed| &listed.entry)
    }

    /// In any letter case.
    pub fn has_file(&self, folded_prefix: &str, name: &str) -> bool {
        self.listed(folded_prefix).is_some_and(|Listed { names, spans, .. }| {
            spans.iter().any(|span| names[span.range()].eq_ignore_ascii_case(name))
        })
    }

    fn listed(&self, folded_prefix: &str) -> Option<&Listed> {
        let index = || self.prefixes().map(str::to_ascii_lowercase).zip(0..).collect();
        self.by_folded_prefix.get_or_init(index).get(folded_prefix).map(|&position| &self.folders[position])
    }
}
