"""Filters, overriding and inheritance, origins, explanations and tables."""

import json
import pickle
import subprocess
import sys
import warnings
from collections.abc import Mapping

import pytest
from bob_trees import GARDEN, GARDEN_FILES, load, places

import gamedefs as gd


@pytest.fixture
def garden(tmp_path):
    return load(tmp_path, GARDEN, GARDEN_FILES)


@pytest.mark.parametrize(
    ("items", "passing", "failing"),
    [
        ("elm_*", "elm_1.x elm_ ELM_2.X", "a/elm_1.x elm_a/b.x big_elm_1.x"),
        ("elm", "elm", "elm.x elm/a"),
        ("....x", "a.x b/c/a.X .x", "ax a.x.old"),
        ("...*.x", "a.x b/c/a.x", "a.x/b"),
        ("...gate.x", "gate.x a/gate.x tollgate.x", "gates.x"),
        (".../gate.x", "a/b/gate.x gate.x", "tollgate.x a/tollgate.x"),
        ("a/.../z", "a/b/c/z a/z", "b/a/z az"),
        ("a.../z", "a/z ab/c/z", "az"),
        ("..._n.*", "a/b_n.x _n.", "b_n.d/c.x b_no.x"),
        ("art/...", "art/a art/b/a", "art b/art/a arts/a"),
        ("t/*/*", "t/a/b", "t/a t/a/b/c"),
        ("t\\**.x", "t/a.x t\\a.x", "t/b/a.x"),
        ("-*.old", "a.x b/a.x b/a.old", "a.old"),
        ("*.x, -*_b.x, up/*.y", "a.x up/a.y", "a_b.x up/a.x"),
        ("-no_*, no_yes.x, *.x", "a.x", "no_yes.x a.y"),
        ("a?[1].x-y,", "a?[1].x-y", "ab1.x-y"),
        (" , ", "a b/c", ""),
    ],
)
def test_filters(tmp_path, items, passing, failing):
    tree = load(tmp_path, f"[S]\n<Files> = {items}")
    assert [path for path in f"{passing} {failing}".split() if tree.resolve(path, "S") is not None] == passing.split()


@pytest.mark.parametrize(
    ("file", "section", "chain", "values"),
    [
        ("moss.seed", "Plant", [1], {"Size": ("1", 2), "Soil": ("clay", 3), "Leaf": ("green", 4)}),
        ("wood/tree_a.seed", "Plant", [1, 5], {"Size": ("8", 7)}),
        ("wood/tree_red.seed", "Plant", [1, 5, 8], {"Size": ("8", 7), "Leaf": ("red", 10)}),
        ("beds/Pea_red.SEED", "PLANT", [1, 8, 1], {"Size": ("1", 2), "Soil": ("loam", 3), "Leaf": ("red", 10)}),
        ("beds/wild_pea.seed", "Plant", [1], {"Size": ("1", 2), "Soil": ("clay", 3), "Leaf": ("green", 4)}),
        ("beds/row/pea.seed", "Plant", [1], {"Size": ("1", 2), "Soil": ("clay", 3), "Leaf": ("green", 4)}),
        ("beds/vine.seed", "Plant", [1, 1, 4], {"Soil": ("loam", 3), "Climbs": ("true", 7)}),
        ("beds/vine.bulb", "Plant", [1, 4], {"Soil": ("clay", 3), "Climbs": ("true", 7)}),
        ("beds/pots/fern.seed", "Plant", [1, 8], {"Size": ("1", 2), "Soil": ("", 11)}),
        ("beds/pots/herb", "Plant", [1, 8, 1], {"Size": ("1", 2), "Shelf": ("top\\", 5), "Note": ("b=c ; d", 7)}),
        ("shed/a/rake", "Plant", [1, 1], {}),
        ("shed/rake.dry", "Water", [11], {"Litres": ("-2", 13)}),
        ("beds/pea.seed", "Plants", [12], {"Size": ("5", 13)}),
    ],
)
def test_results_with_their_chains_and_origins(garden, file, section, chain, values):
    result = garden.resolve(file, section)
    assert [rule.line for rule in result.chain] == chain
    assert {key: (text, result.origin(key).line) for key, text in result.items()} == values
    assert result.rule == result.chain[-1]


def test_no_rule_is_not_an_empty_rule(garden):
    assert garden.resolve("straw.dry", "Water") is None
    assert garden.resolve("moss.seed", "Unheard") is None
    assert garden.resolve("shed/rake.dry", "Plant") == {}
    assert "matched, empty" in repr(garden.resolve("shed/rake.dry", "Plant"))


def test_a_result_is_a_mapping(garden, tmp_path):
    result = garden.resolve(tmp_path / "beds" / "vine.seed", "Plant")
    assert isinstance(result, Mapping)
    assert (result.file, result.section, result["SOIL"], "climbs" in result) == (
        "beds/vine.seed",
        "Plant",
        "loam",
        True,
    )
    assert (result.get("Size"), result.get(3, "x"), len(result)) == (None, "x", 2)
    assert result.origin("soil") == gd.Origin(str(tmp_path / "beds" / "rules.bob"), 3, 2, "file")
    assert places([result.rule_for("Soil")]) == ["beds/rules.bob:1"]
    with pytest.raises(KeyError, match="Did you mean 'Soil'"):
        result["Sol"]


