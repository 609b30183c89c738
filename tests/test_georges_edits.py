"""Edits of single forms change what was asked for, and no other byte."""

import random
import re

import pytest
from georges_files import KIT, form, load, raw_form, write

import gamedefs as gd


def text(one):
    return one.to_bytes().decode()


def test_a_new_value_goes_where_the_definition_has_it_and_leaves_no_trace(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy", o=1, share=2))
    kid = sheets["kid.toy"]
    kid["at.y"], kid["n"], kid["size"], kid["at.x"], kid["o"] = 4, 10, "L", 3, 7
    assert text(kid) == form("ma.toy", n=10, o=7, at={"x": 3, "y": 4}, share=2, size="Large")
    for path in ["at.x", "size", "at.y", "n"]:
        del kid[path]
    kid["o"] = 1
    assert (sheets.changes().patch(), sheets.save()) == (b"", [])
    with pytest.raises(KeyError, match="does not itself write"):
        del kid["n"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "<FORM><STRUCT/></FORM>",
            '<FORM><STRUCT><STRUCT Name="at"><ATOM Name="x" Value="1"/></STRUCT></STRUCT></FORM>',
        ),
        (
            "<FORM>\r\n\t<STRUCT>\r\n\t\t<ATOM Value='2' Name='n' /> <!-- why -->\r\n\t</STRUCT>\r\n</FORM>",
            "<FORM>\r\n\t<STRUCT>\r\n\t\t<ATOM Value='2' Name='n' /> <!-- why -->\r\n\t\t<STRUCT Name='at'>\r\n"
            "\t\t\t<ATOM Name='x' Value='1' />\r\n\t\t</STRUCT>\r\n\t</STRUCT>\r\n</FORM>",
        ),
        (raw_form('<STRUCT Name="at"><ATOM Name="x">5</ATOM></STRUCT>'), None),
        (raw_form("<STRUCT Name='at'><ATOM Value = '5' Name='x' Note='>'/><ATOM Name='x' Value='9'/></STRUCT>"), None),
    ],
)
def test_an_edit_copies_the_layout_around_it(tmp_path, before, after):
    kid = load(tmp_path, kid=before)["kid.toy"]
    kid["at.x"] = 1
    assert text(kid) == (after or before.replace("5", "1"))


def test_removing_a_value_removes_its_hidden_copies(tmp_path):
    kid = load(tmp_path, kid=raw_form('<ATOM Name="n" Value="1"/>\n<!-- c -->\n<ATOM Name="n" Value="2"/>'))["kid.toy"]
    del kid["n"]
    assert text(kid) == raw_form("<!-- c -->")


@pytest.mark.parametrize(
    ("path", "given", "raw", "value"),
    [
        ("n", 2.5, "3", 3),
        ("n", "010", "10", 10),
        ("n", 2**53, str(2**53), 2**53),
        ("r", 1.15 * 1.1, "1.265", 1.265),
        ("r", 1e21, "1" + "0" * 21, 1e21),
        ("n", "Plenty", "Plenty", 500),
        ("n", "o*4", "o*4", 8),
        ("flag", True, "true", True),
        ("size", "large", "Large", "L"),
        ("tint", (1, 2, 3), "1,2,3", (1, 2, 3)),
        ("s", 'C:\\a "b" {c} $filename', 'C:\\\\a \\"b\\" \\{c} \\$filename', 'C:\\a "b" {c} $filename'),
        ("s", "<a>\r\n\t&'", "<a>\r\n\t&'", "<a>\r\n\t&'"),
        ("s", "", "", ""),
    ],
)
def test_values_are_written_as_their_type_wants(tmp_path, path, given, raw, value):
    sheets = load(tmp_path, kid=form("old.toy"))
    sheets["kid.toy"][path] = given
    sheets.save()
    kid = gd.georges.load(tmp_path)["kid.toy"]
    assert (kid.raw(path), kid[path]) == (raw, value)


@pytest.mark.parametrize(
    ("path", "given", "reason"),
    [
        ("n", "plenti", "Did you mean 'Plenty'"),
        ("n", "o", "cycle"),
        ("n", float("nan"), "cannot be written"),
        ("n", None, "cannot be written"),
        ("n", True, "not a flag"),
        ("n", [1], "single value"),
        ("share", 101, "above 100"),
        ("share", "n*50", "above 100"),
        ("share", -1, "below 0"),
        ("size", "Huge", "which has Small, Large"),
        ("flag", "perhaps", "not a flag"),
        ("tint", (1, 2, 300), "not a colour"),
        ("s", "a\0b", "XML cannot hold"),
        ("at", {"x": 1, "z": 2}, "no field 'z'"),
        ("ns", 3, "takes a list"),
        ("ns[2]", 3, "has 2 items"),
        ("shore", 3, "Did you mean 'share'"),
    ],
)
def test_a_refused_edit_changes_nothing(tmp_path, path, given, reason):
    sheets = load(tmp_path, kid=form("ma.toy", "pa.toy"))
    with pytest.raises(gd.Error, match=reason):
        sheets["kid.toy"][path] = given
    assert sheets.changes().patch() == b""
    with pytest.raises(gd.Error, match="no edit to undo"):
        sheets.undo()


