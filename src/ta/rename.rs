//! Renaming a record together with all that refers to it, and copying one.

use super::game::Derived;
use super::kind::{RecordKind, Shelf};
use super::slots::LONGEST_NAME;
use super::{Engine, Mod};
use crate::error::{Result, refuse};
use crate::files::{Entry, is_special_on_windows};
use crate::table::Edited;
use crate::table::{RecordId, Selection, Write};
use crate::tdf::{Content, Document, ROOT};
use crate::wording::{quote, some_of};

impl Mod {
    /// Every shelf must have been read, since any of them may hold a reference.
    pub fn rename(&mut self, kind: RecordKind, old: &str, new: &str) -> Result<Edited> {
        let (id, old) = self.source_for(kind, old, new)?;
        let mut remarks = Vec::new();
        let mentions = self.mentions(kind, &old);
        if let Some(leftover) = self.mentions(kind, new).iter().find(|mention| mention.is_a_name()) {
            refuse!(
                "{} already has an entry called {}, which would be taken for this {}'s; remove it first",
                self.place(leftover.file),
                quote(new),
                kind.noun()
            );
        }
        let roster = self.whole_roster(kind);
        // A hidden copy would otherwise come to light under the old name.
        let copies: Vec<RecordId> =
            roster.hidden.iter().filter(|copy| copy.name == old).map(|copy| copy.id).chain([id]).collect();
        self.step(|game| {
            if kind == RecordKind::Unit {
                remarks.extend(game.keep_assets(id, &old, new)?);
                game.move_unit_files(id, &old, new)?;
            }
            copies.iter().try_for_each(|&copy| game.write_name(kind, copy, new))?;
            mentions.iter().try_for_each(|mention| mention.rewrite(game.document_mut(mention.file), new))?;
            game.derived = Derived::default();
            Ok(())
        })?;
        if self.problems.iter().any(|problem| problem.code.starts_with("lua-") || problem.code == "syntax-error") {
            remarks
                .push(format!("scripts and broken files may also name '{old}', and were not changed; see `problems`"));
        }
        if kind == RecordKind::Feature && !self.setup.terrain.is_empty() {
            remarks.push(format!(".tnt files may also place '{old}', and were not changed"));
        }
        Ok(Edited { cells: copies.len() + mentions.len(), remarks })
    }

    /// Units, weapons and features get a file of their own, so that the copy keeps its comments and layout.
    pub fn duplicate(&mut self, kind: RecordKind, old: &str, new: &str) -> Result<(RecordId, Edited)> {
        let (source, old) = self.source_for(kind, old, new)?;
        let file = self.files[source.file as usize].clone();
        let slot = match (self.engine, kind) {
            (Engine::Ta, RecordKind::Weapon) if self.free_slot().is_none() => {
                refuse!("TA's weapon table has no free ID left")
            }
            (Engine::Ta, RecordKind::Weapon) => self.free_slot(),
            _ => None,
        };
        if kind == RecordKind::Unit && !file.is_whole {
            refuse!("{} has a syntax error, which its copy would have too; repair it first", file.place);
        }
        let mut remarks = Vec::new();
        let id = self.step(|game| {
            let id = match kind {
                RecordKind::Unit | RecordKind::Weapon | RecordKind::Feature => {
                    let bytes = if kind == RecordKind::Unit {
                        file.document.to_bytes()?.into_owned()
                    } else {
                        file.document.excerpt(source.node)?
                    };
                    let (document, _) = Document::salvage(bytes, game.engine.dialect(), file.document.encoding());
                    let root = document.root();
                    let node = root.section("unitinfo").or(root.sections().next()).map_or(ROOT, |section| section.id);
                    let path = |attempt: usize| {
                        sibling(
                            file.path_on_shelf(),
                            &if attempt == 1 { new.to_owned() } else { format!("{new}_{attempt}") },
                        )
                    };
                    let is_free = |path: &String| {
                        kind == RecordKind::Unit || game.file_called(file.shelf, &path.to_ascii_lowercase()).is_none()
                    };
                    let path = (1..).map(path).find(is_free).unwrap_or_default();
                    RecordId { file: game.create_file(file.shelf, &path, document)?, node }
                }
                _ => {
                    let root = file.document.root();
                    let numbered = |prefix| {
                        (0..).map(|number| format!("{prefix}{number}")).find(|name| root.section(name).is_none())
                    };
                    let header = match kind {
                        RecordKind::MovementClass => numbered("CLASS"),
                        RecordKind::Side => numbered("SIDE"),
                        _ => None,
                    };
                    if game.engine == Engine::Ta && header.as_deref() == Some("CLASS32") {
                        refuse!("TA reads only 32 movement classes, and all are taken");
                    }
                    let (document, header) = (game.document_mut(source.file), header.as_deref().unwrap_or(new));
                    let node = document.add_section(ROOT, header)?;
                    document.assign(ROOT, header, &Content::of(file.document.existing(source.node)?))?;
                    RecordId { node, ..source }
                }
            };
            if kind == RecordKind::Unit {
                remarks.extend(game.keep_assets(id, &old, new)?);
            }
            game.write_name(kind, id, new)?;
            slot.iter().try_for_each(|slot| game.document_mut(id.file).set(id.node, "ID", &slot.to_string()))?;
            game.derived = Derived::default();
            Ok(id)
        })?;
        Ok((id, Edited { cells: 1, remarks }))
    }

