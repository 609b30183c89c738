"""Diffs of pending edits, of two loads and of git revisions."""

import pickle
import random

import pytest
from toy_mod import FILES, SCOUT, TANK, commit, contents, git, replaced, rows, unit

import gamedefs as gd


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES), engine="ta")


@pytest.mark.parametrize("engine", ["ta", "spring"])
@pytest.mark.parametrize(
    "files",
    [
        replaced("units/TANK.FBI", "was 900", "tuned"),
        replaced("units/TANK.FBI", "MaxDamage = 1000", "maxdamage=1000.0"),
        replaced("units/TANK.FBI", "Lore=3", "Lore=3.0"),
        replaced("units/TANK.FBI", "Lore=3;", "Lore=3;CanFly=0;"),
        replaced("units/TANK.FBI", "ARM TANK LEVEL1", "level1  ARM TANK"),
        replaced("units/TANK.FBI", "=GUN", "=gun"),
        replaced("units/scout.fbi", "maxdamage=255;maxvelocity=2.50;", "maxvelocity=2.5;maxdamage=255;"),
        {path: text.replace("\r\n", "\n") for path, text in FILES.items()},
        {path.replace("guns", "moved").replace("TANK.FBI", "tank.fbi"): text for path, text in FILES.items()},
    ],
)
def test_spelling_order_and_place_are_no_change(make_mod, engine, files):
    diff = gd.diff(gd.ta.load(make_mod(FILES), engine=engine), gd.ta.load(make_mod(files, "new"), engine=engine))
    assert (list(diff), len(diff), len(diff.effects), len(diff.to_pandas())) == ([], 0, 0, 0)
    assert str(diff) == "no changes"


def test_changed_added_and_removed(mod, make_mod):
    files = replaced("units/TANK.FBI", "1000", "1100") | unit("newcomer")
    del files["weapons/big blast.tdf"]
    assert set(gd.diff(mod, gd.ta.load(make_mod(files, "new"), engine="ta"))) == {
        ("unit", "newcomer", None, None, "newcomer", None, "added"),
        ("unit", "tank", "maxdamage", 1000, 1100, 10, "changed"),
        ("weapon", "blast", None, "blast", None, None, "removed"),
    }


def test_every_form_has_old_new_and_per_cent(mod):
    mod.units["tank"].maxdamage, mod.units["tank"].name = 1100, "<b>*Big*"
    changes = mod.changes()
    assert "1000 -> 1100 (+10%)" in str(changes)
    assert "maxdamage: 1000 \u2192 1100 (+10%)" in changes.to_markdown()
    assert "&lt;b&gt;\\*Big\\*" in changes.to_markdown()
    assert "+10.0%" in changes._repr_html_()
    assert "&lt;b&gt;" in changes._repr_html_()
    row = changes.to_pandas().set_index("field").loc["maxdamage"]
    assert row.tolist() == ["unit", "tank", 1000, 1100, 10, "changed"]


def test_a_diff_stays_as_it_was_taken(mod):
    mod.units["tank"].maxdamage = 1100
    changes, patch = mod.changes(), mod.changes().patch()
    mod.units["tank"].maxdamage = 1000
    assert (len(mod.changes()), mod.changes().patch()) == (0, b"")
    mod.save()
    assert (rows(changes), changes.patch()) == ({("tank", "maxdamage", 1000, 1100)}, patch)


def test_effects_name_the_units_that_carry_a_changed_weapon(mod):
    mod.weapons["gun"].range = 250
    changes = mod.changes()
    assert (len(changes), changes.effects.to_pandas().name.tolist()) == (1, ["scout", "tank"])
    assert "scout, tank" in str(changes)
    assert "scout, tank" in changes.to_markdown()


def test_a_pending_rename_is_not_a_removal(mod):
    mod.weapons.rename("blast", "boom")
    assert [(change.old, change.new, change.change) for change in mod.changes() if change.kind == "weapon"] == [
        ("blast", "boom", "renamed")
    ]


def test_a_new_damage_entry_that_overrides_a_new_default_is_reported(mod):
    gun = mod.weapons["gun"]
    gun.damage["default"] = 150
    gun.damage["fort"] = 100
    assert {change.field for change in mod.changes()} == {"damage.default", "damage.fort"}


