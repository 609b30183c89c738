"""Tables of forms: columns, bulk edits, updates and diffs."""

import openpyxl
import pandas as pd
import pytest
from georges_files import KIT, dfn, form, load, typ

import gamedefs as gd


def rows(diff):
    return [change[1:5] for change in diff]


def test_columns(tmp_path):
    toys = load(tmp_path).table("toy")
    assert isinstance(toys, gd.Collection)
    assert toys.columns == ["n", "o", "r", "s", "t", "ns[0]", "ns[1]", "ns[2]", "path[0].x", "path[0].y", "any.x"]
    frame = toys.to_pandas("*")
    assert (frame.index.name, list(frame.index), list(frame.o)) == (
        "sheet",
        ["ma.toy", "old.toy", "pa.toy"],
        [11, 2, 2],
    )
    assert [str(frame[name].dtype) for name in ["n", "r", "flag", "ns[0]"]] == ["int64", "float64", "bool", "Int64"]
    assert (frame.tint.iloc[0], frame["any.y"].tolist()) == ("0,0,0", [6, pd.NA, pd.NA])
    wanted = ["AT.*", "ns.2", "path.x", "odd name?", "any", "share"]
    assert list(toys.to_pandas(wanted)) == [
        "at.x",
        "at.y",
        "ns[1]",
        "path[0].x",
        "Odd name? ",
        "any.x",
        "any.y",
        "share",
    ]
    assert toys.to_pandas("n", defaults=False).n.tolist() == [10, pd.NA, 20]
    with pytest.raises(KeyError, match="Did you mean 'share'"):
        toys.to_pandas(["shore"])


def test_a_column_widens_and_loses_nothing_and_a_failure_is_null(tmp_path):
    sheets = load(tmp_path, a=form(n="7/2", o="1/0", flag="maybe"))
    frame = sheets.table("toy").to_pandas()
    assert (frame.n.iloc[0], frame.o.iloc[0], frame.flag.tolist()[:2]) == (3.5, pd.NA, ["maybe", "false"])
    assert len(sheets.table("toy").where(flag=False)) == 3
    assert [(problem.code, problem.line) for problem in sheets.problems] == [("failing-formula", 5)]


def test_selecting(tmp_path):
    toys = load(tmp_path, kid=form("ma.toy", size="Large", flag="true")).table("toy")
    for conditions in [{"size": "Large"}, {"size": "L"}, {"FLAG": True}]:
        assert list(toys.where(**conditions)) == ["kid.toy"]
    assert list(toys.where(**{"ns[2]": lambda value: value is not None})) == ["pa.toy"]
    assert list(toys.where(lambda one: "old.toy" in one.ancestors, N=lambda n: n > 9)) == ["kid.toy", "ma.toy"]
    with pytest.raises(gd.Error, match="no sheet is selected"):
        toys.where(n=77).set("n", 1)