def test_typed_getters(tmp_path):
    result = load(tmp_path, "[S]\nA = 9.0\nB = 0.25\nC = TRUE\nD = x, y\nE = nan\nF = -3").resolve("a", "S")
    assert (result["A"], result.get_int("A"), result.get_int("F"), result.get_float("B")) == ("9.0", 9, -3, 0.25)
    assert (result.get_bool("C"), result.get_list("D"), result.get_int("G"), result.get_int("G", 4)) == (
        True,
        ["x", "y"],
        None,
        4,
    )
    for getter, key, line in [(result.get_int, "B", 3), (result.get_float, "E", 6), (result.get_bool, "A", 2)]:
        with pytest.raises(gd.Error, match=f"rules.bob:{line}: '{key}' is"):
            getter(key)


@pytest.mark.parametrize("path", ["../a", "a/../../b", "/etc/a", "C:\\a", "", ".", "beds/"])
def test_paths_that_name_no_file_of_the_tree(garden, path):
    with pytest.raises(gd.Error, match=r"does not stay within|names no file"):
        garden.resolve(path, "Plant")


def test_a_result_knows_when_it_rests_on_the_uncertain_reading(tmp_path):
    tree = load(tmp_path, "[S]\n<Files> = .../a, .../b, b\nK = 1")
    assert [tree.resolve(path, "S").uncertain for path in ("a", "x/a", "b")] == [True, False, False]


def test_explanations(garden):
    def explained(file):
        return [(*places([rule]), status) for rule, status, _ in garden.explain(file, "plant")]

    assert explained("beds/vine.seed") == [
        ("rules.bob:1", "overridden"),
        ("rules.bob:5", "unmatched"),
        ("rules.bob:8", "unmatched"),
        ("beds/rules.bob:1", "inherited"),
        ("beds/rules.bob:4", "wins"),
        ("beds/rules.bob:8", "unmatched"),
    ]
    assert ("beds/rules.bob:1", "excluded") in explained("beds/wild_pea.seed")
    assert [verdict.rule.section for verdict in garden.explain("moss.seed")] == ["Plant"] * 3 + ["Water"]


@pytest.mark.parametrize(
    ("pattern", "file", "reason"),
    [
        ("*.x", "a/b/c.x", "does not reach into subfolders; '....x' would match"),
        ("c.x", "a/b/c.x", "does not reach into subfolders"),
        ("a/c.x", "a/c.x", "must start at the folder of its rules.bob, without a slash; 'c.x'"),
        ("raw_data\\a\\c.x", "a/c.x", "'c.x' would match"),
        ("/c.x", "a/c.x", "'c.x' would match"),
        ("c", "a/c.x", "must match the extension too"),
        ("b/", "a/b/c.x", "names a folder"),
        ("c?.x", "a/c1.x", "letter for letter"),
        ("c.x", "a/c.y", "another extension"),
    ],
)
def test_near_misses_are_explained(tmp_path, pattern, file, reason):
    [verdict] = load(tmp_path, {"a": f"[S]\n<Files> = {pattern}"}).explain(file)
    assert verdict.status == "missed"
    assert reason in verdict.reason


def test_a_table_has_each_file_that_a_rule_applies_to(garden):
    frame = garden.table("plant").to_pandas()
    assert (frame.index.name, list(frame.index)) == ("file", GARDEN_FILES)
    assert list(frame.columns) == ["Size", "Soil", "Leaf", "Climbs", "Shelf", "Note"]
    assert frame.loc["beds/vine.seed"].dropna().to_dict() == {"Soil": "loam", "Climbs": "true"}
    assert frame.loc["shed/rake.dry"].isna().all()
    assert "straw.dry" not in garden.table("Water").to_pandas().index
    assert garden.table("Plant").to_arrow(["s*"]).column_names == ["file", "Size", "Soil", "Shelf"]
    with pytest.raises(KeyError, match="Did you mean 'Water'"):
        garden.table("Watr")


def test_a_table_with_types_and_winners(tmp_path):
    tree = load(tmp_path, "[S]\nA=1\nB=1\nC=true\nD=1\nfile=x\n[S]\n<Files>=b\nB=2.5\nD=false", ["a", "b"])
    table = tree.table("S", typed=True, rule=True)
    assert json.loads(table.to_json()) == [
        {"file": "a", "rule": "rules.bob:1", "A": 1, "B": 1.0, "C": True, "D": "1", "FILE": "x"},
        {"file": "b", "rule": "rules.bob:7", "A": None, "B": 2.5, "C": None, "D": "false", "FILE": None},
    ]
    tree.rules[0]["A"] = 7
    assert table.to_pandas().loc["a", "A"] == 7


