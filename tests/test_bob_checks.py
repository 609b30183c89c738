"""Each rule of the check, with what it must leave alone; and the commands."""

import json
import warnings
from pathlib import Path

import pytest
from bob_trees import GARDEN, GARDEN_FILES, load, write

import gamedefs as gd

CASES = [
    ("[S]\nwords", "a", "syntax-error:2"),
    (b"[S]\nK = \xe9", "a", "wrong-encoding:2"),
    ("\ufeff[S]", "a", "byte-order-mark:1"),
    ("[S]\nK = a\u00a0b", "a", "not-ascii:2"),
    ("[S]\n# a\n// b", "a", "comment:2"),
    ("[S]\nK = 1 ; one\nL = #fff\nM = a;b\nN = 2;", "a", "trailing-comment:2 trailing-comment:5"),
    ("[S]\nK = 1\nk = 2", "a", "repeated-key:2"),
    ("[S]\n<File> = a", "a", "unknown-directive:2"),
    ("[S]\n<Files> = ,", "a", "empty-filter:2"),
    ("[S, T]", "a", "several-sections:1"),
    ("[Building]\n[+Buildings]\nK = 1", "a", "misspelt-section:2"),
    ("[Hedge]\n[+Hedges]\n[+Hedge]\n[Pakc]", "a", "misspelt-section:2 idle-rule:1 misspelt-section:4"),
    ("[+Hedges]\n<Files> = a\n[+Hedges]\n<Files> = b\n[Hedge]", "a b", "misspelt-section:1 misspelt-section:3"),
    ("[Prop]\n[Prefab]\n[Tile]\n[Model]\n[RigidModelV3]", "a", ""),
    ("[Texture]\nNormalmaps = true\nCompression_Format = dxt1\nOwn = 1", "a", "misspelt-key:2 misspelt-key:3"),
    ("[S]\nColour = 1\nLod1 = 1\nSizeX = 1\n[+S]\nColor = 1\nLod2 = 1\nSizeY = 1", "a", "misspelt-key:6"),
    ("[S]\nFiles = *.x", "a", "misspelt-key:2"),
    ("[Terrain]\nHeightPatch = yes\ncam_hmap_samples_per_wu = 0,5", "a", "wrong-type:2 wrong-type:3"),
    ("[S]\n<Files> = *.y", "a.x", "unmatched-filter:2"),
    ("[S]\n<Files> = *.x, -a*", "a.x", "unmatched-filter:2"),
    ("[S]\n<Files> = *.y", "", "not-checked:2"),
    (
        "[S]\n<Files> = b\n[S]\n<Files> = c\n[S]\n<Files> = d\n[S]\n<Files> = /a",
        "a",
        "not-checked:2 unmatched-filter:8",
    ),
    ("[S]\n<Files> = *.x, *.y", "a.x", "unmatched-pattern:2"),
    ("[S]\n<Files> = *.x", "d/a.x", "shallow-pattern:2"),
    ("[S]\n<Files> = *.x", "a.x d/a.x", "shallow-pattern:2"),
    ("[S]\n<Files> = -*.x", "a.x d/a.x", "shallow-pattern:2"),
    ("[S]\n<Files> = *.x, d/*.x", "a.x d/a.x d/a.y", ""),
    ({"": "[S]\n<Files> = *.x", "d": "[S]"}, "a.x d/a.x", ""),
    ("[S]\n<Files> = b, .../a", "a b", "uncertain-match:2"),
    ("[S]\n<Files> = -.../a", "a b", "uncertain-match:2"),
    ("[S]\n<Files> = a, .../a", "a", ""),
    ("[S]\n<Files> = .../a", "d/a", ""),
    ("[S]\n<Files> = a*\nK = 1\n[S]\nK = 2", "a", "never-wins:1"),
    ("[S]\n<Files> = a*\nK = 1\n[+S]\n<Files> = *.x\nK = 2", "a.x", "never-wins:1"),
    ("[S]\n<Files> = ..._b_c.*\nK = 1\n[S]\n<Files> = ..._c.*\nK = 2", "", "never-wins:1 not-checked:2"),
    ("[S]\n<Files> = ..._c.*\nK = 1\n[S]\n<Files> = *_c.*, ..._b_c.*\nK = 2", "", "not-checked:2"),
    ("[S]\n<Files> = a*\nK = 1\n[S]\n<Files> = -ab\nK = 2", "", "not-checked:2"),
    ("[S]\nK = 1\n[S]\nK = 1", "a", "idle-rule:1"),
    ({"": "[S]\nK = 1", "d": "[S]\nK = 2"}, "d/a", "idle-rule:1"),
    ("[S]\nK = 1\nL = 1\n[S]\n<Files> = a\nK = 2", "a b", "dropped-keys:4"),
    ({"": "[S]\nK = 1\nL = 1", "d": "\n[S]\nK = 2"}, "", "dropped-keys:2"),
    ("[S]\nK = 1\nL = 1\n[S]\n<Files> = a\nK = 2\nL = -\n[S]\n<Files> = b\nK = +\n[S]\n<Files> = c", "a b c d", ""),
    ("[S]\nK = 1\nL = 1\n[S]\n<Files> = a\nK = 2\n[+S]\n<Files> = a\nL = 2", "a b", ""),
    ("[+S]\nK = +", "a", "nothing-to-inherit:1"),
    ("[S]\n<Files> = a\n[+S]\n<Files> = b", "a b", "nothing-to-inherit:3"),
    ("[S]\nK = 1\n[S]\n<Files> = a\nK = +\nL = +", "a b", "nothing-to-inherit:6"),
    ({"": "[S]\nK = 1", "d": "[S]\nK = +\nL = +"}, "", "nothing-to-inherit:3"),
    ({"raw_data/d": "[+S]"}, "", "not-checked:1"),
    ("[S]\nA=1\nB=1\n[+S]\n<Files>=a*\nA=-\n[S]\n<Files>=a*\nA=+\nB=2", "a b", "nothing-to-inherit:9"),
    ("[S]\nK=1\n[S]\n<Files>=a*\n[S]\n<Files>=a*\nK=+", "a b", "nothing-to-inherit:7"),
    ("[S]\n<Files> = ....x, -*_old.x", "a.x a_old.x s/b_old.x", "shallow-pattern:2"),
    ("[S]\n<Files> = ....x, -b.x", "a.x s/b.x", "shallow-pattern:2"),
    ("[S]\n<Files> = ....x, -b.x", "a.x b.x s/b.x", ""),
    ("[S]\n<Files> = *.x, -*_old.x", "a.x a_old.x s/b_old.y", ""),
    ("[S]\n<Files> = ....x, -s", "a.x s/b.x", "unmatched-exclusion:2"),
    ("[S]\n<Files> = ....x, -s", "a.x s/b.y", "unmatched-pattern:2"),
    ("[S]\n<Files> = -*.pack", "a.pack s/b.x", ""),
    ("[Texture]\nCompressionFormat = dtx5", "a", "misspelt-value:2"),
    ("[Texture]\nCompressionFormat = \"dxt5\"\nTargetPath = 'a'", "a", "misspelt-value:2 misspelt-value:3"),
    ("[Texture]\nCompressionFormat = DXT5\nCompressor = nvidia", "a", ""),
    ("[Texture]\nCompressionFormat = dxt3", "a", ""),
    ("[Texture]\nCompressionFormat = dxt1a", "a", ""),
    ("[Texture]\nCompressionFormat = dxt5 NormalMap = true", "a", "several-entries:2"),
    ("[Texture]\nNormalMap = true,K=1\nL = M = 1\nN = a=b", "a", "several-entries:2 several-entries:3"),
]


