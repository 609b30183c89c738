"""Which text a path has, and what NeL makes of it."""

import math
import random

import pytest
from georges_files import dfn, form, load, raw_form, typ

import gamedefs as gd


def seen(one, *paths):
    return [(one[path], one.origin(path).kind) for path in paths]


def test_defaults_come_from_the_element_and_then_the_type(tmp_path):
    kid = load(tmp_path, kid=form())["KID.toy"]
    assert seen(kid, "n", "o", "s", "at.x") == [(6, "type"), (2, "dfn"), ("", "type"), (6, "type")]
    assert (kid.text("n"), kid.raw("n"), kid["ns"], kid["any"]) == ("6.000000", "6", [], {})
    assert (kid.origin("o").file, kid.origin("o").line) == (str(tmp_path / "toy.dfn"), 4)
    for path in ["N", "ns[0]", "any.x", "n.", "n.x", "ns.[0]", "at[0]", "path.nope", "ns[", "Odd name?"]:
        assert path not in kid
        with pytest.raises(KeyError):
            kid[path]
    for path, reason in [("r", "neither a value nor a default"), ("at", "a struct"), ("ns", "an array")]:
        with pytest.raises(gd.Error, match=reason):
            kid.text(path)
    assert kid[".at..x"] == kid["Odd name? "] == 6


