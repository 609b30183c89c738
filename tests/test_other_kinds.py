"""Features, movement classes, sound categories and sides."""

import pickle

import pytest

import gamedefs as gd

WRECKS, MOVES = "features/corpses/wrecks.tdf", "gamedata/moveinfo.tdf"
FILES = {
    "units/tank.fbi": """[UNITINFO] { UnitName=TANK; Side=RED; Corpse=Hulk; MovementClass=Tread; SoundCategory=Motor;
        FootprintX=9; MaxWaterDepth=9; MaxSlope=9; [SOUNDS] { Select1=horn; } }""",
    WRECKS: """[Hulk] { metal=80; featuredead=HEAP; } // whole
        [Heap] { metal=40; featuredead=dust; } [Dust] { }
        [Pine] { featureburnt=heap; featurereclamate=Heap; }""",
    MOVES: "[CLASS0] { Name=TREAD; FootprintX=2; MaxSlope=32; }",
    "gamedata/sound.tdf": "[BEEP] { ok1=beep; } [MOTOR] { select1=idle; ok1=rev; }",
    "gamedata/sidedata.tdf": "[SIDE0] { name=RED; commander=TANK; }",
    "maps/dale.ota": """[GlobalHeader] { [Schema 0] { Type=Easy;
        [features] { [feature0] { Featurename=Heap; XPos=1; ZPos=2; } } } }""",
}
KINDS = pytest.mark.parametrize(
    ("table", "kind", "name", "key", "old", "new"),
    [
        ("features", "feature", "hulk", "metal", 80, 81),
        ("movement_classes", "movement_class", "tread", "maxslope", 32, 33),
        ("sound_categories", "sound_category", "motor", "ok1", "rev", "roar"),
        ("sides", "side", "red", "commander", "tank", "boss"),
    ],
)


@pytest.fixture
def load(make_mod):
    return lambda files=(), **options: gd.ta.load(make_mod(FILES | dict(files)), **options)


def rows(diff):
    return [(*row[:3], *(value.lower() if isinstance(value, str) else value for value in row[3:5])) for row in diff]


@KINDS
def test_tables_edits_and_diffs(load, table, kind, name, key, old, new):
    mod = load()
    before = gd.ta.load(*mod.layers)
    assert before.problems == []
    frame = getattr(mod, table).to_pandas()
    assert (frame.index.name, frame.loc[name, key]) == (kind, old)
    frame.loc[name, key] = new
    assert getattr(mod, table).update(frame) == 1
    assert rows(mod.changes()) == [(kind, name, key, old, new)]
    mod.undo()
    assert len(mod.changes()) == 0
    view = getattr(mod, table)[name.upper()]
    setattr(view, key, new)
    assert mod.save() == [mod.layers[0] / view.file]
    assert rows(gd.diff(before, gd.ta.load(*mod.layers))) == [(kind, name, key, old, new)]
    assert (mod.layers[0] / view.file).read_text().lower() == FILES[view.file].lower().replace(f"={old};", f"={new};")


@KINDS
def test_duplicates_survive_a_save(load, table, kind, name, key, old, new):
    mod = load()
    getattr(mod, table).duplicate(name, "Twin")[key] = new
    assert {(row.kind, row.name) for row in mod.changes()} == {(kind, "twin")}
    mod.save()
    column = getattr(gd.ta.load(*mod.layers), table).to_pandas()[key]
    assert (column[name], column["twin"]) == (old, new)


@KINDS
def test_pickles_are_read_only_copies(load, table, kind, name, key, old, new):
    records = getattr(load(), table)
    view, copy = pickle.loads(pickle.dumps((records[name], records)))
    assert (type(view), view.to_dict()) == (type(records[name]), records[name].to_dict())
    assert copy.to_pandas().equals(records.to_pandas())
    with pytest.raises(gd.Error):
        view[key] = new


def test_a_pickled_unit_keeps_its_links(load):
    tank = pickle.loads(pickle.dumps(load().units["tank"]))
    assert (tank.wreck.chain, tank.movement.footprintx, tank.sounds["ok1"]) == (["hulk", "heap", "dust"], 2, "rev")


@pytest.mark.parametrize(
    ("table", "old", "mentions"),
    [
        ("features", "hulk", 2),
        ("features", "heap", 5),
        ("movement_classes", "tread", 2),
        ("sound_categories", "motor", 2),
        ("sides", "red", 2),
        ("units", "tank", 2),
    ],
)
def test_rename_follows_every_reference(load, table, old, mentions):
    mod = load()
    view = getattr(mod, table)[old]
    getattr(mod, table).rename(old, "Novel")
    assert view.key == "novel"
    mod.save()
    text = "".join(path.read_text() for path in mod.layers[0].rglob("*.*")).lower()
    assert (text.count("novel"), text.count(f"={old};"), text.count(f"[{old}]")) == (mentions, 0, 0)


@pytest.mark.parametrize("method", ["rename", "duplicate"])
@pytest.mark.parametrize("name", ["HEAP", "a;b", ""])
def test_a_taken_or_unfit_name_is_refused(load, method, name):
    mod = load()
    with pytest.raises(gd.Error):
        getattr(mod.features, method)("hulk", name)
    assert len(mod.changes()) == 0


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        (FILES[WRECKS], ["hulk", "heap", "dust"]),
        ("[hulk] { featuredead=heap; } [heap] { featuredead=hulk; }", ["hulk", "heap"]),
        ("[hulk] { featuredead=nothing; }", ["hulk"]),
    ],
)
def test_chains(load, text, chain):
    assert load({WRECKS: text}).units["tank"].wreck.chain == chain


