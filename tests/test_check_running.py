"""Choosing rules, silencing them, comparing loads, the formats, and the command line."""

import json
import subprocess
import sys

import pytest
from test_check_rules import BASE, GUN, ROCK, RULES, TANK, gun, menu, tank, unit
from toy_mod import commit

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

FAULTY = BASE | tank("canattack=true;\nWeapon1=gum;")
FLAG, WEAPON = "not-a-flag", "unknown-weapon"


def codes(found):
    return [one.code for one in found]


@pytest.fixture
def load(make_mod):
    return lambda files, name="mod", engine="ta": gd.ta.load(make_mod(BASE | files, name), engine=engine)


@pytest.mark.parametrize(
    ("select", "ignore", "expected"),
    [
        (None, None, [FLAG, WEAPON]),
        ("all", None, ["unbuildable-unit", FLAG, WEAPON]),
        ("unknown-*", None, [WEAPON]),
        (f"{FLAG}, {WEAPON}", None, [FLAG, WEAPON]),
        (None, [FLAG], [WEAPON]),
        (FLAG, FLAG, []),
        ([], None, []),
    ],
)
def test_select_and_ignore(load, select, ignore, expected):
    assert codes(load(FAULTY | menu("canbuild1=yard;")).check(select, ignore)) == expected


def test_an_unknown_rule_gets_a_suggestion(load):
    with pytest.raises(gd.Error, match=FLAG):
        load({}).check(ignore="not-a-flg")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("canattack=true; // gamedefs: ignore", []),
        ("canattack=true; // gamedefs: ignore[overflow, not-a-flag]", []),
        ("\t// gamedefs: ignore[not-a-flag]\ncanattack=true;", []),
        ("canattack=true; // gamedefs: ignore[overflow]", [FLAG]),
        ("canattack=true; // gamedefs: ignore[overflow", [FLAG]),
        ("// gamedefs: ignore\n\ncanattack=true;", [FLAG]),
        ("MaxDamage=5; // gamedefs: ignore\ncanattack=true;", [FLAG]),
        ("Description=gamedefs: ignore; canattack=true;", [FLAG]),
        (f"Description={'x' * 600}; // gamedefs: ignore", []),
        ("Weapon1=gum; // gamedefs: ignore\nWeapon2=gum;", [WEAPON]),
    ],
    ids=lambda value: str(value)[:50],
)
def test_ignore_comment(load, body, expected, end):
    assert codes(load({TANK: unit(body).replace("\n", end)}).check()) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\n\n\tcanattack=true;\nMaxDamage=5;\nWeapon1=gum;", []),
        ("\ncanguard=true;\ncanattack=true;\nWeapon1=gum;", [(FLAG, 7)]),
        ("Weapon1=gum;\nWeapon2=gnu;", [(WEAPON, 7)]),
    ],
)
def test_against(load, body, expected):
    assert [(one.code, one.line) for one in load(tank(body)).check(against=load(FAULTY, "old"))] == expected


def test_against_itself(load):
    mod = load(FAULTY)
    assert codes(mod.check(against=mod)) == []


def test_against_names_the_new_one_of_two_like_lines(load):
    old, new = "[b]\n{\nblocking=true;\n}\n", "[a]\n{\nblocking=true;\n}\n"
    assert [one.line for one in load({ROCK: new + old}).check(against=load({ROCK: old}, "old"))] == [3]


def test_findings_and_repairs_are_about_the_last_layer(make_mod):
    top = make_mod({"units/new.fbi": unit("Weapon1=gun;\nSide=arm;", "new"), "weapons/a.tdf": "[a] { ID=1; }"}, "top")
    mod = gd.ta.load(make_mod(FAULTY), top, engine="ta")
    assert [(one.code, one.file) for one in mod.check()] == [
        ("side-case", str(top / "units/new.fbi")),
        ("weapon-id-taken", str(top / "weapons/a.tdf")),
    ]
    assert (mod.fix(), mod.save()) == (1, [top / "units/new.fbi"])


@pytest.mark.parametrize(("path", "expected"), [(TANK, [FLAG, "not-checked"]), (GUN, ["junk-in-number"])])
def test_a_lone_file(make_mod, path, expected):
    assert codes(gd.ta.load(make_mod(FAULTY | gun("range=1O;")) / path).check()) == expected


def test_one_name_gives_one_finding(load):
    (found,) = load(tank("Weapon1=gum;\nWeapon2=GUM;")).check()
    assert (found.line, found.help) == (6, "did you mean 'gun'?")