def test_the_first_parents_ancestors_beat_the_second_parent(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy", "pa.toy"), other=form("sub\\PA.TOY", "ma.toy"))
    kid = sheets["kid.toy"]
    assert [kid[path] for path in ["n", "r", "t", "s", "any.x", "any.y"]] == [10, 1.5, "dad", "kid.toy", 8, 6]
    assert (kid["ns"], kid["ns[2]"]) == ([1, 2], 9)
    assert kid.origin("r") == (str(tmp_path / "old.toy"), 4, 27, "parent")
    assert (kid.parents, kid.ancestors) == (["ma.toy", "pa.toy"], ["ma.toy", "old.toy", "pa.toy"])
    assert sheets["pa.toy"].children == ["kid.toy", "other.toy"]
    assert [sheets["other.toy"][path] for path in "nor"] == [20, 21, 2.5]


def test_an_empty_atom_hides_the_parents(tmp_path):
    kid = load(tmp_path, kid=form("ma.toy", n="", o=""))["kid.toy"]
    assert seen(kid, "n", "o") == [(6, "type"), (2, "dfn")]


def test_arrays_keep_their_own_length_and_merge_items_by_index(tmp_path):
    sheets = load(
        tmp_path, a=form("ma.toy", ns=[9], path=[{"x": 5}, {}]), b=form("ma.toy", ns=[]), c=form("ma.toy", ns=[""])
    )
    a = sheets["a.toy"]
    assert (a["ns"], "ns[1]" in a, sheets["b.toy"]["ns"]) == ([9], False, [])
    assert seen(sheets["c.toy"], "ns[0]") == [(5, "dfn")]
    assert seen(a, "path[0].x", "path[0]y", "path[1].y") == [(5, "form"), (4, "parent"), (6, "type")]


def test_a_pointer_takes_fields_by_name_from_another_definition(tmp_path):
    chosen = ("note.dfn", {})
    sheets = load(tmp_path, kid=form("ma.toy", any=chosen), lone=form(any=chosen))
    kid = sheets["kid.toy"]
    assert (kid.text("any.x"), kid["any.k"], "any.y" in kid) == ("8.000000", "", False)
    assert (kid.definition("any"), seen(sheets["lone.toy"], "any.x")) == ("note.dfn", [("nx", "dfn")])
    assert sheets.table("toy").to_pandas("any.x")["any.x"].dropna().to_dict() == {
        "kid.toy": "8",
        "lone.toy": "nx",
        "ma.toy": "8",
    }


def test_the_first_tag_with_the_right_name_and_kind_wins(tmp_path):
    content = """<STRUCT Name="n"/><ATOM Name="n" Value="1"/><ATOM Name="n" Value="2"/><ATOM Name="junk"/>
        <ATOM Name="s"> two\r\nlines </ATOM><ARRAY Name="ns"><STRUCT/><ATOM Name="caption" Value="3"/></ARRAY>"""
    held = (
        '<FORM Parent="pa.toy"><STRUCT/><STRUCT><ATOM Name="n" Value="1"/></STRUCT><PARENT Filename="ma.toy"/></FORM>'
    )
    sheets = load(tmp_path, kid=raw_form(content), held=held)
    assert [sheets["kid.toy"][path] for path in ["n", "s", "ns"]] == [1, " two\nlines ", [3]]
    assert (sheets["held.toy"]["n"], sheets["held.toy"].parents) == (20, ["pa.toy", "ma.toy"])


NUMBERS = {
    "41": 41, "2.25": 2.25, "9/2": 4.5, "Plenty": 500, "plenty+1": 501, "Double": 12, "011": 9, "0x2A": 42,
    "2e2": 200, "2e+2": 4, "25e-1": 2.5, ".5": 0.5, "6^3": 5, "1<-2": 4, "-8->1": -4, "3--1": 4, "-9%4": -1,
    "round(-1.5)": -1, "!0.3": 1, "~1": 4294967294, "$filename": 34, '"at.x"+1': 7, "#n": 1, "#s": 0, "#r": 0,
    "1+2*3": 7, "2*(3+4)": 14, "8/2/2": 2, "1<<2+1": 8, "3=2": 1, "2=2": 0, "1|2&0": 1, "1||0&&0": 1, "1^^1": 0,
    "1<2==1": 1, "max(1,pow(2,3))": 8, "int(-2.7)": -2, "sq(3)": 9, "mantissa(12)": 0.75, "exponent(12)": 4,
    "floor(pi)+ceil(e)": 6, " 1 +\t1 ": 2, "log(0)": -math.inf, "1/3": 0.333333, "rand(3,3)": 3,
}  # fmt: skip
FAILING = ["1/0", "09", "00.5", "1.", "+1", "--1", "1,5", "at.x", "true", "#nope", "o", "(1", "2x", "max(1)", '"n', "s"]
TEXTS = {
    "Blue": "b", "blue": "blue", "Blue sky": "Blue sky", 'Blue"t"': "bT", '"t"_1': "T_1", '"n"': "6.000000",
    '"r"!': "!", "{n}": "6", "{n/7}": "0.857143", "{$z4n}": "0006", "{$z4-n}": "-006", "{2000000}": "2e+06",
    "{1/100000}": "1e-05", "n}": "n}", "$filename": "kid34.toy", "{$filename}": "34", "$5": "$5",
    "x\\y\\\\z": "xy\\z", '\\"q\\"': '"q"', "Bl\\ue": "b",
}  # fmt: skip


def test_expressions(tmp_path):
    kid = load(tmp_path, kid34=form())["kid34.toy"]
    for text, number in NUMBERS.items():
        kid.set_raw("o", text)
        assert (kid["o"], type(kid["o"]), kid.text("o")) == (number, type(number), f"{number:f}"), text
    for text in FAILING:
        kid.set_raw("o", text)
        with pytest.raises(gd.Error, match=r"kid34.toy:4:\d+: 'o' of kid34.toy has no value"):
            kid["o"]
    kid.set_raw("o", "-0")
    assert kid.text("o") == "-0.000000"


def test_texts(tmp_path):
    kid = load(tmp_path, kid34=form(t="T"))["kid34.toy"]
    for text, result in TEXTS.items():
        kid.set_raw("s", text)
        assert kid["s"] == result, text
    for text in ['"nope"', '"at"', '"t', "{n", "{}", '""', '"s"x']:
        kid.set_raw("s", text)
        with pytest.raises(gd.Error, match="has no value"):
            kid["s"]


def test_references_start_at_the_form_that_was_asked_and_keep_six_decimals(tmp_path):
    sheets = load(tmp_path, a=form("ma.toy", n=1), b=form(n="1/3", o="n*3"), c=form(s="12abc", n="s+1"))
    assert (sheets["a.toy"]["o"], sheets["b.toy"]["o"], sheets["c.toy"]["n"]) == (2, 0.999999, 13)


def test_numbers_are_rounded_and_printed_as_in_c(tmp_path):
    kid, draw = load(tmp_path, kid=form(s="{r}"))["kid.toy"], random.Random(5)
    for _ in range(500):
        top, bottom = draw.randrange(10 ** draw.randrange(1, 13)), draw.choice([3, 7, 128, 2_000_000, 10**9 + 7])
        kid.set_raw("r", f"{top}/{bottom}")
        printed = f"{top / bottom:f}"
        assert (kid.text("r"), kid["r"], kid["s"]) == (printed, float(printed), f"{float(printed):g}")


def test_flags_and_colours_are_typed_and_what_is_neither_stays_text(tmp_path):
    sheets = load(tmp_path, a=form(flag="TRUE", tint="300,-1, 2.9,8"), b=form(flag="maybe", tint="1;2;3"))
    assert sheets["a.toy"]["flag"] is True
    assert (sheets["a.toy"]["tint"], sheets["a.toy"]["size"]) == ((255, 0, 2), "S")
    assert (sheets["b.toy"]["flag"], sheets["b.toy"]["tint"]) == ("maybe", "1;2;3")


def test_items_by_ordinal_and_a_field_of_every_item(tmp_path):
    kid = load(tmp_path, kid=form(ns=[4, 5], path=[{"x": 1, "tags": ["a"]}, {"x": 2}]))["kid.toy"]
    assert (kid["ns.1"], kid["path.2.x"], kid["path.x"], kid["path.tags"]) == (4, 2, [1, 2], [["a"], []])
    assert "ns.0" not in kid
    assert kid["path"][-1]["x"] == 2
    assert dict(kid["at"]) == {"x": 6, "y": 6, "tags": []}
    assert kid.to_dict()["path"][0] == {"x": 1, "y": 6, "tags": ["a"]}
    assert kid.to_dict()["r"] is None
    assert kid.paths(defaults=False) == ["ns[0]", "ns[1]", "path[0].x", "path[0].tags[0]", "path[1].x"]


def test_a_definition_has_its_parents_elements_first_and_may_hold_itself(tmp_path):
    files = {
        "tree.dfn": dfn({"x": "word.typ", "next": "tree.dfn", "twigs": "tree.dfn[]"}, ["spot.dfn"]),
        "a.tree": form(next={"x": 1}, twigs=[{"y": 2}]),
    }
    sheets = load(tmp_path, files)
    tree = sheets["a.tree"]
    assert (list(tree), tree["next.x"], tree["next.next.next.x"]) == (["x", "y", "tags", "next", "twigs"], 1, 6)
    assert tree.paths() == ["x", "y", "next.x", "next.y", "twigs[0].x", "twigs[0].y"]
    assert list(sheets.table("tree").to_pandas("*")) == tree.paths()
    definition = sheets.definitions["TREE.dfn"]
    assert (definition.parents, definition.elements["x"].filename) == (["spot.dfn"], "whole.typ")
    assert definition.elements["twigs"] == ("twigs", "Dfn", "tree.dfn", None, True, "*.*")


def test_types(tmp_path):
    sheets = load(tmp_path, {"bit.typ": typ("UnsignedInt", {"true": 1, "false": 0}, Increment=1)})
    assert sheets.types["share.typ"][2:8] == ("UnsignedInt", "Edit", "0", "0", "100", None)
    assert sheets.types["bit.typ"].labels == {"true": "1", "false": "0"}
    assert ("bit.typ" in sheets.types, "toy.dfn" in sheets.types, len(sheets.definitions)) == (True, False, 3)
    with pytest.raises(KeyError, match=r"Did you mean 'share\.typ'"):
        sheets.types["shore.typ"]


def test_inheritance_agrees_with_a_plain_search(tmp_path):
    def find(name, steps):
        parents, tree = written[name]
        for step in steps:
            if isinstance(step, int) and step >= len(tree):
                return None
            if isinstance(step, str) and step not in tree:
                return next((found for parent in parents if (found := find(parent, steps)) is not None), None)
            tree = tree[step]
        return tree

    def some(**makers):
        return {key: make() for key, make in makers.items() if draw.random() < 0.5}

    def spot():
        return some(x=atom, y=atom, tags=lambda: [atom() for _ in range(draw.randrange(3))])

    def atom():
        return draw.choice(["", *map(str, range(10, 20))])

    draw, written = random.Random(3), {}
    for number in range(150):
        parents = draw.sample(list(written)[-8:], min(len(written), draw.randrange(4)))
        tree = some(n=atom, at=spot, path=lambda: [spot() for _ in range(draw.randrange(4))])
        written[f"f{number}.toy"] = (parents, tree)
    sheets = load(tmp_path, {name: form(*parents, **tree) for name, (parents, tree) in written.items()})
    table = sheets.table("toy").to_arrow("*").to_pydict()
    for row, name in enumerate(table["sheet"]):
        for steps in [["n"], ["at", "y"], *(["path", index, "x"] for index in range(3))] if name in written else []:
            path = ".".join(map(str, steps)).replace(".0", "[0]").replace(".1", "[1]").replace(".2", "[2]")
            exists = len(steps) < 3 or find(name, steps[:2]) is not None
            wanted = int(find(name, steps) or 6) if exists else None
            assert (sheets[name].get(path), table[path][row]) == (wanted, wanted), (name, path)


def test_the_games_own_conversions(tmp_path):
    kid = load(tmp_path, kid=form(s="-3.9kg", t="400,2,3", n=2**24 + 1, r=0.9))["kid.toy"]
    assert [kid.get_int("s"), kid.get_int("s", signed=False), kid.get_int("t", 8)] == [-3, 0, 127]
    assert [kid.get_int("n"), kid.get_float("s"), kid.get_color("t")] == [2**24, -3.9, (255, 2, 3)]
    assert [kid.get_bool("s"), kid.get_bool("r")] == [True, False]
    for read in [kid.get_int, kid.get_float, kid.get_bool, kid.get_color]:
        with pytest.raises(gd.Error, match="is 'S', which is no"):
            read("size")
