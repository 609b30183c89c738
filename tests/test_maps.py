"""OTA headers and schemas, and TNT terrain."""

import pickle
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_archives import hpi1, words

import gamedefs as gd

HEIGHTS = [0, 10, 20, 30, 40, 50, 60, 255]
PLACED = [0xFFFF, 1, 0xFFFE, 0xFFFC, 0xFFFB, 3, 0, 0xFFFF]
NAMES = b"".join(words(0) + name.ljust(128, b"?") for name in (b"Fir\0", b"Rock\0junk", b"Unused\0"))
MINIMAP = words(3, 2) + bytes(range(6))


def tnt(version=0x2000, minimap=1):
    """Four cells by two."""
    names, picture, cells = 64, 64 + len(NAMES), 64 + len(NAMES) + len(MINIMAP)
    pairs = list(zip(HEIGHTS, PLACED, strict=True))
    if version == 0x4000:
        header, grids = [15, cells, cells + 8, names, 3, 0, 0, 0, picture], struct.pack("<8B8H", *HEIGHTS, *PLACED)
    elif version == 0x2000:
        header = [0, cells, 0, 0, 3, names, 15, picture, minimap]
        grids = b"".join(struct.pack("<BHx", *pair) for pair in pairs)
    else:
        header = [0, cells, 0, 0, 3, names, 15, 0, 0, 0, 0, picture, minimap]
        grids = b"".join(struct.pack("<BxB5x", height, feature & 255) for height, feature in pairs)
    return words(version, 4, 2, *header).ljust(64, b"\0") + NAMES + MINIMAP + grids


def placed(name, *bodies):
    return f"[{name}] {{ {''.join(f'[x{number}] {{ {body} }}' for number, body in enumerate(bodies))} }}"


def schema(number, kind, starts=0):
    specials = placed("specials", *(f"specialwhat=StartPos{slot + 1}; XPos=1; ZPos=2;" for slot in range(starts)))
    return f"[Schema {number}] {{ Type={kind}; {specials} }}"


@pytest.fixture
def world(make_mod):
    def load(body="", terrain=None):
        files = {"Dale.ota": f"[GlobalHeader] {{ {body} }}"} | ({"DALE.TNT": terrain} if terrain else {})
        return gd.ta.load_map(make_mod(files) / "Dale.ota")

    return load


def test_the_header_and_its_defaults(world):
    dale = world("missionname=Green Dale; killmul=1.5; tidalstrength=2.5; gravity=56.8; [Schema 0] { maxunits=9; }")
    assert (dale.key, dale.missionname, dale.killmul, dale.tidalstrength) == ("dale", "Green Dale", 1.5, 2.5)
    assert (dale.gravity, dale.missiondescription, dale.maxunits) == (56, "No description available", 200)
    assert (dale.terrain, dale.origin("maxunits").kind) == (None, "default")


@pytest.mark.parametrize("text", ["2, 4", "2-8", "Any", "4"])
def test_numplayers_is_only_text(world, text):
    dale = world(f"numplayers={text}; {schema(0, 'Network 1', 3)}")
    assert (dale.numplayers, dale.schema_for(players=3).key) == (text, "dale.schema 0")


def test_a_web_address_swallows_the_next_key(world):
    dale = world("missiondescription=See http://example.invalid;\ngravity=5;")
    assert (dale.missiondescription.split(), dale.origin("gravity").kind) == (["See", "http:", "gravity=5"], "default")


@pytest.mark.parametrize(
    ("headers", "found"),
    [
        (["schema 1", "SCHEMA 0"], 2),
        (["Schema0"], 0),
        (["Schema 0", "Schema 01"], 1),
        (["Schema 0", "Schema 1", "Schema 3"], 2),
        (["Schema 1"], 0),
    ],
)
def test_schemas_are_spelt_exactly_up_to_the_first_gap(world, headers, found):
    dale = world("SCHEMACOUNT=1;" + "".join(f"[{header}] {{ }}" for header in headers))
    assert [one.key for one in dale.schemas] == [f"dale.schema {number}" for number in range(found)]


@pytest.mark.parametrize(
    ("schemas", "choice", "number"),
    [
        ([("Network 1", 2), ("NETWORK 1", 2), ("Network 1", 4)], 2, 1),
        ([("Network 2", 2), ("Network 1", 2)], 2, 0),
        ([("Network 1", 3), ("Network 4", 6), ("Network 1", 4)], 2, 1),
        ([("Network 2", 4), ("Network 1", 4)], 8, 1),
        ([("Network 5", 2), ("Easy", 2), ("Network", 2), ("Network 1", 0)], 2, None),
        ([("Hard", 0), ("EASY", 0), ("Medium", 0)], "Easy", 1),
        ([("Hard", 0), ("Medium", 0)], "easy", 1),
        ([("Hard", 0), ("Easy", 0)], "medium", 1),
        ([("Easy", 0), ("Medium", 0)], "hard", 1),
        ([("Network 1", 2)], "hard", None),
    ],
)
def test_the_games_choice_of_schema(world, schemas, choice, number):
    dale = world("".join(schema(position, *one) for position, one in enumerate(schemas)))
    for view in (dale, pickle.loads(pickle.dumps(dale))):
        found = view.schema_for(**{"players" if isinstance(choice, int) else "difficulty": choice})
        assert (None if found is None else int(found.key[-1])) == number


@pytest.mark.parametrize("choice", [{}, {"difficulty": "brutal"}, {"players": 2, "difficulty": "easy"}])
def test_a_senseless_choice_is_refused(world, choice):
    with pytest.raises((gd.Error, TypeError)):
        world(schema(0, "Easy")).schema_for(**choice)


