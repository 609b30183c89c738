"""Assignments, selections, bulk edits, undo, and the edits that are refused."""

import math
import pickle

import pytest
from toy_mod import FILES, contents, replaced, rows, state, unit

import gamedefs as gd


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES), engine="ta")


@pytest.mark.parametrize("engine", ["ta", "spring"])
@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (("set", "MaxDamage", 1200), "= 1000;", "= 1200;"),
        (("scale", "maxdamage", 1.1), "= 1000;", "= 1100;"),
        (("add", "sightdistance", -20), "=300;", "=280;"),
        (("scale", "maxvelocity", 1.1), "=1.15;", "=1.265;"),
        (("add", "maxvelocity", -1.14), "=1.15;", "=0.01;"),
        (("set", "maxvelocity", 5e-5), "=1.15;", "=0.00005;"),
        (("set", "maxvelocity", 1 / 3), "=1.15;", "=0.333333333333;"),
        (("scale", "lore", 1.5), "Lore=3;", "Lore=4.5;"),
        (("set", "name", "B\xe9b\xe9"), "Name=Tank;", "Name=B\xe9b\xe9;"),
        (("set", "category", ["ARM", "HEAVY"]), "ARM TANK LEVEL1", "ARM HEAVY"),
        (("set", "canfly", True), "Lore=3;\r\n", "Lore=3;\r\n\tcanfly=1;\r\n"),
        (("unset", "sightdistance"), "\tSightDistance=300;\r\n", ""),
    ],
)
def test_an_edit_changes_only_its_value(make_mod, engine, edit, old, new):
    folder = make_mod(FILES)
    mod = gd.ta.load(folder, engine=engine)
    assert getattr(mod.units.select("tank"), edit[0])(*edit[1:]) == 1
    assert contents(folder) == FILES
    mod.save()
    assert contents(folder) == replaced("units/TANK.FBI", old, new)


def test_views_and_tables_show_edits_at_once(mod):
    tank, gun = mod.units["tank"], mod.weapons["gun"]
    assert gun.used_by == ["scout", "tank"]
    tank.maxdamage, tank.weapon1, gun.damage["FORT"] = 1200.6, mod.weapons["laser"], 7
    assert (tank.maxdamage, tank.section["maxdamage"], tank.weapons[1].key) == (1201, "1201", "laser")
    assert gun.used_by == ["scout"]
    assert mod.units.to_pandas().loc["tank", "maxdamage"] == 1201
    assert ["gun", "fort", 7] in mod.damage.to_pandas().to_numpy().tolist()


@pytest.mark.parametrize(
    ("conditions", "names"),
    [
        ({"side": "Arm"}, ["scout", "tank"]),
        ({"side": "ARM", "category": "tank"}, ["tank"]),
        ({"category": "TAN"}, []),
        ({"side": ["core", "none"]}, ["fort"]),
        ({"builder": False}, ["scout", "tank"]),
        ({"maxvelocity": 1.15}, ["tank"]),
        ({"weapon1": "GUN", "maxdamage": lambda health: health < 500}, ["scout"]),
    ],
)
def test_where(mod, conditions, names):
    assert list(mod.units.where(**conditions)) == names


def test_predicates_and_select(mod):
    assert list(mod.units.where(lambda view: len(view.weapons) == 2)) == ["scout"]
    fast = mod.units.select(mod.units.to_pandas().query("maxvelocity > 2").index)
    assert fast.scale("maxdamage", 1.1) == 1
    assert rows(mod.changes()) == {("scout", "maxdamage", 255, 281)}
    with pytest.raises(gd.MissingError, match="tank"):
        mod.units.select(["tnak"])


def test_a_pattern_keeps_special_cases_in_proportion(mod):
    assert mod.weapons.scale("damage.*", 0.9) == 5
    assert [dict(gun.damage) for gun in mod.weapons.values()] == [
        {"default": 450},
        {"default": 90, "scout": 45},
        {"default": 18, "tank": 36},
    ]


@pytest.mark.parametrize("engine", ["ta", "spring"])
def test_of_a_repeated_key_the_copy_in_force_is_edited_and_unset_removes_all(make_mod, engine):
    files = unit("a", "MaxDamage=100;\nmaxdamage=300;")
    folder = make_mod(files)
    mod = gd.ta.load(folder, engine=engine)
    before = int(mod.units["a"].maxdamage)
    mod.units.scale("maxdamage", 2)
    mod.save()
    assert contents(folder) == replaced("units/a.fbi", str(before), str(before * 2), files)
    mod.units.unset("maxdamage")
    mod.save()
    assert "maxdamage" not in contents(folder)["units/a.fbi"].lower()


