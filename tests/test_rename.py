"""Renaming and duplicating units and weapons."""

import pytest
from toy_mod import FILES, GUNS, TANK, contents, replaced, state, unit

import gamedefs as gd


@pytest.fixture(params=["ta", "spring"])
def mod(make_mod, request):
    return gd.ta.load(make_mod(FILES), engine=request.param)


def saved(mod):
    mod.save()
    assert state(gd.ta.load(*mod.layers, engine=mod.engine)) == state(mod)
    return contents(mod.layers[-1])


def test_a_weapon_is_renamed_with_every_reference(mod):
    gun = mod.weapons["gun"]
    mod.weapons.rename("Gun", "Cannon")
    mod.weapons.rename("blast", "boom")
    expected = replaced("weapons/guns.tdf", "[GUN]", "[Cannon]")
    expected = replaced("weapons/big blast.tdf", "[BLAST]", "[boom]", expected)
    expected = replaced("units/scout.fbi", "=gun", "=Cannon", expected)
    expected["units/TANK.FBI"] = TANK.replace("=GUN", "=Cannon").replace("=BLAST", "=boom")
    assert saved(mod) == expected
    assert (gun.key, gun.used_by) == ("cannon", ["scout", "tank"])


def test_a_unit_is_renamed_with_its_file_and_every_reference(mod):
    mod.units.rename("tank", "Heavy")
    expected = replaced("weapons/guns.tdf", "tank=", "Heavy=")
    expected["gamedata/sidedata.tdf"] = FILES["gamedata/sidedata.tdf"].replace("TANK", "Heavy")
    expected["units/Heavy.FBI"] = expected.pop("units/TANK.FBI").replace("UnitName=TANK", "UnitName=Heavy")
    assert saved(mod) == expected


def test_menus_follow_a_builder_and_what_it_builds(mod):
    builds = mod.units["fort"].builds
    mod.units.rename("fort", "keep")
    mod.units.rename("scout", "spy")
    assert mod.units["keep"].builds == [name.replace("scout", "spy") for name in builds]
    assert saved(mod)["download/scout.tdf"] == "[MENUENTRY1]{UNITMENU=keep;MENU=3;BUTTON=0;UNITNAME=spy;}\n"


def test_two_units_can_swap_names(mod):
    for old, new in [("tank", "spare"), ("scout", "tank"), ("spare", "scout")]:
        mod.units.rename(old, new)
    assert len(saved(mod)) == len(FILES)
    assert (mod.units["tank"].maxdamage, dict(mod.weapons["gun"].damage)) == (255, {"default": 100, "tank": 50})


def test_views_and_selections_follow_a_rename_and_its_undo(mod):
    tank, arm = mod.units["tank"], mod.units.where(side="ARM")
    mod.units.rename("tank", "heavy")
    assert (tank.key, list(arm), "tank" in mod.units) == ("heavy", ["heavy", "scout"], False)
    mod.undo()
    assert (tank.key, tank.file, mod.changes().patch()) == ("tank", "units/TANK.FBI", b"")


@pytest.mark.parametrize("verb", ["rename", "duplicate"])
@pytest.mark.parametrize("new", ["SCOUT", "", "a b", "a/b", "a;b", "default", "nul", "COM3"])
def test_an_unfit_name_is_refused(mod, verb, new):
    with pytest.raises(gd.Error):
        getattr(mod.units, verb)("tank", new)
    with pytest.raises(gd.MissingError, match="tank"):
        getattr(mod.units, verb)("tnak", "heavy")
    assert mod.changes().patch() == b""


@pytest.mark.parametrize("engine", ["ta", "spring"])
@pytest.mark.parametrize("entries", ["ghost=1;tank=40;", "tank=40;ghost=1;"])
def test_a_leftover_damage_entry_does_not_take_over_a_renamed_unit(make_mod, engine, entries):
    mod = gd.ta.load(make_mod(replaced("weapons/guns.tdf", "tank=40;", entries)), engine=engine)
    name = "ghost"
    try:
        mod.units.rename("tank", name)
    except gd.Error:
        name = "tank"
    assert mod.weapons["laser"].damage[name] == 40


def test_a_renamed_base_unit_is_hidden_by_an_empty_file(make_mod):
    base, top = make_mod(FILES), make_mod({}, "top")
    mod = gd.ta.load(base, top, engine="ta")
    mod.units.rename("scout", "spy")
    assert (saved(mod)["units/scout.fbi"], contents(base)) == ("", FILES)
    mod.units.rename("spy", "scout")
    assert "units/spy.fbi" not in saved(mod)
    assert list(mod.units) == ["fort", "scout", "tank"]


def test_a_file_of_the_new_name_is_not_replaced(make_mod):
    mod = gd.ta.load(make_mod({**FILES, "units/heavy.fbi": unit("other")["units/other.fbi"]}), engine="ta")
    for edit in (mod.units.rename, mod.units.duplicate):
        with pytest.raises(gd.Error, match=r"heavy\.fbi"):
            edit("tank", "HEAVY")
    assert mod.changes().patch() == b""


def test_a_script_that_is_found_by_name_is_mentioned(make_mod):
    mod = gd.ta.load(make_mod({**FILES, "scripts/tank.cob": "x"}), engine="ta")
    with pytest.warns(gd.DataWarning, match=r"tank\.cob"):
        mod.units.rename("tank", "heavy")


def test_a_duplicate_unit_keeps_the_layout_and_is_independent(mod):
    mod.units["tank"].sightdistance = 350
    mod.units.duplicate("tank", "heavy").maxdamage = 2000
    expected = replaced("units/TANK.FBI", "=300", "=350")
    copy = expected["units/TANK.FBI"].replace("UnitName=TANK", "UnitName=heavy").replace("1000", "2000")
    assert saved(mod) == {**expected, "units/heavy.FBI": copy}


def test_duplicate_weapons_get_free_ids_and_files_of_their_own(mod):
    copies = [mod.weapons.duplicate("gun", name) for name in ("guns", "rifle")]
    assert [(dict(copy.damage), copy.used_by) for copy in copies] == [({"default": 100, "scout": 50}, [])] * 2
    if mod.engine == "ta":
        assert len({gun.id for gun in mod.weapons.values()} - {0}) == 5
    files = saved(mod)
    assert (files["weapons/guns.tdf"], len(files)) == (GUNS, len(FILES) + 2)


def test_no_free_id(make_mod):
    guns = "".join(f"[G{slot}]{{ID={slot};}}" for slot in range(256))
    with pytest.raises(gd.Error, match="free ID"):
        gd.ta.load(make_mod({"weapons/all.tdf": guns}), engine="ta").weapons.duplicate("g1", "more")


def test_the_view_of_an_undone_duplicate_raises(mod):
    copy = mod.units.duplicate("tank", "heavy")
    mod.undo()
    mod.units.duplicate("scout", "spy")
    with pytest.raises(gd.Error):
        copy.maxdamage = 1
