"""Where a tree starts, files as people save them, broken files and limits."""

import os

import pytest
from bob_trees import load, places, rules_on_disk, write
from toy_mod import commit

import gamedefs as gd

TEXT = "[S]\n\t<Files> = *.x\n\tKey = a b\n\n[+S]\n\tMore = 2\n"
KIT = {"": "[S]\nKit = 1", "raw_data": "[+S]\nRaw = 1", "raw_data/a/b": "[+S]\nB = 1", "Working_Data": "[+S]\nWork = 1"}


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\n", 2),
        TEXT.rstrip(),
        "\ufeff" + TEXT,
        TEXT.replace("\t", "    ").replace("\n", " \t\n"),
        TEXT.replace(" = ", "=").replace("<Files>", "<FILES>").replace("[+S]", " [ + s ]"),
        TEXT.replace("\n\n", "\n; why\n"),
    ],
)
def test_spellings_give_the_same_result_and_keep_their_bytes(tmp_path, text):
    tree = load(tmp_path, text)
    result = tree.resolve("a.x", "S")
    assert (result, result.origin("More").line) == ({"Key": "a b", "More": "2"}, 6)
    assert tree.to_bytes() == text.encode()


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("K = 0\n[S]\nA = 1", 1, "no header comes before"),
        ("[S]\nA = 1\nwords", 3, "no '='"),
        ("[S]\n = 2\nA = 1", 2, "no key"),
        ("[S]\nA = 1\n[S\nB = 2", 3, "no ']'"),
        ("[S]\nA = 1\n[+]\nB = 2", 3, "no name"),
        ("[S]\nA = 1\n[S] B = 2\nC = 3", 3, "text follows this header"),
    ],
)
def test_a_broken_line_is_reported_and_the_rest_is_read(tmp_path, text, line, message):
    with pytest.warns(gd.DataWarning, match=f"rules.bob:{line}:"):
        tree = load(tmp_path, text)
    [problem] = tree.problems
    assert (problem.code, problem.line, message in problem.message) == ("syntax-error", line, True)
    assert (tree.resolve("a", "S"), tree.to_bytes()) == ({"A": "1"}, text.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode("utf-16"), "UTF-16"),
        (TEXT.encode("utf-16-be"), "UTF-16"),
        (b"junk\n" * 2000, "over 1000 of its lines"),
        (b"[S]\n" + b"K = 1\n" * 1001, "limit of 1000 entries"),
        (b"\n" * (17 << 20), "limit of 16 MiB"),
    ],
    ids=["utf-16", "utf-16-be", "junk", "long rule", "large file"],
)
def test_an_unreadable_file_is_named_and_never_rewritten(tmp_path, content, cause):
    with pytest.warns(gd.DataWarning, match=cause):
        tree = load(tmp_path, {"": TEXT, "a": content})
    assert [finding.code for finding in tree.check("unreadable-file")] == ["unreadable-file"]
    for edit in (lambda: tree.add_rule("a", "S"), lambda: tree.rules[0].move("a", keep_coverage=False)):
        with pytest.raises(gd.Error, match=cause):
            edit()
    assert (len(tree.rules), tree.save()) == (2, [])


def test_bytes_that_are_not_utf_8_are_kept(tmp_path):
    with pytest.warns(gd.DataWarning, match="not UTF-8"):
        tree = load(tmp_path, {"a": b"[S]\n<Files> = \xe9*\nName = caf\xe9\nK = 1\n"})
    tree.rules[0]["K"] = 2
    assert tree.to_bytes("a") == b"[S]\n<Files> = \xe9*\nName = caf\xe9\nK = 2\n"
    with pytest.raises(gd.Error, match="not UTF-8"):
        tree.rules[0].move("")


def test_the_trees_of_a_kit_are_separate(tmp_path):
    kit = load(tmp_path, KIT)
    results = [kit.resolve(path, "S") for path in ("raw_data/a/b/x", "working_data/x", "retail/x")]
    assert results == [{"Raw": "1", "B": "1"}, {"Work": "1"}, {"Kit": "1"}]
    with pytest.raises(gd.Error, match="separate trees"):
        kit.rules[1].move("")
    assert gd.bob.load(tmp_path / "raw_data").resolve("x", "S") == {"Raw": "1"}


@pytest.mark.parametrize("named", ["raw_data/a/b", "raw_data/a/b/rules.bob"])
def test_a_subfolder_keeps_the_rules_above_it(tmp_path, monkeypatch, named):
    monkeypatch.chdir(write(tmp_path, KIT, ["raw_data/a/b/x", "raw_data/y"]))
    tree = gd.bob.load(named)
    result = tree.resolve("x", "S")
    assert (tree.files, result, places(result.chain)) == (
        ["x"],
        {"Raw": "1", "B": "1"},
        ["../../rules.bob:1", "rules.bob:1"],
    )
    assert result.origin("Raw").file == os.path.join("raw_data", "rules.bob")
    assert list(tree.table("S").to_pandas().loc["x"]) == ["1", "1"]
    with pytest.raises(gd.Error, match="above the loaded folder"):
        result.chain[0]["Raw"] = 2
    monkeypatch.chdir("raw_data/a/b")
    assert os.path.isfile(gd.bob.load("rules.bob").resolve("x", "S").origin("Raw").file)


