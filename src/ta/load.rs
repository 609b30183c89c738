//! From paths to a [`Mod`]. No single file can stop a load; each that is skipped or cut short becomes a problem.

use std::path::PathBuf;

use super::Engine;
use super::discover::{Found, Layer, Shelf, discover};
use super::game::{Mod, ModFile};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{ParseError, Result, refuse};
use crate::files::{Encoding, Entry, Layered, Place, Reader};
use crate::tdf::{Dialect, Document};
use crate::threads;
use crate::wording::{some_of, suggest};

/// What `load` works out for itself unless told.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub engine: Option<Engine>,
    /// Pairs of a standard folder name and the name that this mod uses instead.
    pub folders: Vec<(String, String)>,
    pub encoding: Option<Encoding>,
}

impl Options {
    fn folder(&self, shelf: Shelf) -> Option<&str> {
        self.folders.iter().find(|(kind, _)| kind.eq_ignore_ascii_case(shelf.standard_name())).map(|(_, name)| &**name)
    }
}

impl Mod {
    /// Reads the units and weapons of these layers. A later layer's file hides an earlier one's of the same name.
    pub fn load(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let standard_names = Shelf::ALL.map(Shelf::standard_name);
        if let Some((kind, _)) =
            options.folders.iter().find(|(kind, _)| !standard_names.contains(&&*kind.to_ascii_lowercase()))
        {
            refuse!(
                "folders= can rename {}, but not '{kind}'{}",
                some_of(standard_names),
                suggest(kind, standard_names)
            );
        }
        if paths.is_empty() {
            refuse!("load() needs the path of at least one mod");
        }
        let layers = paths.iter().map(|path| Layer::open(path)).collect::<Result<Vec<_>>>()?;
        Self::read_layers(layers, options)
    }

    fn read_layers(layers: Vec<Layer>, options: &Options) -> Result<Self> {
        let find = |shelf| discover(&layers, shelf, options.folder(shelf));
        let (units, weapons) = (find(Shelf::Units)?, find(Shelf::Weapons)?);
        if [&units, &weapons].iter().all(|found| found.files.is_empty() && found.scripts.is_empty()) {
            return nothing_to_load(&layers, units.problems.iter().chain(&weapons.problems).next());
        }
        let encoding = options.encoding.unwrap_or(Encoding::WINDOWS_1252);
        let readers = layers.iter().map(|layer| layer.folder.reader()).collect::<Result<Vec<_>>>()?;
        let hooks = lua_in_gamedata(&layers);
        let engine =
            options.engine.unwrap_or_else(|| recognise(&layers, &readers, [&units, &weapons], !hooks.is_empty()));

        let mut problems: Vec<Diagnostic> = hooks.iter().filter_map(lua_hook).collect();
        let mut wanted = Vec::new();
        // Weapon files are the large ones, so starting with them keeps the threads evenly busy.
        for (shelf, found) in [(Shelf::Weapons, weapons), (Shelf::Units, units)] {
            let skip = |file: &Layered, code, message| {
                Diagnostic::new(code, Severity::Warning, layers[file.layer].show(&file.entry), message)
            };
            problems.extend(found.problems);
            let lua = "definitions written in Lua are not run, so this file's are missing";
            problems.extend(found.scripts.iter().map(|script| skip(script, "lua-definition", lua)));
            for file in found.files {
                if engine == Engine::Spring || !file.key.contains('/') {
                    wanted.push((shelf, file));
                } else {
                    problems.push(skip(
                        &file,
                        "file-in-subfolder",
                        "this file is not read, because only Spring looks in subfolders",
                    ));
                }
            }
        }

        let wanted: Vec<_> =
            wanted.into_iter().map(|(shelf, file)| (shelf, layers[file.layer].folder.clone(), file)).collect();
        let read = |(shelf, folder, Layered { layer, entry, key })| {
            let place = Place { folder, entry };
            let (document, problems) = read_document(&readers[layer], &place, engine.dialect(), encoding);
            let is_whole = problems.iter().all(|problem| problem.severity != Severity::Error);
            (ModFile { shelf, layer, key, place, document, is_whole }, problems)
        };
        let (files, file_problems): (Vec<_>, Vec<_>) = threads::map(wanted, 4, read).into_iter().unzip();
        problems.extend(file_problems.into_iter().flatten());
        let mut game = Self::new(engine, layers.iter().map(|layer| layer.folder.clone()).collect(), files);
        problems.extend(game.unlisted_units());
        problems.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
        game.problems = problems;
        Ok(game)
    }
}

