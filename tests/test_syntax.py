"""The grammar and the number readers of both dialects, case by case."""

import math

import naive_tdf
import pytest

import gamedefs as gd

TA = [
    (b"", {}),
    (b" \r\n\t// only a remark", {}),
    (b"[G]{hp=5\nmp=6;xp=7;}", {"g": {"hp": "5\nmp=6", "xp": "7"}}),
    (b"[G]{hp=5}[H]{mp=6;}", {"g": {"hp": "5}[H]{mp=6"}}),
    (b"[G]{hp=5;;mp=6;}", {"g": {"hp": "5", ";mp": "6"}}),
    (b"[G]{hp=5;};[H]{mp=6;}[I]{xp=7;}", {"g": {"hp": "5"}, ";[h]{mp": "6"}),
    (b"[G]{oops\nhp=5;}", {"g": {"oops\nhp": "5"}}),
    (b"my mod\n[G]{hp=5;mp=6;}[H]{}", {"my mod\n[g]{hp": "5", "mp": "6"}),
    (b"[G]{hp=5;}}[H]{mp=6;} anything", {"g": {"hp": "5"}}),
    (b"[G]{at=ftp://ab;\nmp=6;}", {"g": {"at": "ftp:     \nmp=6"}}),
    (b"[G]{hp=5;}/* open\n", {"g": {"hp": "5"}}),
    (b"[G]{hp=5;}/*", {"g": {"hp": "5"}}),
    (b"[G]{hp=5;/* the last byte counts }", {"g": {"hp": "5"}}),
    (b"[G]{hp=5;}\0[H]{}", {"g": {"hp": "5"}}),
    (b"[ G 1 ]{ h p = a  b ;mp=;=7;}[]{}", {"g 1": {"h p": "a  b", "mp": "", "": "7"}, "": {}}),
    (b"[G]{hp=5;HP=6;}[g]{hp=7;mp=8;}", {"g": {"hp": "6"}}),
    (b"[G/**/H]{a/*;*/b=Red/*\r\n*/Fox;}", {"g    h": {"a     b": "Red      Fox"}}),
    (b"/*/ hp=5; */mp=6;/**/xp=7;", {"mp": "6", "xp": "7"}),
    (b"/* a /* b */hp=5;", {"hp": "5"}),
    (b"// /*\nhp=5;/* // */mp=6;", {"hp": "5", "mp": "6"}),
    (b"// a\rhp=5;\nmp=6;", {"mp": "6"}),
    (b"hp=a//\r\nb;", {"hp": "a   \nb"}),
    (b"\x0chp\x0b=\xa05\x0c;", {"\x0chp\x0b": "\xa05\x0c"}),
    (b'hp="a;mp=b";', {"hp": '"a', "mp": 'b"'}),
    (b"[a{=;\n[]{ {]=[=]{};}", {"a{=;\n[": {"{]": "[=]{}"}}),
    (b"\xc9A=1;\xe9a=\x81\x8d\x8f\x90\x9d\x80;", {"Éa": "1", "éa": "\x81\x8d\x8f\x90\x9d€"}),
    (b"hp=a\x1ab;", {"hp": "a\x1ab"}),
]
SPRING = [
    (b"[G] // a\n/* b */ {at=ftp://ab/*c*/; // d\n}", {"g": {"at": "ftp://ab/*c*/"}}),
    (b"\x0c[G]\x0b{\x0chp \t= \t5 \t;}", {"g": {"hp": "5 \t"}}),
    (b'a="x;y" \t;b="";c="x"y;d="x;e=" z\\";', {"a": "x;y", "b": "", "c": '"x"y', "d": '"x', "e": " z\\"}),
    (b"hp=5;;;mp=;", {"hp": "5", "mp": ""}),
    (b"[ G ]{}", {" g ": {}}),
    (b"[G]{hp=5;xp=1;}[g]{hp=6;HP=7;}", {"g": {"hp": "7"}}),
    (b"a=1;[A]{}[B]{}b=2;", {"a": {}, "b": "2"}),
    (b"/*hp=5;", {"/*hp": "5"}),
    (b"h\0p=a\rb;", {"h\0p": "a\rb"}),
]


@pytest.mark.parametrize(
    ("dialect", "data", "expected"), [("ta", *case) for case in TA] + [("spring", *case) for case in SPRING]
)
def test_text_is_read_as_the_game_reads_it(dialect, data, expected):
    document = gd.tdf.loads(data, dialect)
    assert document.to_dict() == expected
    assert document.to_bytes() == data
    assert naive_tdf.as_dict(naive_tdf.parse(data, dialect), dialect) == expected


