//! Sheets for the browser page.

use std::sync::Arc;

use foldhash::HashMap;

use super::check::fold_repeats;
use super::columns::Outline;
use super::cursor::Cursor;
use super::evaluate::Evaluator;
use super::form::Form;
use super::frame::{column_name, frame};
use super::library::{FileId, Role};
use super::state::State;
use crate::diagnostic::RuleChoice;
use crate::error::Result;
use crate::files::line_end;
use crate::page::{Link, Node, Page};
use crate::table::{Request, Value};
use crate::threads;
use crate::wording::count;

/// Past so many forms, a struct or array that is inherited whole becomes a link to the parent's.
const MOST_FORMS_IN_FULL: usize = 2000;

/// A table gets as many columns as fit into so many cells, within these limits.
const MOST_CELLS: usize = 100_000;
const FEWEST_COLUMNS: usize = 24;
const MOST_COLUMNS: usize = 250;

/// Where each file is on the page, and the offsets of its line ends.
struct Layout<'a> {
    state: &'a State,
    files: HashMap<FileId, (usize, Vec<usize>)>,
    is_in_full: bool,
}

impl State {
    pub fn page(&self, rules: &RuleChoice) -> Result<Page> {
        let (findings, library) = (fold_repeats(self.check(rules)?), &self.library);
        let mut ids: Vec<FileId> = self.candidates().filter(|&id| self.is_form(id)).collect();
        let forms = ids.len();
        ids.extend(library.with_role(Role::Definition).chain(library.with_role(Role::Type)));
        ids.sort_by_key(|&id| &self.place(id).entry.name);
        let line_ends = threads::map(&ids, 64, |&id| {
            let text = self.source_if_any(id).map_or("", |source| &source.text);
            memchr::memchr_iter(line_end(text.as_bytes()), text.as_bytes()).collect()
        });
        let files = ids.iter().copied().zip(line_ends.into_iter().enumerate()).collect();
        let layout = Layout { state: self, files, is_in_full: forms <= MOST_FORMS_IN_FULL };

        let [definitions, types] =
            [Role::Definition, Role::Type].map(|role| count(library.with_role(role).count(), role.noun()));
        let top =
            library.folders.last().and_then(|folder| Some(folder.path.canonicalize().ok()?.file_name()?.to_owned()));
        let mut page = Page {
            title: top.unwrap_or_default().to_string_lossy().into_owned(),
            summary: format!("{}, {definitions} and {types}", count(forms, super::NOUN)),
            folders: library.folders.iter().map(|folder| folder.shown.clone()).collect(),
            ..Page::default()
        };
        for (&id, nodes) in ids.iter().zip(threads::map(&ids, 16, |&id| layout.file(id))) {
            page.add_file(self.place(id).entry.name.clone(), nodes);
        }
        for extension in self.extensions() {
            layout.add_table(&mut page, &extension)?;
        }
        let by_path: HashMap<String, usize> = ids.iter().map(|&id| self.place(id).to_string()).zip(0..).collect();
        page.add_findings(findings, |path| by_path.get(path).copied());
        Ok(page)
    }
}

