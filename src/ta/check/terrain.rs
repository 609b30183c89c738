//! Faults that only a map's `.tnt` file can show.

use foldhash::HashSet;

use super::records::number;
use super::references::{Sought, Use};
use super::run::{Checker, Found};
use crate::diagnostic::rules;
use crate::ta::{Engine, Record, RecordKind, Terrain};
use crate::table::RecordId;

rules! {
    BAD_TERRAIN = "bad-terrain", Error:
        "A `.tnt` file that cannot be read."
        "The map does not load.";
    START_OFF_MAP = "start-off-map", Error:
        "A start position outside the terrain, or on a void."
        "That player's commander is stuck.";
    START_WITHOUT_METAL = "start-without-metal", Warning, opt_in:
        "A start over 768 pixels from any feature that yields metal, on ground with a `SurfaceMetal` under 8."
        "That player has little to build with.";
    UNREACHABLE_GROUND = "unreachable-ground", Warning, opt_in:
        "20 or more cells that voids cut off from every start."
        "No ground unit gets there.";
    CLIFFS = "cliffs", Warning, opt_in:
        "Neighbouring cells whose heights differ by more than 32."
        "Few units can cross there.";
}

const PIXELS_PER_CELL: i32 = crate::ta::preview::PIXELS_PER_CELL as i32;

pub(super) fn check<'a>(checker: &Checker<'a>, uses: &mut Vec<Use<'a>>) -> Vec<Found> {
    let maps: Vec<_> = checker.records(RecordKind::Map).filter(|_| !checker.game.setup.terrain.is_empty()).collect();
    let results = crate::threads::map(&maps, 1, |&map| match map.terrain() {
        Ok(None) => Default::default(),
        Err(error) => (vec![checker.at(&BAD_TERRAIN, map.id, format!("the map does not load: {error}"))], Vec::new()),
        Ok(Some(terrain)) => (inspect(checker, map, &terrain), terrain.feature_names),
    });
    let mut found = Vec::new();
    for (map, (flaws, names)) in maps.iter().zip(results) {
        let (sought, file) = (Sought::Record(RecordKind::Feature), map.id.file);
        uses.extend(names.into_iter().map(|name| Use {
            sought,
            file,
            span: checker.span(file, map.id.node),
            name: name.into(),
        }));
        found.extend(flaws);
    }
    found
}

fn inspect(checker: &Checker<'_>, map: Record<'_>, terrain: &Terrain) -> Vec<Found> {
    let (mut found, mut start_cells) = (Vec::new(), Vec::new());
    let scale = if checker.game.engine == Engine::Kingdoms { 1 } else { PIXELS_PER_CELL };
    for schema in map.schemas().into_iter().filter(|_| !checker.is_damaged(map.id.file)) {
        let metal =
            checker.choice.has(START_WITHOUT_METAL.code).then(|| metal_cells(checker, schema, terrain)).flatten();
        for start in schema.starts() {
            let at = |rule, message: String| checker.at(rule, RecordId { node: start.node, ..map.id }, message);
            let [x, z] = [start.x, start.z].map(|position| i32::from(position).div_euclid(scale));
            let is_inside = (0..terrain.width as i32).contains(&x) && (0..terrain.height as i32).contains(&z);
            let cell = is_inside.then(|| z as usize * terrain.width + x as usize);
            match cell {
                None => found.push(at(
                    &START_OFF_MAP,
                    format!(
                        "({}, {}) lies outside the map of {} x {} cells",
                        start.x, start.z, terrain.width, terrain.height
                    ),
                )),
                Some(cell) if terrain.voids[cell] => found.push(at(
                    &START_OFF_MAP,
                    format!("({}, {}) lies on a void, where the commander is stuck", start.x, start.z),
                )),
                Some(cell) => start_cells.push(cell),
            }
            let is_near =
                |&(metal_x, metal_z): &(i32, i32)| f64::from(metal_x - x).hypot(f64::from(metal_z - z)) <= 48.0;
            if is_inside && metal.as_ref().is_some_and(|cells| !cells.iter().any(is_near)) {
                found.push(at(&START_WITHOUT_METAL, "there is no metal within 768 pixels of this start".to_owned()));
            }
        }
    }
    let cut_off = if checker.choice.has(UNREACHABLE_GROUND.code) && !start_cells.is_empty() {
        cut_off(terrain, start_cells)
    } else {
        0
    };
    if cut_off >= 20 {
        found.push(checker.at(&UNREACHABLE_GROUND, map.id, format!("voids cut {cut_off} cells off from every start")));
    }
    let is_cliff = |&cell: &usize| {
        neighbours(terrain, cell).any(|other| terrain.heights[cell].abs_diff(terrain.heights[other]) > 32)
    };
    if let Some(cell) = checker.choice.has(CLIFFS.code).then(|| (0..terrain.heights.len()).find(is_cliff)).flatten() {
        found.push(checker.at(
            &CLIFFS,
            map.id,
            format!(
                "the height jumps by more than 32, first at the cell ({}, {})",
                cell % terrain.width,
                cell / terrain.width
            ),
        ));
    }
    found
}

/// None if the ground itself is rich, or if the features are not known.
fn metal_cells(checker: &Checker<'_>, schema: Record<'_>, terrain: &Terrain) -> Option<Vec<(i32, i32)>> {
    if number(schema, "surfacemetal") >= 8.0 || checker.game.roster(RecordKind::Feature).is_empty() {
        return None;
    }
    let yields =
        |name: &str| checker.game.find(RecordKind::Feature, name).is_some_and(|feature| number(feature, "metal") > 0.0);
    let rich: HashSet<usize> =
        (0..terrain.feature_names.len()).filter(|&name| yields(&terrain.feature_names[name])).collect();
    let standing =
        terrain.features.iter().filter(|(name, ..)| rich.contains(name)).map(|&(_, x, z)| (x as i32, z as i32));
    Some(
        standing
            .chain(schema.placed_features().into_iter().filter(|(name, ..)| yields(name)).map(|(_, x, z)| (x, z)))
            .collect(),
    )
}

fn cut_off(terrain: &Terrain, mut frontier: Vec<usize>) -> usize {
    let mut is_closed = terrain.voids.clone();
    while let Some(cell) = frontier.pop() {
        if !std::mem::replace(&mut is_closed[cell], true) {
            frontier.extend(neighbours(terrain, cell).filter(|&other| !is_closed[other]));
        }
    }
    is_closed.iter().filter(|&&is_closed| !is_closed).count()
}

fn neighbours(terrain: &Terrain, cell: usize) -> impl Iterator<Item = usize> + use<> {
    let (width, x) = (terrain.width, cell % terrain.width);
    let below = Some(cell + width).filter(|&below| below < terrain.heights.len());
    [(x > 0).then(|| cell - 1), (x + 1 < width).then_some(cell + 1), cell.checked_sub(width), below]
        .into_iter()
        .flatten()
}