def test_a_root_of_another_name_must_be_named(tmp_path, cli):
    write(tmp_path, {"": "[S]\nA = 1", "a": "[+S]\nB = 2"})
    alone = gd.bob.load(tmp_path / "a")
    assert (alone.resolve("x", "S"), [problem.code for problem in alone.problems]) == ({"B": "2"}, ["rules-above"])
    assert gd.bob.load(tmp_path / "a", root=tmp_path).resolve("x", "S") == {"A": "1", "B": "2"}
    assert cli("check", tmp_path / "a", "--root", tmp_path) == (0, "Nothing found.\n", "")
    assert "does not apply" in cli("check", tmp_path, "--root", tmp_path, "--kind", "ta")[2]
    with pytest.raises(gd.Error, match="does not lie within"):
        gd.bob.load(tmp_path, root=tmp_path / "a")


def test_paths_with_nothing_to_load(tmp_path):
    write(tmp_path, {}, ["plain/assembly_kit_rules.bob", "kit/raw_data/x"])
    with pytest.raises(gd.Error, match=r"no rules\.bob in or below"):
        gd.bob.load(tmp_path / "plain")
    with pytest.raises(gd.Error, match="the only name that BOB reads"):
        gd.bob.load(tmp_path / "plain/assembly_kit_rules.bob")
    with pytest.raises(FileNotFoundError):
        gd.bob.load(tmp_path / "absent")
    assert gd.bob.load(tmp_path / "kit/raw_data").files == ["x"]


def test_names_in_any_letter_case(tmp_path):
    write(tmp_path, {}, ["Army/x"])
    (tmp_path / "Army/RULES.BOB").write_text("[S]\nA = 1\n")
    tree = gd.bob.load(tmp_path)
    tree.add_rule("ARMY", "S", inherit=True)
    assert (tree.resolve("army\\X", "s"), tree.save()) == ({"A": "1"}, [tmp_path / "Army/RULES.BOB"])
    if not (tmp_path / "Army/rules.bob").exists():
        with pytest.warns(gd.DataWarning, match="only letter case"):
            assert load(tmp_path, {"Army": "[S]\nA = 2"}).resolve("Army/x", "S") == {"A": "2"}


def test_files_are_sorted_by_path_without_hidden_ones(tmp_path):
    files = ["a b", "a.x", "a/b/c", "a/b0", "a/z", "a0", "b/long_common_start_10", "b/long_common_start_2", "é"]
    assert load(tmp_path, "[S]", [*files, ".git/config"]).files == files


def test_a_repository_that_is_only_part_of_a_tree(tmp_path):
    commit(write(tmp_path, KIT) / "raw_data/a")
    assert gd.bob.load(tmp_path / "raw_data/a", rev="HEAD").resolve("b/x", "S") == {"Raw": "1", "B": "1"}


def test_a_git_revision(tmp_path):
    commit(write(tmp_path, KIT, ["raw_data/a/b/x"]))
    write(tmp_path, {"raw_data": "[+S]\nRaw = 2"})
    old, new = (gd.bob.load(tmp_path / "raw_data/a", rev=rev) for rev in ("HEAD", None))
    assert (old.files, old.resolve("b/x", "S")) == (["b/x"], {"Raw": "1", "B": "1"})
    assert list(gd.diff(old, new).effects.to_pandas()["new"]) == ["2"]
    old.rules[1]["B"] = 3
    with pytest.raises(gd.Error, match="never rewritten"):
        old.save()


def test_the_sample_is_sound():
    tree = gd.bob.sample()
    assert (len(tree.check("all")), tree.sections, len(tree.files)) == (0, ["Model", "Texture"], 13)


def test_real_files_round_trip_and_have_no_faults(corpus):
    tree, on_disk = gd.bob.load(corpus / "bob"), rules_on_disk(corpus / "bob")
    assert on_disk
    assert len(tree.rules) == sum(text.count(b"[") for text in on_disk.values())
    assert not tree.check("all").has_faults
    for rule in tree.rules:
        rule.copy().remove()
        rule["Added"] = 1
        del rule["Added"]
    for path, text in on_disk.items():
        assert tree.to_bytes(os.path.dirname(path)).rstrip() == text.rstrip()
    tree.revert()
    assert {path: tree.to_bytes(os.path.dirname(path)) for path in on_disk} == on_disk