impl Layout<'_> {
    fn link(&self, file: FileId, offset: usize) -> Option<Link> {
        let (position, line_ends) = self.files.get(&file)?;
        Some(Link(*position, 1 + line_ends.partition_point(|&end| end < offset)))
    }

    fn line(&self, file: FileId, offset: usize) -> usize {
        self.link(file, offset).map_or(0, |link| link.1)
    }

    fn link_to_file(&self, file: FileId) -> Option<Link> {
        Some(Link(self.files.get(&file)?.0, 0))
    }

    /// For a value that is the name of another file.
    fn link_by_name(&self, text: &str) -> Option<Link> {
        self.link_to_file(text.contains('.').then(|| self.state.find(text))??)
    }

    fn file(&self, id: FileId) -> Vec<Node> {
        let leaf =
            |name: &str, value: &str| Node { name: name.to_owned(), value: Some(value.to_owned()), ..Node::default() };
        if id < self.state.library.len() && self.state.library.role(id) != Role::Other {
            let node = |fact: super::describe::Fact| Node {
                line: self.line(id, fact.offset),
                link: fact.target.and_then(|target| self.link_to_file(target)),
                ..leaf(&fact.name, &fact.value)
            };
            return self.state.facts(id).into_iter().map(node).collect();
        }
        let form = match self.state.merged(id) {
            Ok(form) => form,
            Err(fault) => {
                return vec![Node {
                    line: self.line(id, fault.flaw.span.start),
                    ..leaf("(not loaded)", &fault.flaw.message)
                }];
            }
        };
        let definition = form.file.definition;
        let mut nodes =
            vec![Node { link: self.link_to_file(definition), ..leaf("(definition)", self.state.name(definition)) }];
        nodes.extend(form.file.parents.iter().zip(&form.parents).map(|((name, span), &parent)| Node {
            line: self.line(id, span.start),
            link: self.link_to_file(parent),
            ..leaf("(parent)", name)
        }));
        nodes.extend(self.children(&form, form.cursor(), &mut form.evaluator()));
        nodes.extend(form.file.ignored.iter().map(|ignored| Node {
            line: self.line(id, ignored.span.start),
            remark: Some("the game ignores this tag".to_owned()),
            ..leaf(&ignored.name, "")
        }));
        nodes.extend((!form.comments().is_empty()).then(|| leaf("(comments)", form.comments())));
        nodes
    }

    fn children<'a>(&self, form: &Form, cursor: Cursor<'a>, evaluator: &mut Evaluator<'a>) -> Vec<Node> {
        let fields = cursor.written_fields().map(|(_, field)| (field.element.name.to_string(), field));
        let items = cursor.items().enumerate().map(|(index, item)| (format!("[{index}]"), item));
        fields.chain(items).filter_map(|(name, child)| self.node(form, name, child, evaluator)).collect()
    }

    fn node<'a>(&self, form: &Form, name: String, cursor: Cursor<'a>, evaluator: &mut Evaluator<'a>) -> Option<Node> {
        let (written, is_own) = (cursor.node?, cursor.is_in(form.id));
        let place = self.link(written.file, written.span.start as usize);
        let node = Node {
            name,
            line: place.filter(|_| is_own).map_or(0, |place| place.1),
            link: place.filter(|_| !is_own),
            remark: (!is_own).then(|| format!("from {}", self.state.name(written.file))),
            ..Node::default()
        };
        let Some(atom) = cursor.atom() else {
            return Some(match is_own || self.is_in_full {
                true => Node { children: self.children(form, cursor, evaluator), ..node },
                false => Node { value: Some("…".to_owned()), ..node },
            });
        };
        let value = match evaluator.cell(atom) {
            Value::Bool(flag) => flag.to_string(),
            other => other.to_string(),
        };
        let (file, span) = atom.location();
        let (how, link) = match atom.is_written() {
            true => (
                (atom.text != value).then(|| format!("written as {}", atom.text)),
                node.link.or_else(|| self.link_by_name(&value)),
            ),
            false => (Some(format!("the default of {}", self.state.name(file))), self.link(file, span.start)),
        };
        let remark = [how, node.remark.clone()].into_iter().flatten().reduce(|how, from| format!("{how}, {from}"));
        Some(Node { value: Some(value), link, remark, ..node })
    }

    /// Its columns are those that the most forms set, themselves or through a parent.
    fn add_table(&self, page: &mut Page, extension: &str) -> Result<()> {
        let roster = self.state.roster(extension);
        let forms: Vec<Arc<Form>> = self.state.forms_at(&roster.rows)?;
        let Some(first) = forms.first() else { return Ok(()) };
        let blank = Cursor { node: None, ..first.cursor() };
        let mut paths: Vec<_> =
            Outline::of(blank, &forms).atoms(false)?.into_iter().map(|(path, _)| path).enumerate().collect();
        let some = || forms.iter().step_by(forms.len().div_ceil(100));
        paths.sort_by_cached_key(|(_, path)| {
            let steps = super::path::parse(path).unwrap_or_default();
            let writers =
                some().filter(|form| form.cursor().follow(&steps).is_some_and(|cursor| cursor.node.is_some()));
            std::cmp::Reverse(writers.count())
        });
        let (all, most) = (paths.len(), (MOST_CELLS / forms.len()).clamp(FEWEST_COLUMNS, MOST_COLUMNS));
        let name = if all > most { format!("{extension} ({most} of {all} columns)") } else { extension.to_owned() };
        paths.truncate(most);
        paths.sort_unstable();
        let request =
            Request { columns: Some(paths.iter().map(|(_, path)| column_name(path)).collect()), defaults: true };
        page.add_table(&name, &frame(blank, &roster.rows, &forms, &request)?, |_, _, text| self.link_by_name(text));
        Ok(())
    }
}