@pytest.mark.parametrize(
    ("names", "slots"),
    [
        (["StartPos3", "STARTPOS1", "Other"], [(0, 1), (2, 0)]),
        (["startpos0"], [(0, 0)]),
        (["StartPos", "StartPos5", "StartPosition"], [(0, 0), (1, 2), (4, 1)]),
        (["StartPos10", "StartPos2b"], [(1, 1), (9, 0)]),
    ],
)
def test_start_position_numbers(world, names, slots):
    specials = placed("specials", *(f"specialwhat={name}; XPos={x};" for x, name in enumerate(names)))
    assert world(f"[Schema 0] {{ {specials} }}").schemas[0].start_positions == [(*slot, 0) for slot in slots]


def test_what_a_schema_places(world):
    features = ["XPos=0; ZPos=0;", "XPos=3;", "ZPos=3;", "XPos=4; ZPos=5;"]
    body = placed("features", *(f"Featurename=Fir; {keys}" for keys in features))
    body += placed("specials", "specialwhat=StartPos1; XPos=65541; ZPos=40000;")
    body += placed("units", "Unitname=TANK; XPos=7; ZPos=8; Player=2;")
    found = world(f"[Schema 0] {{ SurfaceMetal=3; {body} }}").schemas[0]
    assert (found.features, found.start_positions) == ([("fir", 0, 0), ("fir", 4, 5)], [(0, 5, 40000 - 65536)])
    assert (found.surfacemetal, found.units[0][:4], found.units[0].health_percentage) == (3, ("tank", 7, 8, 2), 100)


def test_maps_are_edited_like_units_and_follow_a_units_rename(make_mod):
    text = f"[GlobalHeader] {{ gravity=1; KillUnitType=TANK, 3; [Schema 0] {{ {placed('units', 'Unitname=tank;')} }} }}"
    folder = make_mod({"maps/Big Dale.ota": text, "units/tank.fbi": "[UNITINFO] { UnitName=tank; }"})
    mod = gd.ta.load(folder)
    mod.maps["big dale"].gravity = 2
    mod.schemas["big dale.schema 0"].surfacemetal = 5
    assert [(row.kind, row.new) for row in mod.changes()] == [("map", 2), ("schema", 5)]
    assert mod.maps.to_pandas().rename_axis(columns=None)["gravity"].to_dict() == {"big dale": 2}
    mod.units.rename("tank", "panzer")
    mod.save()
    dale = gd.ta.load(folder).maps["Big Dale"]
    assert (dale.gravity, dale.section["killunittype"], dale.schemas[0].units[0].unit) == (2, "panzer, 3", "panzer")


def test_a_moved_start_position_is_a_change(make_mod):
    mod = gd.ta.load(make_mod({"maps/dale.ota": f"[GlobalHeader] {{ {schema(0, 'Network 1', 1)} }}"}))
    found = mod.maps["dale"].schemas[0]
    found.section["specials"]["x0"]["XPos"] = 50
    assert found.start_positions == [(0, 50, 2)]
    assert [row.name for row in mod.changes()] == ["dale.schema 0"]


@pytest.mark.parametrize(
    ("text", "error"),
    [("[GlobalHeader] { a", gd.ParseError), ("[Other] { }", gd.Error), ("", gd.Error), (None, OSError)],
)
def test_load_map_names_a_file_that_is_no_map(make_mod, text, error):
    with pytest.raises(error, match=r"dale\.ota"):
        gd.ta.load_map(make_mod({} if text is None else {"dale.ota": text}) / "dale.ota")


@pytest.mark.parametrize("version", [0x2000, 0x1020, 0x4000], ids=hex)
def test_terrain(world, version):
    terrain = world(terrain=tnt(version)).terrain
    assert (terrain[:3], terrain.heights.tolist()) == ((4, 2, 15), [HEIGHTS[:4], HEIGHTS[4:]])
    assert terrain.minimap.tolist() == [[0, 1, 2], [3, 4, 5]]
    assert [name.lower() for name in terrain.feature_names] == ["fir", "rock", "unused"]
    assert terrain.features == [("rock", 1, 0), ("fir", 2, 1)]


def test_terrain_without_a_minimap(world):
    assert world(terrain=tnt(minimap=0)).terrain.minimap is None


def test_terrain_comes_from_any_layer(make_mod):
    archive = make_mod({"a.ufo": hpi1({"maps/DALE.tnt": tnt(), "maps/dale.ota": b"[GlobalHeader] { }"})}) / "a.ufo"
    dale = gd.ta.load(archive, make_mod({"maps/Dale.ota": "[GlobalHeader] { gravity=3; }"}, "top")).maps["dale"]
    assert (dale.gravity, dale.terrain.width) == (3, 4)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terrain")
    (folder / "dale.ota").write_text("[GlobalHeader] { }")
    return folder


@given(
    version=st.sampled_from([0x2000, 0x1020, 0x4000]),
    damage=st.dictionaries(
        st.sampled_from([*range(0, 64, 4), 460, 464]), st.integers(0, 600) | st.integers(0, 2**32 - 1)
    ),
    length=st.none() | st.integers(0, 540),
)
def test_damaged_terrain_is_consistent_or_named(scratch, version, damage, length):
    data = bytearray(tnt(version))
    for offset, value in damage.items():
        data[offset : offset + 4] = words(value)
    (scratch / "dale.tnt").write_bytes(data[:length])
    dale = gd.ta.load_map(scratch / "dale.ota")
    try:
        terrain, message = dale.terrain, None
    except gd.Error as error:
        terrain, message = None, str(error)
    if message:
        assert "dale.tnt" in message
    else:
        assert terrain.heights.shape == (terrain.height, terrain.width)
        assert all(x < terrain.width and z < terrain.height for _, x, z in terrain.features)