@pytest.mark.parametrize(
    ("dialect", "data", "line", "column", "cause"),
    [
        ("ta", b"[G]\n{\n\thp=5\n}", 3, 2, "no ';'"),
        ("ta", b"[G]\r\n{\r\n  hp=5;;}", 3, 8, "stray ';'"),
        ("ta", b"[G]{hp=5;};", 1, 11, "stray ';'"),
        ("ta", b"[G]{hp=5;}\nthe end", 2, 1, "no '='"),
        ("ta", b"\n[G]{hp=5;[H]{mp=6;}", 2, 1, "'}' is missing"),
        ("ta", b"[G]{\n[H]{mp=6}\nhp=5;}", 1, 1, "line 2 lacks its ';'"),
        ("ta", b" [G] hp=5;", 1, 2, "no '{'"),
        ("ta", b"[G{hp=5;}", 1, 1, "no ']'"),
        ("ta", b"[G]{hp=5;}\n/* open", 2, 7, "never closed"),
        ("ta", b"[G]{hp=5;\0}", 1, 1, "NUL"),
        ("ta", b"a=\xe9\xe9; b", 1, 7, "no '='"),
        ("spring", b"[G]{\nh p=5;}", 2, 1, "one word"),
        ("spring", b"hp\n=5;", 1, 1, "no '='"),
        ("spring", b"=5;", 1, 1, "key"),
        ("spring", b"[G]{\n hp=5\n mp=6;}", 2, 2, "same line"),
        ("spring", b'hp="a\nb";', 1, 1, "no ';'"),
        ("spring", b"hp=5; ;", 1, 7, "stray ';'"),
        ("spring", b"[G]{};\n", 1, 6, "stray ';'"),
        ("spring", b"[]{}", 1, 1, "no name"),
        ("spring", b"[G]{}\n}", 2, 1, "closes no section"),
        ("spring", b"[G]{hp=5;", 1, 1, "'}' is missing"),
        ("spring", b"[G]{}/* open\n", 1, 6, "never closed"),
        ("spring", b"[G]{}\0", 1, 6, "NUL"),
    ],
)
def test_errors_give_place_and_cause(tmp_path, dialect, data, line, column, cause):
    path = tmp_path / "bad.tdf"
    path.write_bytes(data)
    with pytest.raises(gd.ParseError, match=cause) as caught:
        gd.tdf.load(path, dialect)
    assert (caught.value.path, caught.value.line, caught.value.column) == (str(path), line, column)
    assert f"bad.tdf:{line}:{column}" in str(caught.value)
    with pytest.raises(naive_tdf.Rejected):
        naive_tdf.parse(data, dialect)


def holding(text, dialect):
    return gd.tdf.loads(f"n={text};", dialect)


@pytest.mark.parametrize(
    ("text", "whole", "fraction", "flag"),
    [
        ("34hp", 34, 34.0, False),
        ("78.9", 78, 78.9, False),
        ("-3.7", -3, -3.7, True),
        (".06", 0, 0.06, False),
        ("5.", 5, 5.0, True),
        ("+9", 9, 9.0, True),
        ("- 9", 0, 0.0, False),
        ("3,25", 3, 3.0, True),
        ("3e2", 3, 300.0, True),
        ("2.5D-1", 2, 0.25, False),
        ("7e+", 7, 7.0, True),
        (".e2", 0, 0.0, False),
        ("0x1F", 0, 0.0, False),
        ("017", 17, 17.0, True),
        ("true", 0, 0.0, False),
        ("inf", 0, 0.0, False),
        ("nan", 0, 0.0, False),
        ("", 0, 0.0, False),
        ("\x0b\x0c3", 3, 3.0, True),
        ("1e999", 1, math.inf, True),
        ("2147483650", -2147483646, 2147483650.0, False),
        ("4294967299", 3, 4294967299.0, True),
    ],
)
def test_ta_reads_the_leading_number(text, whole, fraction, flag):
    section = holding(text, "ta")
    assert (section.get_int("n", 99), section.get_float("n", 99), section.get_bool("n", None)) == (
        whole,
        fraction,
        flag,
    )


@pytest.mark.parametrize(
    ("text", "whole", "fraction", "flag"),
    [
        ("34hp", 0, 0.0, None),
        ("2.5f", 0, 0.0, None),
        ("30//60", 0, 0.0, None),
        ("2d1", 0, 0.0, None),
        ("", 0, 0.0, None),
        ("yes", 0, 0.0, None),
        ("0x1F", 31, 31.0, True),
        ("3e2", 300, 300.0, True),
        ("-3.75 \t", -3, -3.75, True),
        (".5", 0, 0.5, True),
        ("2", 2, 2.0, True),
        ("0.0", 0, 0.0, False),
        ("TRUE", 0, 0.0, True),
        ("False", 0, 0.0, False),
        ("16777217", 16777216, pytest.approx(16777216, abs=1), True),
    ],
)
def test_spring_needs_a_whole_number(text, whole, fraction, flag):
    section = holding(text, "spring")
    assert (section.get_int("n", 99), section.get_float("n", 99)) == (whole, fraction)
    assert section.get_bool("n", None) is flag


@pytest.mark.parametrize(("dialect", "words"), [("ta", ["A", "b", "c,d"]), ("spring", ["A", "b\tc,d"])])
def test_lists(dialect, words):
    assert holding("A  b\tc,d ", dialect).get_list("n") == words


@pytest.mark.parametrize("dialect", ["ta", "spring"])
class TestBothDialects:
    @pytest.mark.parametrize(
        ("data", "report"), [(b"\xef\xbb\xbf[G]{n=\xc3\xa9;}", "byte-order mark"), (b"[G]{n=\xe9;}\r\n\x1a", "Ctrl-Z")]
    )
    def test_marks_are_read_as_meant_kept_and_reported(self, dialect, data, report):
        document = gd.tdf.loads(data, dialect)
        assert document.to_dict() == {"g": {"n": "é"}}
        assert document.to_bytes() == data
        assert [report in problem.message for problem in document.problems] == [True]

    @pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
    @pytest.mark.parametrize("mark", ["\ufeff", ""])
    def test_utf16_is_refused_by_name(self, dialect, encoding, mark):
        with pytest.raises(gd.ParseError, match="UTF-16"):
            gd.tdf.loads(f"{mark}[G]{{n=1;}}".encode(encoding), dialect)

    def test_nesting_up_to_the_limit(self, dialect):
        section = gd.tdf.loads("[a]{" * 256 + "n=1;" + "}" * 256, dialect).to_dict()
        for _ in range(256):
            section = section["a"]
        assert section == {"n": "1"}

    @pytest.mark.parametrize("depth", [257, 200_000])
    def test_nesting_past_the_limit(self, dialect, depth):
        with pytest.raises(gd.ParseError, match="256"):
            gd.tdf.loads("[a]{" * depth + "}" * depth, dialect)
