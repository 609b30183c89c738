//! A mod for the browser page.

use foldhash::HashMap;

use super::balance::Assumptions;
use super::fields::Kind;
use super::game::ModFile;
use super::mentions::DOWNLOAD_KEYS;
use super::{Engine, Mod, RecordKind, Shelf};
use crate::diagnostic::RuleChoice;
use crate::error::Result;
use crate::page::{Link, Node, Page};
use crate::table::{RecordId, Records, Request};
use crate::tdf::{Child, NodeId, Section};
use crate::threads;
use crate::wording::count;

/// A mod without pending edits, and where its files and records are on the page.
struct Layout<'a> {
    game: &'a Mod,
    /// By the number of a file: its position on the page, and the line of each of its nodes.
    files: HashMap<u32, (usize, Vec<usize>)>,
    kinds: HashMap<RecordId, RecordKind>,
}

/// Where in a file a section stands, as far as that decides what its names and values refer to.
#[derive(Clone, Copy)]
enum Context {
    Record(RecordKind),
    /// Its keys or the names of its sections are units.
    NamesUnits,
    Other,
}

impl Mod {
    /// Every shelf must have been read.
    pub fn page(&self, rules: &RuleChoice) -> Result<Page> {
        let flat = self.flattened()?;
        let game = flat.as_ref().unwrap_or(self);
        let mut files: Vec<(u32, &ModFile)> = Shelf::ALL.into_iter().flat_map(|shelf| game.files_on(shelf)).collect();
        files.sort_by_key(|(_, file)| (file.shelf as usize, &file.key));
        let lines = threads::map(&files, 8, |(_, file)| lines_of(file.document.root()));
        let kinds =
            RecordKind::ALL.into_iter().flat_map(|kind| game.roster(kind).iter().map(move |row| (row.id, kind)));
        let layout = Layout {
            game,
            files: files.iter().map(|&(number, _)| number).zip(lines.into_iter().enumerate()).collect(),
            kinds: kinds.collect(),
        };

        let top = self.setup.layers[self.setup.top()].shown();
        let whole = std::path::absolute(&top).unwrap_or(top);
        let kinds = [RecordKind::Unit, RecordKind::Weapon, RecordKind::Feature, RecordKind::Map];
        let sizes = kinds.into_iter().map(|kind| (game.roster(kind).len(), kind.noun())).filter(|&(size, _)| size > 0);
        let counts: String = sizes.map(|(size, noun)| count(size, noun) + ", ").collect();
        let mut page = Page {
            title: whole.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            summary: format!("{counts}read by the rules of {}", self.engine.title()),
            folders: self.setup.layers.iter().map(|layer| layer.folder.shown.clone()).collect(),
            ..Page::default()
        };
        let trees =
            threads::map(&files, 8, |&(number, file)| layout.nodes(number, file.document.root(), Context::Other));
        for ((_, file), nodes) in files.iter().zip(trees) {
            page.add_file(file.place.entry.name.clone(), nodes);
        }
        layout.add_table(&mut page, RecordKind::Unit)?;
        layout.add_table(&mut page, RecordKind::Weapon)?;
        let balance = self.balance(&Assumptions::default())?;
        let position = page.tables.len();
        page.add_table("balance", &balance.frame(&Request { columns: None, defaults: true })?, |_, column, text| {
            matches!(column, "unit" | "built_by").then(|| layout.link_to(RecordKind::Unit, text)).flatten()
        });
        page.tables
            .get_mut(position)
            .into_iter()
            .for_each(|table| (table.notes, table.is_rounded) = (balance.notes(), true));
        let by_path: HashMap<String, usize> = files.iter().map(|(_, file)| file.place.to_string()).zip(0..).collect();
        page.add_findings(self.check(rules)?, |path| by_path.get(path).copied());
        Ok(page)
    }
}