def test_the_files_of_a_rule(garden):
    first = garden.rules[0]
    assert first.matches() == GARDEN_FILES
    assert first.matches(effective=True) == ["beds/bean.seed", "beds/pots/herb.seed", "moss.seed", "straw.dry"]
    assert garden.rules[4].matches() == ["beds/bean.seed", "beds/vine.seed"]


def test_a_pattern_that_would_make_a_backtracking_matcher_hang(tmp_path):
    tree = load(tmp_path, "[S]\n<Files> = " + "...a*" * 300 + "b")
    assert tree.resolve("a" * 5000, "S") is None
    assert tree.resolve("a" * 5000 + "b", "S") == {}


def test_pickling(garden):
    garden.rules[0]["Size"] = 2
    result = garden.resolve("beds/bean.seed", "Plant")
    tree, copy, rule, table = pickle.loads(pickle.dumps((garden, result, garden.rules[1], garden.table("Plant"))))
    assert (tree.files, str(tree.changes()), repr(tree)) == (garden.files, str(garden.changes()), repr(garden))
    assert (copy, copy.origin("Soil"), places(copy.chain)) == (result, result.origin("Soil"), places(result.chain))
    assert (rule.files, dict(rule), table.to_csv()) == (["...tree_*"], {"Size": "8"}, garden.table("Plant").to_csv())
    with pytest.raises(gd.Error, match="read-only"):
        rule["Size"] = 1
    program = "import pickle, sys; print(list(pickle.load(sys.stdin.buffer).keys()))"
    printed = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(result), capture_output=True).stdout
    assert printed.strip() == b"['Size', 'Soil', 'Leaf']"


def test_html_keeps_text_as_text(tmp_path):
    html = load(tmp_path, "[<i>]\n<b = <script>").resolve("<u>", "<i>")._repr_html_()
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<i>", "<u>", "<b<"))


def test_the_page_links_each_value_to_its_origin(tmp_path):
    page = json.loads(load(tmp_path, GARDEN, [*GARDEN_FILES, "fern.seed"])._page())
    trees = {file["path"]: file["tree"] for file in page["files"]}
    assert trees["fern.seed"] == trees["moss.seed"] != trees["straw.dry"]
    name, _, values, *_ = page["trees"][trees["beds/vine.seed"]][0]
    key, _, text, (file, line), _ = values[0]
    assert (name, key, text, page["files"][file]["path"], line) == ("Plant", "Soil", "loam", "beds/rules.bob", 3)
    assert ["soil", 3, "loam"] in page["trees"][trees["beds/rules.bob"]][0][2]
    assert page["tables"][0]["rows"][0] == ["rules.bob:1", "[Plant]", "", 7]
    assert {len(finding["link"]) for finding in page["findings"]} == {2}


def test_known_properties():
    formats = next(known for known in gd.bob.properties("texture") if known.key == "CompressionFormat")
    assert (formats.section, formats.type, formats.seen, "dxt5" in formats.values) == ("Texture", "text", True, True)
    assert all(known.help for known in gd.bob.properties())
    with pytest.raises(KeyError, match="Did you mean 'Texture'"):
        gd.bob.properties("Textures")


def test_a_path_may_start_with_the_name_of_the_loaded_folder(tmp_path, monkeypatch):
    tree = load(tmp_path / "raw_data", GARDEN, [*GARDEN_FILES, "shed/shed/x"])
    for path in ("raw_data/beds/bean.seed", "./RAW_DATA\\beds\\bean.seed", f"{tmp_path.name}/raw_data/beds/bean.seed"):
        assert tree.resolve(path, "Plant").file == "beds/bean.seed"
        assert tree.explain(path) == tree.explain("beds/bean.seed")
    assert tree.resolve(tree.path / "raw_data/x", "Plant").file == "raw_data/x"
    assert gd.bob.load(tree.path / "shed").resolve("shed/x", "Plant").file == "shed/x"
    monkeypatch.chdir(tree.path / "shed")
    beds = gd.bob.load("../beds")
    assert {beds.resolve(path, "Plant").file for path in ("x", "beds/x", "raw_data/beds/x", "../beds/x")} == {"x"}


@pytest.mark.parametrize("section", ["+Plant", "[Plant]", "[+Plant]"])
def test_a_header_is_no_section(garden, section):
    for ask in (garden.resolve, garden.explain, lambda _, section: garden.table(section)):
        with pytest.raises(gd.Error, match="without its brackets"):
            ask("moss.seed", section)


def test_a_near_miss_of_a_section_warns(garden):
    with pytest.warns(gd.DataWarning, match="Did you mean 'Water'") as caught:
        assert garden.resolve("moss.seed", "Watre") is None
    assert caught[0].filename == __file__
    garden.add_rule("shed", "Watre")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert [garden.resolve("moss.seed", name) for name in ("Watre", "Plants", "Texture")] == [None] * 3


def test_keys_are_completed(garden):
    assert garden.rules[1]._ipython_key_completions_() == ["Size"]
    assert garden.resolve("moss.seed", "Water")._ipython_key_completions_() == ["Litres"]
