"""Build lists and download entries, in TA and in Spring."""

import pytest

import gamedefs as gd

MANY = [f"u{number}" for number in range(40)]


def entry(unit, builder="yard", keys="MENU=3; BUTTON=4;", header=None):
    return f"[{header or unit + builder}] {{ UNITMENU={builder}; {keys} UNITNAME={unit}; }}\n"


def listed(units):
    return "".join(f"canbuild{number}={unit};" for number, unit in enumerate(units, 1))


@pytest.fixture
def load(make_mod):
    def load(canbuild="", *downloads, engine="ta", units="abcdef", builders=("yard", "crane")):
        files = {f"units/{unit}.fbi": f"[UNITINFO] {{ UnitName={unit}; }}" for unit in units}
        files |= {f"units/{b}.fbi": f"[UNITINFO] {{ UnitName={b}; Builder=1; WorkerTime=9; }}" for b in builders}
        files["gamedata/sidedata.tdf"] = f"[CANBUILD] {{ [YARD] {{ {canbuild} }} }}"
        files |= {f"download/{'abcdefgh'[number]}.tdf": text for number, text in enumerate(downloads)}
        return gd.ta.load(make_mod(files), engine=engine)

    return load


def column(mod, name):
    return mod.build_options.to_arrow()[name].to_pylist()


def test_the_list_comes_first_and_then_every_download_file(load):
    mod = load(listed("CB"), entry("E") + entry("e", "CRANE"), entry("a"))
    assert (mod.units["yard"].builds, mod.units["e"].built_by) == (list("cbea"), ["crane", "yard"])
    assert (mod.units["a"].builds, mod.units["f"].built_by) == ([], [])
    assert list(mod.build_options.to_pandas()) == ["builder", "unit", "page", "button", "file", "active"]
    assert [tuple(row.values()) for row in mod.build_options.to_arrow().to_pylist()[2:4]] == [
        ("yard", "b", None, None, "gamedata/sidedata.tdf", True),
        ("yard", "e", 3, 4, "download/a.tdf", True),
    ]


@pytest.mark.parametrize("header", [None, "MENUENTRY1"])
def test_the_first_five_sections_count_whatever_their_names(load, header):
    mod = load("", "".join(entry(unit, header=header) for unit in "abcdef"))
    assert (mod.units["yard"].builds, column(mod, "active")) == (list("abcde"), [True] * 5 + [False])


@pytest.mark.parametrize(("unit", "builder"), [("a", "ghost"), ("a", "b"), ("ghost", "yard"), ("", "yard"), ("a", "")])
def test_an_ignored_entry_keeps_its_row(load, unit, builder):
    mod = load("", entry(unit, builder))
    assert (column(mod, "active"), mod.units["a"].built_by, mod.units["yard"].builds) == ([False], [], [])


@pytest.mark.parametrize(
    ("keys", "place"), [("MENU=258; BUTTON=257;", (2, 1)), ("MENU=-1; BUTTON=3x;", (255, 3)), ("", (0, 0))]
)
def test_page_and_button_have_eight_bits(load, keys, place):
    mod = load("", entry("a", keys=keys))
    assert (*column(mod, "page"), *column(mod, "button")) == place


def test_a_menu_holds_31_units_and_unknown_ones_take_no_room(load):
    mod = load(listed(["ghost", *MANY[:29]]), "".join(map(entry, ["phantom", *MANY[29:33]])), units=MANY)
    assert (mod.units["yard"].builds, len(mod.build_options)) == (MANY[:31], 35)
    with pytest.raises(gd.Error, match="31"):
        mod.add_build_option("yard", "u39")


@pytest.mark.parametrize(("engine", "builds"), [("ta", "ab"), ("spring", "abcd")])
def test_a_gap_ends_only_tas_list(load, engine, builds):
    mod = load("canbuild10=d; canbuild2=b; canbuild4=c; canbuild1=a;", engine=engine)
    assert (mod.units["yard"].builds, len(mod.build_options)) == (list(builds), 4)


def test_spring_has_no_limits(load):
    mod = load(listed(MANY[:33]), "".join(entry(unit, keys="") for unit in MANY[33:]), engine="spring", units=MANY)
    assert sorted(mod.units["yard"].builds) == sorted(MANY)


