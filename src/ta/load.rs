//! From paths to a [`Mod`]: which layers, which files, which engine.

use std::path::PathBuf;

use super::Engine;
use super::discover::{Found, discover};
use super::game::{Mod, Setup};
use super::kind::Shelf;
use super::layer::{Layer, Role};
use super::shelve::Unread;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result, refuse};
use crate::files::{self, Encoding, Place};
use crate::tdf::{Dialect, Document};
use crate::threads;
use crate::wording::{count, some_of, suggest};

const LOOKED_FOR: &str = "looked for units/*.fbi, weapons/*.tdf, features, gamedata, download and maps, \
    for renamed folders such as unitsE, for archives, and for .fbi or .ota files in the folder itself";

/// What `load` works out for itself unless told.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub engine: Option<Engine>,
    /// Pairs of a standard folder name and the name that this mod uses instead.
    pub folders: Vec<(String, String)>,
    pub encoding: Option<Encoding>,
    /// The git revision as of which the last layer is read.
    pub revision: Option<String>,
}

impl Options {
    fn folder(&self, shelf: Shelf) -> Option<&str> {
        let (_, name) = self.folders.iter().find(|(kind, _)| kind.eq_ignore_ascii_case(shelf.standard_name()))?;
        Some(name.trim_end_matches(['/', '\\']))
    }

    fn validate(&self) -> Result<()> {
        let names = || Shelf::ALL.into_iter().map(Shelf::standard_name).filter(|name| !name.is_empty());
        match self.folders.iter().find(|(kind, _)| !names().any(|name| name.eq_ignore_ascii_case(kind))) {
            Some((kind, _)) => {
                refuse!("folders= can rename {}, but not '{kind}'{}", some_of(names()), suggest(kind, names()))
            }
            None => Ok(()),
        }
    }
}

impl Mod {
    /// Lists the files of these layers, and reads the units and weapons. A later layer's file hides an earlier one's.
    pub fn load(paths: &[PathBuf], options: &Options) -> Result<Self> {
        options.validate()?;
        if paths.is_empty() {
            refuse!("load() needs the path of at least one mod");
        }
        let (mut layers, mut problems) = (Vec::new(), Vec::new());
        for (given, path) in paths.iter().enumerate() {
            let revision = options.revision.as_deref().filter(|_| given == paths.len() - 1);
            layers.extend(Layer::open(path, given, revision, &mut problems)?);
        }
        let has_others = layers
            .iter()
            .flat_map(|layer| &layer.folders)
            .any(|folder| Shelf::ALL[2..].iter().any(|shelf| shelf.is_like(&folder.name)));
        let list = |shelf| Unread::new(&layers, shelf, discover(&layers, shelf, options.folder(shelf)));
        let shelves = threads::map(Shelf::ALL, if has_others { 1 } else { Shelf::ALL.len() }, list);
        // A fault in the name of another folder waits until that folder is needed, unless the user named it.
        let is_urgent = |shelf| matches!(shelf, Shelf::Units | Shelf::Weapons) || options.folder(shelf).is_some();
        if let Some(refusal) = Shelf::ALL
            .into_iter()
            .filter(|&shelf| is_urgent(shelf))
            .find_map(|shelf| shelves[shelf as usize].refusal.clone())
        {
            return Err(Error::Refused(refusal));
        }
        let found: Vec<&Found> = shelves.iter().map(|unread| &unread.found).collect();
        problems.extend(idle_layers(&layers, &found, &problems)?);
        let engine = options.engine.unwrap_or_else(|| recognise(&layers, &found));
        problems.extend(
            found[Shelf::Gamedata as usize]
                .others
                .iter()
                .filter_map(|script| lua_hook(&script.entry, &layers[script.layer])),
        );
        problems.extend(layers.iter().flat_map(lua_rules).filter(|_| engine == Engine::Spring));
        problems.extend(loose_tdf_files(&layers, &found));

        let homes = found.iter().map(|found| (found.name.clone(), found.home.clone())).collect();
        let terrain = found[Shelf::Maps as usize]
            .others
            .iter()
            .map(|file| (file.key.clone(), layers[file.layer].place(file.entry.clone())))
            .collect();
        let setup = Setup { encoding: options.encoding.unwrap_or(Encoding::WINDOWS_1252), layers, homes, terrain };
        let mut game = Self::new(engine, setup, shelves, problems);
        // Weapon files are the large ones, so starting with them keeps the threads evenly busy.
        game.read(&[Shelf::Weapons, Shelf::Units])?;
        Ok(game)
    }
}

