"""Faults in real mods: some that are there, and some that are planted."""

import random
import re
import shutil
from pathlib import Path

import pytest

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")


@pytest.mark.parametrize(
    ("path", "line", "code"),
    [
        ("rota/units/darkswarmunit.FBI", 32, "comment-in-value"),
        ("ta-redux/features/Water/CORALS.TDF", 407, "missing-semicolon"),
        ("ta-base/units/ARMSCORP.FBI", 50, "stray-text"),
        ("ta-redux/maps/CC17.OTA", 216, "stray-text"),
    ],
)
def test_real_faults(corpus, path, line, code):
    found = gd.ta.load(corpus / path.split("/")[0]).check()
    assert [one.code for one in found if (Path(one.file), one.line) == (corpus / path, line)] == [code]


# The code, the folder, the key of the line to spoil, and what becomes of that line.
BOTH = [
    ("missing-semicolon", "units", r"\w+", "{key}={value}"),
    ("missing-semicolon", "weapons", "range|reloadtime|weaponvelocity", "{key}={value}"),
    ("missing-semicolon", "features", "footprintx|footprintz", "{key}={value}"),
    ("comment-in-value", "units", "maxdamage|buildtime", "{key}={value}//9;"),
    ("repeated-key", "units", "maxdamage", "{key}=7; {key}={value};"),
    ("misspelt-key", "units", "maxdamage|sightdistance", "{key}e={value};"),
    ("not-a-flag", "units", "canattack", "{key}=maybe;"),
    ("junk-in-number", "weapons", "range", "{key}={value}O;"),
    ("decimal-comma", "weapons", "reloadtime", "{key}=1,5;"),
    ("comma-in-list", "units", "category", "{key}=EXTRA, {value};"),
    ("unknown-weapon", "units", "weapon1", "{key}={value}qq;"),
    ("unknown-feature", "units", "corpse", "{key}={value}qq;"),
    ("unknown-sound-category", "units", "soundcategory", "{key}={value}qq;"),
    ("unknown-damage-target", "weapons", "default", "{key}={value}; nobody=1;"),
]
TA = [
    ("unknown-movement-class", "units", "movementclass", "{key}={value}qq;"),
    ("unknown-unit", "download", "unitname", "{key}={value}qq;"),
    ("stray-semicolon", "units", "maxdamage|buildtime|side", "{key}={value};;"),
    ("stray-text", "units", "maxdamage|buildtime|side", "{key}={value}; oops"),
    ("garbled-text", "units", "description", "{key}=Caf\xc3\xa9;"),
    ("lost-fraction", "units", "maxdamage", "{key}=1.5;"),
    ("overflow", "units", "maxdamage", "{key}=99999999;"),
    ("long-text", "units", "description", "{key}=" + "long " * 80 + ";"),
    ("several-categories", "units", "nochasecategory", "{key}=ONE TWO;"),
    ("bad-weapon-id", "weapons", "id", "{key}=300;"),
    ("dropped-unit", "units", "copyright", "{key}=Mine;"),
    ("side-case", "units", "side", "{key}=aRm;"),
]


@pytest.fixture(scope="module")
def copies(corpus, tmp_path_factory):
    """For each mod a copy to spoil, and a load of the original."""
    root = tmp_path_factory.mktemp("planted")
    return {
        name: (shutil.copytree(corpus / name, root / name, copy_function=shutil.copyfile), gd.ta.load(corpus / name))
        for name in ("ta-base", "xta")
    }


@pytest.mark.parametrize(
    ("name", "code", "shelf", "keys", "spoilt"),
    [("ta-base", *plant) for plant in BOTH + TA] + [("xta", *plant) for plant in BOTH],
    ids=lambda value: value[:24],
)
def test_planted_faults(copies, name, code, shelf, keys, spoilt):
    folder, original = copies[name]
    if (name, code) == ("xta", "missing-semicolon"):
        code = "syntax-error"  # In Spring a value cannot run over a line end.
    faulty = {Path(one.file).name for one in original.check() if not one.code.startswith("unknown-")}
    paths = sorted(path for path in (folder / shelf).rglob("*") if path.suffix.lower() in (".fbi", ".tdf"))
    chance, planted = random.Random(code + shelf), 0
    chance.shuffle(paths)
    for path in (path for path in paths if path.name not in faulty):
        text = path.read_bytes().decode("latin-1")
        # Only lines that another key follows, so that no brace is swallowed.
        lines = list(re.finditer(rf"(?im)^[ \t]*({keys})=([^;/\r\n]+);(?=\s*\n\s*\w+=)", text))
        lines = lines or list(re.finditer(rf"(?im)^[ \t]*({keys})=([^;/\r\n]+);", text) if "qq" in spoilt else [])
        if not lines or "/*" in text:
            continue
        match = chance.choice(lines)
        changed = text[: match.start(1)] + spoilt.format(key=match[1], value=match[2]) + text[match.end() :]
        path.write_bytes(changed.encode("latin-1"))
        try:
            found = [(one.code, Path(one.file), one.line) for one in gd.ta.load(folder).check(against=original)]
        finally:
            path.write_bytes(text.encode("latin-1"))
        assert found == [(code, path, text[: match.start(1)].count("\n") + 1)]
        planted += 1
        if planted == 3:
            break
    assert planted
