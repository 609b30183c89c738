//! What each builder can build, by each engine's own rules.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::game::Derived;
use super::kind::{RecordKind, Shelf};
use super::{Engine, Mod, Record};
use crate::error::{Result, refuse};
use crate::table::{Column, RecordId, Rows, Selection, Type, Value};
use crate::tdf::{Document, NodeId, ROOT, Section};

const MOST_OPTIONS: usize = 31;
const SECTIONS_PER_DOWNLOAD: usize = 5;
const BUTTONS_PER_PAGE: i64 = 6;
/// Page 1 holds a builder's orders.
const FIRST_PAGE: i64 = 2;

/// One entry of a build list or a download file. Names are lower-case.
#[derive(Clone, Debug)]
pub(super) struct BuildOption {
    pub builder: String,
    pub unit: String,
    /// A download entry's `MENU` and `BUTTON`.
    pub page: Option<i64>,
    pub button: Option<i64>,
    /// The section that holds it.
    pub entry: RecordId,
    /// The field that names the unit, or else that section.
    pub unit_node: NodeId,
    pub ignored: Option<Ignored>,
    /// Sorts the entries of one builder: Spring's place in the list, or Kingdoms' priority.
    place: i64,
}

/// Why the game ignores an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ignored {
    /// Another section of the same name takes its place.
    Repeated,
    AfterGap,
    PastFifth,
    NoSuchBuilder,
    NotBuilder,
    NoSuchUnit,
    MenuFull,
}

impl BuildOption {
    fn new(builder: String, unit: String, entry: RecordId) -> Self {
        Self { builder, unit, page: None, button: None, entry, unit_node: entry.node, ignored: None, place: 0 }
    }

    fn is_active(&self) -> bool {
        self.ignored.is_none()
    }

    /// Counted from 0 across the pages.
    fn position(&self) -> Option<i64> {
        Some(self.page?.saturating_sub(FIRST_PAGE).saturating_mul(BUTTONS_PER_PAGE).saturating_add(self.button?))
    }
}

type Menus = BTreeMap<String, Vec<BuildOption>>;

impl<'a> Record<'a> {
    /// The units that this one can build, in the game's order.
    pub fn builds(self) -> Vec<&'a str> {
        self.game.menu_of(&self.name()).iter().filter(|option| option.is_active()).map(|option| &*option.unit).collect()
    }

    /// The units that can build this one, sorted.
    pub fn built_by(self) -> &'a [String] {
        let builders = self.game.derived.builders.get_or_init(|| {
            let mut builders = HashMap::<String, Vec<String>>::default();
            for option in self.game.build_options().iter().filter(|option| option.is_active()) {
                builders.entry(option.unit.clone()).or_default().push(option.builder.clone());
            }
            builders.values_mut().for_each(Vec::dedup);
            builders
        });
        builders.get(&self.name()).map_or(&[], Vec::as_slice)
    }
}

impl Mod {
    /// Sorted by builder, and for each in the game's order.
    pub(super) fn build_options(&self) -> &[BuildOption] {
        self.derived.menus.get_or_init(|| {
            let mut menus = Menus::new();
            if self.engine == Engine::Kingdoms {
                self.read_canbuild_folder(&mut menus);
            } else {
                self.read_build_lists(&mut menus);
                self.read_downloads(&mut menus);
            }
            let units: foldhash::HashSet<&str> = self.roster(RecordKind::Unit).iter().map(|unit| &*unit.name).collect();
            for (builder, menu) in &mut menus {
                menu.sort_by_key(|option| option.place);
                let mut room = if self.engine == Engine::Ta { MOST_OPTIONS } else { usize::MAX };
                let lacks = |name: &str| !units.contains(name);
                let for_all = lacks(builder)
                    .then_some(Ignored::NoSuchBuilder)
                    .or((!self.is_builder(builder)).then_some(Ignored::NotBuilder));
                for option in menu {
                    let own =
                        lacks(&option.unit).then_some(Ignored::NoSuchUnit).or((room == 0).then_some(Ignored::MenuFull));
                    option.ignored = for_all.or(option.ignored).or(own);
                    room -= usize::from(option.is_active());
                }
            }
            menus.into_values().flatten().collect()
        })
    }

    pub(super) fn menu_of(&self, builder: &str) -> &[BuildOption] {
        let options = self.build_options();
        let start = options.partition_point(|option| *option.builder < *builder);
        &options[start..start + options[start..].partition_point(|option| option.builder == builder)]
    }