@pytest.mark.parametrize(("rules", "files", "expected"), CASES)
def test_findings(tmp_path, rules, files, expected):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gd.DataWarning)
        found = load(tmp_path, rules, files.split()).check("all")
    assert sorted(f"{finding.code}:{finding.line}" for finding in found) == sorted(expected.split())


def test_every_rule_is_tested_and_documented():
    codes = {rule.code for group in gd.bob.rules().values() for rule in group}
    about_whole_files = {"unreadable-file", "unfinished-save", "same-file-name", "misnamed-file", "rules-above"}
    assert codes - about_whole_files == {found.split(":")[0] for *_, expected in CASES for found in expected.split()}
    page = (Path(__file__).parents[1] / "docs/bob.md").read_text("utf-8")
    assert [code for code in codes if f"`{code}`" not in page] == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("-*_old.x", "-..._old.x"),
        ("-s", "-s/..."),
        ("-s/", "-s/..."),
        ("-/s/*", "-s/*"),
        ("- s/*", "-s/*"),
        ("-s/b_old", "-s/b_old.*"),
    ],
)
def test_the_advice_on_an_exclusion_works(tmp_path, written, meant):
    tree = load(tmp_path, f"[S]\n<Files> = ....x, {written}", ["a.x", "s/b_old.x"])
    assert [finding.help for finding in tree.check()] == [f"'{meant}' does"]
    tree.rules[0].files = ["....x", meant]
    assert (tree.rules[0].matches(), len(tree.check())) == (["a.x"], 0)


