"""Folders, encodings, broken files, limits, pickles and threads."""

import json
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from georges_files import KIT, dfn, form, load, raw_form, typ, write
from toy_mod import commit, git

import gamedefs as gd

TEXT = '<?xml version="1.0"{}?>\n<FORM>\n\t<STRUCT>\n\t\t<ATOM Name="s" Value="café"/>\n\t</STRUCT>\n</FORM>\n'


@pytest.mark.parametrize(
    ("declared", "mark", "codec"),
    [
        ("", "", "utf-8"),
        ("", "\ufeff", "utf-8"),
        (' encoding="UTF-16"', "\ufeff", "utf-16-le"),
        ("", "\ufeff", "utf-16-be"),
        (" encoding='ISO-8859-1'", "", "latin-1"),
        (' encoding="windows-1252"', "", "cp1252"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_encodings_and_line_ends_survive_an_edit(tmp_path, declared, mark, codec, line_end):
    text = mark + TEXT.format(declared).replace("\n", line_end)
    sheets = load(tmp_path, kid=text.encode(codec))
    kid = sheets["kid.toy"]
    assert (kid["s"], kid.origin("s").line, kid.to_bytes()) == ("café", 4, text.encode(codec))
    kid["t"] = "鴉"
    sheets.save()
    added = f'"/>{line_end}\t\t<ATOM Name="t" Value="&#x9D09;"/>'
    assert (tmp_path / "kid.toy").read_bytes() == text.replace('"/>', added).encode(codec)


BROKEN = {
    "syntax-error": [
        "<FORM>\n<STRUCT>\n</FORM>",
        "",
        "<FORM><STRUCT>",
        TEXT.format("").encode("latin-1"),
        "<FORM>&x;</FORM>",
    ],
    "bad-structure": [
        "<DFN/>",
        "<FORM/>",
        '<FORM Version="one"><STRUCT/></FORM>',
        '<FORM State="new"><STRUCT/></FORM>',
        raw_form('<FOO Name="n"/>'),
        raw_form('<VSTRUCT Name="any"/>'),
    ],
    "missing-parent": [form("nobody.toy"), "<FORM><PARENT/><STRUCT/></FORM>"],
    "broken-parent": [form("spot.dfn")],
    "cyclic-parent": [form("ma.toy", "bad.toy")],
    "missing-definition": [form(any=("nothing.dfn", {}))],
    "over-limit": [
        raw_form("<STRUCT>" * 50_000 + "</STRUCT>" * 50_000),
        '<!DOCTYPE FORM [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><FORM><STRUCT/>&b;</FORM>',
    ],
}


@pytest.mark.parametrize(("code", "number"), [(code, n) for code in BROKEN for n in range(len(BROKEN[code]))])
def test_a_broken_form_raises_and_is_a_problem_but_stops_nothing(tmp_path, code, number):
    sheets = load(tmp_path, bad=BROKEN[code][number], heir=form("bad.toy"))
    with pytest.raises(gd.Error, match=r"bad\.toy:\d+:\d+: ") as raised:
        sheets["bad.toy"]
    assert isinstance(raised.value, gd.ParseError) == (code == "syntax-error")
    with pytest.raises(gd.Error, match=r"its parent 'bad\.toy' cannot be loaded; .*bad\.toy:"):
        sheets["heir.toy"]
    assert [problem.code for problem in sheets.problems] == [code, "broken-parent"]
    with pytest.warns(gd.DataWarning, match="2 files could not be read"):
        assert list(sheets.table("toy")) == ["ma.toy", "old.toy", "pa.toy"]
    assert (len(sheets.table("toy")), len(sheets), "bad.toy" in sheets) == (3, 3, False)


@pytest.mark.parametrize(
    ("files", "code", "where"),
    [
        ({"box.dfn": dfn({"a": "in.dfn"}), "in.dfn": dfn({"b": "whale.typ"})}, "missing-definition", "in.dfn:3"),
        ({"box.dfn": dfn({"a": "odd.typ"}), "odd.typ": typ("Float")}, "bad-structure", "odd.typ:2"),
        ({"box.dfn": dfn({}, ["box.dfn"])}, "cyclic-definition", "box.dfn:3"),
    ],
)
def test_a_fault_at_any_depth_refuses_a_definition_and_its_forms(tmp_path, files, code, where):
    sheets = load(tmp_path, files | {"a.box": form()})
    for attempt in [lambda: sheets["a.box"], lambda: sheets.table("box"), lambda: sheets.definitions["box.dfn"]]:
        with pytest.raises(gd.Error, match=where):
            attempt()
    assert sorted(problem.code for problem in sheets.problems) == sorted([code, "broken-definition"])


def test_a_form_without_a_definition_is_a_problem_and_other_files_are_not(tmp_path):
    sheets = load(tmp_path, {"a.stray": form(), "notes.txt": "a <FORM> is a sheet", "icon.png": b"\x89PNG\xff"})
    assert [(problem.code, os.path.basename(problem.file)) for problem in sheets.problems] == [
        ("missing-definition", "a.stray")
    ]
    with pytest.raises(gd.Error, match=r"no definition called 'stray\.dfn'"):
        sheets["a.stray"]
    with pytest.raises(KeyError, match=r"Did you mean 'old\.toy'"):
        sheets["olf.toy"]
    with pytest.raises(KeyError, match="Did you mean 'toy'"):
        sheets.table("tou")


def test_nothing_to_load_is_an_error(tmp_path):
    with pytest.raises(gd.Error, match=r"no \.dfn file"):
        gd.georges.load(tmp_path)
    with pytest.raises(FileNotFoundError):
        gd.georges.load(tmp_path / "absent")


def test_of_two_files_with_one_name_the_earlier_wins(tmp_path):
    first, second = write(tmp_path / "z", {"PA.toy": form(n=1)}), write(tmp_path / "a", KIT)
    with pytest.warns(gd.DataWarning, match="has the same name"):
        assert gd.georges.load(first, second)["pa.toy"]["n"] == 1
    assert gd.georges.load(second, second).problems == []


def test_long_chains_and_explosions_end_quickly(tmp_path):
    steps = range(150)
    files = {
        "loop.typ": typ("Double", {"Again": "Again"}, Default="Again"),
        "deep.dfn": dfn(
            {f"n{n}": f"real.typ=n{n + 1}/2+n{n + 1}/2" for n in steps}
            | {f"s{n}": f'word.typ="s{n + 1}""s{n + 1}"' for n in range(60)}
            | {"n150": "real.typ=1", "s60": "word.typ=x", "loop": "loop.typ", "free": "real.typ"}
        ),
        "a.deep": form(free="(" * 100_000),
        "b.deep": form(free="+".join("1" * 100_000)),
        "a.w0": form(),
        "w40.dfn": dfn({"x": "whole.typ"}),
    }
    files |= {f"w{n}.dfn": dfn({"a": f"w{n + 1}.dfn", "b": f"w{n + 1}.dfn"}) for n in range(40)}
    files |= {f"g{n}.toy": form(*[f"g{n - 1}.toy"] * 2 if n else [], o=n) for n in range(1100)}
    sheets = load(tmp_path, files)
    deep = sheets["a.deep"]
    assert (deep["n60"], deep["s50"], sheets["b.deep"]["free"]) == (1, "x" * 1024, 100_000)
    for path, reason in [("n0", "limit of 100"), ("s0", "longer than"), ("loop", "cycle"), ("free", "brackets")]:
        with pytest.raises(gd.Error, match=reason):
            deep[path]
    assert (deep.to_dict()["n49"], deep.to_dict()["n50"]) == (None, 1)
    assert (sheets["a.w0"]["a." * 40 + "x"], sheets["g999.toy"]["o"]) == (6, 999)
    for attempt in [sheets["a.w0"].paths, lambda: sheets.table("w0").to_pandas("*"), lambda: sheets["g1099.toy"]]:
        with pytest.raises(gd.Error, match="limit of"):
            attempt()


def test_a_load_is_a_snapshot(tmp_path):
    small = load(tmp_path / "small")
    large = load(tmp_path / "large", {f"f{n}.toy": form() for n in range(300)})
    assert large["ma.toy"]["n"] == 10
    # A file's time comes from a coarse clock.
    time.sleep(0.03)
    for folder in ["small", "large"]:
        write(tmp_path / folder, {"ma.toy": form(n=1), "pa.toy": form(n=2)})
    assert (small["pa.toy"]["n"], large["ma.toy"]["n"]) == (20, 10)
    for attempt in [lambda: large["pa.toy"], lambda: large.table("toy"), large.check]:
        with pytest.raises(gd.Error, match="has changed since"):
            attempt()


def test_a_git_revision(tmp_path):
    sheets = load(tmp_path)
    commit(tmp_path)
    sheets["pa.toy"]["n"] = 1
    sheets.create("new.toy", "pa.toy")
    git(tmp_path, "apply", stdin=sheets.changes().patch())
    old, new = gd.georges.load(tmp_path, rev="HEAD"), gd.georges.load(tmp_path)
    assert list(gd.diff(old, new)) == list(sheets.changes())
    assert len(gd.diff(old, new)) == 2
    old["pa.toy"]["n"] = 3
    with pytest.raises(gd.Error, match="never rewritten"):
        old.save()


def test_pickles_need_no_disk_and_keep_pending_edits(tmp_path):
    sheets = load(tmp_path / "here", kid=form("ma.toy"))
    sheets["ma.toy"]["n"] = 4
    sheets.create("new.toy", "kid.toy")
    stored = pickle.dumps([sheets, sheets["new.toy"], sheets.table("toy").where(n=4), sheets["ma.toy"]["at"]])
    (tmp_path / "here").rename(tmp_path / "gone")
    copy, one, table, struct = pickle.loads(stored)
    assert list(copy.changes()) == list(sheets.changes())
    assert (one["o"], one.origin("o"), struct["x"]) == (5, sheets["new.toy"].origin("o"), 6)
    assert list(table.to_pandas().index) == ["kid.toy", "ma.toy", "new.toy"]
    with pytest.raises(gd.Error, match="read-only copy"):
        one["n"] = 1
    (tmp_path / "gone").rename(tmp_path / "here")
    for attempt in [
        copy.save,
        copy.undo,
        copy.revert,
        lambda: copy.save(to=tmp_path / "out"),
        lambda: copy.create("late.toy"),
        lambda: copy["ma.toy"]["ns"].append(1),
        lambda: table.scale("n", 2),
    ]:
        with pytest.raises(gd.Error, match="read-only copy"):
            attempt()
    assert (tmp_path / "here/ma.toy").read_text() == KIT["ma.toy"]


def test_threads_lose_no_edit(tmp_path):
    sheets = load(tmp_path, {f"f{n}.toy": form("ma.toy", n=0) for n in range(300)})

    def work(_):
        sheets.table("toy").select(["f1.toy", "f2.toy"]).add("n", 1)
        table = sheets.table("toy").to_arrow(["n", "o"]).to_pydict()
        return table["o"][1] - table["n"][1]

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(40))) == {1}
    assert sheets["f2.toy"]["o"] == 41


def test_reprs_and_html_keep_text_as_text(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy", t="<script>"))
    assert repr(sheets) == f"<Sheets {tmp_path}: 4 forms (toy)>"
    assert repr(sheets["kid.toy"]) == "<Form kid.toy, child of ma.toy>"
    assert repr(sheets["kid.toy"]["ns"]) == "[1, 2]"
    html = sheets["kid.toy"]._repr_html_()
    assert ("&lt;script&gt;" in html, "<script>" in html, "n+1" in html) == (True, False, True)


def test_the_page_links_values_to_where_they_are_written():
    page = json.loads(gd.georges.sample()._page())
    paths = [file["path"] for file in page["files"]]
    fox = {node[0]: node for node in page["trees"][paths.index("creatures/fox.creature")]}
    hunter = paths.index("creatures/_hunter.creature")
    assert fox["(parent)"][2:] == ["_hunter.creature", [hunter, 0]]
    assert fox["Basics"][2][:2] == [
        ["Level", 7, "8"],
        ["Diet", 0, "meat", [hunter, 7], "written as Hunter, from _hunter.creature"],
    ]
    assert ([table["name"] for table in page["tables"]], page["findings"]) == (["creature", "item"], [])


def test_the_page_says_that_a_table_is_cut_and_keeps_what_most_forms_set(tmp_path):
    names = [f"f{n}" for n in range(300)]
    files = {"wide.dfn": dfn(dict.fromkeys([*names, "level"], "whole.typ")), "top.wide": form(level=1)}
    files |= {"kid.wide": form("top.wide"), "all.wide": form(**dict.fromkeys(names, 1))}
    table = json.loads(load(tmp_path, files)._page())["tables"][1]
    assert (table["name"], table["columns"][-1]) == ("wide (250 of 301 columns)", "level")


def tree(folder, **more):
    files = {name if name.endswith(".toy") else f"DFN/{name}": text for name, text in KIT.items()}
    return write(folder, files | {"far.toy": form(typo=1), "zoo/a/kid.toy": form("ma.toy", odd=1)} | more)


def test_a_folder_without_definitions_stands_for_its_tree(tmp_path):
    sheets = gd.georges.load(tree(tmp_path / "old") / "zoo")
    for one in [sheets, pickle.loads(pickle.dumps(sheets))]:
        assert (list(one), list(one.table("toy")), one["kid.toy"]["o"]) == (["kid.toy"], ["kid.toy"], 11)
    assert [os.path.basename(found.file) for found in sheets.check()] == ["kid.toy"]
    new = tree(tmp_path / "new", **{"pa.toy": form(), "zoo/a/kid.toy": form("ma.toy", t="x")})
    assert [change[1:3] for change in gd.diff(sheets, gd.georges.load(new / "zoo"))] == [("kid.toy", "t")]
    sheets.table("toy").set("n", 3)
    assert sheets.save() == [tmp_path / "old/zoo/a/kid.toy"]


def test_a_lone_form_among_the_definitions_gets_the_whole_tree(tmp_path):
    tree(tmp_path, **{"DFN/ai/box.dfn": dfn({"n": "whole.typ"}), "DFN/ai/a.box": form()})
    sheets = gd.georges.load(tmp_path / "DFN/ai/a.box")
    assert (sheets.folders, sheets["a.box"]["n"]) == ([tmp_path], 6)