    pub(super) fn build_options_table(&self) -> Rows {
        let (text, number) = (|name| Column::new(name, Type::Text), |name| Column::new(name, Type::Int).nullable(true));
        let columns = [
            text("builder"),
            text("unit"),
            number("page"),
            number("button"),
            text("file"),
            Column::new("active", Type::Flag),
        ];
        let row = |option: &BuildOption| {
            let [page, button] = [option.page, option.button].map(|number| number.map_or(Value::Null, Value::Int));
            let file = self.place(option.entry.file).entry.name.clone();
            [
                option.builder.clone().into(),
                option.unit.clone().into(),
                page,
                button,
                file.into(),
                Value::Bool(option.is_active()),
            ]
        };
        Rows::new(columns, self.build_options().iter().map(row).collect())
    }

    /// The `[CANBUILD]` of `sidedata.tdf`, with the number of that file.
    pub(super) fn build_lists(&self) -> Option<(u32, Section<'_>)> {
        let (number, file) = self.file_called(Shelf::Gamedata, "sidedata.tdf")?;
        Some((number, file.document.root().section("canbuild")?))
    }

    fn is_builder(&self, name: &str) -> bool {
        self.find(RecordKind::Unit, name)
            .and_then(|unit| unit.value("builder"))
            .is_some_and(|(value, _)| value == Value::Bool(true))
    }

    fn read_build_lists(&self, menus: &mut Menus) {
        let Some((file, lists)) = self.build_lists() else { return };
        for list in lists.sections() {
            let builder = list.fold(list.name());
            let numbered = list.fields().filter_map(|field| {
                let (_, digits) =
                    field.key.split_at_checked(8).filter(|(word, _)| word.eq_ignore_ascii_case(b"canbuild"))?;
                Some((str::from_utf8(digits).ok()?.parse::<usize>().ok()?, digits.starts_with(b"0"), field))
            });
            let mut numbered: Vec<_> = numbered.collect();
            // Of the copies of a key, the game reads the last.
            numbered.sort_by_key(|&(number, _, field)| (number, field.key.len(), std::cmp::Reverse(field.id)));
            numbered.dedup_by_key(|&mut (number, _, field)| (number, field.key.len()));
            let (menu, is_found, mut next) = (menus.entry(builder.clone()).or_default(), lists.finds(list), 1);
            for (place, (number, is_padded, field)) in (0..).zip(numbered) {
                // TA asks for canbuild1, canbuild2 and so on until one is missing. Spring takes any number.
                let is_read = self.engine == Engine::Spring || (number == next && !is_padded);
                next += usize::from(is_read);
                let place = if self.engine == Engine::Spring { place } else { 0 };
                let ignored = (!is_found).then_some(Ignored::Repeated).or((!is_read).then_some(Ignored::AfterGap));
                let option =
                    BuildOption::new(builder.clone(), list.fold(field.value), RecordId { file, node: list.id });
                menu.push(BuildOption { ignored, place, unit_node: field.id, ..option });
            }
        }
    }

    fn read_downloads(&self, menus: &mut Menus) {
        for (number, file) in self.files_as_read(Shelf::Download) {
            let root = file.document.root();
            for (position, entry) in root.sections().enumerate() {
                let text = |key| entry.field(key).map(|field| entry.fold(field.value));
                let builder = text("unitmenu").unwrap_or_default();
                let menu = menus.entry(builder.clone()).or_default();
                let mut option = BuildOption::new(
                    builder,
                    text("unitname").unwrap_or_default(),
                    RecordId { file: number, node: entry.id },
                );
                option.unit_node = entry.field("unitname").map_or(entry.id, |field| field.id);
                let [page, button] = ["menu", "button"]
                    .map(|key| entry.field(key).map(|field| i64::from(self.engine.dialect().int(field.value))));
                if self.engine == Engine::Ta {
                    (option.page, option.button) = (Some(page.unwrap_or(0) & 0xff), Some(button.unwrap_or(0) & 0xff));
                    option.ignored = (position >= SECTIONS_PER_DOWNLOAD).then_some(Ignored::PastFifth);
                } else {
                    (option.page, option.button, option.ignored) =
                        (page, button, (!root.finds(entry)).then_some(Ignored::Repeated));
                    let place_of = |name| menu.iter().filter(|other| other.unit == name).map(|other| other.place).min();
                    let beside = text("aftername")
                        .map_or_else(|| place_of(text("beforename")?), |name| Some(place_of(name)? + 1));
                    let end = menu.iter().map(|other| other.place + 1).max().unwrap_or(0);
                    option.place = beside.or(option.position()).unwrap_or(end);
                    menu.iter_mut().filter(|other| other.place >= option.place).for_each(|other| other.place += 1);
                }
                menu.push(option);
            }
        }
    }

