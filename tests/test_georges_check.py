"""The rules of `Sheets.check`, and the command line on sheets."""

import doctest
import json
import re
from pathlib import Path

import pytest
from georges_files import dfn, form, load, raw_form

import gamedefs as gd


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (form(shore=1), "unknown-name", "toy.dfn has no element 'shore'; did you mean 'share'?"),
        (form(n={}), "wrong-tag", "read only as ATOM"),
        (form(ns=[{}]), "wrong-tag", "read only as ATOM"),
        (raw_form('<ATOM Name="n" Value="1"/><ATOM Name="n" Value="2"/>'), "repeated-name", "only the first"),
        (form(n="plenti"), "failing-formula", "Did you mean 'Plenty'"),
        (form(n=1.5), "wrong-type", "fraction"),
        (form(flag="yes"), "wrong-type", "neither true nor false"),
        (form(tint="red"), "wrong-type", "not a colour"),
        (form(share=101), "out-of-bounds", "above 100"),
        (form(share="0-n"), "out-of-bounds", "below 0"),
        (form(size="Larg"), "not-a-label", "did you mean 'Large'?"),
        (form(s="art\\fox.png"), "lost-backslash", "read as 'artfox.png'"),
    ],
)
def test_a_fault_is_found_once_where_it_is_written(tmp_path, content, code, words):
    (found,) = load(tmp_path, kid=content, heir=form("kid.toy")).check()
    assert (found.code, Path(found.file).name, words in str(found)) == (code, "kid.toy", True)
    assert found.line in (3, 4, 5)


def test_sound_sheets_have_no_findings(tmp_path):
    assert not load(tmp_path, kid=form("ma.toy", n="7/2", size="L", flag="1", s='\\"', share="")).check("all")
    assert not gd.georges.sample().check("all")


def test_faults_of_definitions(tmp_path):
    files = {"box.dfn": dfn({"x": "word.typ", "a.b": "word.typ", "z": "real.typ=1/y"}, ["spot.dfn"])}
    found = load(tmp_path, files | {"a.box": form(y=0), "b.box": form(y=0), "c.box": form()}).check()
    assert [(one.code, one.line) for one in found] == [
        ("repeated-name", 4),
        ("unreachable-name", 5),
        ("failing-formula", 6),
    ]
    assert found[2].help == "it is needed for 'z' of a.box"


def test_repeats_are_folded_unless_selected_and_a_new_one_still_shows(tmp_path):
    files = {f"f{n}.toy": form(retired=1) for n in range(9)}
    old, new = load(tmp_path / "old", files), load(tmp_path / "new", files, late=form(n=1, retired=2))
    assert [one.help for one in old.check()] == ["the same in 8 other places; select unknown-name to list them"]
    assert (len(old.check("unknown-name")), len(old.check(ignore="unknown-*"))) == (9, 0)
    new["f1.toy"]["n"] = 1
    assert [Path(one.file).name for one in new.check(against=old)] == ["late.toy"]


def test_the_manual_names_every_rule_and_the_docstring_runs():
    manual = (Path(__file__).parents[1] / "docs/georges.md").read_text("utf-8")
    assert [
        rule.code for group in gd.georges.rules().values() for rule in group if f"`{rule.code}`" not in manual
    ] == []
    assert doctest.testmod(gd.georges) == (0, 3)


@pytest.fixture
def folder():
    return gd.georges.sample().folders[0]


def test_export_and_apply(cli, folder, tmp_path):
    table = tmp_path / "items.csv"
    assert cli("export", folder)[::2] == (2, "error: --table takes one of creature, item\n")
    assert cli("export", folder, "--table", "item", "-o", table)[0] == 0
    assert cli("apply", folder, "--sheet", table)[:2] == (0, "no changes\n")
    table.write_text(table.read_text().replace(",15", ",16"))
    assert "Price  15 -> 16" in cli("apply", folder, "--sheet", table, "--write")[1]
    assert gd.georges.load(folder)["fang.item"]["Price"] == 16


def test_edit_and_diff(cli, folder):
    edit = ["--table", "creature", "--where", "basics.diet=Hunter", "--where", "Basics.Level<10"]
    assert cli("edit", folder, *edit, "--set", "Combat.Life*=1.5", "--write")[0] == 0
    status, out, _ = cli("diff", gd.georges.sample().folders[0], folder)
    assert (status, out) == (1, "sheet fox.creature\n  Combat.Life  120 -> 180 (+50%)\n1 change in 1 sheet\n")


def test_a_lone_file_stands_in_its_tree(cli, folder, monkeypatch):
    monkeypatch.chdir(folder / "creatures")
    out = cli("show", "fox.creature")[1]
    assert re.search(r"Basics.Speed +7.5 +\.\.[/\\]creatures[/\\]_hunter.creature:8:", out)
    assert "Combat.Life" not in out
    values = json.loads(cli("show", folder, "--name", "FOX.creature", "--all", "--json")[1])["values"]
    assert (values["Combat.Life"]["value"], values["Combat.Life"]["kind"]) == (120, "type")
    assert cli("export", "fox.creature", "--columns", "Title")[1] == "sheet,Title\nfox.creature,Ember fox\n"
    assert "Drops" in cli("show", "../DFN/creature.dfn")[1]
    assert "label Hunter" in cli("show", folder, "--name", "diet.typ")[1]
    Path("odd.creature").write_text(form(Titel="x"))
    assert [cli("check", source)[0] for source in ["fox.creature", "odd.creature", folder]] == [0, 1, 1]


def test_a_lone_file_without_its_tree_shows_what_it_writes(cli, tmp_path):
    (tmp_path / "a.toy").write_text(form("absent.toy", n="1+1", path=[{"x": 2}]))
    status, out, err = cli("show", tmp_path / "a.toy")
    assert (status, [line.split()[:2] for line in out.splitlines()[1:]]) == (0, [["n", "1+1"], ["path[0].x", "2"]])
    assert "no definition called 'toy.dfn'" in err


def test_a_failure_is_reported_at_its_root_only(tmp_path):
    sheets = load(tmp_path, a=form(n="o+1", o="2+", share="n"), b=form(n="r", o="n"))
    assert [(Path(one.file).name, one.line) for one in sheets.check()] == [("a.toy", 5), ("b.toy", 4)]
