"""Documents as mappings and as files."""

import copy
import pickle
from collections.abc import MutableMapping

import pytest

import gamedefs as gd

TEXT = "[Cart]\r\n{\r\n\tLoad=3;\r\n\tTags=A b;\r\n\t[Horn] { Pitch=2.5; }\r\n\tLOAD=5;\r\n\t[HORN] { }\r\n}\r\n"


@pytest.fixture
def cart():
    return gd.tdf.loads(TEXT)["cart"]


def test_a_section_is_a_mapping(cart):
    assert isinstance(cart, MutableMapping)
    assert isinstance(gd.tdf.Document(), gd.tdf.Section)
    assert sorted(cart) == sorted(cart.keys()) == ["horn", "load", "tags"]
    assert (len(cart), cart["lOaD"], cart.get("gone", 7)) == (3, "5", 7)
    assert ["HORN" in cart, "pitch" in cart, 1 in cart, "日" in cart] == [True, False, False, False]
    assert cart == cart.to_dict() == {"load": "5", "tags": "A b", "horn": {"pitch": "2.5"}}
    assert cart != {"load": "5"}


def test_mapping_methods_edit(cart):
    assert (cart.pop("load"), cart.pop("load", None), cart.setdefault("tags", "x")) == ("5", None, "A b")
    cart.update({"Size": 2}, tags="c")
    assert (cart["size"], cart["tags"]) == ("2", "c")
    cart.clear()
    assert (cart.fields, cart.sections) == ([], [])


@pytest.mark.parametrize("method", ["__getitem__", "__delitem__", "origin", "pop"])
def test_a_missing_key_raises(cart, method):
    with pytest.raises(KeyError, match="gone"):
        getattr(cart, method)("gone")


def test_repeats_are_listed_in_file_order(cart):
    assert cart.fields == [("Load", "3"), ("Tags", "A b"), ("LOAD", "5")]
    assert [cart.name, *(child.name for child in cart.sections)] == ["Cart", "Horn", "HORN"]
    assert (cart.section("HORN").name, cart.section("load")) == ("Horn", None)


def test_a_field_and_a_section_may_share_a_name():
    document = gd.tdf.loads("[a]{n=1;}a=2;")
    assert (document["a"], document.section("a")["n"]) == ("2", "1")


def test_getters_use_the_default_only_for_an_absent_key(cart):
    getters = [cart.get_int, cart.get_float, cart.get_bool, cart.get_list]
    assert [get("load", None) for get in getters] == [5, 5.0, True, ["5"]]
    assert [get("gone") for get in getters] == [0, 0.0, False, []]
    assert [get("gone", None) for get in getters] == [None] * 4


def test_origins_point_at_what_the_game_reads_and_follow_edits(cart):
    assert cart.origin("load") == (None, 6, 2, "file")
    assert cart["horn"].origin("pitch")[1:3] == (5, 11)
    del cart["tags"]
    cart["Size"] = 1
    assert (cart.origin("load").line, cart.origin("size").line) == (5, 6)


def test_load_dir(make_mod):
    folder = make_mod({"b/c/X.FBI": "n=1;", "a.tdf": "", "m.Ota": "n=2;", "read.me": "?", "._a.tdf": "?"})
    documents = gd.tdf.load_dir(folder)
    assert documents == {"a.tdf": {}, "b/c/X.FBI": {"n": "1"}, "m.Ota": {"n": "2"}}
    assert documents["b/c/X.FBI"].origin("n").file == str(folder / "b/c/X.FBI")


def test_load_dir_names_every_bad_file(make_mod):
    names = [f"bad{number:02}.tdf" for number in range(30)]
    with pytest.raises(gd.ParseError) as caught:
        gd.tdf.load_dir(make_mod({**dict.fromkeys(names, "\n[a]{"), "good.tdf": ""}))
    assert [name for name in [*names, "good.tdf"] if name in str(caught.value)] == names
    twin = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(twin, ValueError)
    assert (twin.path[-9:], twin.line, str(twin)) == ("bad00.tdf", 2, str(caught.value))


@pytest.mark.parametrize("load", [gd.tdf.load, gd.tdf.load_dir])
def test_a_missing_path_raises(tmp_path, load):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        load(tmp_path / "nowhere")


def test_save_in_place_again_and_elsewhere(make_mod):
    path = make_mod({"a.tdf": TEXT}) / "a.tdf"
    document = gd.tdf.load(str(path))
    for load in "78":
        document["cart"]["load"] = load
        document.save()
        assert path.read_bytes() == TEXT.replace("=5", f"={load}").encode()
    document.save(path.with_name("b.tdf"))
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == dict.fromkeys(
        ["a.tdf", "b.tdf"], document.to_bytes()
    )


def test_save_keeps_another_program_s_changes(make_mod):
    path = make_mod({"a.tdf": "n=1;"}) / "a.tdf"
    document = gd.tdf.load(path)
    document["n"] = 2
    path.write_text("n=3;")
    with pytest.raises(gd.Error, match="changed"):
        document.save()
    assert path.read_text() == "n=3;"


def test_save_needs_a_path():
    with pytest.raises(gd.Error, match="path"):
        gd.tdf.Document().save()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_keep_edits_dialect_and_encoding(clone):
    document = gd.tdf.loads('[a]{n="я;";}', "spring", "cp1251")
    document["a"]["m"] = 2
    assert clone(document).to_bytes() == document.to_bytes()
    assert clone(document)["a"] == clone(document["a"]) == {"n": "я;", "m": "2"}


@pytest.mark.parametrize(("encoding", "word"), [(None, "€é"), ("cp1251", "танк"), ("utf_8", "戦"), ("shift_jis", "車")])
def test_encodings(encoding, word):
    document = gd.tdf.loads(f"a={word};".encode(encoding or "cp1252"), encoding=encoding)
    document["b"] = document["a"]
    assert document["b"] == word
    assert document.to_bytes().count(word.encode(encoding or "cp1252")) == 2


@pytest.mark.parametrize("options", [{"encoding": "runes"}, {"encoding": "utf-16"}, {"dialect": "ini"}])
def test_unusable_options(options):
    with pytest.raises(gd.Error, match=r"runes|UTF-16|ini"):
        gd.tdf.loads("", **options)


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_thousands_of_keys(dialect):
    model = {f"k{number}": str(number) for number in range(3000)}
    document = gd.tdf.loads("K7=hidden;\n" + "".join(f"{key}={text};\n" for key, text in model.items()), dialect)
    assert {key: document[key.upper()] for key in model} == model
    for number in range(0, 3000, 7):
        del document[f"k{number}"], model[f"k{number}"]
        document[f"new{number}"] = model[f"new{number}"] = document[f"k{number + 1}"] = model[f"k{number + 1}"] = "x"
    document["k14"] = model["k14"] = "back"
    assert dict(document) == gd.tdf.loads(document.to_bytes(), dialect).to_dict() == model