    /// The record called `old`, with its lower-case name, if `new` is free and fit to be a name.
    fn source_for(&self, kind: RecordKind, old: &str, new: &str) -> Result<(RecordId, String)> {
        let records = self.records_of(kind);
        let source = Selection::default().find(&records, old)?;
        let (noun, name) = (kind.noun(), quote(new));
        match kind {
            RecordKind::Map | RecordKind::MapSchema => {
                refuse!("a {noun} cannot be renamed or copied, because its terrain is not ours to write")
            }
            RecordKind::Weapon if self.engine == Engine::Kingdoms => {
                refuse!("a Kingdoms weapon is part of its unit, and has no name of its own")
            }
            _ if old.eq_ignore_ascii_case(new) => {
                refuse!("the game ignores letter case in names, so {name} is no new one")
            }
            _ if self.find(kind, new).is_some() => refuse!("there is already a {noun} called {name}"),
            _ if self.engine != Engine::Spring && new.len() > LONGEST_NAME => {
                refuse!("{name} is too long; the game keeps {LONGEST_NAME} characters")
            }
            _ => {}
        }
        let is_plain = new.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-+".contains(&byte));
        if new.is_empty() || !is_plain || is_special_on_windows(new) || new.eq_ignore_ascii_case("default") {
            refuse!(
                "{name} cannot be a name, which also has to serve as a key and a file name; use letters, digits and '_'"
            );
        }
        Ok((source.id, source.name.clone()))
    }

    fn write_name(&mut self, kind: RecordKind, id: RecordId, name: &str) -> Result<()> {
        let needs_key = self.engine != Engine::Spring || kind != RecordKind::Unit;
        let document = self.document_mut(id.file);
        match kind.naming_key() {
            Some(key) if needs_key || document.existing(id.node)?.field(key).is_some() => {
                document.set(id.node, key, name)
            }
            Some(_) => Ok(()),
            None => document.rename(id.node, name),
        }
    }

    /// Its own file, and in Kingdoms those whose paths are its build entries.
    fn move_unit_files(&mut self, id: RecordId, old: &str, new: &str) -> Result<()> {
        let mut moves = vec![(id.file, sibling(self.files[id.file as usize].path_on_shelf(), new))];
        for (number, file) in self.files_on(Shelf::CanBuild) {
            let Some((builder, name)) = file.path_on_shelf().split_once('/') else { continue };
            let name =
                if file.place.entry.stem().eq_ignore_ascii_case(old) { sibling(name, new) } else { name.to_owned() };
            let path = format!("{}/{name}", if builder.eq_ignore_ascii_case(old) { new } else { builder });
            moves.extend((path != file.path_on_shelf()).then_some((number, path)));
        }
        moves.iter().try_for_each(|(file, path)| self.move_file(*file, path))
    }

    /// The game finds some files by a unit's name. Where a key can point at them it is written; the rest are named.
    fn keep_assets(&mut self, id: RecordId, old: &str, new: &str) -> Result<Option<String>> {
        let mut stranded = Vec::new();
        for asset in self.assets_called(old) {
            let key = match (self.engine, asset.name.to_ascii_lowercase().split('/').next().unwrap_or_default()) {
                (Engine::Spring, "objects3d") => continue,
                (_, "objects3d") => "objectname",
                (Engine::Spring, "scripts") => "script",
                (Engine::Spring, "unitpics") => "buildpic",
                _ => {
                    stranded.push(asset.name);
                    continue;
                }
            };
            if self.record(RecordKind::Unit, id)?.own_field(key).is_none()
                && (key != "script" || asset.has_extension("cob"))
            {
                let text = if key == "objectname" { asset.stem() } else { asset.file_name() }.to_owned();
                self.write(RecordKind::Unit, &Write { id, key: key.to_owned(), text: Some(text) })?;
            }
        }
        Ok((!stranded.is_empty()).then(|| {
            format!(
                "the game finds these by the unit's name, so '{new}' needs copies of its own: {}",
                some_of(stranded)
            )
        }))
    }

    fn assets_called(&self, unit: &str) -> Vec<Entry> {
        let mut assets = Vec::new();
        for layer in &self.setup.layers {
            for folder in &layer.folders {
                let name = folder.name.to_ascii_lowercase();
                // A builder's menu pages are numbered.
                let is_named_so = |file: &Entry| {
                    let stem = file.stem().to_ascii_lowercase();
                    stem.strip_prefix(unit).is_some_and(|rest| {
                        if name.starts_with("gui") { rest.parse::<u8>().is_ok() } else { rest.is_empty() }
                    })
                };
                if ["objects3d", "scripts", "unitpic", "gui"].iter().any(|start| name.starts_with(start)) {
                    assets.extend(
                        layer.folder.list(folder).into_iter().flat_map(|listing| listing.files).filter(is_named_so),
                    );
                }
            }
        }
        assets.sort_by(|a, b| a.name.cmp(&b.name));
        assets
    }
}

/// The path of a file beside this one, with the same extension.
fn sibling(path: &str, stem: &str) -> String {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    format!("{folder}{stem}.{}", path.rsplit('.').next().unwrap_or_default())
}