    /// In Kingdoms the path `canbuild/<builder>/<unit>.tdf` is the entry.
    fn read_canbuild_folder(&self, menus: &mut Menus) {
        for (number, file) in self.files_as_read(Shelf::CanBuild) {
            let Some((builder, _)) = file.key.split_once('/') else { continue };
            let priority = file.document.root().section("menu").and_then(|menu| menu.field("priority"));
            if priority.is_some() || !file.document.source().is_empty() {
                let place = priority.map_or(i64::MAX, |field| self.engine.dialect().int(field.value).into());
                let option = BuildOption::new(
                    builder.to_owned(),
                    file.place.entry.stem().to_ascii_lowercase(),
                    RecordId { file: number, node: ROOT },
                );
                menus.entry(builder.to_owned()).or_default().push(BuildOption { place, ..option });
            }
        }
    }

    /// Lets `builder` build `unit`, through a download entry at a free button. Returns its page and button.
    pub fn add_build_option(&mut self, builder: &str, unit: &str) -> Result<Option<(i64, i64)>> {
        let units = self.records_of(RecordKind::Unit);
        let (builder, unit) = (
            Selection::default().find(&units, builder)?.name.clone(),
            Selection::default().find(&units, unit)?.name.clone(),
        );
        let menu = self.menu_of(&builder);
        let active = || menu.iter().filter(|option| option.is_active());
        if !self.is_builder(&builder) {
            refuse!("'{builder}' is no builder, so the game would ignore the entry; set its builder to True first");
        } else if active().any(|option| option.unit == unit) {
            refuse!("'{builder}' can already build '{unit}'");
        } else if self.engine == Engine::Ta && active().count() >= MOST_OPTIONS {
            refuse!("'{builder}' already has the {MOST_OPTIONS} build options that TA has room for");
        } else if [&builder, &unit].iter().any(|name| name.starts_with('.') || name.contains(['/', '\\', ':'])) {
            refuse!("'{builder}' and '{unit}' cannot both be parts of a file name");
        }

        let empty = Document::empty(self.engine.dialect(), self.setup.encoding);
        if self.engine == Engine::Kingdoms {
            let priority = active().map(|option| option.place).filter(|&place| place < i64::MAX).max().unwrap_or(0) + 1;
            return self.step(|game| {
                let file = game.create_file(Shelf::CanBuild, &format!("{builder}/{unit}.tdf"), empty)?;
                game.add_entry(file, "Menu", &[("Priority", priority.to_string())]).map(|()| None)
            });
        }
        // The units of a build list have their buttons on pages that the builder's .gui files lay out.
        let listed =
            menu.iter().filter(|option| self.files[option.entry.file as usize].shelf == Shelf::Gamedata).count();
        let first =
            if self.engine == Engine::Ta { listed.next_multiple_of(BUTTONS_PER_PAGE as usize) } else { menu.len() };
        let position = (first as i64..)
            .find(|&position| menu.iter().all(|option| option.position() != Some(position)))
            .unwrap_or_default();
        let (page, button) = (FIRST_PAGE + position / BUTTONS_PER_PAGE, position % BUTTONS_PER_PAGE);

        let path = |attempt: usize| if attempt == 1 { format!("{unit}.tdf") } else { format!("{unit}_{attempt}.tdf") };
        let has_room = |path: &String| {
            self.file_called(Shelf::Download, path).is_none_or(|(_, file)| {
                file.is_whole && file.document.root().sections().count() < SECTIONS_PER_DOWNLOAD
            })
        };
        let path = (1..).map(path).find(has_room).unwrap_or_default();
        self.step(|game| {
            let file = match game.file_called(Shelf::Download, &path) {
                Some((number, _)) => number,
                None => game.create_file(Shelf::Download, &path, empty)?,
            };
            let is_free = |header: &String| game.document(file).root().section(header).is_none();
            let header = (1..).map(|number| format!("MENUENTRY{number}")).find(is_free).unwrap_or_default();
            let [builder, unit] = [&builder, &unit].map(|name| name.to_ascii_uppercase());
            let fields =
                [("UNITMENU", builder), ("MENU", page.to_string()), ("BUTTON", button.to_string()), ("UNITNAME", unit)];
            game.add_entry(file, &header, &fields).map(|()| Some((page, button)))
        })
    }

    fn add_entry(&mut self, file: u32, header: &str, fields: &[(&str, String)]) -> Result<()> {
        self.derived = Derived::default();
        let document = self.document_mut(file);
        let section = document.add_section(ROOT, header)?;
        fields.iter().try_for_each(|(key, value)| document.set(section, key, value))
    }
}
