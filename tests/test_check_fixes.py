"""Repairs: what they write, what they leave alone, and what they do to pending edits."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_check_rules import BASE, BOM, GUN, MENU, ROCK, RULES, TANK, encoded, entry, gun, menu, tank, unit, world

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

TWO = "[a]\n{\nmetal=1;\n}\n[b]\n{\nmetal=2;\n}\n"
LINES = [
    ("missing-semicolon", "MaxDamage=5", "MaxDamage=5;"),
    ("missing-semicolon", "MaxDamage=5  // tough", "MaxDamage=5;  // tough"),
    ("missing-semicolon", "MaxDamage=5 BuildTime=7;", "MaxDamage=5; BuildTime=7;"),
    ("missing-semicolon", "MaxDamage=5\nBuildTime=7\nSide=ARM", "MaxDamage=5;\nBuildTime=7;\nSide=ARM;"),
    ("missing-semicolon", "Description=", "Description=;"),
    ("missing-semicolon", "Description=Caf\xe9 bar", "Description=Caf\xe9 bar;"),
    ("missing-semicolon", "canattack=true", "canattack=1;"),
    ("stray-semicolon", "MaxDamage=5;;; // a", "MaxDamage=5; // a"),
    ("stray-semicolon", "MaxDamage=5; ;", "MaxDamage=5; "),
    ("not-a-flag", "canattack = TRUE ;", "canattack = 1 ;"),
    ("not-a-flag", "canattack=false;", "canattack=0;"),
    ("decimal-comma", "Acceleration=0,125;", "Acceleration=0.125;"),
    ("comma-in-list", "Category=A, B,C ,D,;", "Category=A B C D;"),
    ("side-case", "Side=arm;", "Side=ARM;"),
]
REPAIRS = [(code, TANK, unit(before), unit(after)) for code, before, after in LINES] + [
    ("byte-order-mark", TANK, BOM + unit(), unit()),
    ("trailing-ctrl-z", TANK, unit() + "\x1a", unit()),
    ("syntax-error", ROCK, TWO.replace("2;", "2"), TWO),
    ("syntax-error", ROCK, TWO.replace("2;", "2;;"), TWO),
    ("syntax-error", ROCK, TWO[:-1] + ";\n", TWO),
    ("missing-semicolon", ROCK, TWO.replace("1;", "1"), TWO),
    ("stray-semicolon", ROCK, TWO.replace("1;", "1;;"), TWO),
    ("stray-semicolon", ROCK, TWO.replace("}", "};", 1), TWO),
]


def load(make_mod, files, engine="ta"):
    folder = make_mod(encoded(BASE | files))
    return folder, gd.ta.load(folder, engine=engine)


@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("code", "path", "before", "after"), REPAIRS, ids=[repair[0] for repair in REPAIRS])
def test_repair(make_mod, code, path, before, after, end):
    folder, mod = load(make_mod, {path: before.replace("\n", end)})
    original, found = (folder / path).read_bytes(), list(mod.check())
    assert [one.code for one in found] == [code]
    count = mod.fix()
    assert (count > 0, list(mod.check()), (folder / path).read_bytes()) == (True, [], original)
    mod.undo()
    assert (mod.changes().patch(), list(mod.check()), mod.save()) == (b"", found, [])
    assert (mod.fix(), mod.fix()) == (count, 0)
    mod.save()
    assert (folder / path).read_bytes().decode("latin-1") == after.replace("\n", end)
    assert (list(mod.check()), list(gd.ta.load(folder, engine="ta").check())) == ([], [])


def test_a_repaired_file_is_no_longer_a_problem(make_mod):
    _, mod = load(make_mod, {ROCK: TWO.replace("2;", "2")})
    assert (len(mod.problems), mod.fix(), len(mod.save())) == (1, 1, 1)
    assert mod.problems == []


def test_a_repair_never_lands_in_a_comment(make_mod):
    _, mod = load(make_mod, tank("MaxDamage//=1;\n=\nBuildTime=1;"))
    assert mod.fix() <= 1
    assert mod.fix() == 0


@pytest.mark.parametrize("text", ["2 shots=1 kill", "Needs side=ARM"])
def test_a_sentence_is_not_cut(make_mod, text):
    _, mod = load(make_mod, tank(f"Side=CORE;\nDescription={text};"))
    mod.fix()
    assert (mod.units["tank"].description, mod.units["tank"].side) == (text, "CORE")


def test_every_fixable_rule_has_a_repair():
    assert {repair[0] for repair in REPAIRS} == {code for code, rule in RULES.items() if rule.fixable}


@pytest.mark.parametrize(
    "files",
    [
        tank("Acceleration=1,500;"),
        tank("MaxDamage=1,5;"),
        tank("MaxDamage=5//7;"),
        tank("canattack=maybe;"),
        tank("Description=One\nand two"),
        tank("Description=;Tank"),
        {TANK: BOM + unit("Description=Caf\xc3\xa9;")},
    ],
)
def test_what_has_two_meanings_is_left_alone(make_mod, files):
    _, mod = load(make_mod, files)
    assert (mod.check().has_faults, mod.fix(), mod.changes().patch()) == (True, 0, b"")


@pytest.mark.parametrize(
    ("engine", "body", "key", "meant"),
    [
        ("ta", "Category=A /* x, y */ B, C;", "Category", ["A", "B", "C"]),
        ("ta", "Category=A, /* x */ B;", "Category", ["A", "B"]),
        ("spring", "Category=A, B;", "Category", ["A", "B"]),
        ("spring", "Description=Big // remark", "Description", ["Big"]),
        ("spring", "MaxDamage=5 // remark", "MaxDamage", ["5"]),
        ("spring", "MaxDamage=5 /* remark */", "MaxDamage", ["5"]),
        ("spring", "MaxDamage=5\n// BuildTime=7;", "MaxDamage", ["5"]),
    ],
)
def test_a_repair_keeps_comments_out_of_values(make_mod, engine, body, key, meant):
    folder, mod = load(make_mod, tank(body), engine)
    if mod.fix():
        assert mod.units["tank"].section.get_list(key) == meant
    mod.save()
    assert body[body.find("/") :].split(" B")[0] in (folder / TANK).read_text()


def test_a_line_that_is_commented_out_with_a_semicolon_stays_off(make_mod):
    _, mod = load(make_mod, tank("MaxDamage=5;\n;MaxDamage=900;"))
    mod.fix()
    assert mod.units["tank"].maxdamage == 5


def test_fix_obeys_select_ignore_and_comments(make_mod):
    _, mod = load(make_mod, tank("Side=arm;\ncanattack=true;\ncanguard=true; // gamedefs: ignore"))
    assert [mod.fix("overflow"), mod.fix(ignore="side-case"), mod.fix("side-*"), mod.fix()] == [0, 1, 1, 0]
    assert mod.units["tank"].section["canguard"] == "true"


@pytest.mark.parametrize("edit", ["none", "set", "add", "delete", "duplicate", "rename"])
def test_views_follow_their_records(make_mod, edit):
    text = (
        "[a]\n{\nID=1;\nname=A;\nrange=1\nburst=2;\n}\n[b]\n{\nID=2;\nrange=20;\n[DAMAGE] { default=7; }\n}\n"
        "[c]\n{\nID=3;\nrange=30;\n}\n"
    )
    folder, mod = load(make_mod, {GUN: text})
    weapons = mod.weapons
    a, b, c = (weapons[name] for name in "abc")
    section, damage, entries = c.section, b.section["damage"], b.damage
    copy = weapons.duplicate("b", "d") if edit == "duplicate" else b
    {
        "set": lambda: setattr(a, "name", "Longer"),
        "add": lambda: setattr(b, "burst", 4),
        "delete": lambda: a.section.__delitem__("name"),
        "rename": lambda: weapons.rename("a", "z"),
    }.get(edit, lambda: None)()
    pending = mod.changes().patch()

    def state():
        return (a.id, b.range, copy.range, c.range, section.name, damage["default"], entries["default"], c.key)

    expected = (1, 20, 20, 30, "c", "7", 7, "c")
    assert (mod.fix(), state(), a.burst, weapons["c"].id) == (1, expected, 2, 3)
    mod.undo()
    assert (state(), mod.changes().patch()) == (expected, pending)
    mod.fix()
    c.range, damage["default"] = 31, 8
    mod.save()
    saved = gd.ta.load(folder).weapons
    assert (saved["b"].range, saved["c"].range, saved["b"].damage["default"], c.range) == (20, 31, 8, 31)


@pytest.mark.parametrize("fault", ["metal=1", "metal=1;;"])
def test_views_follow_when_a_repair_uncovers_a_section(make_mod, fault):
    _, mod = load(make_mod, {ROCK: TWO.replace("metal=1;", fault) + "[c]\n{\nmetal=3;\n}\n"})
    last = mod.features["c"]
    mod.fix()
    assert (last.key, last.metal, list(mod.features)) == ("c", 3, ["a", "b", "c"])
    uncovered = mod.features["b"]
    mod.undo()
    assert last.metal == 3
    with pytest.raises(gd.Error):
        uncovered.metal = 9


def test_a_fault_made_by_a_pending_edit_is_repaired(make_mod):
    _, mod = load(make_mod, {})
    view = mod.units["tank"]
    view.section["Side"] = "arm"
    assert [one.code for one in mod.check()] == ["side-case"]
    assert (mod.fix(), view.side) == (1, "ARM")
    mod.revert()
    assert "side" not in view.section


WHOLE = encoded(
    BASE
    | tank("Side=ARM;\nCategory=A B;\ncanattack=1; // x\nWeapon1=gun;\nAcceleration=0.5;\nYardMap=oc;")
    | gun("[DAMAGE]\n{\ndefault=1;\ntank=2;\n}")
    | menu("canbuild1=tank;")
    | world("numplayers=1;")
    | {MENU: entry(0), ROCK: TWO}
)
PIECES = [*';;{}[]=,\n\r\0\x1a\t "\xe9\x81', "", "//", "/*", "*/", BOM, "\xc3\xa9", "a=", "true", "1e99", "x" * 450]
DAMAGE = st.tuples(st.integers(0, 300), st.sampled_from([0, 0, 1, 1, 3, 999]), st.sampled_from(PIECES))


@given(
    st.fixed_dictionaries({path: st.lists(DAMAGE, max_size=4) for path in WHOLE}),
    st.sampled_from(["ta", "spring"]),
    st.sampled_from([None, "utf-8"]),
)
def test_damaged_files_never_raise_and_repairs_settle(damage, engine, encoding):
    with tempfile.TemporaryDirectory() as folder:
        for path, data in WHOLE.items():
            for position, length, piece in damage[path]:
                position %= len(data) + 1
                data = data[:position] + piece.encode("latin-1") + data[position + length :]
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_bytes(data)
        mod = gd.ta.load(folder, engine=engine, encoding=encoding)
        found = mod.check("all")
        assert len(json.loads(found.render("json"))) == found.render("github").count("\n") == len(found)
        assert found.render("concise").count("\n") == len(found) + 1
        assert all(one.code in found.render("full", colour=True) for one in found[:1])
        assert mod.fix() < 100
        assert mod.fix() == 0
        pending = list(mod.check("all"))
        mod.save()
        assert list(gd.ta.load(folder, engine=engine, encoding=encoding).check("all")) == pending
