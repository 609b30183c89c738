"""Edits of real mods, saved to an empty layer. Skipped unless GAMEDEFS_CORPUS names a folder of them."""

import re

import pytest
from toy_mod import contents

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

MODS = ["ta-redux", "mayhem", "escalation", "ta-base", "rota", "xta", "kernel-panic", "tak-enhanced"]


@pytest.mark.parametrize("name", MODS)
def test_scaling_changes_only_those_digits(corpus, tmp_path, name):
    mod = gd.ta.load(corpus / name, tmp_path)
    units = mod.units.where(lambda unit: unit.origin("maxdamage").line and unit.maxdamage > 10)
    before = {key: unit.maxdamage for key, unit in units.items()}
    originals = {unit.file.lower(): (corpus / name / unit.file).read_bytes() for unit in units.values()}
    assert units.scale("maxdamage", 0.5) == len(before) > 0
    mod.save()
    digits = re.compile(r"(?i)(maxdamage\s*=\s*)[\d.]+")
    assert {path.lower(): digits.sub(r"\1", text) for path, text in contents(tmp_path).items()} == {
        path: digits.sub(r"\1", data.decode("latin-1")) for path, data in originals.items()
    }
    fresh = gd.ta.load(corpus / name, tmp_path).units
    assert {key: fresh[key].maxdamage * 2 for key in before} == pytest.approx(before, abs=1)


@pytest.mark.parametrize("name", MODS)
def test_an_untouched_table_changes_nothing(corpus, tmp_path, name):
    mod = gd.ta.load(corpus / name)
    for table in filter(len, [mod.units, mod.weapons, mod.damage, mod.features]):
        table.to_csv(tmp_path / "table.csv")
        sheets = [table.to_pandas(), table.to_pandas(defaults=False), table.to_polars(), tmp_path / "table.csv"]
        assert [table.update(sheet) for sheet in sheets] == [0] * 4, str(mod.changes())
    assert mod.changes().patch() == b""


def test_a_real_rebalance_has_105_changed_units(corpus):
    diff = gd.diff(gd.ta.load(corpus / "ta-redux-before"), gd.ta.load(corpus / "ta-redux"))
    assert diff.to_pandas().groupby("kind").name.nunique().to_dict() == {"unit": 105}


def test_real_patch_notes_name_every_changed_record(corpus):
    diff = gd.diff(gd.ta.load(corpus / "xta-before"), gd.ta.load(corpus / "xta"))
    notes = diff.to_markdown().replace("\\", "")
    assert all(heading in notes for heading in ("## Units", "## Weapons", "**Added:**"))
    assert [change.name for change in diff if change.name not in notes] == []