@pytest.mark.parametrize(
    ("engine", "files", "expected"),
    [
        ("ta", {f"units/u{n}.fbi": unit(f"Weapon1=w{n};", f"u{n}") for n in range(30)}, ["not-checked"]),
        ("spring", {f"weapons/w{n}.lua": "" for n in range(9)} | tank("Weapon1=w;"), ["lua-definition", "not-checked"]),
    ],
)
def test_notes_instead_of_floods(load, engine, files, expected):
    found = load(files, engine=engine).check()
    assert (codes(found), found.has_faults) == (expected, False)


def test_the_sample_is_clean():
    assert gd.ta.sample().check().render() == "Nothing found.\n"


FULL = """\
warning[not-a-flag]: 'true' is not 0 or 1, so the game reads it as off
 --> mod/units/tank.fbi:6:11
  |
6 | canattack=true;
  |           ^^^^

error[unknown-weapon]: no weapon is called 'gum', so the game has no weapon or blast here
 --> mod/units/tank.fbi:7:9
  |
7 | Weapon1=gum;
  |         ^^^
  |
  = help: did you mean 'gun'?

Found 1 error, 1 warning; 1 can be fixed.
"""


def test_formats(make_mod, monkeypatch, cli):
    monkeypatch.chdir(make_mod(FAULTY).parent)
    found = gd.ta.load("mod").check()
    text = {name: found.render(name) for name in ("full", "concise", "json", "github")}
    assert all(cli("check", "mod", "--format", name) == (1, text[name], "") for name in text)
    assert text["full"].replace("\\", "/") == FULL
    assert text["concise"].splitlines()[0] == str(found[0])
    assert json.loads(text["json"]) == [one._asdict() for one in found]
    assert text["github"].splitlines()[1] == (
        f"::error title={WEAPON},file={found[1].file},line=7,col=9::{found[1].message}%0A{found[1].help}"
    )
    assert found.to_pandas()["line"].tolist() == [6, 7]
    with pytest.raises(gd.Error, match="concise"):
        found.render("xml")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 1),
        (["--select", "overflow"], 0),
        (["--select", "*schema*"], 0),
        (["--ignore", FLAG, "--ignore", WEAPON], 0),
        (["--select", "nonsense"], 2),
        (["--write"], 2),
        (["--against", "HEAD"], 2),
    ],
)
def test_exit_status(make_mod, cli, options, status):
    assert cli("check", make_mod(FAULTY), *options)[0] == status


def test_notes_do_not_fail(make_mod, cli):
    status, out, _ = cli("check", make_mod(tank("Weapon1=gun;")))
    assert (status, "not-checked" in out) == (0, True)


def test_fix_shows_and_then_writes(make_mod, cli):
    folder = make_mod(BASE | tank("canattack=true;"))
    status, out, _ = cli("check", folder, "--fix")
    assert (status, "-canattack=true;\n+canattack=1;\n" in out, FLAG in out) == (1, True, True)
    assert (folder / TANK).read_text() == unit("canattack=true;")
    assert len(json.loads(cli("check", folder, "--fix", "--format", "json")[1])) == 1
    assert cli("check", folder, "--fix", "--write")[0] == 0
    assert (folder / TANK).read_text() == unit("canattack=1;")
    assert cli("check", folder, "--fix")[:2] == (0, "Nothing found.\n")


def test_against_a_revision(make_mod, cli):
    folder = make_mod(FAULTY)
    commit(folder)
    assert cli("check", folder, "--against", "HEAD")[:2] == (0, "Nothing found.\n")
    make_mod(tank("\nSide=arm;\ncanattack=true;\nWeapon1=gum;"))
    for source in (folder, folder / TANK):
        status, out, _ = cli("check", source, "--against", "HEAD", "--format", "json")
        assert (status, [one["code"] for one in json.loads(out)]) == (1, ["side-case"])


def test_a_bad_revision_writes_nothing(make_mod, cli):
    folder = make_mod(FAULTY)
    commit(folder)
    assert cli("check", folder, "--fix", "--write", "--against", "nonsense")[0] == 2
    assert (folder / TANK).read_text() == FAULTY[TANK]


def test_explain(cli):
    status, out, _ = cli("check", "--explain", FLAG)
    assert (status, RULES[FLAG].effect in out, WEAPON in out) == (0, True, False)
    assert cli("check", "--explain", "all", "--kind", "ta")[1].count("The game:") == len(RULES)
    status, _, error = cli("check", "--explain", "not-a-flg")
    assert (status, FLAG in error) == (2, True)


def test_the_command_imports_no_table_library(make_mod):
    script = (
        "import sys; from gamedefs.cli import main; main(['check', '--fix', sys.argv[1]]);"
        "print({'pandas', 'numpy', 'pyarrow'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, make_mod(FAULTY)], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("set()\n")
