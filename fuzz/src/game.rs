//! Everything that is worked out from a mod's files.

use gamedefs::diagnostic::RuleChoice;
use gamedefs::ta::balance::Assumptions;
use gamedefs::ta::{self, Engine, Mod, Options, RecordKind, Shelf, Terrain};
use gamedefs::table::Request;

const FILES: [&str; 9] = [
    "units/a.fbi",
    "units/b.fbi",
    "weapons/w.tdf",
    "gamedata/sidedata.tdf",
    "gamedata/moveinfo.tdf",
    "download/d.tdf",
    "features/f.tdf",
    "maps/m.ota",
    "armor.txt",
];

pub fn whole_mod(bytes: &[u8]) {
    let folder = crate::folder_with(FILES.into_iter().zip(crate::parts(bytes)));
    let options = Options { engine: Some(Engine::ALL[bytes.len() % 3]), ..Options::default() };
    let Ok(mut game) = Mod::load(&[folder], &options) else { return };
    game.read(&Shelf::ALL).unwrap();
    let usual = Request { columns: None, defaults: true };
    for kind in RecordKind::ALL {
        game.frame(kind, game.roster(kind), &usual).unwrap().to_csv();
    }
    let balance = game.balance(&Assumptions::default()).unwrap();
    balance.outliers(1.0).unwrap();
    game.matchups(&balance, None, None).unwrap().frame(&usual).unwrap();
    for (_, unit) in game.records(RecordKind::Unit) {
        unit.explain_dps(None, &Assumptions::default()).unwrap();
    }
    let rules: Vec<_> = ta::rules().into_iter().flat_map(|(_, rules)| rules).collect();
    let all = RuleChoice::new(&rules, Some(&["all".to_owned()]), &[]).unwrap();
    game.page(&all).unwrap();
    if game.fix(&all).is_ok() {
        _ = game.changes().to_string();
    }
}

pub fn terrain(bytes: &[u8]) {
    if let Ok(terrain) = Terrain::parse(bytes) {
        assert_eq!(terrain.heights.len(), terrain.width * terrain.height);
        assert!(terrain.minimap.is_none_or(|minimap| minimap.pixels.len() == minimap.width * minimap.height));
        assert!(terrain.features.iter().all(|&(name, ..)| name < terrain.feature_names.len()));
    }
}