/// Names the paths that add nothing, or refuses if none adds anything. An empty folder on top is a mod yet to be made.
fn idle_layers(layers: &[Layer], found: &[&Found], problems: &[Diagnostic]) -> Result<Vec<Diagnostic>> {
    let is_used = |given| found.iter().flat_map(|found| &found.holders).any(|&holder| layers[holder].given == given);
    let given = || layers.iter().filter(|layer| layer.rank() == 0);
    if !given().any(|layer| is_used(layer.given)) {
        let folders: Vec<&str> = layers.iter().flat_map(|layer| &layer.folders).map(|folder| &*folder.name).collect();
        let seen = match problems.iter().chain(found.iter().flat_map(|found| &found.problems)).next() {
            Some(problem) => format!(". {problem}"),
            None if folders.is_empty() => String::new(),
            None => format!(". The folders there are: {}", some_of(folders)),
        };
        refuse!(
            "nothing to load in {}: {LOOKED_FOR}{seen}",
            some_of(given().map(|layer| layer.shown().display().to_string()))
        );
    }
    let is_new_mod = |layer: &Layer| {
        layer.given == layers[layers.len() - 1].given
            && layer.role == Role::Mod
            && layer.folders.iter().all(|folder| Shelf::ALL.iter().any(|shelf| shelf.is_like(&folder.name)))
    };
    let idle = given().filter(|layer| !is_used(layer.given) && !is_new_mod(layer)).map(|layer| {
        Diagnostic::new(
            "empty-layer",
            Severity::Warning,
            Some(layer.shown().display().to_string()),
            "this layer has nothing to load",
        )
        .help(LOOKED_FOR)
    });
    Ok(idle.collect())
}

/// In a bare folder of unit files, nothing says whether a .tdf file holds weapons, wrecks or menus.
fn loose_tdf_files<'a>(layers: &'a [Layer], found: &'a [&Found]) -> impl Iterator<Item = Diagnostic> + 'a {
    let flat = found[Shelf::Units as usize].holders.iter().map(|&holder| &layers[holder]);
    flat.filter(|layer| {
        layer.role == Role::Mod && !layer.folders.iter().any(|folder| Shelf::Units.is_like(&folder.name))
    })
    .filter_map(|layer| {
        let mut loose =
            layer.files.iter().filter(|file| file.has_extension("tdf") && Engine::marked_by(file).is_none());
        let first = loose.next()?;
        let message = format!(
            "{} beside the unit files, of which this is one, cannot be read there",
            count(1 + loose.count(), ".tdf file")
        );
        Some(
            Diagnostic::new("loose-tdf", Severity::Warning, layer.show(first), message)
                .help("move them into weapons, features or download"),
        )
    })
}

/// Marker files decide; without any, the keys of a few files spread over the mod do.
fn recognise(layers: &[Layer], found: &[&Found]) -> Engine {
    const SAMPLES: usize = 16;
    let marked = |layer: &Layer| {
        let extension = layer.folder.path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let by_format = ["sdd", "sdz", "sd7"].contains(&&*extension).then_some(Engine::Spring);
        let by_format = by_format.or((layer.folder.format == Some(files::Format::Hpi2)).then_some(Engine::Kingdoms));
        layer.files.iter().chain(&layer.folders).find_map(Engine::marked_by).or(by_format)
    };
    let has_lua = !found[Shelf::Gamedata as usize].others.is_empty();
    if let Some(engine) = layers.iter().rev().find_map(marked).or(has_lua.then_some(Engine::Spring)) {
        return engine;
    }
    let telling = [Shelf::Units, Shelf::Weapons, Shelf::Maps].map(|shelf| found[shelf as usize]);
    let Some(Found { files, .. }) = telling.iter().find(|found| !found.files.is_empty()) else {
        return if telling[..2].iter().any(|found| !found.others.is_empty()) { Engine::Spring } else { Engine::Ta };
    };
    let places: Vec<Place> = files
        .iter()
        .step_by(files.len().div_ceil(SAMPLES))
        .map(|file| layers[file.layer].place(file.entry.clone()))
        .collect();
    let samples = files::read_each(
        places,
        |place| place,
        |_, bytes| {
            // Either grammar may be the one that the file was written for.
            let parse = |dialect| Document::parse(bytes.as_ref().ok()?.clone(), dialect, Encoding::WINDOWS_1252).ok();
            parse(Dialect::Ta).or_else(|| parse(Dialect::Spring))
        },
    );
    Engine::suggested_by(&samples.into_iter().flatten().collect::<Vec<_>>())
}

/// Spring's loaders are Lua scripts, which a game may replace or hook into.
fn lua_hook(script: &files::Entry, layer: &Layer) -> Option<Diagnostic> {
    const LOADERS: [&str; 10] = [
        "modrules",
        "defs",
        "unitdefs",
        "weapondefs",
        "featuredefs",
        "movedefs",
        "armordefs",
        "sidedata",
        "parse_tdf",
        "parse_fbi",
    ];
    let name = script.stem().to_ascii_lowercase();
    let loader = name.strip_suffix("_pre").or(name.strip_suffix("_post")).unwrap_or(&name);
    let message = "this script is not run, and may change any definition; values are as the files write them";
    LOADERS.contains(&loader).then(|| Diagnostic::new("lua-hook", Severity::Note, layer.show(script), message))
}

/// Scripts that run during a game.
fn lua_rules(layer: &Layer) -> Option<Diagnostic> {
    let folder = layer.folders.iter().find(|folder| folder.name.eq_ignore_ascii_case("luarules"))?;
    let message = "these scripts are not run, and may change any number during a game";
    Some(Diagnostic::new("lua-hook", Severity::Note, layer.show(folder), message))
}
