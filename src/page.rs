//! What the browser page shows, in a form that knows no game. `python/gamedefs/_page` draws it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::ser::{SerializeSeq, Serializer};

use crate::diagnostic::{Finding, Severity};
use crate::table::{Frame, Type, Value};

/// Files as trees, tables whose rows lead into them, and findings.
#[derive(Debug, Default, Serialize)]
pub struct Page {
    pub title: String,
    /// One line below the title, such as the number of units.
    pub summary: String,
    pub files: Vec<PageFile>,
    /// Files that look alike share one.
    pub trees: Vec<Vec<Node>>,
    pub tables: Vec<PageTable>,
    pub findings: Vec<PageFinding>,
    /// Those that were loaded. A page gets passed on, so findings lose these parts of their paths.
    #[serde(skip)]
    pub folders: Vec<PathBuf>,
}

#[derive(Debug, Serialize)]
pub struct PageFile {
    /// With `/` between its parts, which become the folders of the page's list.
    pub path: String,
    /// A position in [`Page::trees`].
    pub tree: usize,
}

/// A position in [`Page::files`], and a line of that file or else 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Link(pub usize, pub usize);

/// A section, or a name with its value.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    /// Where it stands in its file; 0 if it is not written there. Links and findings lead to it by this.
    pub line: usize,
    /// None for a section.
    pub value: Option<String>,
    /// Where its value leads; for a section, its name.
    pub link: Option<Link>,
    /// Shown faintly after it, such as a unit's display name or the origin of a value.
    pub remark: Option<String>,
    pub children: Vec<Node>,
}

#[derive(Debug, Serialize)]
pub struct PageTable {
    name: String,
    /// What a reader of the figures should know.
    pub notes: Vec<String>,
    /// Its figures are worked out, so their last digits say nothing.
    pub is_rounded: bool,
    columns: Vec<String>,
    /// For each column, whether it sorts by number.
    numeric: Vec<bool>,
    rows: Vec<Vec<Value<'static>>>,
    /// By the position of a column: where each of its cells leads.
    links: BTreeMap<usize, Vec<Option<Link>>>,
}

#[derive(Debug, Serialize)]
pub struct PageFinding {
    /// None if the page lacks its file.
    link: Option<Link>,
    /// Only if there is no link.
    file: Option<String>,
    line: usize,
    severity: Severity,
    code: String,
    message: String,
    help: Option<String>,
}

impl Page {
    /// Adds a file with a tree of its own, and returns its position.
    pub fn add_file(&mut self, path: String, nodes: Vec<Node>) -> usize {
        self.trees.push(nodes);
        self.files.push(PageFile { path, tree: self.trees.len() - 1 });
        self.files.len() - 1
    }

    /// `link` says where the text of a cell leads, given its row and the name of its column. An empty table is left out.
    pub fn add_table(&mut self, name: &str, frame: &Frame, link: impl Fn(usize, &str, &str) -> Option<Link>) {
        if frame.rows == 0 {
            return;
        }
        let readers = frame.readers();
        let links_of = |(position, column): (usize, &crate::table::Column)| {
            let cell = |row| link(row, &column.name, readers[position](row).text()?);
            let links: Vec<_> = (0..frame.rows).map(cell).collect();
            links.iter().any(Option::is_some).then_some((position, links))
        };
        self.tables.push(PageTable {
            name: name.to_owned(),
            notes: Vec::new(),
            is_rounded: false,
            columns: frame.columns.iter().map(|column| column.name.clone()).collect(),
            numeric: frame.columns.iter().map(|column| column.kind <= Type::Float).collect(),
            rows: (0..frame.rows).map(|row| readers.iter().map(|read| read(row).into_owned()).collect()).collect(),
            links: frame.columns.iter().enumerate().filter_map(links_of).collect(),
        });
    }

    /// `position` finds a file of the page by the path that a diagnostic gives.
    pub fn add_findings(&mut self, findings: Vec<Finding>, position: impl Fn(&str) -> Option<usize>) {
        self.folders.sort_by_key(|folder| std::cmp::Reverse(folder.as_os_str().len()));
        let prefixes: Vec<String> = self
            .folders
            .iter()
            .map(|folder| folder.join("").display().to_string())
            .filter(|prefix| prefix.len() > 1)
            .collect();
        let relative = |text: String| prefixes.iter().fold(text, |text, prefix| text.replace(prefix, ""));
        self.findings.extend(findings.into_iter().map(|Finding { diagnostic: found, .. }| {
            let link = found.file.as_deref().and_then(&position).map(|file| Link(file, found.line));
            let is_about_all =
                found.file.as_ref().is_none_or(|file| self.folders.iter().any(|folder| folder == Path::new(file)));
            PageFinding {
                link,
                file: found
                    .file
                    .filter(|_| link.is_none() && !is_about_all)
                    .map(|file| relative(file).replace(std::path::MAIN_SEPARATOR, "/")),
                line: if is_about_all { 0 } else { found.line },
                severity: found.severity,
                code: found.code.into_owned(),
                message: relative(found.message),
                help: found.help.map(relative),
            }
        }));
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is text or a number")
    }
}

/// `[name, line, value or children, link, remark]`, without the nulls at its end: a large mod has 100,000 of them.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut parts = serializer.serialize_seq(None)?;
        parts.serialize_element(&self.name)?;
        parts.serialize_element(&self.line)?;
        match &self.value {
            Some(value) => parts.serialize_element(value)?,
            None => parts.serialize_element(&self.children)?,
        }
        if self.link.is_some() || self.remark.is_some() {
            parts.serialize_element(&self.link)?;
        }
        self.remark.iter().try_for_each(|remark| parts.serialize_element(remark))?;
        parts.end()
    }
}