def test_an_absent_key_starts_from_its_default(mod):
    assert (mod.units.scale("cloakcost", 2), mod.units.set("canfly", False), mod.units.unset("cloakcost")) == (0, 0, 0)
    assert mod.changes().patch() == b""
    assert mod.units.add("sightdistance", 20) == 3
    assert [view.sightdistance for view in mod.units.values()] == [20, 20, 320]


def test_no_limit_is_skipped_aloud(mod):
    with pytest.warns(gd.DataWarning, match="blast"):
        assert mod.weapons.scale("range", 1.5) == 2
    assert rows(mod.changes()) == {("gun", "range", 200, 300), ("laser", "range", 400, 600)}


def test_spring_arithmetic_starts_from_the_written_number(make_mod):
    mod = gd.ta.load(make_mod(unit("a", "BuildCostMetal=0;")), engine="spring")
    assert mod.units.scale("buildcostmetal", 3) == 0
    mod.units.add("buildcostmetal", 5)
    assert mod.units["a"].section["buildcostmetal"] == "5"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda mod: mod.units.where(side="ARN").set("maxdamage", 1), "(?i)ARM.*CORE"),
        (lambda mod: mod.units.select([]).unset("maxdamage"), "no unit"),
        (lambda mod: mod.units.set("maxdamge", 1), "maxdamage"),
        (lambda mod: mod.units.unset("maxdamge"), "maxdamage"),
        (lambda mod: setattr(mod.units["tank"], "maxdamge", 1), "maxdamage"),
        (lambda mod: mod.units.scale("nothing*", 2), "nothing"),
        (lambda mod: mod.weapons.set("damage.scuot", 1), "scout"),
        (lambda mod: mod.units.set("maxvelocity", math.nan), "(?i)nan"),
        (lambda mod: mod.units.set("lore", math.inf), "inf"),
        (lambda mod: mod.units.scale("maxdamage", math.inf), "inf"),
        (lambda mod: mod.units.scale("maxvelocity", 1e308), "maxvelocity"),
        (lambda mod: mod.units.set("maxdamage", 10**30), "maxdamage"),
        (lambda mod: mod.units.set("turnrate", -1), "65535"),
        (lambda mod: mod.weapons.set("damage.default", 70000), "65535"),
        (lambda mod: mod.units.scale("maxdamage", 1.1), "fort.*32767"),
        (lambda mod: mod.units.set("maxdamage", "lots"), "lots"),
        (lambda mod: mod.units.set("canfly", 2), "flag"),
        (lambda mod: mod.units.scale("name", 2), "not a number"),
        (lambda mod: mod.units.set("name", "a;b"), ";"),
        (lambda mod: mod.units.set("name", "a // b"), "comment"),
        (lambda mod: mod.units.set("name", "\u6226"), "1252"),
        (lambda mod: mod.units.set("unitname", "x"), "rename"),
        (lambda mod: mod.units.set("file", "x"), "file"),
        (lambda mod: mod.weapons.select("gun").set("id", 2), "laser"),
        (lambda mod: mod.weapons.select("gun").set("id", 256), "255"),
    ],
)
def test_a_refused_edit_changes_nothing_and_is_no_undo_step(mod, edit, words):
    mod.units["tank"].sightdistance = 1
    before = state(mod), mod.changes().patch()
    with pytest.raises(gd.Error, match=words):
        edit(mod)
    assert (state(mod), mod.changes().patch()) == before
    mod.undo()
    assert mod.changes().patch() == b""


def test_a_limit_that_is_crossed_already_is_no_obstacle(make_mod):
    mod = gd.ta.load(make_mod(unit("a", "MaxDamage=40000;")), engine="ta")
    mod.units.scale("maxdamage", 1.1)
    assert mod.units["a"].maxdamage == 44000