def test_editing_an_inherited_array_keeps_its_other_items(tmp_path):
    sheets = load(tmp_path, mid=form(ns=["n+1", 2, 3], path=[{"x": 1}, {"x": 2, "y": 3}]), kid=form("mid.toy"))
    kid = sheets["kid.toy"]
    kid["ns"][1] = 9
    kid["path"][1]["x"] = 8
    assert text(kid) == form("mid.toy", ns=["n+1", 9, 3], path=[{}, {"x": 8}])
    assert [change[2:5] for change in sheets.changes()] == [("ns[1]", 2, 9), ("path[1].x", 2, 8)]
    del kid["path[0]"]
    kid.append("path", {"x": 4})
    assert [(item["x"], item["y"]) for item in kid["path"]] == [(8, 3), (4, 6)]
    kid["ns"], kid["path.y"] = [5], 0
    assert (kid["ns"], kid["path.y"]) == ([5], [0, 0])


def test_pointers(tmp_path):
    sheets = load(tmp_path, kid=form("ma.toy"), lone=form())
    sheets["kid.toy"]["any.y"] = 1
    assert text(sheets["kid.toy"]) == form("ma.toy", any=("spot.dfn", {"y": 1}))
    lone = sheets["lone.toy"]
    with pytest.raises(KeyError, match="no form chooses a definition"):
        lone["any.x"] = ""
    lone.set_definition("any", "note.dfn")
    lone["any.x"] = ""
    assert lone["any"] == {"x": "", "k": ""}


def test_parents(tmp_path):
    sheets = load(tmp_path, {"a.spot": form()}, kid=form(n=1), heir=form("kid.toy"))
    kid = sheets["kid.toy"]
    for parents in [["ma.toy", "pa.toy"], ["pa.toy"], [], ["pa.toy"]]:
        kid.parents = parents
        assert text(kid) == form(*parents, n=1)
    assert [change[2:5] for change in sheets.changes()] == [("(parents)", None, "pa.toy")]
    assert set(sheets.changes().effects.to_pandas().query("name == 'heir.toy'").field) >= {"r", "t", "ns[2]"}
    for parent, reason in [
        (sheets["heir.toy"], "own ancestor"),
        ("a.spot", "another definition"),
        ("x.toy", "no sheet"),
    ]:
        with pytest.raises(gd.Error, match=reason):
            kid.parents = [parent]
    assert kid.parents == ["pa.toy"]


def test_comments_and_log(tmp_path):
    sheets = load(tmp_path, kid=form().replace("\n", "\r\n"))
    kid = sheets["kid.toy"]
    kid.add_log("first", user="me")
    kid.add_log("a < b", user="me")
    kid.comments = "two\nlines"
    assert re.fullmatch(r"\w{3} \w{3} [ \d]\d [\d:]{8} \d{4} \(me\) first\n.* \(me\) a < b", kid.log)
    assert "  <STRUCT/>\r\n  <COMMENTS>two\r\nlines</COMMENTS>\r\n  <LOG>" in text(kid)
    assert [change.field for change in sheets.changes()] == ["(comments)", "(log)"]


def test_new_forms(tmp_path):
    sheets = load(tmp_path, {"zoo/kid.toy": form("ma.toy")})
    new, table = sheets.create("New.toy", parents=["kid.toy"]), sheets.table("toy")
    new["n"] = 3
    assert (new["o"], new.file, "new.toy" in table) == (4, "zoo/New.toy", True)
    assert table.duplicate("new.toy", "far/twin").to_bytes() == new.to_bytes()
    for name in ["MA.toy", "../out.toy", "/out.toy", "a.nothing", "a.dfn", "plain", "a\\b.toy"]:
        with pytest.raises(gd.Error):
            sheets.create(name)
    assert sheets.save() == [tmp_path / "far/twin.toy", tmp_path / "zoo/New.toy"]
    assert gd.georges.load(tmp_path)["twin.toy"]["o"] == 4
    brief = sheets.create("brief.toy")
    sheets.undo()
    sheets.create("other.toy")
    with pytest.raises(gd.Error, match="gone"):
        brief["n"]
    sheets.revert()
    assert ("other.toy" in sheets, "new.toy" in sheets, len(sheets.changes())) == (False, True, 0)