@pytest.mark.parametrize(
    "later", ["[S]\n<Files> = *.x\nK = 2\n[S]\n<Files> = *.y\nK = 3", "[+S]\nK = 2\n\n[+S]\nL = 2"]
)
def test_never_wins_names_every_rule_that_overrides(tmp_path, later):
    tree = load(tmp_path, f"[S]\n<Files> = a*\nK = 1\nL = 1\n{later}", ["a.x", "a.y", "b.x", "b.y"])
    [finding] = tree.check("never-wins")
    assert ("lines 5, 8" in finding.message, finding.help.endswith("line 8")) == (True, True)
    rule = tree.rules[0]
    rule.move(after=tree.rules[2])
    assert rule.matches(effective=True) == ["a.x", "a.y"]


def test_a_misnamed_file(tmp_path):
    write(tmp_path, {}, ["d/Rules.bob.txt", "rules.bob.old", "rules.txt"])
    with pytest.raises(gd.Error, match=r"d/Rules\.bob\.txt' has to be renamed"):
        gd.bob.load(tmp_path)
    found = [(finding.code, Path(finding.file)) for finding in load(tmp_path, "[S]").check()]
    assert found == [("misnamed-file", tmp_path / "d/Rules.bob.txt")]


def test_an_unfinished_save_is_a_problem(tmp_path):
    with pytest.warns(gd.DataWarning, match="cut short"):
        assert [finding.code for finding in load(tmp_path, "[S]", [".gamedefs-save"]).check()] == ["unfinished-save"]


def test_only_new_findings_with_pending_edits(tmp_path):
    tree = load(tmp_path, "[S]\nK = 1\nK = 2", ["a"])
    tree.add_rule("", "T", inherit=True, before=tree.rules[0])
    assert [finding.code for finding in tree.check(against=gd.bob.load(tmp_path))] == ["nothing-to-inherit"]
    assert [finding.line for finding in tree.check(ignore="nothing-*")] == [4]


@pytest.fixture
def garden(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(Path("raw_data"), GARDEN, GARDEN_FILES)


def test_show_explains_every_section(cli, garden):
    status, out, _ = cli("show", garden, "--name", "beds/row/pea.seed")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, lines[0]) == (0, "file beds/row/pea.seed (not in the tree)")
    assert [line for line in lines if line.startswith("[")] == ["[Plant]", "[Water]", "[Plants]"]
    assert f"Soil clay {garden / 'rules.bob'}:3:2" in lines
    assert any(line.startswith("missed beds/rules.bob:1") and "subfolders" in line for line in lines)
    assert "[Plant] matched, empty" in cli("show", garden, "--name", garden / "shed/rake.dry")[1]
    assert "[Water] no rule applies" in cli("show", garden, "--name", "straw.dry", "--table", "water")[1]
    assert "is a folder" in cli("show", garden, "--name", "beds")[2]


def test_show_takes_a_data_file(cli, garden):
    other = write(Path("other"), GARDEN, GARDEN_FILES)
    for top in (garden, other, other.absolute()):
        expected = cli("show", top, "--name", "beds/bean.seed")
        assert "loam" in expected[1]
        assert cli("show", top / "beds/bean.seed", "--kind", "bob") == expected
        assert cli("show", top, "--name", top / "beds/bean.seed") == expected


def test_show_as_json(cli, garden):
    sections = json.loads(cli("show", garden, "--name", "straw.dry", "--json")[1])["sections"]
    assert (sections["Water"]["values"], sections["Water"]["rules"][0]["status"]) == (None, "excluded")
    assert sections["Plant"]["values"]["Soil"]["line"] == 3


def test_a_lone_file_is_shown_and_checked_within_its_tree(cli, garden):
    lone = garden / "beds/rules.bob"
    assert [rule["line"] for rule in json.loads(cli("show", lone, "--json")[1])] == [1, 4, 8, 12]
    status, out, _ = cli("check", lone, "--format", "json")
    assert (status, {finding["file"] for finding in json.loads(out)}) == (1, {str(lone)})
    assert "nothing-to-inherit" not in out


def test_export_diff_and_refusals(cli, garden):
    assert cli("export", garden, "--table", "plants")[1].splitlines()[:2] == ["file,Size", "beds/bean.seed,5"]
    assert "Plant, Water, Plants" in cli("export", garden)[2]
    other = write(Path("other"), GARDEN | {"shed": "[+Plant]"}, GARDEN_FILES)
    status, out, _ = cli("diff", garden, other)
    assert (status, "affects shed/rake.dry" in out) == (1, True)
    assert "come from rules" in cli("edit", garden, "--set", "Size=2")[2]
    assert "name one" in cli("check", garden, other)[2]
    assert "Finds:" in cli("check", "--explain", "never-wins")[1]