@pytest.mark.parametrize("where", ["", "mods/mine"])
@pytest.mark.parametrize("layered", [False, True])
def test_git_apply_does_what_save_does(make_mod, tmp_path, where, layered):
    files = {**FILES, "weapons/caf\xe9.tdf": "[CUP]\r\n{\r\nID=9;\r\n[DAMAGE]{default=1;}\r\n}"}
    own = unit("extra") if layered else files
    top, clone = make_mod(own, "top"), make_mod(own, f"repository/{where}")
    commit(tmp_path / "repository")
    mod = gd.ta.load(*[make_mod(files, "base")] * layered, top, engine="ta")
    mod.weapons.scale("damage.*", 2)
    mod.units.add("maxdamage", 1)
    mod.units.rename("scout", "spy")
    mod.units.duplicate("tank", "heavy")
    git(clone, "apply", stdin=mod.changes().patch())
    mod.save()
    assert contents(clone) == contents(top)


def test_the_patch_between_two_loads_applies(mod, make_mod):
    files = replaced("units/scout.fbi", "255", "300") | unit("newcomer")
    del files["weapons/big blast.tdf"]
    commit(mod.layers[0])
    git(mod.layers[0], "apply", stdin=gd.diff(mod, gd.ta.load(make_mod(files, "new"), engine="ta")).patch())
    assert contents(mod.layers[0]) == files


@pytest.mark.parametrize("where", ["", "mods/mine"])
def test_a_revision_is_read_and_never_written(make_mod, tmp_path, where):
    folder = make_mod(FILES, f"repository/{where}")
    commit(tmp_path / "repository")
    make_mod({"units/TANK.FBI": TANK.replace("1000", "1100")}, f"repository/{where}")
    commit(tmp_path / "repository")
    make_mod({"units/scout.fbi": SCOUT.replace("255", "300")}, f"repository/{where}")
    now, old = gd.ta.load(folder), gd.ta.load(folder, rev="HEAD~1")
    assert rows(gd.diff(gd.ta.load(folder, rev="HEAD"), now)) == {("scout", "maxdamage", 255, 300)}
    assert len(gd.diff(old, now)) == 2
    old.units["fort"].maxdamage = 1
    with pytest.raises(gd.Error, match="to="):
        old.save()
    with pytest.raises(gd.Error, match="no-such-tag"):
        gd.ta.load(folder, rev="no-such-tag")


@pytest.mark.parametrize("seed", range(12))
def test_patches_apply_wherever_the_changed_lines_lie(make_mod, seed):
    chance = random.Random(seed)
    newline = chance.choice(["\n", "\r\n"])
    text = newline.join(f"[w{number}]{{ID={number}; range=5;}}" for number in range(30)) + chance.choice(["", newline])
    folder = make_mod({"weapons/my guns.tdf": text})
    mod = gd.ta.load(folder)
    mod.weapons.select(chance.sample(list(mod.weapons), chance.choice([1, 3, 8, 30]))).add("range", 1)
    git(folder, "apply", stdin=mod.changes().patch())
    assert gd.ta.load(folder).weapons.to_csv() == mod.weapons.to_csv()


@pytest.mark.parametrize("family", [gd.ta, gd.georges, gd.bob])
def test_diffs_and_findings_pickle_whole(family):
    loaded = family.sample()
    if family is gd.ta:
        loaded.weapons.scale("damage.default", 2)
        loaded.units["armestoc"].weapon2 = "nothing"
    elif family is gd.georges:
        loaded["_hunter.creature"]["Combat.Life"] = 175
        loaded["fox.creature"].set_raw("Basics.Level", "1/0")
    else:
        loaded.rules[0].files = ["*.nothing"]
    diff, found = loaded.changes(), loaded.check()
    diff_copy, found_copy = pickle.loads(pickle.dumps((diff, found)))
    assert len(diff.effects)
    assert len(found)
    assert (list(diff_copy), diff_copy.patch(), str(diff_copy)) == (list(diff), diff.patch(), str(diff))
    assert (diff_copy.effects.to_json(), str(found_copy)) == (diff.effects.to_json(), str(found))
