"""An edit changes its own bytes and no others."""

import naive_tdf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamedefs as gd

DELETE = object()


def edit(document, path, value):
    *parents, name = path.split(".")
    for parent in parents:
        document = document[parent]
    if value is DELETE:
        del document[name]
    else:
        document[name] = value


TA = [
    ("[S]{ Hp = 1 ; // old\r\n}", "s.HP", 25, "[S]{ Hp = 25 ; // old\r\n}"),
    ("[S]{a=1;A=2;}[S]{a=3;}", "s.a", 9, "[S]{a=1;A=9;}[S]{a=3;}"),
    ("a=/*x*/1/*y*/;", "a", 2, "a=/*x*/2/*y*/;"),
    ("a=1/*y*/;", "a", "b/", "a=b/ /*y*/;"),
    ("a=;", "a", "x", "a=x;"),
    ("a=1;\n\x1a", "b", 2, "a=1;\nb=2;\n\x1a"),
    ("a=1;\n}ignored", "b", 2, "a=1;\nb=2;\n}ignored"),
    ("a=1; // note", "b", 2, "a=1; // note\nb=2;"),
    ("", "S", {"a": 1}, "[S]\n{\n\ta=1;\n}\n"),
    ("[S]\r\n{\r\n  a=1; // note\r\n}\r\n", "s.B", 2, "[S]\r\n{\r\n  a=1; // note\r\n  B=2;\r\n}\r\n"),
    ("[S]\n{\n\ta = 1;\n\t[T]{}\n}", "s.b", 2, "[S]\n{\n\ta = 1;\n\tb = 2;\n\t[T]{}\n}"),
    ("[S]\n{\n\ta=1; /* x\ny */\n}", "s.b", 2, "[S]\n{\n\ta=1; /* x\ny */\n\tb=2;\n}"),
    ("[S]\n{\n}\n", "s.a", 1, "[S]\n{\n\ta=1;\n}\n"),
    ("[S] { a=1; }", "s.b", 2, "[S] { a=1; b=2; }"),
    ("[S]{}", "s.a", 1, "[S]{a=1;}"),
    ("[S] { a=1; }", "s.T", {"b": 2}, "[S] { a=1; [T] { b=2; } }"),
    ("[S] {\n  a=1;\n}", "s.T", {"b": 2}, "[S] {\n  a=1;\n  [T] {\n    b=2;\n  }\n}"),
    ("[S]\n\t{\n\ta=1;\n\t}\n", "s.T", {"b": 2}, "[S]\n\t{\n\ta=1;\n\t[T]\n\t\t{\n\t\tb=2;\n\t\t}\n\t}\n"),
    ("[S]{a=1; /*x*/ b=2;}", "s", {"b": 3}, "[S]{/*x*/ b=3;}"),
    ("[S]\r\n{\r\n\ta=1;\r\n\tb=2;\r\n\tA=3;\r\n}", "s.a", DELETE, "[S]\r\n{\r\n\tb=2;\r\n}"),
    ("[S]\n{\n\ta=1; // note\n}", "s.a", DELETE, "[S]\n{\n\t// note\n}"),
    ("[S] { a=1; b=2; }", "s.a", DELETE, "[S] { b=2; }"),
    ("// top\n[S]\n{\n\ta=1;\n}\n[T]{}\n", "s", DELETE, "// top\n[T]{}\n"),
]
SPRING = [
    ('a="x" ;', "a", "y", 'a="y" ;'),
    ('a="x" ;', "a", 'y"', 'a=y";'),
    ("a=x;", "a", "y;z", 'a="y;z";'),
    ("a=x;", "a", " y", 'a=" y";'),
    ("a=x;", "a", "ftp://y ", "a=ftp://y ;"),
    ("a=x;;\n", "b", "y;z", 'a=x;;\nb="y;z";\n'),
    ('a="x;y";;\nb=1;\n', "a", DELETE, "b=1;\n"),
    ("[S]{a=1;}[S]{a=2;}", "s.a", 3, "[S]{a=1;}[S]{a=3;}"),
]


@pytest.mark.parametrize(
    ("dialect", "before", "path", "value", "after"),
    [("ta", *case) for case in TA] + [("spring", *case) for case in SPRING],
)
def test_edit(dialect, before, path, value, after):
    document = gd.tdf.loads(before, dialect)
    edit(document, path, value)
    assert document.to_bytes().decode() == after


@pytest.mark.parametrize(
    ("value", "text"),
    [(True, "1"), (False, "0"), (-4, "-4"), (1.15 * 1.1, "1.265"), (1e-7, "0.0000001"), (["A", 2], "A 2"), ([], "")],
)
def test_how_values_are_spelt(value, text):
    document = gd.tdf.loads("a=x;")
    document["a"] = value
    assert document.to_bytes().decode() == f"a={text};"


