"""Archives as layers, the game's order of mounting them, and saves that the game would honour."""

import ast
import contextlib
import re
import warnings

import pytest
from test_archives import LZ77, hpi1, hpi2, sd7, sdz

import gamedefs as gd

TANK = "units/tank.fbi"
ORDER = ["rev31.GP3", "a.ccx", "B.CCX", "a.ufo", "B.ufo", "b_.ufo", "A.hpi", "b.hpi"]


def tank(health, name="tank"):
    return {f"units/{name}.fbi": f"[UNITINFO]\r\n{{\r\nUnitName={name};\r\nMaxDamage={health};\r\n}}".encode()}


def gun(name):
    return {f"weapons/{name}.tdf": f"[{name}] {{ ID=7; }}".encode()}


def rock(metal, file="rock"):
    return {f"features/{file}.tdf": f"[rock] {{ metal={metal}; }}".encode()}


def edited(*layers):
    mod = gd.ta.load(*layers)
    mod.units["tank"].maxdamage = 999
    return mod


def way_out(error):
    return ast.literal_eval(re.search(r'save\(to=(".*?")\)', str(error.value))[1])


@pytest.fixture
def install(make_mod):
    """A game folder, from {name: the files of an archive, or bytes}."""

    def make(content):
        packed = {name: hpi1(files) if isinstance(files, dict) else files for name, files in content.items()}
        return make_mod({"TotalA.exe": b""} | packed, "game")

    return make


@pytest.mark.parametrize(
    ("name", "write", "engine"),
    [
        ("a.ufo", hpi1, "ta"),
        ("a.CCX", lambda files: hpi1(files, LZ77, 0x7D), "ta"),
        ("a.gp3", hpi1, "ta"),
        ("a.hpi", hpi2, "kingdoms"),
        ("a.sdz", sdz, "spring"),
        ("a.sd7", sd7, "spring"),
    ],
)
def test_an_archive_is_a_layer_and_origins_name_it(make_mod, name, write, engine):
    archive = make_mod({name: write(tank(5) | rock(3))}) / name
    mod = gd.ta.load(archive)
    unit = mod.units["tank"]
    assert (mod.engine, mod.layers, unit.maxdamage, mod.features["rock"].metal) == (engine, [archive], 5, 3)
    origin = unit.origin("maxdamage")
    assert (origin.file.replace("\\", "/"), origin.line, unit.file) == (f"{archive.as_posix()}/{TANK}", 4, TANK)


@pytest.mark.parametrize("first", range(len(ORDER)), ids=ORDER)
def test_the_first_archive_in_the_games_order_wins(install, first):
    game = install({name: tank(rank) for rank, name in enumerate(ORDER) if rank >= first})
    assert gd.ta.load(game).units["tank"].maxdamage == first


def test_paths_ignore_case_and_files_are_never_merged(install):
    game = install({"a.hpi": tank(1), "a.ufo": {"UNITS/Tank.FBI": b"[UNITINFO] { UnitName=tank; }"}})
    assert gd.ta.load(game).units["tank"].origin("maxdamage").kind == "default"


def test_folders_are_listed_archive_by_archive(install):
    game = install({"a.ccx": gun("z") | rock(1, "z"), "a.hpi": gun("a") | rock(2, "a")})
    mod = gd.ta.load(game)
    assert (mod.weapon_slots[7].key, mod.features["rock"].metal) == ("a", 1)


def test_an_archive_is_listed_in_its_stored_order(install):
    assert gd.ta.load(install({"a.hpi": gun("z") | gun("a")})).weapon_slots[7].key == "a"


def test_a_later_layer_wins_and_an_empty_file_hides(install, make_mod):
    game = install({"rev31.gp3": tank(1) | tank(1, "old") | tank(1, "kept")})
    mod = gd.ta.load(game, make_mod(tank(2) | {"units/old.fbi": ""}))
    assert ({key: unit.maxdamage for key, unit in mod.units.items()}, mod.problems) == ({"kept": 1, "tank": 2}, [])


def test_loose_files_win_but_a_loose_unit_is_reported(install):
    with pytest.warns(gd.DataWarning, match="tank.fbi"):
        mod = gd.ta.load(install({"rev31.gp3": tank(1) | rock(1)} | tank(2) | rock(2)))
    assert (mod.units["tank"].maxdamage, mod.features["rock"].metal) == (2, 2)
    assert [problem.code for problem in mod.problems] == ["loose-file"]


