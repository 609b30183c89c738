"""The tables, in pandas, Polars and Arrow."""

import pickle

import pandas as pd
import pyarrow as pa
import pytest

import gamedefs as gd

TABLES = ["units", "weapons", "mounts", "damage"]
FILES = {
    "units/a.fbi": "[UNITINFO]{UnitName=Wasp; MaxDamage=30; CanFly=1; Weapon2=STING; Category=AIR  bug; Legs=6;"
    "Span=1; Mood=3; MaxWaterDepth=4; MaxVelocity=2.5; [Extra]{Hum=loud;}}",
    "units/b.fbi": "[UNITINFO]{UnitName=Ant; Name=Ant\xe9; Weapon1=gone; Span=.5; Mood=calm; CloakCost=7;}",
    "units/c.fbi": "[UNITINFO]{UnitName=Bee; Weapon1=sting; Weapon3=Bite; CloakCostMoving=2;}",
    "weapons/w.tdf": "[Lost]{ID=1;} [Sting]{ID=1; range=50; [DAMAGE]{default=9; ANT=2;}} [Bite]{ID=2;} [Idle]{}",
}


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES))


def cells(series):
    return [None if pd.isna(cell) else cell for cell in series]


@pytest.mark.parametrize(
    ("table", "column", "dtype", "expected"),
    [
        ("units", "maxdamage", "int64", [0, 0, 30]),
        ("units", "buildcostmetal", "int64", [0, 0, 0]),
        ("units", "maxvelocity", "float64", [0, 0, 2.5]),
        ("units", "canfly", "bool", [False, False, True]),
        ("units", "cloakcostmoving", "int64", [7, 2, 0]),
        ("units", "maxwaterdepth", "Int64", [None, None, 4]),
        ("units", "name", "str", ["Anté", None, None]),
        ("units", "category", "str", [None, None, "AIR bug"]),
        ("units", "weapon2", "str", [None, None, "sting"]),
        ("units", "legs", "Int64", [None, None, 6]),
        ("units", "span", "float64", [0.5, None, 1]),
        ("units", "mood", "str", ["calm", None, "3"]),
        ("units", "extra.hum", "str", [None, None, "loud"]),
        ("units", "file", "str", ["units/b.fbi", "units/c.fbi", "units/a.fbi"]),
        ("weapons", "id", "Int64", [2, None, 1, 1]),
        ("weapons", "range", "Int64", [None, None, None, 50]),
        ("weapons", "active", "bool", [True, False, False, True]),
        ("weapons", "damage.default", "int64", [0, 0, 0, 9]),
    ],
)
def test_columns(mod, table, column, dtype, expected):
    series = getattr(mod, table).to_pandas()[column]
    assert (str(series.dtype), cells(series)) == (dtype, expected)


def test_rows_are_sorted_by_name(mod):
    units, weapons = mod.units.to_pandas(), mod.weapons.to_pandas()
    assert (units.index.name, list(units.index)) == ("unit", ["ant", "bee", "wasp"])
    assert (weapons.index.name, list(weapons.index)) == ("weapon", ["bite", "idle", "lost", "sting"])
    assert cells(units.join(weapons["range"], on="weapon2")["range"]) == [None, None, 50]


def test_without_defaults_absent_cells_are_null(mod):
    units = mod.units.to_pandas(["maxdamage", "canfly", "maxvelocity", "cloakcostmoving"], defaults=False)
    assert [cells(row) for row in units.to_numpy()] == [[None] * 4, [None, None, None, 2], [30, True, 2.5, None]]


def test_choosing_columns(mod):
    units = mod.units.to_pandas(["Legs", "cloak*", "legs", "stealth"])
    assert list(units) == ["legs", "cloakcost", "cloakcostmoving", "stealth"]
    assert [name for name in mod.weapons.to_pandas() if name.startswith("damage")] == ["damage.default"]
    assert mod.weapons.to_pandas("damage.*").loc["sting"].to_dict() == {"damage.default": 9, "damage.ant": 2}
    assert mod.units.to_pandas([]).shape == (3, 0)


@pytest.mark.parametrize("column", ["damage.wasp", "Damage.WASP"])
def test_a_unit_without_an_entry_takes_the_default_damage(mod, column):
    assert mod.weapons.to_pandas([column]).loc["sting", "damage.wasp"] == 9


@pytest.mark.parametrize(("column", "message"), [("maxdamge", "'maxdamage'"), ("zz*", "no column")])
def test_an_unknown_column_raises(mod, column, message):
    with pytest.raises(KeyError, match=message):
        mod.units.to_pandas([column])