@pytest.mark.parametrize(
    ("keys", "builds"),
    [
        ("AFTERNAME=A;", "afbc"),
        ("BEFORENAME=c;", "abfc"),
        ("AFTERNAME=c; BEFORENAME=a;", "abcf"),
        ("AFTERNAME=e; MENU=2; BUTTON=0;", "fabc"),
        ("MENU=2; BUTTON=1;", "afbc"),
        ("MENU=9; BUTTON=1;", "abcf"),
        ("", "abcf"),
    ],
)
def test_where_spring_inserts_an_entry(load, keys, builds):
    assert load(listed("abc"), entry("f", keys=keys), engine="spring").units["yard"].builds == list(builds)


def test_spring_keeps_repeats_but_collapses_equal_headers(load):
    mod = load(listed("a"), entry("b", keys="", header="x") + entry("a", keys="", header="x"), engine="spring")
    assert (mod.units["yard"].builds, mod.units["a"].built_by) == (["a", "a"], ["yard"])


def test_menus_follow_an_edit_to_builder(load):
    mod = load(listed("a"))
    assert mod.units["a"].built_by == ["yard"]
    mod.units["yard"].builder = False
    assert mod.units["a"].built_by == []


@pytest.mark.parametrize("engine", ["ta", "spring"])
def test_new_options_take_free_buttons_and_are_saved(load, engine):
    mod = load(listed("a"), entry("b", keys="MENU=3; BUTTON=0;"), engine=engine)
    places = [mod.add_build_option("YARD", unit) for unit in "cde"]
    assert len({(2, 0), (3, 0), *places}) == 5
    assert all(page >= 2 and 0 <= button < 6 for page, button in places)
    assert {(row.kind, row.name) for row in mod.changes()} == {("build_menu", "yard")}
    mod.undo()
    builds = mod.units["yard"].builds
    assert [path.name for path in mod.save()] == ["c.tdf", "d.tdf"]
    assert (gd.ta.load(*mod.layers, engine=engine).units["yard"].builds, sorted(builds)) == (builds, list("abcd"))


def test_a_new_option_is_never_a_sixth_section(load):
    builders = MANY[:7]
    mod = load(builders=builders)
    for builder in builders:
        mod.add_build_option(builder, "a")
    mod.save()
    assert gd.ta.load(*mod.layers).units["a"].built_by == builders


def test_a_new_option_does_not_push_out_or_hide_others(load, make_mod):
    base = load("", entry("b"))
    mod = gd.ta.load(*base.layers, make_mod({}, "top"))
    mod.add_build_option("yard", "a")
    mod.save()
    assert gd.ta.load(*mod.layers).units["yard"].builds == ["b", "a"]


@pytest.mark.parametrize(("builder", "unit"), [("ghost", "b"), ("yard", "ghost"), ("c", "b"), ("yard", "a")])
def test_a_useless_option_is_refused(load, builder, unit):
    mod = load(listed("a"))
    with pytest.raises(gd.Error):
        mod.add_build_option(builder, unit)
    assert len(mod.changes()) == 0


@pytest.mark.parametrize("engine", ["ta", "spring"])
def test_renames_reach_menus(load, engine):
    mod = load(listed("ab"), entry("c", keys="AFTERNAME=a;") + entry("a", "crane"), engine=engine)
    expected = ["ant" if unit == "a" else unit for unit in mod.units["yard"].builds]
    mod.units.rename("a", "ant")
    mod.units.rename("yard", "dock")
    assert "build_menu" not in {row.kind for row in mod.changes()}
    mod.save()
    again = gd.ta.load(*mod.layers, engine=engine)
    assert (again.units["dock"].builds, again.units["ant"].built_by) == (expected, ["crane", "dock"])


def test_a_moved_button_is_a_difference(load):
    old = load("", entry("a"))
    assert old.problems == []
    diff = gd.diff(old, load("", entry("a", keys="MENU=3; BUTTON=5;")))
    assert [(row.kind, row.name, row.old, row.new) for row in diff] == [("build_menu", "yard", 4, 5)]


def test_an_entry_lost_to_a_gap_is_a_difference(load):
    old = load(listed("ab"))
    assert old.problems == []
    assert [row.kind for row in gd.diff(old, load("canbuild1=a; canbuild3=b;"))] == ["build_menu"]