def test_a_save_never_overwrites_other_work(tmp_path):
    sheets = load(tmp_path)
    sheets["ma.toy"]["n"] = sheets["pa.toy"]["n"] = 1
    write(tmp_path, {"pa.toy": form(n=99)})
    with pytest.raises(gd.Error, match="changed on disk"):
        sheets.save()
    assert ((tmp_path / "ma.toy").read_text(), len(sheets.changes())) == (KIT["ma.toy"], 2)
    sheets.revert()
    sheets.create("late.toy")
    write(tmp_path, {"late.toy": form(n=99)})
    with pytest.raises(gd.Error, match="changed on disk"):
        sheets.save()


def test_saving_elsewhere_and_into_several_folders(tmp_path):
    first, second = write(tmp_path / "a", {"sub/kid.toy": form("ma.toy")}), write(tmp_path / "b", KIT)
    sheets, out = gd.georges.load(first, second), tmp_path / "out"
    sheets["kid.toy"]["t"] = sheets["pa.toy"]["t"] = "x"
    assert sheets.save(to=out) == [out / "pa.toy", out / "sub/kid.toy"]
    sheets.undo()
    assert (sheets.save(to=out), (out / "pa.toy").exists()) == ([out / "sub/kid.toy"], False)
    sheets["pa.toy"]["t"] = "y"
    assert sheets.save() == [second / "pa.toy", first / "sub/kid.toy"]
    sheets["pa.toy"]["t"] = "z"
    assert [change[3:5] for change in sheets.changes()] == [("y", "z")]
    assert sheets.save() == [second / "pa.toy"]


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_do_what_they_would_to_plain_data(tmp_path, seed):
    def spot():
        return {key: value for key, value in {"x": number(), "tags": [word()]}.items() if draw.random() < 0.6}

    def number():
        return draw.randrange(-50, 50)

    def word():
        return "".join(draw.choices("ab \"'<&{}\\$\né", k=draw.randrange(1, 5)))

    draw = random.Random(seed)
    original = form("ma.toy", "mid.toy", t="keep", path=[{"y": 1}, {}, {}]).replace("<STRUCT>", "<STRUCT><!--c-->", 1)
    original = [original, re.sub(r"\n *", "", original), original.replace("\n", "\r\n").replace('"', "'")][seed % 3]
    sheets = load(
        tmp_path, kid=original, mid=form(path=[{"tags": ["p", "q"]}, {"y": 2}, {"x": 9, "tags": ["r"]}, {"y": 7}])
    )
    kid = sheets["kid.toy"]
    model = kid.to_dict()
    for _ in range(120):
        sides, make = (model["ns"], kid["ns"]), number
        if draw.random() < 0.6:
            sides, make = (model["path"], kid["path"]), spot
            if model["path"] and draw.random() < 0.4:
                item = draw.randrange(len(model["path"]))
                sides, make = (model["path"][item]["tags"], kid["path"][item]["tags"]), word
        (plain, live), new = sides, make()
        index, action = draw.randrange(len(plain) + 1), draw.random()
        if index == len(plain) or action < 0.25:
            live.insert(index, new)
            plain.insert(index, {"x": 6, "y": 6, "tags": []} | new if make is spot else new)
        elif action < 0.7:
            del plain[index], live[index]
        else:
            live[index] = new
            plain[index] = plain[index] | new if make is spot else new
        assert kid.to_dict() == model
    assert "<!--c-->" in text(kid)
    assert (text(kid).count("\n") > 0, text(kid).count("\n") == text(kid).count("\r\n")) == (
        seed % 3 != 1,
        seed % 3 != 0,
    )
    write(tmp_path / "copy", {"kid.toy": kid.to_bytes(), "mid.toy": sheets["mid.toy"].to_bytes()} | KIT)
    assert gd.georges.load(tmp_path / "copy")["kid.toy"].to_dict() == model
    sheets.revert()
    assert text(kid) == original


def test_a_save_across_folders_can_be_tried_again(tmp_path):
    first = gd.georges.sample().folders[0]
    (tmp_path / "cub.creature").write_text("<FORM><STRUCT/></FORM>")
    sheets = gd.georges.load(first, tmp_path)
    sheets["fox.creature"]["Basics.Level"] = sheets["cub.creature"]["Basics.Level"] = 3
    (tmp_path / "cub.creature").chmod(0o444)
    with pytest.raises(PermissionError):
        sheets.save()
    (tmp_path / "cub.creature").chmod(0o644)
    sheets.save()
    again = gd.georges.load(first, tmp_path)
    assert [again[name]["Basics.Level"] for name in ("fox.creature", "cub.creature")] == [3, 3]


def test_files_are_patched_and_saved_in_the_order_of_their_names(tmp_path):
    names = [f"kid{number:02}" for number in range(30)]
    sheets = load(tmp_path, **{name: form(n=1) for name in random.Random(1).sample(names, 30)})
    for name in names:
        sheets[f"{name}.toy"]["n"] = 2
    assert re.findall(r"\+\+\+ b/.*(kid\d+)", sheets.changes().patch().decode()) == names
    assert re.findall(r"kid\d+", str(sheets.save())) == names