def test_a_child_that_inherits_its_new_value_gets_no_override(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy"), zero=form(n=0), both=form("old.toy", "zero.toy"))
    toys = sheets.table("toy")
    before = toys.to_pandas().n
    assert toys.scale("n", 1.5) == 4
    assert list(toys.to_pandas().n) == list(before * 1.5)
    assert [sheets[name].origin("n").kind for name in ["kid.toy", "both.toy"]] == ["parent", "form"]
    sheets.undo()
    assert (toys.select("kid.toy").add("n", 1), toys.unset("n"), set(toys.to_pandas("n").n)) == (1, 4, {6})


def test_arithmetic_keeps_a_formula(tmp_path):
    sheets = load(tmp_path, kid=form(n=10, o="Double", r="n/4"))
    kid, only = sheets["kid.toy"], sheets.table("toy").select("kid.toy")
    only.scale("o", 1.26)
    only.add("r", -1)
    assert (kid.raw("o"), kid.raw("r"), kid["o"], kid["r"]) == ('"Double"*1.26', "(n/4)-1", 25.2, 1.5)
    with pytest.raises(gd.Error, match="would change twice"):
        only.scale("?", 2)
    with pytest.warns(gd.DataWarning, match="replaced 1 formula with a fixed value.*: r of kid.toy"):
        only.set("r", 1.5)
    with pytest.warns(gd.DataWarning, match="replaced 1 formula"):
        only.update(only.to_pandas(["o"]) + 1)
    with pytest.raises(gd.Error, match="not a number"):
        only.scale("s", 2)


def test_patterns_and_fields_of_every_item(tmp_path):
    sheets = load(tmp_path, kid=form(at={"x": 2}, path=[{"x": 1}, {"x": 2, "y": 3}]))
    only = sheets.table("toy").select("kid.toy")
    assert (only.scale("path.x", 10), only.add("*.y", 1), only.set("Odd name? ", 1), only.unset("at.*")) == (2, 1, 1, 1)
    assert sheets["kid.toy"].to_bytes().decode() == form(path=[{"x": 10}, {"x": 20, "y": 4}], **{"Odd name? ": 1})


@pytest.mark.parametrize("format", ["csv", "xlsx", "pandas", "polars"])
def test_awkward_names_and_values_survive_the_way_there_and_back(tmp_path, format):
    names = ["hp", "HP", "hp ", "Sheet", "file", "-x", "#1"]
    files = {
        "odd.dfn": dfn(dict.fromkeys(names, "whole.typ") | {"s": "word.typ", "tint": "tint.typ", "on": "flag.typ"}),
        "a.odd": form(**{name: n for n, name in enumerate(names)}, s=" =1+1\n007 ", tint="1,200,3", on="true"),
        "B.odd": form("a.odd", hp="HP/3", s="007"),
    }
    sheets = load(tmp_path / "data", files)
    forms, path = sheets.table("odd"), tmp_path / f"table.{format}"
    if format in ("csv", "xlsx"):
        getattr(forms, f"to_{format}")(path)
    assert forms.update(path if path.exists() else getattr(forms, f"to_{format}")()) == 0
    frame = forms.to_pandas()
    frame.loc["a.odd", ["hp ", ".Sheet"]] = [50, 60]
    with pytest.warns(gd.DataWarning, match=r"b\.odd \(hp  is 50, not 2\)"):
        assert forms.update(frame) == 2
    assert rows(sheets.changes()) == [("a.odd", "hp ", 2, 50), ("a.odd", "Sheet", 3, 60)]


def test_a_spreadsheet_may_hold_labels_and_formulas(tmp_path):
    sheets = load(tmp_path / "data")
    (tmp_path / "t.csv").write_text("Sheet;N;r;size;flag;# note\nPA.toy;Plenty;0,25;Large;yes;x\nold.toy;;n/2;L;;\n")
    assert sheets.table("toy").update(tmp_path / "t.csv") == 6
    assert [sheets["pa.toy"].raw(path) for path in ["n", "r", "size", "flag"]] == ["Plenty", "0.25", "Large", "true"]
    assert sheets["ma.toy"]["r"] == 5


def test_a_stale_table_is_refused(tmp_path):
    sheets = load(tmp_path / "data", kid=form("pa.toy"))
    toys = sheets.table("toy")
    toys.to_xlsx(tmp_path / "t.xlsx", columns=["n"])
    sheets["pa.toy"]["n"] = 21
    stale = toys.select("kid.toy").to_pandas(["n"])
    sheets["pa.toy"]["n"] = 22
    with pytest.raises(gd.Error, match="before a pending edit"):
        toys.update(stale)
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book.active["B3"] = 11
    book.save(tmp_path / "t.xlsx")
    assert (toys.update(tmp_path / "t.xlsx"), sheets["ma.toy"]["n"], sheets["kid.toy"]["n"]) == (1, 11, 22)


def test_effects_list_each_descendant_whose_value_moves(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy"), grandkid=form("kid.toy", o=0), own=form("ma.toy", n=1))
    sheets["ma.toy"]["n"] = 12
    changes = sheets.changes()
    assert (rows(changes), next(iter(changes)).kind) == ([("ma.toy", "n", 10, 12)], "sheet")
    assert changes.effects.to_pandas()[["name", "field", "cause", "old", "new"]].to_numpy().tolist() == [
        ["grandkid.toy", "n", "ma.toy", "10", "12"],
        ["kid.toy", "n", "ma.toy", "10", "12"],
        ["kid.toy", "o", "ma.toy", "11", "13"],
        ["ma.toy", "o", "ma.toy", "11", "13"],
    ]
    assert "affects grandkid.toy, kid.toy" in str(changes)


def test_a_diff_shows_what_will_matter_although_no_value_moves(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy"))
    sheets["kid.toy"]["n"], sheets["ma.toy"]["o"] = 10, "n*1.1"
    sheets["pa.toy"].append("path", {})
    assert rows(sheets.changes()) == [
        ("kid.toy", "n", None, 10),
        ("ma.toy", "o", "n+1", "n*1.1"),
        ("pa.toy", "path", 0, 1),
    ]


def test_a_diff_of_two_loads_ignores_spelling_and_follows_types(tmp_path):
    old = load(tmp_path / "old", gone=form())
    respelt = KIT["pa.toy"].replace('"20"', '"20.0"').replace("\n", "\r\n")
    new = load(tmp_path / "new", {"pa.toy": respelt, "share.typ": typ("UnsignedInt", Default=1, Min=0, Max=100)})
    changes = gd.diff(old, new)
    assert rows(changes) == [("share.typ", "Default", "0", "1"), ("gone.toy", None, "gone.toy", None)]
    effects = changes.effects.to_pandas()
    assert (list(effects.name), set(effects.cause)) == (["ma.toy", "old.toy", "pa.toy"], {"share.typ"})


def test_a_whole_array_can_be_scaled_or_unset_but_not_set(tmp_path):
    sheets = load(tmp_path, kid=form("pa.toy", ns=[1, 2], at={"tags": ["a", "b"]}))
    only = sheets.table("toy").select("kid.toy")
    for key in ["at.tags", "AT.TAGS", "at"]:
        with pytest.raises(gd.Error):
            only.set(key, ["c"])
    assert (only.scale("ns", 3), sheets["kid.toy"]["ns"] == [3, 6]) == (2, True)
    assert (only.unset("ns"), only.unset("at"), sheets["kid.toy"].to_bytes().decode()) == (1, 1, form("pa.toy"))


def test_effects_and_problems_reach_defaults_in_structs_that_no_form_writes(tmp_path):
    files = {
        "box.dfn": dfn({"n": "whole.typ", "in": "in.dfn"}),
        "in.dfn": dfn({"a": "real.typ=12/n", "b": "real.typ=1"}),
    }
    sheets = load(tmp_path, files | {"top.box": form(n=3), "kid.box": form("top.box")})
    sheets["top.box"]["n"] = 0
    assert sheets.changes().effects.to_arrow().to_pydict()["field"] == ["n", "in.a", "in.a"]
    assert [problem.code for problem in sheets.problems] == ["failing-formula"] * 2


def test_fractions_in_whole_types_are_kept(tmp_path):
    sheets = load(tmp_path, top=form(n=8, o="n/4"), kid=form("top.toy", n=1), part=form(n=0.25))
    toys = sheets.table("toy")
    toys.select("top.toy").scale("o", 1.1)
    assert (sheets["top.toy"]["o"], sheets["kid.toy"]["o"]) == (2.2, 0.275)
    only, seen = toys.select("part.toy"), []
    for edit, amount in [(only.scale, 1.1), (only.add, 1), (only.set, 0.4)]:
        edit("n", amount)
        seen.append(sheets["part.toy"]["n"])
    only.update(only.to_pandas(["n"]) * 2)
    assert [*seen, sheets["part.toy"]["n"]] == [0.275, 1.275, 0.4, 0.8]


def test_an_update_names_the_rows_that_end_up_with_another_value(tmp_path):
    sheets = load(tmp_path, kid=form("pa.toy"), own=form("pa.toy", n=20), edited=form("pa.toy"))
    frame = sheets.table("toy").to_pandas(["n"])
    frame.loc[["pa.toy", "edited.toy"], "n"] = [300, 4]
    with pytest.warns(gd.DataWarning, match=r"^1 row ended up .*: kid\.toy \(n is 300, not 20\)$"):
        sheets.table("toy").update(frame)
    assert [sheets[f"{name}.toy"]["n"] for name in ["kid", "own", "edited"]] == [300, 20, 4]


def test_only_a_newly_crossed_bound_is_refused(tmp_path):
    sheets = load(tmp_path, low=form(share=-10), sum=form(share="n-20"), fine=form(share=90))
    toys = sheets.table("toy")
    toys.scale("share", 1.1)
    assert [sheets[f"{name}.toy"]["share"] for name in ["low", "sum", "fine"]] == [-11, -15.4, 99]
    for name in ["low.toy", "sum.toy", "fine.toy"]:
        with pytest.raises(gd.Error, match="above 100"):
            toys.select(name).add("share", 200)


def test_check_finds_inherited_formulas_and_defaults_out_of_bounds(tmp_path):
    files = {"box.dfn": dfn({"n": "whole.typ", "in": "in.dfn"}), "in.dfn": dfn({"a": "share.typ=n-9"})}
    sheets = load(tmp_path, files | {"a.box": form()}, top=form(share="n*10"), kid=form("top.toy", n=11))
    assert [(one.message[:3], one.help) for one in sheets.check("out-of-bounds")] == [
        ("-3 ", "it is the value of 'in.a' in a.box"),
        ("110", "it is the value of 'share' in kid.toy"),
    ]


def test_effects_list_what_moves_within_the_edited_form(tmp_path):
    sheets = load(tmp_path, kid=form("old.toy", o="n*2"))
    sheets["kid.toy"].parents = []
    sheets["kid.toy"]["n"] = 1
    effects = sheets.changes().effects.to_arrow().to_pydict()
    assert (effects["field"], effects["old"], effects["cause"]) == (["r", "o"], ["1.5", "12"], ["kid.toy"] * 2)


def test_a_form_that_becomes_unreadable_has_a_row(tmp_path):
    old, new = load(tmp_path / "old"), load(tmp_path / "new", old="<FORM>")
    assert [row[:3] for row in rows(gd.diff(old, new))] == [
        ("ma.toy", "(unreadable)", None),
        ("old.toy", "(unreadable)", None),
    ]
    assert rows(gd.diff(new, old))[0][2:] == ("its parent 'old.toy' cannot be loaded", None)
    assert len(gd.diff(*(gd.georges.load(tmp_path / side / "ma.toy") for side in ["old", "new"]))) == 1


def test_an_edited_workbook_warns_of_the_rows_that_follow_a_parent(tmp_path):
    toys = load(tmp_path / "data", kid=form("pa.toy")).table("toy")
    toys.to_xlsx(tmp_path / "t.xlsx", columns=["n"])
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book.active["B5"] = 300
    book.save(tmp_path / "t.xlsx")
    with pytest.warns(gd.DataWarning, match=r"kid\.toy \(n is 300, not 20\)"):
        assert toys.update(tmp_path / "t.xlsx") == 1


def test_a_colour_selects_as_a_form_gives_it():
    sheets = gd.georges.sample()
    colour, creatures = sheets["fox.creature"]["Look.Fur color"], sheets.table("creature")
    for wanted in (colour, [colour, (1, 2, 3)]):
        assert list(creatures.where(**{"Look.Fur color": wanted})) == ["fox.creature"]


def test_every_cell_that_is_no_number_is_named(tmp_path):
    (tmp_path / "x.csv").write_text("sheet,Basics.Speed\nfox.creature,50%\nwolf.creature,fast\n")
    with pytest.raises(gd.Error, match=r"(?s)cell B2.*'50%'.*cell B3.*no field 'fast'"):
        gd.georges.sample().table("creature").update(tmp_path / "x.csv")


def test_a_name_says_which_table_is_edited(cli):
    folder = gd.georges.sample().folders[0]
    assert "8 -> 3" in cli("edit", folder, "--name", "fox.creature", "--set", "Basics.Level=3")[1]
