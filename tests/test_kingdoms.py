"""Where TA: Kingdoms differs from TA."""

import pytest
from test_archives import hpi2, words

import gamedefs as gd

KING = """[UNITINFO] { unitname = KING; side = ELM; builder = 1; buildcost = 12.5; damagecategory = Monarch; }
[WEAPON1] { name = Bolt; range = 300; [DAMAGE] { default = 301; Fort = 0.5; } }
[WEAPON3] { range = 40; [DAMAGE] { default = 65537; } }
[EXPLODEAS] { areaofeffect = 90; [DAMAGE] { default = 7; } }"""
FILES = {"units/king.fbi": KING} | {f"units/{name}.fbi": f"[UNITINFO] {{ unitname = {name}; }}" for name in "abcd"}
MENUS = {
    "canbuild/KING/a.tdf": "[Menu] { }",
    "canbuild/KING/B.tdf": "[Menu] { Priority = 10; }",
    "canbuild/KING/c.tdf": "[Menu] { Priority = 9; }",
    "canbuild/KING/ghost.tdf": "[Menu] { Priority = 1; }",
    "canbuild/a/b.tdf": "[Menu] { Priority = 1; }",
}


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES | MENUS))


@pytest.mark.parametrize(
    "files",
    [
        {"units/a.fbi": "[UNITINFO] { unitname=a; buildcost=1; }"},
        {"units/a.fbi": "[UNITINFO] { unitname=a; damagecategory=Human; }"},
        {"units/a.fbi": "[UNITINFO] { unitname=a; } [WEAPON1] { }"},
        {"canbuild/a/b.tdf": "[Menu] { }"},
        {"maps/a.ota": "[GlobalHeader] { kingdom=elm; }"},
        {"maps/a.ota": "[GlobalHeader] { [Map Data] { } }"},
        {"data.hpi": hpi2({"units/a.fbi": b"[UNITINFO] { unitname=a; }"})},
    ],
)
def test_it_is_recognised(make_mod, files):
    assert gd.ta.load(make_mod(files)).engine == "kingdoms"


def test_inline_weapons(mod):
    king, bolt = mod.units["king"], mod.weapons["KING.weapon1"]
    assert list(mod.weapons.to_pandas().index) == ["king.explodeas", "king.weapon1", "king.weapon3"]
    assert {slot: weapon.key for slot, weapon in king.weapons.items()} == {1: "king.weapon1", 3: "king.weapon3"}
    assert (bolt.name, bolt.used_by, bolt.active, bolt.file) == ("Bolt", ["king"], True, "units/king.fbi")
    assert (len(mod.mounts), mod.weapon_slots, king.buildcost, king.experiencepoints) == (2, {}, 12.5, 666)


def test_damage_entries_are_multipliers(mod):
    assert dict(mod.weapons["king.weapon1"].damage) == {"default": 301, "fort": 0.5}
    assert mod.weapons["king.weapon3"].damage["default"] == 1
    assert list(mod.damage.to_pandas().query("weapon == 'king.weapon1'")["damage"]) == [301, 0.5]


def test_inline_weapons_are_editable(mod):
    mod.weapons["king.weapon1"].range = 350
    mod.weapons.select("king.weapon1").scale("damage.fort", 0.5)
    assert {row[:5] for row in mod.changes()} == {
        ("weapon", "king.weapon1", "range", 300, 350),
        ("weapon", "king.weapon1", "damage.fort", 0.5, 0.25),
    }
    assert [path.read_text() for path in mod.save()] == [KING.replace("300", "350").replace("0.5", "0.25")]


def test_weapons_go_with_their_unit(mod):
    bolt = mod.weapons["king.weapon1"]
    mod.units.duplicate("king", "queen").weapons[1].range = 1
    mod.units.rename("king", "duke")
    assert (bolt.key, bolt.range, mod.weapons["queen.weapon1"].range) == ("duke.weapon1", 300, 1)
    with pytest.raises(gd.Error, match="unit"):
        mod.weapons.rename("duke.weapon1", "bolt")


def test_the_path_is_the_build_entry(mod):
    assert (mod.units["king"].builds, mod.units["b"].built_by, mod.units["a"].builds) == (list("cba"), ["king"], [])
    assert len(mod.build_options) == 5


def test_new_options_and_renames_are_saved_as_paths(mod):
    mod.add_build_option("king", "d")
    mod.units.rename("b", "bard")
    mod.units.rename("king", "duke")
    mod.save()
    again = gd.ta.load(*mod.layers)
    assert again.units["duke"].builds == ["c", "bard", "d", "a"]
    assert set(again.build_options.to_pandas()["builder"]) == {"duke", "a"}


def test_a_new_option_joins_the_builders_folder_as_it_is_spelt(mod):
    mod.add_build_option("king", "d")
    mod.save()
    assert sorted(path.name for path in (mod.layers[0] / "canbuild").iterdir()) == ["KING", "a"]


def test_the_second_roster(make_mod):
    folder = make_mod({"units/king.fbi": KING, "unitscb/king.fbi": KING.replace("300", "500")})
    first, second = gd.ta.load(folder), gd.ta.load(folder, folders={"units": "unitscb"})
    assert (first.weapons["king.weapon1"].range, [problem.severity for problem in first.problems]) == (300, ["note"])
    assert (list(second.units), second.weapons["king.weapon1"].range) == (["king"], 500)
    second.units["king"].buildcost = 1
    assert second.save() == [folder / "unitscb/king.fbi"]


@pytest.mark.parametrize(
    ("dates", "loose", "winner"), [((1, 2), False, 2), ((2, 1), False, 1), ((1, 1), False, 1), ((1, 2), True, 3)]
)
def test_loose_files_win_and_then_the_newest_entry(make_mod, dates, loose, winner):
    def unit(health):
        return {"units/a.fbi": b"[UNITINFO] { unitname=a; maxdamage=%d; }" % health}

    files = {
        f"{number}.hpi": hpi2(unit(number), 0).replace(words(930_000_000), words(930_000_000 + date))
        for number, date in enumerate(dates, 1)
    }
    assert gd.ta.load(make_mod(files | (unit(3) if loose else {}))).units["a"].maxdamage == winner


def test_an_installation_takes_loose_edits(make_mod):
    game = make_mod({"data.hpi": hpi2({"units/king.fbi": KING.encode()})})
    mod = gd.ta.load(game)
    mod.weapons["king.weapon1"].range = 1
    assert mod.save() == [game / "units/king.fbi"]
    assert gd.ta.load(game).weapons["king.weapon1"].range == 1


def test_a_map_has_one_schema(make_mod):
    text = "[GlobalHeader] { [Map Data] { [specials] { [special0] { specialwhat=StartPos1; XPos=3; ZPos=4; } } } }"
    world = gd.ta.load_map(make_mod({"elm.ota": text}) / "elm.ota")
    assert (len(world.schemas), len(world.schema_for(players=2).start_positions)) == (1, 1)
