"""Structs and arrays move and are assigned like plain data, and keep what is written in them."""

import random

import pytest
from georges_files import dfn, form, load, raw_form

import gamedefs as gd

FIRST = '<STRUCT Name="one"><!-- why --><ATOM Name="x" Value="n+1"/><ATOM Name="retired" Value="1"/></STRUCT>'
SECOND = '<STRUCT><ATOM Name="y" Value="0.5"/></STRUCT>'


def with_items(*items):
    return raw_form(f'<ARRAY Name="path">{"".join(items)}</ARRAY>')


def text(one):
    return one.to_bytes().decode()


@pytest.fixture
def sheets(tmp_path):
    return load(tmp_path, kid=with_items(FIRST, SECOND), heir=form("kid.toy"), blank=form())


def test_items_that_change_places_take_their_tags_along(sheets):
    kid = sheets["kid.toy"]
    items = kid["path"]
    items[0], items[1] = items[1], items[0]
    assert text(kid) == with_items(SECOND, FIRST)
    first = items[0]
    del items[0]
    items.append(first)
    assert text(kid) == with_items(FIRST, SECOND)
    items.insert(0, items.pop())
    assert text(kid) == with_items(SECOND, FIRST)
    kid["path"] = items[::-1]
    assert text(kid) == with_items(FIRST, SECOND)


def test_a_view_moves_with_its_item_and_outlives_it(sheets):
    items = sheets["kid.toy"]["path"]
    first, second = items
    items.insert(0, {"x": 1})
    second["x"] = 2
    assert [item["x"] for item in items] == [1, 7, 2]
    sheets.revert()
    assert (first["x"], second["y"]) == (7, 0.5)
    del items[0]
    assert (first["x"], second["y"]) == (7, 0.5)
    with pytest.raises(gd.Error, match="replaced or deleted"):
        first["x"] = 3
    sheets.undo()
    assert (second["y"], sheets.changes().patch()) == (0.5, b"")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("parents", [[], ["mid.toy"]])
def test_random_moves_do_what_they_would_to_a_list(tmp_path, seed, parents):
    mid = form(path=[{"x": "n+1", "tags": ["a"]}, {"y": 2}, {"x": 3, "y": 0.5}, {"tags": ["b", "c"]}])
    own = form(*parents, path=[{"y": 9}, {}, {"tags": ["d"]}, {"x": "n*3"}])
    live, draw = load(tmp_path, mid=mid, kid=own)["kid.toy"]["path"], random.Random(seed)
    plain = live.to_list()
    for _ in range(40):
        a, b, action = draw.randrange(4), draw.randrange(4), draw.random()
        for items in (plain, live):
            if action < 0.5:
                items[a], items[b] = items[b], items[a]
            else:
                items.insert(a, items.pop(b))
        assert live == plain


def test_structs_can_be_swapped(tmp_path):
    files = {"box.dfn": dfn({"a": "spot.dfn", "b": "spot.dfn"}), "one.box": form(a={"x": "2*3"}, b={"y": 1})}
    box = load(tmp_path, files)["one.box"]
    box["a"], box["b"] = box["b"], box["a"]
    assert text(box) == form(a={"y": 1}, b={"x": "2*3"})


@pytest.mark.parametrize("name", ["kid.toy", "heir.toy", "ma.toy"])
def test_assigning_what_is_there_changes_nothing(sheets, name):
    one = sheets[name]
    for path in ["ns", "at", "path", "any"]:
        one[path] = one[path]
        one[path] = one.to_dict()[path]
    one["path"] = list(one["path"])
    assert sheets.changes().patch() == b""


def test_only_what_differs_in_a_mapping_or_a_list_is_written(sheets):
    kid = sheets["kid.toy"]
    kid["path"][0] = {**kid["path"][0], "y": 2}
    kid["path"] = [*kid["path"], {"x": 1}]
    first = FIRST.replace('n+1"/>', 'n+1"/><ATOM Name="y" Value="2"/>')
    assert text(kid) == with_items(first, SECOND, '<STRUCT><ATOM Name="x" Value="1"/></STRUCT>')
    kid["path"] = [{"x": 7}]
    assert text(kid) == with_items(FIRST)


def test_values_that_move_within_a_list_keep_their_texts(tmp_path):
    kid = load(tmp_path, kid=form(ns=["n+1", 0.5]))["kid.toy"]
    kid["ns"] = [1, *kid["ns"]]
    assert text(kid) == form(ns=[1, "n+1", 0.5])
    numbers = kid["ns"]
    numbers[2], numbers[0] = numbers[0], numbers[2]
    assert text(kid) == form(ns=[0.5, "n+1", 1])


@pytest.mark.parametrize("is_same_load", [True, False])
def test_a_view_carries_its_texts_into_another_form(tmp_path, is_same_load):
    files = {
        "pick.typ": '<TYPE Type="String" UI="NonEditableCombo"><DEFINITION Label="A" Value="a"/></TYPE>',
        "slot.dfn": dfn({"kind": "pick.typ", "x": "whole.typ"}),
        "box.dfn": dfn({"n": "whole.typ", "slots": "slot.dfn[]"}),
        "from.box": form(slots=[{"x": "n/4"}, {"kind": "retired"}]),
        "to.box": form(n=8, slots=[{"kind": "A"}]),
    }
    sheets = load(tmp_path, files)
    source, target = (sheets if is_same_load else gd.georges.load(tmp_path))["from.box"], sheets["to.box"]
    target["slots"] = source["slots"]
    assert (target.raw("slots[0].x"), target["slots.x"], target["slots.kind"]) == ("n/4", [2, 6], ["", "retired"])


def test_a_copied_formula_must_work_where_it_goes(tmp_path):
    sheets = load(tmp_path, a=form(at={"x": "12/n"}), b=form(n=0))
    with pytest.raises(gd.Error, match=r"cannot set 'at\.x' of b\.toy"):
        sheets["b.toy"]["at"] = sheets["a.toy"]["at"]
    assert not sheets.changes()


def test_extending_is_one_edit(tmp_path):
    sheets = load(tmp_path, kid=form(ns=["n+1"]))
    kid = sheets["kid.toy"]
    kid["ns"] += kid["ns"]
    kid["ns"].extend(n for n in (2, 3))
    with pytest.raises(gd.Error, match="not a flag"):
        kid["ns"].extend([4, True])
    assert text(kid) == form(ns=["n+1", "n+1", 2, 3])
    sheets.undo()
    assert (kid["ns"].pop(), text(kid)) == (7, form(ns=["n+1"]))
