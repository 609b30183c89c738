"""The commands that only read: demo, export and show."""

import csv
import io
import json
import subprocess
import sys

import pyarrow.parquet
import pytest

import gamedefs as gd
from gamedefs.cli.families import recognise

FILES = {
    "units/ant.fbi": '[UNITINFO]\n{\nUnitName=ANT;\nMaxDamage=30;\nName=Fourmi, "dor\xe9e"\nx;\nWeapon1=Bite;\n}',
    "weapons/w.tdf": "[Bite]\n{\nID=1;\nname==2+3;\n[DAMAGE]{default=9;}\nminbarrelangle=-5;\n}",
}


@pytest.fixture
def folder(make_mod, monkeypatch):
    folder = make_mod(FILES)
    monkeypatch.chdir(folder)
    return folder


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_demo_prints_every_weapon(cli):
    status, out, err = cli("demo")
    assert (status, err) == (0, "")
    assert set(gd.ta.sample().weapons) <= set(out.split())


def test_export_prints_csv(cli, folder):
    status, out, err = cli("export", folder, "--columns", "name, max*age,buildtime", "--no-defaults")
    assert (status, err) == (0, "")
    assert rows(out) == [{"unit": "ant", "name": 'Fourmi, "dorée"\nx', "maxdamage": "30", "buildtime": ""}]


def test_formulas_stay_text_and_negative_numbers_stay_numbers(cli, folder):
    assert cli("export", folder, "--table", "weapons", "-o", "out.CSV") == (0, "", "")
    (row,) = rows((folder / "out.CSV").read_text("utf-8"))
    assert (row["name"], float(row["minbarrelangle"])) == ("'=2+3", -5)


@pytest.mark.parametrize("table", ["units", "weapons", "mounts", "damage"])
def test_json_and_parquet_hold_the_table(cli, folder, table):
    expected = getattr(gd.ta.load(folder), table).to_arrow().to_pylist()
    assert [cli("export", folder, "--table", table, "-o", name)[0] for name in ("t.json", "t.parquet")] == [0, 0]
    assert json.loads((folder / "t.json").read_bytes()) == expected
    assert pyarrow.parquet.read_table("t.parquet").to_pylist() == expected


def test_a_broken_file_is_named_and_the_rest_exported(cli, make_mod):
    status, out, err = cli("export", make_mod(FILES | {"units/bad.fbi": "\n[UNITINFO]{"}))
    assert (status, [row["unit"] for row in rows(out)], err.count("bad.fbi:2:1")) == (0, ["ant"], 1)


@pytest.mark.parametrize(
    ("arguments", "key", "value", "line"),
    [
        ([".", "--name", "ANT"], "maxdamage", 30, 4),
        ([".", "--name", "bite"], "damage.default", 9, 5),
        (["units/ant.fbi"], "maxdamage", 30, 4),
        (["weapons/w.tdf"], "bite.damage.default", "9", 5),
    ],
)
def test_show_gives_values_with_origins(cli, folder, arguments, key, value, line):
    entry = json.loads(cli("show", *arguments, "--json")[1])["values"][key]
    assert (entry["value"], entry["line"]) == (value, line)
    status, out, _ = cli("show", *arguments)
    assert status == 0
    assert [key, str(value), f"{entry['file']}:{line}:{entry['column']}"] in map(str.split, out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "nowhere"], "nowhere"),
        (["export", ".", "-o", "t.doc"], ".csv"),
        (["export", ".", "-o", "nowhere/t.csv"], "nowhere"),
        (["export", ".", "--columns", "maxdamge"], "'maxdamage'"),
        (["export", ".", "--folder", "units"], "units="),
        (["export", ".", "--encoding", "runes"], "runes"),
        (["show", "."], "--name"),
        (["show", ".", "--name", "antt"], "'ant'"),
    ],
)
def test_failures_exit_with_2(cli, folder, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("arguments", [["--help"], ["export", "."]])
def test_light_commands_import_no_pandas(folder, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "gamedefs", *arguments]
    imports = subprocess.run(command, capture_output=True, check=True).stderr.decode().split()
    assert {"gamedefs.cli", "pandas", "pyarrow", "numpy"} & set(imports) == {"gamedefs.cli"}


def test_an_argument_in_another_encoding(cli):
    status, _, error = cli("show", gd.ta.sample().layers[0], "--name", "caf\udce9")
    assert (status, "another encoding" in error) == (2, True)


def test_the_family_of_a_part_of_a_tree():
    sheets, tree = gd.georges.sample(), gd.bob.sample()
    creatures = (sheets.folders[0] / sheets["fox.creature"].file).parent
    parts = [creatures, tree.path / "props", tree.path / "props/barrel.cs2", gd.ta.sample().layers[0] / "units"]
    assert [recognise([str(part)]) for part in parts] == ["georges", "bob", "bob", "ta"]