impl Layout<'_> {
    fn link_to(&self, kind: RecordKind, name: &str) -> Option<Link> {
        let id = self.game.find(kind, name.trim())?.id;
        let (position, lines) = self.files.get(&id.file)?;
        Some(Link(*position, lines[id.node as usize]))
    }

    fn nodes(&self, file: u32, section: Section<'_>, context: Context) -> Vec<Node> {
        let (lines, shelf) = (&self.files[&file].1, self.game.files[file as usize].shelf);
        let node = |child: Child<'_>| {
            let (name, key) = (section.decode(child.name()).into_owned(), section.fold(child.name()));
            let by_name =
                matches!(context, Context::NamesUnits).then(|| self.link_to(RecordKind::Unit, &name)).flatten();
            let node = Node { name, line: lines[child.id() as usize], link: by_name, ..Node::default() };
            match child {
                Child::Field(field) => {
                    let value = section.decode(field.value).into_owned();
                    let by_value = self.target_of(context, shelf, &key).and_then(|kind| self.link_to(kind, &value));
                    let remark = (!section.last_of(field)).then(|| "a later copy of this key wins".to_owned());
                    Node { link: by_value.or(node.link), value: Some(value), remark, ..node }
                }
                Child::Section(inner) => {
                    let id = RecordId { file, node: inner.id };
                    let names_units = shelf == Shelf::Armor
                        || key == "canbuild"
                        || (key == "damage" && self.game.engine != Engine::Kingdoms);
                    let kind = self.kinds.get(&id).copied();
                    let context =
                        kind.map_or(if names_units { Context::NamesUnits } else { Context::Other }, Context::Record);
                    let remark = kind.and_then(|kind| self.game.records_of(kind).title(id));
                    Node { children: self.nodes(file, inner, context), remark, ..node }
                }
            }
        };
        section.children().map(node).collect()
    }

    /// The kind of record that the value of a lower-case key names.
    fn target_of(&self, context: Context, shelf: Shelf, key: &str) -> Option<RecordKind> {
        match (context, shelf) {
            (Context::Record(kind), _) => match kind.schema(self.game.engine).field(key)?.kind {
                Kind::Reference(target) => Some(target.into()),
                _ => (kind == RecordKind::Unit && key == "side").then_some(RecordKind::Side),
            },
            (_, Shelf::Gamedata) => key.starts_with("canbuild").then_some(RecordKind::Unit),
            (_, Shelf::Maps) if key == "featurename" => Some(RecordKind::Feature),
            (_, Shelf::Download | Shelf::Maps) => DOWNLOAD_KEYS.contains(&key).then_some(RecordKind::Unit),
            _ => None,
        }
    }

    fn add_table(&self, page: &mut Page, kind: RecordKind) -> Result<()> {
        let core = kind.schema(self.game.engine).fields.iter().filter(|field| field.is_core);
        let request = Request { columns: Some(core.map(|field| field.key.to_owned()).collect()), defaults: true };
        let frame = self.game.frame(kind, self.game.roster(kind), &request)?;
        page.add_table(&crate::wording::plural(kind.noun()), &frame, |_, column, text| match column == kind.noun() {
            true => self.link_to(kind, text),
            false => self.link_to(self.target_of(Context::Record(kind), Shelf::Units, column)?, text),
        });
        Ok(())
    }
}

/// By node.
fn lines_of(root: Section<'_>) -> Vec<usize> {
    fn collect(section: Section<'_>, ids: &mut Vec<NodeId>) {
        for child in section.children() {
            ids.push(child.id());
            child.as_section().into_iter().for_each(|inner| collect(inner, ids));
        }
    }
    let (document, mut ids) = (root.document, Vec::new());
    collect(root, &mut ids);
    let mut lines = vec![0; ids.iter().max().map_or(1, |&last| last as usize + 1)];
    let mut locate = document.encoding().locator(document.source());
    ids.into_iter().for_each(|id| lines[id as usize] = locate(document.name_range(id).start).0);
    lines
}