def test_a_missing_wreck_is_none(load):
    assert load({WRECKS: "[other] { }"}).units["tank"].wreck is None


def test_the_keys_of_a_feature_are_typed(load):
    text = """[Fir] { description=Tall fir; footprintx=2; height=31; blocking=1; flamable=1; burnmin=4; damage=12abc;
        metal=65537; reclaimable=1; seqname=fir1; feature_reclamate=stump; }"""
    fir = load({"features/a/b/c.TDF": text}).features["fir"]
    assert (fir.description, fir.footprintx, fir.height, fir.damage, fir.metal) == ("Tall fir", 2, 31, 12, 1)
    assert (fir.blocking, fir.flamable, fir.reclaimable) == (True, True, True)
    assert (fir.burnmin, fir.seqname, fir.feature_reclamate) == (4, "fir1", "stump")


@pytest.mark.parametrize(("engine", "metal"), [("ta", 1), ("spring", 3)])
def test_which_feature_of_one_name_wins(load, engine, metal):
    files = {"features/a.tdf": "[ore] { metal=1; } [ore] { metal=2; }", "features/b.tdf": "[ORE] { metal=3; }"}
    assert load(files, engine=engine).features["ore"].metal == metal


@pytest.mark.parametrize(
    ("keys", "slopes"), [("MaxSlope=32;", (32, 16, 255, 127)), ("MaxSlope=32; MaxWaterSlope=10;", (10, 10, 10, 5))]
)
def test_a_class_replaces_all_of_a_units_limits(load, keys, slopes):
    movement = load({MOVES: f"[CLASS0] {{ Name=tread; FootprintX=2; {keys} }}"}).units["tank"].movement
    assert (movement.movement_class, movement.footprintx, movement.maxwaterdepth) == ("tread", 2, 10000)
    assert (movement.maxslope, movement.badslope, movement.maxwaterslope, movement.badwaterslope) == slopes


def test_without_its_class_a_unit_keeps_its_own_limits(load):
    movement = load({MOVES: "[CLASS0] { Name=other; }"}).units["tank"].movement
    assert (movement.movement_class, movement.footprintx, movement.maxwaterdepth, movement.maxslope) == (None, 9, 9, 9)


@pytest.mark.parametrize(
    ("engine", "numbers", "found"),
    [("ta", [0, 2, 31], [0, 2, 31]), ("ta", [0, "01"], [0]), ("ta", [0, 32], [0]), ("spring", [1, 0, 3], [0, 1])],
)
def test_which_classes_are_read(load, engine, numbers, found):
    text = "".join(f"[CLASS{number}] {{ Name=c{number}; }}" for number in numbers)
    assert list(load({MOVES: text}, engine=engine).movement_classes) == [f"c{number}" for number in found]


def test_the_lowest_class_with_a_name_wins(load):
    text = "[CLASS10] { Name=tread; FootprintX=1; } [CLASS9] { Name=TREAD; FootprintX=3; }"
    assert load({MOVES: text}).units["tank"].movement.footprintx == 3


def test_a_class_edit_names_the_units_that_it_moves(load):
    mod = load()
    mod.movement_classes["tread"].footprintx = 4
    assert (mod.units["tank"].movement.footprintx, list(mod.changes().effects.to_pandas()["name"])) == (4, ["tank"])


def test_sides_stop_at_a_gap(load):
    text = "[SIDE1] { name=B; } [side0] { name=A; } [SIDE3] { name=D; }"
    assert list(load({"gamedata/sidedata.tdf": text}).sides) == ["a", "b"]


def test_a_units_own_sounds_lie_over_its_categorys(load):
    mod = load()
    tank = mod.units["tank"]
    assert tank.sounds == {"select1": "horn", "ok1": "rev"}
    assert mod.units.to_pandas().loc["tank", "sounds.select1"] == "horn"


@pytest.mark.parametrize("event", ["select1", "ok1"])
def test_a_units_own_sounds_are_editable(load, event):
    mod = load()
    tank = mod.units["tank"]
    tank[f"sounds.{event}"] = "aye"
    assert (tank.sounds[event], [row.field for row in mod.changes()]) == ("aye", [f"sounds.{event}"])


@pytest.mark.parametrize(("category", "sound"), [("unheard", "beep"), ("1", "rev")])
def test_an_unknown_sound_category_is_read_as_an_index(load, category, sound):
    mod = load({"units/tank.fbi": f"[UNITINFO] {{ UnitName=tank; SoundCategory={category}; }}"})
    assert mod.units["tank"].sounds.get("ok1") == sound


def test_a_broken_file_warns_on_first_use_and_only_then(load):
    mod = load({"features/bad.tdf": "[whole] { } [cut] { metal"})
    with pytest.warns(gd.DataWarning, match="bad.tdf"):
        assert "whole" in mod.features
    assert ("cut" in mod.features, len(mod.problems)) == (False, 1)


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize(
    ("table", "file"), [("features", WRECKS), ("movement_classes", MOVES), ("maps", "maps/dale.ota")]
)
def test_a_load_is_a_snapshot(load, table, file, removed):
    early = load()
    late = gd.ta.load(*early.layers)
    names, path = list(getattr(early, table)), early.layers[0] / file
    path.unlink() if removed else path.write_text("[new] { }")
    assert list(getattr(early, table)) == names
    with pytest.raises(gd.Error, match=path.name):
        len(getattr(late, table))


def test_a_kind_that_one_side_lacks_is_skipped_aloud(load, make_mod):
    diff = gd.diff(load(), gd.ta.load(make_mod({"units/tank.fbi": FILES["units/tank.fbi"]}, "units-only")))
    assert (len(diff), "features" in str(diff)) == (0, True)