/// A file that cannot be read counts as empty, so it still hides the copy in a lower layer.
fn read_document(
    reader: &Reader<'_>,
    place: &Place,
    dialect: Dialect,
    encoding: Encoding,
) -> (Document, Vec<Diagnostic>) {
    let bytes = match reader.read(&place.entry) {
        Ok(bytes) => bytes,
        Err(failure) => return (Document::empty(dialect, encoding), vec![Diagnostic::unreadable(&failure)]),
    };
    let (document, fault) = Document::salvage(bytes, dialect, encoding);
    let mut problems = document.problems(|| Some(place.to_string()));
    problems.extend(fault.map(|fault| ParseError { path: Some(place.to_string()), ..fault }.into()));
    (document, problems)
}

fn nothing_to_load<T>(layers: &[Layer], obstacle: Option<&Diagnostic>) -> Result<T> {
    let paths = layers.iter().map(|layer| match layer.is_lone_file {
        true => layer.folder.show(&layer.top.files[0]).display().to_string(),
        false => layer.folder.shown.display().to_string(),
    });
    let folders: Vec<&str> = layers.iter().flat_map(|layer| &layer.top.folders).map(|folder| &*folder.name).collect();
    let seen = match obstacle {
        Some(problem) => format!(". {}: {}", problem.file.as_deref().unwrap_or_default(), problem.message),
        None if folders.is_empty() => String::new(),
        None => format!(". The folders there are: {}", some_of(folders)),
    };
    refuse!(
        "nothing to load in {}: looked for units/*.fbi and weapons/*.tdf, for renamed folders such as unitsE, \
         and for .fbi files in the folder itself{seen}",
        some_of(paths)
    )
}

/// Marker files decide; without any, the keys of a few files spread over the mod do.
fn recognise(layers: &[Layer], readers: &[Reader<'_>], [units, weapons]: [&Found; 2], has_lua: bool) -> Engine {
    const SAMPLES: usize = 16;
    let marked = |layer: &Layer| {
        let is_spring_folder =
            layer.folder.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sdd"));
        let mut entries = layer.top.files.iter().chain(&layer.top.folders);
        entries.find_map(Engine::marked_by).or(is_spring_folder.then_some(Engine::Spring))
    };
    if let Some(engine) = layers.iter().rev().find_map(marked).or(has_lua.then_some(Engine::Spring)) {
        return engine;
    }
    let files = if units.files.is_empty() { &weapons.files } else { &units.files };
    if files.is_empty() {
        return Engine::Spring;
    }
    let sample = |file: &Layered| {
        let bytes = readers[file.layer].read(&file.entry).ok()?;
        // Either grammar may be the one that the file was written for.
        let parse = |dialect| Document::parse(bytes.clone(), dialect, Encoding::WINDOWS_1252).ok();
        parse(Dialect::Ta).or_else(|| parse(Dialect::Spring))
    };
    Engine::suggested_by(&files.iter().step_by(files.len().div_ceil(SAMPLES)).filter_map(sample).collect::<Vec<_>>())
}

fn lua_in_gamedata(layers: &[Layer]) -> Vec<Place> {
    let in_layer = |layer: &Layer| {
        let folders = layer.top.folders.iter().filter(|folder| folder.name.eq_ignore_ascii_case("gamedata"));
        let files = folders.filter_map(|folder| layer.folder.list(folder).ok()).flat_map(|listing| listing.files);
        let place = |entry: Entry| Place { folder: layer.folder.clone(), entry };
        files.filter(|entry| entry.has_extension("lua")).map(place).collect::<Vec<_>>()
    };
    layers.iter().flat_map(in_layer).collect()
}

/// Spring's loaders are Lua scripts, which a game may replace or hook into.
fn lua_hook(script: &Place) -> Option<Diagnostic> {
    let name = script.entry.stem().to_ascii_lowercase();
    let loader = name.strip_suffix("_pre").or(name.strip_suffix("_post")).unwrap_or(&name);
    let message = "this script is not run, and may change any definition; values are as the files write them";
    ["defs", "unitdefs", "weapondefs", "parse_tdf", "parse_fbi"]
        .contains(&loader)
        .then(|| Diagnostic::new("lua-hook", Severity::Note, Some(script.to_string()), message))
}
