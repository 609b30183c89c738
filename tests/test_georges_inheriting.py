"""Edits of arrays and pointers that a form shares with its parents."""

import pickle
import random

import pytest
from georges_files import form, load

import gamedefs as gd


def rows(sheets):
    return [change[1:5] for change in sheets.changes()]


@pytest.mark.parametrize(("path", "item", "length"), [("ns", 3, 2), ("path", {"x": 1}, 1)])
def test_an_array_that_is_no_longer_inherited_is_a_change(tmp_path, path, item, length):
    sheets = load(tmp_path, kid=form("ma.toy"))
    sheets["kid.toy"][path].append(item)
    sheets["kid.toy"][path].pop()
    assert rows(sheets) == [("kid.toy", path, None, length)]


def test_the_definition_of_a_pointer_is_a_change_with_effects(tmp_path):
    sheets = load(tmp_path, top=form(any=("spot.dfn", {})), kid=form("top.toy"))
    sheets["top.toy"].set_definition("any", "note.dfn")
    sheets["pa.toy"].set_definition("any", "note.dfn")
    assert rows(sheets) == [("pa.toy", "any", None, "note.dfn"), ("top.toy", "any", "spot.dfn", "note.dfn")]
    effects = sheets.changes().effects.to_pandas().query("name == 'kid.toy' and field == 'any.x'")
    assert effects[["old", "new"]].to_numpy().tolist() == [["6", "nx"]]


@pytest.mark.parametrize("seed", range(20))
def test_a_held_item_follows_an_inherited_array_until_its_form_has_its_own(tmp_path, seed):
    sheets = load(tmp_path, top=form(path=[{"x": x} for x in range(4)]), mid=form("top.toy"), kid=form("mid.toy"))
    draw, top, kid = random.Random(seed), sheets["top.toy"], sheets["kid.toy"]
    held, position = kid["path"][2], 2
    for _ in range(draw.randrange(1, 4)):
        index = draw.randrange(5)
        top["path"].insert(index, {"x": 9})
        position += index <= position
    if seed % 2:
        kid["path[0].y"] = 1
        top["path"].insert(0, {"x": 9})
    held["y"] = 77
    assert kid["path.y"].index(77) == position


def test_a_held_item_that_its_parent_deletes_cannot_be_edited(tmp_path):
    sheets = load(tmp_path, top=form(path=[{"x": 1}, {"x": 2}]), kid=form("top.toy"))
    first, second = sheets["kid.toy"]["path"]
    del sheets["top.toy"]["path"][0]
    assert (first["x"], second["x"]) == (1, 2)
    with pytest.raises(gd.Error, match="deleted"):
        first["x"] = 5
    sheets.undo()
    assert second["x"] == 2


def test_a_list_takes_nothing_from_the_items_that_it_replaces(tmp_path):
    sheets = load(tmp_path, top=form(path=[{"x": 1, "y": 2, "tags": ["a"]}] * 3), kid=form("top.toy", path=[{"y": 5}]))
    sheets["kid.toy"]["path"] = [{"x": 7}, {"x": 8}]
    assert sheets["kid.toy"]["path"] == [{"x": 7, "y": 6, "tags": []}, {"x": 8, "y": 6, "tags": []}]


def test_items_that_could_not_keep_their_values_are_refused(tmp_path):
    files = {"box.dfn": '<DFN><ELEMENT Name="toys" Type="Dfn" Filename="toy.dfn" Array="true"/></DFN>'}
    files |= {"top.box": form(toys=[{"any": ("spot.dfn", {"x": 1})}, {"n": 2}]), "kid.box": form("top.box")}
    sheets = load(tmp_path, files, own=form(ns=[1, 2, "ns[1]*10"]))
    with pytest.raises(gd.Error, match="would inherit the pointer 'any'"):
        del sheets["kid.box"]["toys"][0]
    with pytest.raises(gd.Error, match="form a cycle"):
        del sheets["own.toy"]["ns"][0]
    assert sheets.changes().patch() == b""


def test_many_items_go_in_at_once_but_no_letters_or_slices(tmp_path):
    items = load(tmp_path, kid=form("ma.toy"))["kid.toy"]["ns"]
    items.extend(range(3, 20_000))
    assert items == list(range(1, 20_000))
    with pytest.raises(TypeError, match="append"):
        items += "12"
    with pytest.raises(TypeError, match="whole list"):
        del items[:2]


def test_a_missing_parent_can_be_replaced(tmp_path):
    sheets = load(tmp_path, lost=form("gone.toy"), kid=form("lost.toy"))
    assert sheets["old.toy"].children == ["ma.toy"]
    sheets.set_parents("lost.toy", "old.toy")
    assert (sheets["kid.toy"]["r"], sheets["old.toy"].children) == (1.5, ["lost.toy", "ma.toy"])
    assert [change.field for change in sheets.changes()] == ["(unreadable)"]
    sheets.undo()
    assert ("kid.toy" in list(sheets), sheets["old.toy"].children) == (False, ["ma.toy"])
    sheets.set_parents("lost.toy", [])
    sheets.save()
    assert (tmp_path / "lost.toy").read_text() == form()
    assert pickle.loads(pickle.dumps(sheets.definitions))["TOY.dfn"].name == "toy.dfn"