def test_long_tables(mod):
    assert mod.mounts.to_pandas().to_dict("list") == {
        "unit": ["bee", "bee", "wasp"],
        "slot": [1, 3, 2],
        "weapon": ["sting", "bite", "sting"],
    }
    assert mod.damage.to_pandas().query("damage > 0").to_dict("list") == {
        "weapon": ["sting", "sting"],
        "target": ["default", "ant"],
        "damage": [9, 2],
    }


@pytest.mark.parametrize("defaults", [True, False])
@pytest.mark.parametrize("name", TABLES)
def test_the_libraries_agree(mod, name, defaults):
    table = getattr(mod, name)
    expected = table.to_arrow(defaults=defaults).to_pydict()
    frame = table.to_pandas(defaults=defaults).reset_index(drop=name in ("mounts", "damage"))
    assert {column: cells(frame[column]) for column in frame} == expected
    assert table.to_polars(defaults=defaults).to_dict(as_series=False) == expected
    assert pa.table(table).equals(table.to_arrow())


@pytest.mark.parametrize("engine", ["ta", "spring", "kingdoms"])
@pytest.mark.parametrize("kind", ["unit", "weapon"])
def test_cells_agree_with_views(engine, kind):
    [folder] = gd.ta.sample().layers
    records = getattr(gd.ta.load(folder / "units" if engine == "kingdoms" else folder, engine=engine), f"{kind}s")
    for row in records.to_arrow().to_pylist():
        view = records[row.pop(kind)]
        for key, cell in row.items():
            value = getattr(view, key)
            value = " ".join(value) if isinstance(value, list) else value
            if cell is None:
                assert value == "" or view.origin(key).kind == "default", (view, key)
            else:
                assert cell == value or cell == value.lower(), (view, key)
    assert records or (engine, kind) == ("kingdoms", "weapon")


@pytest.mark.parametrize("name", ["weapons", "mounts", "damage"])
def test_an_empty_table_keeps_its_columns(make_mod, mod, name):
    table = getattr(gd.ta.load(make_mod({"units/a.fbi": "[UNITINFO]{UnitName=a;}"}, "bare")), name)
    assert len(table) == len(table.to_pandas()) == len(table.to_polars()) == len(table.to_arrow()) == 0
    assert table.to_arrow().schema == getattr(mod, name).to_arrow().schema


def test_a_frame_is_the_user_s_own(mod):
    units = mod.units.to_pandas()
    units.loc["ant", ["maxdamage", "legs", "name"]] = [5, 8, "x"]
    assert (units.loc["ant", "maxdamage"], mod.units.to_pandas().loc["ant", "maxdamage"]) == (5, 0)


@pytest.mark.parametrize("name", TABLES)
def test_tables_pickle_without_their_files(mod, name):
    table = getattr(mod, name)
    pickled = pickle.dumps(table)
    mod.layers[0].rename(mod.layers[0].with_name("moved"))
    pd.testing.assert_frame_equal(pickle.loads(pickled).to_pandas(), table.to_pandas())


@pytest.mark.parametrize(("weapons", "keys"), [(1, 50_001), (11_000, 1)], ids=["columns", "cells"])
def test_a_table_past_the_limits_is_refused_and_a_part_of_it_is_not(make_mod, weapons, keys):
    own = (" ".join(f"k{row}_{key}=1;" for key in range(keys)) for row in range(weapons))
    text = "".join(f"[w{row}]{{range=7; {fields}}}" for row, fields in enumerate(own))
    table = gd.ta.load(make_mod({"weapons/w.tdf": text})).weapons
    with pytest.raises(gd.Error, match="limit"):
        table.to_pandas()
    assert table.to_pandas(["range"])["range"].sum() == 7 * weapons


def test_csv_guards_formulas_but_not_negative_numbers(make_mod, tmp_path):
    names = ["-3", "-2.5", "-3+1", "-", "'-3"]
    files = {f"units/u{n}.fbi": f"[UNITINFO]{{UnitName=u{n};Name={name};}}" for n, name in enumerate(names)}
    units = gd.ta.load(make_mod(files)).units
    (tmp_path / "t.csv").write_text("an earlier export")
    units.to_csv(tmp_path / "t.csv", columns="name")
    cells = [line.split(",")[1] for line in (tmp_path / "t.csv").read_text().splitlines()[1:]]
    assert (cells, units.update(tmp_path / "t.csv")) == (["-3", "-2.5", "'-3+1", "'-", "''-3"], 0)


def test_likely_slips_are_named(tmp_path):
    units = gd.ta.sample().units
    for slip, hint in {
        lambda: units.to_csv(tmp_path / "t.XLSX"): "to_xlsx",
        lambda: units.where("side=ARM"): "keywords",
    }.items():
        with pytest.raises(gd.Error, match=hint):
            slip()
    assert not list(tmp_path.iterdir())