@pytest.mark.parametrize(
    ("dialect", "name", "value"),
    [
        *(("ta", "a", value) for value in ["x;y", "x//y", "x/*y", " x", "x\n", "x\0", "я", float("nan"), ["x y"]]),
        *(("ta", key, 1) for key in ["k=", "[k", "}k", " k", "k//", "k\0"]),
        *(("ta", name, {}) for name in ["t]", " t", "t/*"]),
        ("ta", "s", {"fine": 1, "bad": ";"}),
        *(("spring", "a", value) for value in ["x\ny", '";']),
        *(("spring", key, 1) for key in ["k k", "", "//k", "s"]),
        *(("spring", name, {}) for name in ["", "a"]),
    ],
)
def test_a_refused_write_changes_nothing(dialect, name, value):
    document = gd.tdf.loads("a=1;[S]{b=2;}", dialect)
    with pytest.raises(gd.Error):
        document[name] = value
    assert document.to_bytes() == b"a=1;[S]{b=2;}"
    assert document == {"a": "1", "s": {"b": "2"}}


def test_add_section_refuses_a_name_in_use():
    document = gd.tdf.Document()
    document.add_section("S")["a"] = 1
    with pytest.raises(gd.Error, match="exists"):
        document.add_section("s")
    assert document == {"s": {"a": "1"}}


def test_a_deleted_section_raises():
    document = gd.tdf.loads("[S]{[T]{}}")
    inner = document["s"]["t"]
    del document["s"]
    with pytest.raises(gd.Error, match="removed"):
        inner["a"] = 1


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_adding_after_a_comment_that_ends_in_a_lone_carriage_return(dialect):
    document = gd.tdf.loads("// note\r", dialect)
    document["a"] = 1
    assert gd.tdf.loads(document.to_bytes(), dialect) == {"a": "1"}


def test_a_32_bit_float_is_written_as_it_prints():
    document = gd.tdf.loads("a=1;")
    document["a"] = np.float32(1.1)
    assert document["a"] == "1.1"


def test_a_copied_section_keeps_its_spelling():
    document = gd.tdf.loads("[Old]{MaxDamage=1;}")
    document["New"] = document["old"]
    assert document["new"].fields == [("MaxDamage", "1")]


def test_a_section_can_be_moved_with_pop():
    document = gd.tdf.loads("[Old]{a=1;}")
    document["New"] = document.pop("old")
    assert document == {"new": {"a": "1"}}


GAPS = st.sampled_from(["", "", " ", "\n", "\r\n\t", "\r", " // c\n", "/* c */", "/*\n*/ "])
FIELDS = st.sampled_from(["a=1;", "B = x y ;", "a=;", "b= ;", 'c="q" ;', "c=1/*c*/;", "b=/*c*/;", "a=1;;c=2;"])
BODIES = st.recursive(
    st.lists(GAPS | FIELDS, max_size=6).map("".join),
    lambda body: st.tuples(body, st.sampled_from(["[S]", "[t]"]), GAPS, body, GAPS).map(
        lambda parts: "{}{}{}{{{}}}{}".format(*parts)
    ),
    max_leaves=6,
)
ENDS = {"ta": ["", "// end", "}rest", "\0rest", "/* open\n", "/*", "\x1a"], "spring": ["", "// end", "\x1a"]}
VALUES = {"ta": ["", "7", "x/", "*x", "}", "x\ny", '"'], "spring": ["", "7", "x;y", " x ", 'x"', "//", "/*"]}


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@given(body=BODIES, data=st.data())
def test_any_edits_match_a_dict(dialect, body, data):
    document = gd.tdf.loads(body + data.draw(st.sampled_from(ENDS[dialect])), dialect)
    model = document.to_dict()
    step = st.tuples(st.text("st", max_size=2), st.sampled_from("abcdstu"), st.sampled_from([None, *VALUES[dialect]]))
    for path, name, value in data.draw(st.lists(step, min_size=1, max_size=6)):
        section, entries = document, model
        for part in path:
            if part in entries:
                section, entries = section[part], entries[part]
        if name in entries and (value is None or name in "stu"):
            del section[name], entries[name]
        elif name in "stu":
            section.add_section(name)
            entries[name] = {}
        else:
            section[name.upper()] = entries[name] = value or ""
    assert document.to_dict() == model
    assert naive_tdf.as_dict(naive_tdf.parse(document.to_bytes().removesuffix(b"\x1a"), dialect), dialect) == model


def test_new_text_that_starts_with_a_semicolon_is_not_taken_for_the_end_of_the_last_field():
    document = gd.tdf.loads("a=1;", "spring")
    document.add_section(";b")
    document["c"] = 2
    assert gd.tdf.loads(document.to_bytes(), "spring").to_dict() == {"a": "1", "c": "2", ";b": {}}


def test_an_edit_never_leaves_a_sound_file_unreadable():
    document = gd.tdf.loads(b"\tx=1; \0~\0")
    del document["x"]
    with pytest.raises(gd.Error, match="repair the file"):
        document.to_bytes()
