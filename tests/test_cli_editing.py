"""The commands edit, apply, diff and recover, and the export of workbooks."""

import json
import os
import subprocess
import sys

import openpyxl
import pytest
from toy_mod import FILES, commit, contents, replaced, rows

import gamedefs as gd

STRONGER = replaced("units/TANK.FBI", "1000", "1100")


@pytest.fixture
def folder(make_mod):
    return make_mod(FILES)


def test_edit_shows_the_diff_and_writes_only_when_told(cli, folder):
    command = ["edit", folder, "--where", "side=ARM", "--where", "tedclass=tank", "--set", "maxdamage*=1.1"]
    status, out, err = cli(*command)
    assert (status, "1000 -> 1100" in out, "--write" in err, contents(folder)) == (0, True, True, FILES)
    assert cli(*command, "--write")[:2] == (0, out)
    assert contents(folder) == STRONGER


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--name|TANK|--set|maxdamage/=4", {("tank", "maxdamage", 1000, 250)}),
        ("--where|maxdamage<=255|--set|MaxDamage -= 5", {("scout", "maxdamage", 255, 250)}),
        ("--where|side!=arm|--set|name=A+=B", {("fort", "name", "Fort", "A+=B")}),
        ("--where|category=kbot,ship|--set|canfly=true", {("scout", "canfly", False, True)}),
        ("--unset|sightdistance", {("tank", "sightdistance", 300, 0)}),
        ("--table|weapons|--name|blast|--set|damage.**=2", {("blast", "damage.default", 500, 1000)}),
    ],
)
def test_conditions_and_operators(cli, folder, arguments, expected):
    before = gd.ta.load(folder)
    assert before.problems == []
    assert cli("edit", folder, *arguments.split("|"), "--write")[0] == 0
    assert rows(gd.diff(before, gd.ta.load(folder))) == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--where side=ARN --set maxdamage=1", "CORE"),
        ("--where sied=ARM --set maxdamage=1", "side"),
        ("--where maxdamge>5 --set maxdamage=1", "maxdamage"),
        ("--set name=x --set maxdamage*=1.1", "fort"),
        ("--set maxdamage*=lots", "lots"),
        ("--set maxdamage/=0", "error"),
        ("--set maxdamage", "--set"),
        ("--table weapons --set damage.*=2", "two things"),
        ("", "--set"),
    ],
)
def test_a_refused_edit_exits_with_2(cli, folder, arguments, words):
    status, out, err = cli("edit", folder, *arguments.split(), "--write")
    assert (status, out, contents(folder)) == (2, "", FILES)
    assert words in err


def test_edit_to_an_overlay_with_a_warning(cli, folder, tmp_path):
    status, _, err = cli("edit", folder, "--table", "weapons", "--set", "range+=1", "--write", "--to", tmp_path / "o")
    assert (status, "blast" in err, contents(folder)) == (0, True, FILES)
    assert list(contents(tmp_path / "o")) == ["weapons/guns.tdf"]


def test_a_workbook_round_trip(cli, folder, tmp_path):
    book = tmp_path / "units.xlsx"
    assert cli("export", folder, "--columns", "maxdamage", "-o", book)[0] == 0
    workbook = openpyxl.load_workbook(book)
    assert list(workbook.active.values) == [("unit", "maxdamage"), ("fort", 30000), ("scout", 255), ("tank", 1000)]
    workbook.active["B4"] = 1100
    workbook.save(book)
    assert "1000 -> 1100" in cli("apply", folder, "--sheet", book)[1]
    assert contents(folder) == FILES
    assert cli("apply", folder, "--sheet", book, "--write")[0] == 0
    assert contents(folder) == STRONGER


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("table", ["units", "weapons", "damage", "sides", "features", "movement_classes", "schemas"])
def test_apply_recognises_an_untouched_export(cli, tmp_path, table, extension):
    sample, path = gd.ta.sample().layers[0], tmp_path / f"out.{extension}"
    cli("export", sample, "--table", table, "-o", path)
    assert cli("apply", sample, "--sheet", path) == (0, "no changes\n", "")


@pytest.mark.parametrize(("name", "content"), [("a.csv", "unit,maxdamage\ntank,x"), ("a.xlsx", "x"), ("b.csv", None)])
def test_a_bad_sheet_is_named(cli, folder, tmp_path, name, content):
    if content:
        (tmp_path / name).write_text(content)
    status, _, err = cli("apply", folder, "--sheet", tmp_path / name, "--write")
    assert (status, name in err, contents(folder)) == (2, True, FILES)


def test_diff(cli, folder, make_mod):
    new = make_mod(STRONGER, "new")
    assert cli("diff", folder, folder) == (0, "no changes\n", "")
    status, out, _ = cli("diff", folder, new, "--format", "json")
    assert (status, [(row["name"], row["old"], row["new"]) for row in json.loads(out)]) == (1, [("tank", 1000, 1100)])
    assert "**Tank** (tank)" in cli("diff", folder, new, "--format", "markdown")[1]
    assert cli("diff", folder)[0] == 2


def test_diff_with_a_revision(cli, folder, make_mod):
    commit(folder)
    make_mod(STRONGER)
    status, out, _ = cli("diff", folder, "--rev", "HEAD")
    assert (status, "1000 -> 1100" in out) == (1, True)
    assert cli("diff", folder, "--rev", "no-such-tag")[0] == 2


def test_recover_with_nothing_to_do(cli, folder):
    assert cli("recover", folder) == (0, "there is no unfinished save there\n", "")
    assert cli("recover", folder / "missing")[0] == 2


@pytest.mark.parametrize("command", [["edit", "--set", "maxdamage=7"], ["check", "--fix"]])
def test_a_reader_that_has_had_enough_does_not_stop_the_save(make_mod, command):
    folder = make_mod({"units/a.fbi": "[UNITINFO]{UnitName=a;\nName=b\nSide=c;\nMaxDamage=1;}"})
    before, (reader, writer) = (folder / "units/a.fbi").read_bytes(), os.pipe()
    os.close(reader)
    subprocess.run([sys.executable, "-m", "gamedefs", *command, folder, "--write"], stdout=writer, check=True)
    os.close(writer)
    assert (folder / "units/a.fbi").read_bytes() != before


def test_a_comma_can_be_part_of_a_condition(cli, make_mod):
    folder = make_mod(
        {
            f"units/{key}.fbi": f"[UNITINFO]{{UnitName={key};Name={name};}}"
            for key, name in zip("abc", ("x,y", "x", "z"), strict=True)
        }
    )
    assert "in 1 unit" in cli("edit", folder, "--where", "name=x,y", "--set", "maxdamage=7")[1]
    assert "in 2 units" in cli("edit", folder, "--where", "name=x,z", "--set", "maxdamage=7")[1]