def test_a_wrapped_value_can_be_set_but_not_computed_with(make_mod):
    mod = gd.ta.load(make_mod(unit("a", "TurnRate=70000;")), engine="ta")
    with pytest.raises(gd.Error, match="70000"):
        mod.units.scale("turnrate", 0.5)
    assert mod.units.set("turnrate", 500) == 1


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
@pytest.mark.parametrize(("engine", "gap"), [("ta", " "), ("ta", "\r\n\t"), ("ta", " // note\n"), ("spring", " ")])
@pytest.mark.parametrize("edit", [("set", "maxdamage", 5), ("add", "maxdamage", 2), ("unset", "maxdamage")])
def test_a_swallowed_key_is_not_deleted(make_mod, engine, gap, edit):
    mod = gd.ta.load(make_mod(unit("a", f"MaxDamage=100{gap}TurnRate=7;")), engine=engine)
    with pytest.raises(gd.Error, match=r"(?i)turnrate"):
        getattr(mod.units, edit[0])(*edit[1:])
    assert mod.changes().patch() == b""


def test_the_section_writes_anything_and_can_be_undone(mod):
    mod.units["fort"].section["Motto"] = "Hold"
    assert mod.units["fort"].motto == "Hold"
    assert mod.units.select("tank").set("motto", "Roll") == 1
    assert rows(mod.changes()) == {("fort", "motto", None, "Hold"), ("tank", "motto", None, "Roll")}
    mod.revert()
    assert "motto" not in mod.units.columns


def test_each_call_is_one_undo_step_until_a_save(mod):
    tank = mod.units["tank"]
    mod.units.add("maxdamage", 1)
    mod.units.add("maxdamage", 0)
    del tank["maxdamage"]
    for health in (1001, 1001, 1000):
        mod.undo()
        assert tank.maxdamage == health
    tank.maxdamage = 5
    mod.save()
    with pytest.raises(gd.Error, match="undo"):
        mod.undo()
    mod.revert()
    assert tank.maxdamage == 5


def test_an_unpickled_view_is_a_read_only_copy_with_the_edits(mod):
    mod.units["tank"].maxdamage = 5
    copy = pickle.loads(pickle.dumps(mod.units["tank"]))
    with pytest.raises(gd.Error, match="read-only"):
        copy.maxdamage = 6
    assert copy.maxdamage == 5


def test_an_absent_damage_entry_starts_from_the_default_damage(make_mod):
    mod = gd.ta.load(make_mod(FILES), engine="ta")
    mod.weapons.select("laser").scale("damage.scout", 2)
    assert dict(mod.weapons["laser"].damage) == {"default": 20, "tank": 40, "scout": 40}


def test_what_a_view_hands_out_edits_its_record():
    mod = gd.ta.sample()
    tank = mod.units["armestoc"]
    gun = tank.weapons[1]
    gun.damage.default = 13
    tank.weapons[2] = gun
    del tank.weapons[1]
    tank.sounds.update(select1="beep")
    assert (gun.damage.default, tank.weapons, tank["sounds.select1"]) == (13, {2: gun}, "beep")
    assert {change.field for change in mod.changes()} == {"damage.default", "weapon1", "weapon2", "sounds.select1"}


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda mod: mod.units.where(role="combat"), r"column of balance\(\)"),
        (lambda mod: mod.units.scale("damage.default", 2), "key of weapons"),
        (lambda mod: mod.units.scale(["maxdamage"], 2), "one key, or a pattern"),
        (lambda mod: mod.matchups(mod.balance().to_pandas().cost > 100), "pass the index"),
        (lambda mod: mod.units["armestoc"].build_seconds(300), "by name or as views, not as 300"),
        (lambda mod: mod.balance().loc, r"to_pandas\(\) gives a DataFrame"),
        (lambda mod: gd.plot.map(mod), r"mod.maps\[name\]"),
    ],
)
def test_a_natural_mistake_is_told_the_way(call, advice):
    with pytest.raises((gd.Error, TypeError, AttributeError), match=advice):
        call(gd.ta.sample())


@pytest.mark.parametrize("place", ["units", "UNITS/new", "../other/weapons"])
def test_nothing_is_saved_below_a_folder_of_definitions(place):
    mod = gd.ta.sample()
    mod.units["armestoc"].maxdamage = 700
    with pytest.raises(gd.Error, match="name the folder of a mod"):
        mod.save(to=mod.layers[0] / place)


def test_a_negative_value_that_doubles_grows_by_a_hundred_percent(make_mod):
    mod = gd.ta.load(make_mod({"units/a.fbi": "[UNITINFO]{UnitName=a;EnergyUse=-20;EnergyMake=-5;}"}))
    mod.units.scale("energyuse", 2)
    mod.units.set("energymake", 5)
    assert {change.field: change.percent for change in mod.changes()} == {"energyuse": 100, "energymake": None}
