"""The parser on arbitrary input."""

import naive_tdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamedefs as gd

pytestmark = pytest.mark.parametrize("dialect", ["ta", "spring"])

MARKS = [bytes([byte]) for byte in b'[]{}=;/*" \t\r\n\x0b\x0c\0aZ\xe9\x81'] + [b"//", b"/*", b"*/"]
STATEMENTS = [b"Key=12;", b"\r\n\tSpeed = 1.5 ;", b'q="a;b";', b"[S]{k=v;}", b"[T]\n{\n", b"}", b"// note\n", b"e=;"]
LONG = [b" " * 61, b"k" * 59 + b"=1;", b"v=" + b"x" * 60 + b";"]
# The vector scanner only runs where 64 bytes remain.
TAILS = st.sampled_from([b"", b"\n" * 64, b"\nlast=1;" * 9])
PIECES = st.lists(st.sampled_from(MARKS + STATEMENTS * 4 + LONG), max_size=16).map(b"".join)


def check(data, dialect):
    try:
        expected = naive_tdf.parse(data, dialect)
    except naive_tdf.Rejected:
        with pytest.raises(gd.ParseError):
            gd.tdf.loads(data, dialect)
    else:
        document = gd.tdf.loads(data, dialect)
        assert naive_tdf.outline_of(document) == naive_tdf.outline(expected), data
        assert document.to_dict() == naive_tdf.as_dict(expected, dialect), data
        assert document.to_bytes() == data


@given(data=st.binary(max_size=200), start=st.sampled_from([b"", b"\xef\xbb\xbf", b"[a]{b="]), tail=TAILS)
def test_any_bytes_round_trip_or_raise_parse_error(dialect, data, start, tail):
    data = start + data + tail
    try:
        written = gd.tdf.loads(data, dialect).to_bytes()
    except gd.ParseError as error:
        written = error
    if isinstance(written, gd.ParseError):
        assert 1 <= written.line <= data.count(b"\n") + data.count(b"\r") + 1
        assert 1 <= written.column <= len(data) + 1
    else:
        assert written == data


@given(pieces=PIECES, tail=TAILS)
def test_agrees_with_the_naive_parser(dialect, pieces, tail):
    check(b"\n " + pieces + tail, dialect)


@pytest.mark.parametrize("field", [b"%bk = v w ;", b"k%b=v;", b"k=%bv;", b"k=v%b;"])
@pytest.mark.parametrize("filler", [b" ", b"x"])
def test_every_mark_around_the_edge_of_the_window(dialect, field, filler):
    for width in [0, 1, *range(56, 67)]:
        for mark in MARKS:
            check(b"[S]{" + field % (filler * width + mark) + b"\nnext=1;" * 9 + b"}", dialect)
