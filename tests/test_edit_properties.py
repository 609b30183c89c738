"""Whatever the sequence of edits, the files and the edited mod agree."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toy_mod import FILES, contents, state

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

KEYS = {
    "units": ["maxdamage", "maxvelocity", "cloakcost", "name", "weapon1", "builder", "lore", "max*"],
    "weapons": ["range", "reloadtime", "id", "damage.*", "damage.default", "damage.fort"],
}
NAMES = st.sampled_from(["tank", "SCOUT", "Spare", "spare", "gun", "guns", "laser"])
NUMBERS = st.sampled_from([0, 1, 2, 7, -3, 0.5, 1.1])


def steps_on(table):
    keys = st.sampled_from(KEYS[table])
    calls = st.one_of(
        st.tuples(st.just("set"), keys, NUMBERS | st.sampled_from(["laser", "Caf\xe9 x", " a ", ""])),
        st.tuples(st.sampled_from(["add", "scale"]), keys, NUMBERS),
        st.tuples(st.just("unset"), keys),
        st.tuples(st.just("rename"), NAMES),
        st.tuples(st.just("duplicate"), NAMES),
    )
    return st.tuples(st.just(table), st.integers(0, 5), calls)


STEPS = st.sampled_from([*["units", "weapons"] * 3, "undo", "undo", "save", "save", "revert"]).flatmap(
    lambda step: steps_on(step) if step in KEYS else st.just(step)
)


def edit(mod, table, number, call):
    records = getattr(mod, table)
    name = list(records)[number % len(records)]
    if call[0] in ("rename", "duplicate"):
        getattr(records, call[0])(name, call[1])
    else:
        getattr(records.select(name) if number else records, call[0])(*call[1:])


@pytest.mark.parametrize("engine", ["ta", "spring"])
@pytest.mark.parametrize("own", [None, [], ["units/scout.fbi", "weapons/guns.tdf"]], ids=["alone", "empty", "shadow"])
@settings(max_examples=40)
@given(steps=st.lists(STEPS, min_size=4, max_size=16))
def test_a_fresh_load_equals_the_edited_mod_and_revert_restores_every_byte(engine, own, steps):
    with tempfile.TemporaryDirectory() as scratch:
        layers = {Path(scratch, "base"): FILES} | ({} if own is None else {Path(scratch, "top"): own})
        for layer, paths in layers.items():
            layer.mkdir()
            for path in paths:
                (layer / path).parent.mkdir(exist_ok=True)
                (layer / path).write_bytes(FILES[path].encode("cp1252"))
        mod = gd.ta.load(*layers, engine=engine)
        history = [(state(mod), b"")]
        for step in [*steps, "save"]:
            if step == "save":
                mod.save()
                fresh = gd.ta.load(*layers, engine=engine)
                assert (list(gd.diff(fresh, mod)), fresh.problems) == ([], [])
                assert (fresh.units.to_csv(), fresh.weapons.to_csv()) == (mod.units.to_csv(), mod.weapons.to_csv())
                history = [(state(fresh), b"")]
            elif step == "revert":
                before = contents(Path(scratch))
                mod.revert()
                assert (mod.save(), contents(Path(scratch))) == ([], before)
                del history[1:]
            elif step == "undo":
                if len(history) > 1:
                    mod.undo()
                    history.pop()
            else:
                try:
                    edit(mod, *step)
                except gd.Error:
                    pass
                else:
                    history.append((state(mod), mod.changes().patch()))
            assert (state(mod), mod.changes().patch()) == history[-1]
        assert own is None or contents(Path(scratch, "base")) == FILES