def test_an_archive_beside_an_unpacked_mod_is_only_noted(make_mod):
    mod = gd.ta.load(make_mod(tank(1) | {"release.ufo": hpi1(tank(2, "stale"))}))
    assert (list(mod.units), [problem.severity for problem in mod.problems]) == (["tank"], ["note"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("other.gp3", hpi1(tank(2))),
        ("bare.ufo", hpi1(tank(2), trailer=b"")),
        ("cut.ufo", hpi1(tank(2))[:40]),
        ("empty.ccx", b""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_is_not_mounted_is_named(install, name, content):
    with pytest.warns(gd.DataWarning, match=name):
        mod = gd.ta.load(install({"a.hpi": tank(1), name: content}))
    assert (mod.units["tank"].maxdamage, len(mod.problems)) == (1, 1)


def test_only_what_is_asked_for_is_unpacked(install):
    data = bytearray(hpi1(tank(1) | rock(1) | {"anims/art.gaf": b"art" * 99}))
    for found in list(re.finditer(b"SQSH", data))[1:]:
        data[found.start() + 22] ^= 0xFF
    mod = gd.ta.load(install({"a.hpi": bytes(data)}))
    assert mod.units["tank"].maxdamage == 1
    with pytest.warns(gd.DataWarning, match=r"a\.hpi.features.rock\.tdf"):
        assert len(mod.features) == 0


@pytest.mark.parametrize(("name", "write"), [("a.ufo", hpi1), ("a.hpi", hpi2), ("a.sdz", sdz), ("a.sd7", sd7)])
def test_a_truncated_layer_loads_or_is_named(tmp_path, name, write):
    data = write(tank(5))
    for length in range(0, len(data), 5):
        (tmp_path / name).write_bytes(data[:length])
        try:
            with warnings.catch_warnings(action="ignore"):
                mod = gd.ta.load(tmp_path / name)
                said = str(mod.problems) if "tank" not in mod.units else name
        except gd.Error as error:
            said = str(error)
        assert name in said, length


def test_an_archive_replaced_after_loading_is_not_misread(install):
    mod = gd.ta.load(install({"a.hpi": tank(1) | rock(1)}))
    install({"a.hpi": tank(12345, "other") | rock(22222)})
    with pytest.raises(gd.Error, match="changed"):
        len(mod.features)


@pytest.mark.parametrize(("engine", "name"), [("ta", "patch.ufo"), ("ta", "patch.ccx"), ("spring", "patch.sdz")])
def test_saving_to_an_archive_writes_only_the_changes(make_mod, tmp_path, engine, name):
    folder = make_mod(tank(1) | tank(1, "other"))
    mod = gd.ta.load(folder, engine=engine)
    for health in (2, 3):
        mod.units["tank"].maxdamage = health
        assert mod.save(to=tmp_path / name) == [tmp_path / name]
        assert gd.archive.read_many(tmp_path / name, gd.archive.names(tmp_path / name)) == tank(health)
    assert (len(mod.changes()), (folder / TANK).read_bytes()) == (1, tank(1)[TANK])


def test_a_patch_hides_the_file_of_a_renamed_unit(install):
    game = install({"a.hpi": tank(1)})
    mod = gd.ta.load(game)
    mod.units.rename("tank", "panzer")
    mod.save(to=game / "patch.ufo")
    assert list(gd.ta.load(game).units) == ["panzer"]


def test_a_folder_on_top_takes_the_edits(install, make_mod):
    game, folder = install({"a.hpi": tank(1)}), make_mod({})
    assert edited(game, folder).save() == [folder / TANK]
    assert ((folder / TANK).read_bytes(), (game / "a.hpi").read_bytes()) == (tank(999)[TANK], hpi1(tank(1)))


@pytest.mark.parametrize("to_itself", [False, True])
def test_a_save_never_rewrites_an_archive(make_mod, to_itself):
    archive = make_mod({"a.ufo": hpi1(tank(1))}) / "a.ufo"
    with pytest.raises(gd.Error, match=r"a\.ufo.*(save\(to=|another name)"):
        edited(archive).save(archive if to_itself else None, overwrite=True)
    assert archive.read_bytes() == hpi1(tank(1))


def test_a_strangers_archive_is_replaced_only_when_asked(make_mod):
    mod, theirs = edited(make_mod(tank(1))), make_mod({"a.ufo": b"theirs"}, "out") / "a.ufo"
    with pytest.raises(gd.Error, match="overwrite=True"):
        mod.save(to=theirs)
    assert theirs.read_bytes() == b"theirs"
    mod.save(to=theirs, overwrite=True)
    assert gd.archive.names(theirs) == [TANK]


@pytest.mark.parametrize(
    ("holder", "target"),
    [(holder, None) for holder in ("a.hpi", "a.ufo", "patch.ufo", "z.ccx", "a.ccx")]
    + [("z.ccx", "patch.ufo"), ("a.ufo", "b.ufo"), ("a.ufo", "a.hpi")],
)
def test_a_save_that_the_game_would_ignore_is_refused_with_one_that_works(install, holder, target):
    game = install({holder: tank(1)})
    mod = edited(game)
    with pytest.raises(gd.Error) as error:
        mod.save(target and game / target)
    assert {path.name for path in game.iterdir()} == {"TotalA.exe", holder}
    mod.save(to=way_out(error))
    assert gd.ta.load(game).units["tank"].maxdamage == 999


def test_the_way_out_is_not_an_archive_that_exists_already(install):
    game = install({"a.hpi": tank(1), "patch.ufo": tank(1, "other")})
    mod = edited(game)
    with pytest.raises(gd.Error) as error:
        mod.save()
    mod.save(to=way_out(error))
    assert gd.ta.load(game).units["tank"].maxdamage == 999


@pytest.mark.parametrize("with_game", [True, False])
def test_a_mods_patch_is_not_put_beneath_the_games_copy(install, make_mod, with_game):
    game = install({"z.ccx": tank(1)})
    mod = edited(*[game] * with_game, make_mod(tank(2)))
    with pytest.raises(gd.Error, match=r"(?i)z\.ccx"):
        mod.save(to=game / "patch.ufo")


def test_a_mods_units_are_not_saved_loose_into_a_game(install, make_mod):
    with pytest.raises(gd.Error, match="loose"):
        edited(make_mod(tank(2))).save(to=install({"a.hpi": tank(1)}))


def test_nothing_outranks_the_patch_archive(install):
    game = install({"rev31.gp3": tank(1)})
    with pytest.raises(gd.Error, match=r"REV31\.GP3.*unpack"):
        edited(game).save(to=game / "a.ccx")


def test_other_kinds_may_be_saved_loose_in_a_game(install):
    game = install({"a.hpi": tank(1) | rock(1)})
    mod = gd.ta.load(game)
    mod.features["rock"].metal = 2
    assert mod.save() == [game / "features/rock.tdf"]
    assert gd.ta.load(game).features["rock"].metal == 2


@pytest.mark.parametrize(
    ("engine", "name", "advice"),
    [
        ("ta", "a.sdz", ".ufo"),
        ("ta", "a.gp3", ".ufo"),
        ("spring", "a.ufo", ".sdz"),
        ("spring", "a.sd7", ".sdz"),
        ("kingdoms", "a.hpi", "folder"),
    ],
)
def test_a_format_that_the_engine_would_not_read_is_refused(make_mod, tmp_path, engine, name, advice):
    mod = gd.ta.load(make_mod(tank(1)), engine=engine)
    mod.units["tank"].maxdamage = 2
    with pytest.raises(gd.Error, match=re.escape(advice)):
        mod.save(to=tmp_path / name)
    assert not (tmp_path / name).exists()


def test_a_save_into_a_folder_of_archives_loses_no_unit(make_mod):
    folder = make_mod({"a.ufo": hpi1(tank(1) | tank(1, "other"))})
    with contextlib.suppress(gd.Error):
        edited(folder).save()
    assert list(gd.ta.load(folder).units) == ["other", "tank"]


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
def test_a_backup_folder_does_not_replace_the_games_units(install):
    game = install({"a.hpi": tank(1), "units_backup/old.fbi": b"[UNITINFO] { UnitName=old; }"})
    assert list(gd.ta.load(game).units) == ["tank"]


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
def test_a_stray_kingdoms_archive_does_not_change_the_game(install):
    assert gd.ta.load(install({"a.hpi": tank(1), "stray.ufo": hpi2(tank(1, "elf"))})).engine == "ta"
