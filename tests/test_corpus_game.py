"""Real archives, maps and menus. These tests are skipped unless GAMEDEFS_CORPUS names a folder of them."""

import pytest

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

TABLES = ["units", "weapons", "features", "movement_classes", "sound_categories", "sides", "maps", "schemas"]
TABLES += ["mounts", "damage", "build_options"]
PACKED = [f"{name}.ufo" for name in ("ta-redux", "mayhem", "escalation", "ta-base", "tak-enhanced")]
PACKED += [f"{name}.sdz" for name in ("rota", "xta", "kernel-panic")]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_archive_opens(corpus):
    paths = [path for path in (corpus / "archives").rglob("*") if path.suffix in (".hpi", ".ufo", ".ccx")]
    assert sum(len(gd.archive.read_many(path, gd.archive.names(path))) for path in paths) == 6 + 204 + 1 + 18


def test_kingdoms_archives_are_layers(corpus):
    mods = [gd.ta.load(path) for path in (corpus / "archives/tak-enhanced").glob("*.hpi")]
    assert [(mod.engine, len(mod.units) > 0) for mod in mods] == [("kingdoms", True)] * 4


def test_packed_and_loose_terrain_agree(corpus):
    maps = gd.ta.load(corpus / "archives/taf-maps/mymaps_v1.hpi").maps
    assert [name for name, world in maps.items() if world.terrain.heights.size] == ["ban", "bar", "foo"]
    loose = gd.ta.load_map(corpus / "taf-maps/maps/foo.ota").terrain
    assert (loose.width, loose.height, loose.features) == (386, 648, maps["foo"].terrain.features)


@pytest.mark.parametrize(("name", "count"), [("ta-redux", 113), ("mayhem", 105), ("escalation", 177)])
def test_every_map_opens(corpus, name, count):
    maps = gd.ta.load(corpus / name).maps
    playable = [world for world in maps.values() if world.schema_for(players=2) or world.schema_for(difficulty="easy")]
    assert (len(maps), len(playable)) == (count, count)


@pytest.mark.parametrize("name", PACKED)
def test_a_packed_mod_is_the_same_mod(corpus, tmp_path, name):
    archive = tmp_path / name
    folder = corpus / archive.stem
    gd.archive.pack(folder, archive)
    loose, packed = gd.ta.load(folder), gd.ta.load(archive)
    assert packed.engine == loose.engine
    for table in TABLES:
        assert getattr(packed, table).to_arrow().equals(getattr(loose, table).to_arrow()), table
    gd.archive.unpack(archive, tmp_path / "out")
    assert contents(tmp_path / "out") == contents(folder)


def test_a_patched_game_has_longer_menus_than_ta_allows(corpus):
    menus = gd.ta.load(corpus / "escalation").build_options.to_pandas().groupby("builder")["active"]
    assert [(menus.size()[builder], menus.sum()[builder]) for builder in ("armch", "corch")] == [(37, 31)] * 2
    assert menus.sum().max() == 31
