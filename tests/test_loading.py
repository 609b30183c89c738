"""Which files a load reads, and what it says about the others."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import gamedefs as gd

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or fork")


def unit(name, more=""):
    return f"[UNITINFO]\n{{\nUnitName={name};\n{more}\n}}\n"


def load_warning_once(*layers, **options):
    with pytest.warns(gd.DataWarning) as warned:
        mod = gd.ta.load(*layers, **options)
    assert [warning.filename for warning in warned] == [__file__]
    return mod, str(warned[0].message)


def named(mod):
    return sorted(os.path.basename(problem.file) for problem in mod.problems)


def test_later_layers_win_file_by_file_in_any_case(make_mod):
    base = {"units/ant.fbi": unit("ant", "MaxDamage=1; BuildTime=5;"), "units/bee.fbi": unit("bee")}
    base |= {"units/cod.fbi": unit("cod"), "weapons/guns.tdf": "[old]{ID=1;}"}
    patch = {"UNITS/Ant.FBI": unit("ANT", "MaxDamage=2;"), "UNITS/bee.fbi": "", "Weapons/GUNS.TDF": "[new]{ID=2;}"}
    mod = gd.ta.load(make_mod(base, "base"), str(make_mod(patch, "patch")))
    assert (list(mod.units), list(mod.weapons), mod.problems) == (["ant", "cod"], ["new"], [])
    assert (mod.units["ant"].maxdamage, mod.units["ant"].buildtime) == (2, 0)


def test_layers_are_read_as_one_folder(make_mod):
    mod = gd.ta.load(make_mod({"weapons/z.tdf": "[z]{ID=1;}"}, "a"), make_mod({"weapons/a.tdf": "[a]{ID=1;}"}, "b"))
    assert mod.weapon_slots[1].key == "z"


@pytest.mark.parametrize("path", ["", "units", "units/ant.fbi"])
def test_a_mod_a_folder_of_units_or_one_file(make_mod, path):
    folder = make_mod({"units/ant.fbi": unit("ant"), "units/._ant.fbi": "?", "units/notes.txt": "?"})
    assert list(gd.ta.load(folder / path).units) == ["ant"]


def test_a_renamed_folder_replaces_the_standard_one(make_mod):
    base = make_mod({"units/ant.fbi": unit("ant"), "weapons/a.tdf": "[a]{ID=1;}"}, "base")
    top = make_mod({"unitsQ/bee.fbi": unit("bee"), "unitpicQ/bee.pcx": "", "weaponQ/b.tdf": "[b]{ID=1;}"})
    mod = gd.ta.load(base, top)
    assert (list(mod.units), list(mod.weapons)) == (["bee"], ["b"])


def test_the_standard_folder_wins_within_a_layer(make_mod):
    mod, _ = load_warning_once(make_mod({"units/ant.fbi": unit("ant"), "unitsQ/bee.fbi": unit("bee")}))
    assert (list(mod.units), named(mod)) == (["ant"], ["unitsQ"])


def test_two_stand_ins_need_a_choice(make_mod):
    folder = make_mod({"unitsP/ant.fbi": unit("ant"), "unitsQ/bee.fbi": unit("bee"), "army/cod.fbi": unit("cod")})
    with pytest.raises(gd.Error, match=r"unitsP.*unitsQ.*folders="):
        gd.ta.load(folder)
    assert list(gd.ta.load(folder, folders={"units": "UNITSQ"}).units) == ["bee"]
    assert list(gd.ta.load(folder, folders={"units": "army"}).units) == ["cod"]


@pytest.mark.parametrize("options", [{"folders": {"units": "odd"}}, {"folders": {"odd": "units"}}, {"engine": "odd"}])
def test_unusable_options(make_mod, options):
    with pytest.raises(gd.Error, match="odd"):
        gd.ta.load(make_mod({"units/ant.fbi": unit("ant")}), **options)


def test_nothing_to_load(make_mod, tmp_path):
    with pytest.raises(gd.Error, match=r"units/\*\.fbi"):
        gd.ta.load(make_mod({"sounds/a.wav": ""}))
    with pytest.raises(FileNotFoundError, match="nowhere"):
        gd.ta.load(tmp_path / "nowhere")


@pytest.mark.filterwarnings("error")
def test_a_layer_with_nothing_to_load_is_named(make_mod):
    base = make_mod({"units/ant.fbi": unit("ant")})
    with pytest.raises((gd.Error, gd.DataWarning), match="wrapped"):
        gd.ta.load(base, make_mod({"inner/units/bee.fbi": unit("bee")}, "wrapped"))


@pytest.mark.parametrize(
    ("marker", "keys", "engine"),
    [
        ("readme.txt", "Copyright=me;", "ta"),
        ("readme.txt", "Massive=1;", "ta"),
        *((marker, "", "spring") for marker in ["ModInfo.lua", "modinfo.tdf", "armor.txt", "gamedata/rules.lua"]),
        *(("readme.txt", keys, "spring") for keys in ["[customparams]{}", "Weapon4=x;", "OnlyTargetCategory2=x;"]),
        ("canbuild/ant/bee.tdf", "", "kingdoms"),
        ("readme.txt", "buildcost = 5;", "kingdoms"),
    ],
)
def test_engine_is_recognised_unless_given(make_mod, marker, keys, engine):
    folder = make_mod({"units/ant.fbi": unit("ant", keys), marker: ""})
    assert (gd.ta.load(folder).engine, gd.ta.load(folder, engine="ta").engine) == (engine, "ta")


def test_a_broken_file_keeps_its_complete_sections(make_mod):
    files = {"weapons/w.tdf": "[good]{ID=1;}\n[cut]{ID=2;", "units/ant.fbi": unit("ant"), "units/bad.fbi": "[UNITINFO"}
    folder = make_mod(files)
    mod, message = load_warning_once(folder)
    assert (list(mod.units), list(mod.weapons)) == (["ant"], ["good"])
    assert [(problem.severity, problem.file, problem.line) for problem in mod.problems] == [
        ("error", str(folder / "units/bad.fbi"), 1),
        ("error", str(folder / "weapons/w.tdf"), 2),
    ]
    assert "2 files" in message
    assert "bad.fbi" in message


@pytest.mark.parametrize(
    ("path", "content", "units"),
    [
        ("units/odd.lua", "return {}", ["ant"]),
        ("weapons/odd.lua", "return {}", ["ant"]),
        ("units/old/odd.fbi", unit("odd"), ["ant"]),
        ("units/odd.fbi", "[OTHER]{}", ["ant"]),
        ("units/odd.fbi", "a title\n" + unit("odd"), ["ant"]),
        ("units/odd.fbi", unit("ant"), ["ant"]),
        ("units/odd.fbi", unit("odd").encode("utf-16"), ["ant"]),
        ("units/odd.fbi", "[a]{" * 999, ["ant"]),
        ("units/odd.fbi", unit("odd").encode("utf-8-sig"), ["ant", "odd"]),
        ("units/odd.fbi", unit("odd") + "\x1a", ["ant", "odd"]),
        ("weapons/odd.tdf", "a title\n[gun]{ID=1;}[rod]{ID=2;}", ["ant"]),
        ("weapons/odd.tdf", "[gun]{ID=1;}}[rod]{ID=2;}", ["ant"]),
        ("weapons/odd.tdf", "[gun]{ID=1;};[rod]{ID=2;}", ["ant"]),
        ("weapons/odd.tdf", "/* open\n[gun]{ID=1;}\n", ["ant"]),
        ("weapons/odd.tdf", "[gun]{ID=1;}\0[rod]{ID=2;}", ["ant"]),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_no_file_vanishes_quietly(make_mod, path, content, units):
    mod, message = load_warning_once(make_mod({"units/ant.fbi": unit("ant"), path: content}))
    assert (list(mod.units), named(mod)) == (units, [os.path.basename(path)])
    assert os.path.basename(path) in message


@posix_only
def test_unreadable_files_and_link_loops(make_mod):
    units = make_mod({"units/ant.fbi": unit("ant"), "modinfo.lua": ""}) / "units"
    for name, target in {"gone.fbi": "nowhere", "self.fbi": "self.fbi", "here": ".", "up": ".."}.items():
        (units / name).symlink_to(target)
    mod, _ = load_warning_once(units.parent)
    assert (list(mod.units), named(mod)) == (["ant"], ["gone.fbi", "self.fbi"])


def test_a_load_is_a_snapshot_in_the_named_encoding(make_mod):
    folder = make_mod({"units/ant.fbi": unit("ant", "Name=Жук;").encode("cp1251")})
    mod = gd.ta.load(folder, encoding="cp1251")
    (folder / "units/ant.fbi").unlink()
    assert mod.units["ant"].name == "Жук"


def test_each_sample_is_a_private_copy():
    first, second = gd.ta.sample(), gd.ta.sample()
    assert first.layers != second.layers
    assert not first.layers[0].is_relative_to(os.path.dirname(gd.__file__))
    assert (first.engine, first.problems, len({unit.side for unit in first.units.values()})) == ("ta", [], 2)


@posix_only
def test_a_forked_child_can_load():
    script = """
import os, signal, gamedefs as gd
mod = gd.ta.sample()
table = mod.units.to_csv()
if os.fork() == 0:
    signal.alarm(30)
    os._exit(gd.ta.load(*mod.layers).units.to_csv() != table or mod.units.to_csv() != table)
raise SystemExit(os.wait()[1] != 0)
"""
    assert subprocess.run([sys.executable, "-W", "ignore", "-c", script], check=False).returncode == 0


def test_threads_share_a_mod():
    mod, expected = gd.ta.sample(), gd.ta.sample().units.to_csv()
    with ThreadPoolExecutor(4) as pool:
        tables = pool.map(lambda turn: (mod if turn % 2 else gd.ta.load(*mod.layers)).units.to_csv(), range(32))
    assert set(tables) == {expected}
