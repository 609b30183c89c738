"""Edits to rules, their diff and their saving."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from bob_trees import GARDEN, GARDEN_FILES, load, places, rules_on_disk, write
from toy_mod import git

import gamedefs as gd

TWO = "[A]\n  K=1  \n\n; about B\n[B]\n  <Files> = a ,b\n  Empty ="


@pytest.fixture
def garden(tmp_path):
    return load(tmp_path / "garden", GARDEN, GARDEN_FILES)


def effects(diff):
    return [tuple(row.values()) for row in diff.effects.to_arrow(["name", "field", "old", "new"]).to_pylist()]


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        ("a['k'] = 2.50", "K=1", "K=2.5"),
        ("a['New'] = True", "K=1  \n", "K=1  \n  New=true\n"),
        ("a.update({'K': ['x', 2]}, L='')", "K=1  \n", "K=x,2  \n  L=\n"),
        ("a.setdefault('K', 5); a.pop('k')", "\n  K=1  ", ""),
        ("a.files = '*.x,-y'", "[A]\n", "[A]\n  <Files>=*.x, -y\n"),
        ("a.inherit = True", "[A]", "[+A]"),
        ("a.section = 'C'", "[A]", "[C]"),
        ("a.remove()", "[A]\n  K=1  \n\n", ""),
        ("b['Empty'] = 'x'", "Empty =", "Empty = x"),
        ("b['More'] = 1", "Empty =", "Empty =\n  More = 1"),
        ("b.clear()", "\n  Empty =", ""),
        ("b.files = ['a', 'c']", "a ,b", "a ,c"),
        ("b.files = None", "\n  <Files> = a ,b", ""),
        ("tree.add_rule('', 'C', {'K': 1}, ['x'], True)", "Empty =", "Empty =\n\n[+C]\n  <Files> = x\n  K = 1\n"),
        ("tree.add_rule('.', 'C', before=b)", "; about", "[C]\n\n; about"),
        ("a.copy(after=a)", "K=1  \n", "K=1  \n\n[A]\n  K=1  \n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_edit_touches_only_its_own_bytes(tmp_path, edit, old, new, newline):
    tree = load(tmp_path, TWO.replace("\n", newline))
    exec(edit, {"tree": tree, "a": tree.rules[0], "b": tree.rules[1]})
    assert tree.to_bytes().decode() == TWO.replace(old, new).replace("\n", newline)
    tree.undo()
    assert tree.to_bytes().decode() == TWO.replace("\n", newline)


@pytest.mark.parametrize(
    "edit",
    [
        "rule['K'] = 'a\\n[Other]'",
        "rule['K'] = ' a'",
        "rule['K'] = None",
        "rule['K'] = ['a,b', 'c']",
        "rule['a=b'] = 1",
        "rule['[K'] = 1",
        "rule['; K'] = 1",
        "rule['<Files>'] = 'x'",
        "rule.update({'Good': 1, '': 2})",
        "del rule['Absent']",
        "rule.files = ['a,b']",
        "rule.files = ['']",
        "rule.section = '+A'",
        "rule.move('beds')",
        "rule.move(before=rule)",
        "rule.move('beds', before=tree.rules[1])",
        "rule.copy(before=gd.bob.sample().rules[0])",
        "tree.add_rule('', 'A]')",
        "tree.add_rule('../out', 'A')",
        "tree.add_rule('/tmp', 'A')",
        "tree.add_rule('beds/rules.bob', 'A')",
        "tree.add_rule('moss.seed', 'A')",
        "tree.add_rule('.git', 'A')",
        "tree.add_rule('c:x', 'A')",
        "tree.add_rule('x' * 256, 'A')",
    ],
)
def test_a_refused_edit_changes_nothing(garden, edit):
    with pytest.raises(gd.Error):
        exec(edit, {"tree": garden, "rule": garden.rules[0], "gd": gd})
    assert garden.changes().patch() == b""
    with pytest.raises(gd.Error, match="no edit to undo"):
        garden.undo()


def test_deleting_a_repeated_key_takes_every_copy(garden):
    rule = garden.resolve("beds/pots/herb", "Plant").rule
    del rule["note"]
    assert rule == {"Leaf": "+", "Size": "+", "Shelf": "top\\"}


def test_a_rule_object_follows_its_rule(garden):
    rule = garden.rules[8]
    garden.add_rule("beds/pots", "Water", before=rule)
    assert places([rule]) == ["beds/pots/rules.bob:3"]
    rule.move("beds")
    assert (places([rule]), rule in garden.rules, len({rule, *garden.rules})) == (["beds/rules.bob:15"], True, 11)
    rule.remove()
    assert repr(rule) == "<BuildRule that is gone>"
    with pytest.raises(gd.Error, match="gone"):
        rule["Size"]
    garden.undo()
    assert rule.files == ["pots/herb*"]
    copy = rule.copy()
    garden.revert()
    assert places([rule]) == ["beds/pots/rules.bob:1"]
    with pytest.raises(gd.Error, match="gone"):
        copy.remove()


@pytest.mark.parametrize(
    ("start", "files", "target", "moved"),
    [
        ("a/b", None, "", ["a/b/..."]),
        ("a/b", "-*.x", "a", ["b/...", "-b/*.x"]),
        ("a", "*.x, -.../y", "", ["a/*.x", "-a/.../y"]),
        ("", "A\\b/*.x, -...old*, -c/*, -*/b/z", "a/b", ["*.x", "-...old*", "-z"]),
        ("", "a/..., -.../z", "a", ["-.../z", "-z"]),
    ],
)
def test_a_move_rewrites_the_patterns(tmp_path, start, files, target, moved):
    rule = load(tmp_path, "", ["a/b/c"]).add_rule(start, "S", files=files)
    rule.move(target)
    assert (rule.folder, rule.files) == (target, moved)


@pytest.mark.parametrize(
    ("start", "files", "target"), [("-a", None, ""), ("a,b", "x", ""), ("", "a/-x", "a"), ("a", "x", "b")]
)
def test_a_move_that_would_change_the_coverage_is_refused(tmp_path, start, files, target):
    rule = load(tmp_path, "").add_rule(start, "S", files=files)
    before = rule.files
    with pytest.raises(gd.Error, match=r"no pattern can name|keep_coverage=False"):
        rule.move(target)
    rule.move(target, keep_coverage=False)
    assert (rule.folder, rule.files) == (target, before)


def test_equal_coverage_is_not_equal_effect(garden):
    rule = garden.resolve("beds/pots/herb.seed", "Plant").rule
    rule.move("beds")
    assert effects(garden.changes()) == []
    rule.move("")
    assert effects(garden.changes()) == [("beds/pots/herb.seed", "Soil", None, "")]
    assert [(change.field, change.new) for change in garden.changes()] == [
        ("<Folder>", "."),
        ("<Files>", "beds/pots/herb*"),
    ]


def test_a_new_scope_finds_its_folder(garden):
    rule = garden.rules[1]
    for scope, folder, files in [
        (["beds/pots/*.seed", "-...wild*"], "beds/pots", ["*.seed", "-...wild*"]),
        (["beds/pots/a", "BEDS/b"], "beds", ["pots/a", "b"]),
        (["beds/absent/..."], "beds", ["absent/..."]),
        (["shed/..."], "shed", []),
        (["shed/a", "b*/a"], "", ["shed/a", "b*/a"]),
    ]:
        rule.rescope(scope)
        assert (rule.folder, rule.files) == (folder, files)
    assert garden.rules[5].scope == ["beds/vine*"]


def test_a_copy_is_pasted_as_it_is_in_the_style_of_its_file(garden):
    copy = garden.rules[5].copy("New/Bed")
    garden.rules[5].copy("new", keep_coverage=False).remove()
    assert garden.to_bytes("new/bed") == b"[Plant]\r\n\t<Files> = vine*\r\n\tSoil = +\r\n\tClimbs = true\r\n"
    assert (copy.folder, garden.to_bytes("new"), garden.add_rule("NEW/other", "S").folder) == (
        "New/Bed",
        None,
        "New/other",
    )
    assert garden.rules[5].copy("", keep_coverage=True).files == ["beds/vine*"]


def test_reordering_is_one_change_with_its_effects(garden):
    first, _, third, water = garden.rules[:4]
    water.move(before=first)
    assert len(garden.changes()) == 0
    write(garden.path, {}, ["tree_a.seed"])
    garden = gd.bob.load(garden.path)
    first, _, third, _ = garden.rules[:4]
    first.move(after=third)
    assert [change[2:5] for change in garden.changes()] == [("<Order>", "1", "3")]
    assert ("tree_a.seed", "Size", "8", "1") in effects(garden.changes())


def test_effects_name_files_values_and_causes(garden):
    garden.rules[0]["Soil"] = "sand"
    garden.add_rule("", "Water", files="straw.*")
    changes = garden.changes()
    assert effects(changes) == [
        ("moss.seed", "Soil", "clay", "sand"),
        ("straw.dry", "Soil", "clay", "sand"),
        ("straw.dry", "[Water]", None, "matched"),
    ]
    assert set(changes.effects.to_pandas()["cause"]) == {change.name for change in changes}
    assert "affects moss.seed, straw.dry" in str(changes)


def test_two_loads_are_compared_by_meaning(tmp_path):
    old = load(tmp_path / "old", {"": "[S]\n<Files> = a, b\nK = 1\n[S]\n<Files> = c\nK = 2\n[T]", "d": "[S]\nK = 3"})
    same = {"": "[t]\r\n[s]\r\n\tk=1\r\n\t<FILES>=B,a\r\n[S]\r\n<Files>=c\r\nK=2", "D": "[S]\nK = 3"}
    assert len(gd.diff(old, load(tmp_path / "same", same))) == 0
    new = load(tmp_path / "new", "[S]\n<Files> = c\nK = 4\n[S]\n<Files> = d/...\nK = 3", ["a", "c", "d/e"])
    changes = gd.diff(old, new)
    assert [change.field or change.change for change in changes] == ["K", "removed", "<Folder>", "<Files>", "removed"]
    a, c, e = [(file, "[T]", "matched", None) for file in new.files]
    assert effects(changes) == [("a", "K", "1", None), a, ("c", "K", "2", "4"), c, e]


def edit_several_files(tree):
    tree.rules[0]["Size"] = 3
    tree.rules[-1].remove()
    tree.add_rule("new/bed", "Plant")


def test_saving(garden):
    before, rule = rules_on_disk(garden.path), garden.rules[0]
    edit_several_files(garden)
    assert len(garden.save()) == 3
    changed = {"rules.bob": before["rules.bob"].replace(b"Size = 1", b"Size = 3"), "shed/rules.bob": b""}
    assert rules_on_disk(garden.path) == before | changed | {"new/bed/rules.bob": b"[Plant]\r\n"}
    assert (len(garden.changes()), garden.save(), rule["Size"]) == (0, [], "3")


def test_a_patch_and_a_copy_hold_what_a_save_writes(garden, tmp_path):
    edit_several_files(garden)
    patched = write(tmp_path / "patched", GARDEN)
    git(patched, "apply", stdin=garden.changes().patch())
    assert len(garden.save(to=tmp_path / "copy")) == 3
    assert len(garden.changes()) == 3
    garden.save()
    assert rules_on_disk(patched) == rules_on_disk(garden.path)
    assert rules_on_disk(tmp_path / "copy").items() < rules_on_disk(garden.path).items()


@pytest.mark.parametrize("folder", ["", "new/bed"])
def test_a_save_spares_newer_work(garden, folder):
    edit_several_files(garden)
    theirs = rules_on_disk(write(garden.path, {folder: "[Theirs]"}))
    with pytest.raises(gd.Error, match="changed on disk"):
        garden.save()
    assert (rules_on_disk(garden.path), len(garden.changes())) == (theirs, 3)


@pytest.mark.parametrize("folder", ["link", "link/deeper"])
def test_a_save_never_follows_a_link_out_of_the_tree(tmp_path, folder):
    write(tmp_path, {"tree": "[S]"}, ["outside/x"])
    try:
        (tmp_path / "tree/link").symlink_to(tmp_path / "outside")
        is_linked = (tmp_path / "tree/link").is_symlink()
    except OSError:
        is_linked = False
    if not is_linked:
        pytest.skip("this system does not let us make links")
    tree = gd.bob.load(tmp_path / "tree")
    tree.add_rule(folder, "S")
    with pytest.raises(gd.Error, match="out of the tree"):
        tree.save()
    assert (tree.files, list((tmp_path / "outside").iterdir())) == (["link/x"], [tmp_path / "outside/x"])


def test_threads_share_a_tree(garden):
    def work(number):
        rule = garden.add_rule("", "Count", {f"K{number}": number}, inherit=True)
        garden.table("Count").to_arrow()
        return garden.resolve("a", "Count").get_int(f"K{number}"), rule.matches()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == [(number, GARDEN_FILES) for number in range(40)]


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
@pytest.mark.parametrize(
    ("text", "edit"),
    [
        ("[A]\nK = 1\n[B]\rd", "rule.move('')"),
        ("[A]\nK = 1\n[B]\rd", "rule.remove()"),
        ("[A]\nK = 1\n[B]\rd\r[C]", "rule.remove()"),
        ("[A]\n" + "word\n" * 600, "rule.copy()"),
    ],
    ids=range(4),
)
def test_an_edit_that_could_not_be_saved_is_refused(tmp_path, text, edit):
    tree = load(tmp_path, {"a": text})
    rule = tree.rules[0]
    rule["New"] = 1
    before = tree.to_bytes("a")
    with pytest.raises(gd.Error, match=r"after this edit.*would not be read back"):
        exec(edit, {"rule": rule})
    tree.save()
    assert rules_on_disk(tmp_path) == {"a/rules.bob": before}


def test_a_folder_in_the_place_of_the_file_is_refused(tmp_path):
    with pytest.raises(gd.Error, match="is a folder"):
        load(tmp_path, "[A]", ["d/rules.bob/x"]).add_rule("d", "A")


@pytest.mark.parametrize("escape", [r"\t", r"\b", r"\a", r"\f", r"\v", r"\r", r"\n", r"\x01"])
@pytest.mark.parametrize(
    "edit",
    [
        "rule['K'] = 'a%sb'",
        "rule['K'] = ['c', 'a%sb']",
        "rule['a%sb'] = 1",
        "rule.files = ['a%sb']",
        "rule.files = '%sb'",
        "rule.rescope('beds%sb')",
        "rule.section = 'a%sb'",
        "rule.copy('a%sb')",
    ],
)
def test_a_control_character_is_refused_as_it_was_typed(edit, escape, garden):
    with pytest.raises(gd.Error, match="raw string") as refusal:
        exec(edit % escape, {"rule": garden.rules[0]})
    assert f"{escape}b'" in str(refusal.value)


@pytest.mark.parametrize(
    "edit", ["tree.rules[0]['K'] = 1", "tree.add_rule('', 'A')", "tree.undo()", "tree.revert()", "tree.save()"]
)
def test_an_unpickled_tree_is_read_only(garden, edit):
    garden.rules[0]["Size"] = 2
    tree, before = pickle.loads(pickle.dumps(garden)), rules_on_disk(garden.path)
    with pytest.raises(gd.Error, match="read-only copy"):
        exec(edit, {"tree": tree})
    assert (tree.resolve("garden/beds/bean.seed", "Plant")["Soil"], tree.rules[0]["Size"]) == ("loam", "2")
    assert rules_on_disk(garden.path) == before


def test_edits_take_the_name_of_the_loaded_folder(garden):
    rule = garden.add_rule("garden/beds", "A")
    assert (rule.folder, garden.to_bytes("garden/beds")) == ("beds", garden.to_bytes("beds"))
    rule.move("garden")
    assert (rule.folder, rule.files) == ("", ["beds/..."])
    rule.rescope(["garden/shed/*", "-Garden\\shed\\a*"])
    assert (rule.folder, rule.files) == ("shed", ["*", "-a*"])
    with pytest.raises(gd.Error, match="no pattern"):
        rule.rescope("garden/-a")


def test_clearing_is_one_step(garden):
    rule = garden.rules[0]
    rule.clear()
    assert dict(rule) == {}
    garden.undo()
    assert list(rule) == ["Size", "Soil", "Leaf"]


def test_a_whole_fraction_keeps_its_point_and_a_scope_may_start_with_a_dot():
    tree = gd.bob.sample()
    rule = tree.add_rule("", "Probe", {"Scale": 9.0, "Count": 9})
    rule.rescope("./*.txt")
    assert (dict(rule), rule.files) == ({"Scale": "9.0", "Count": "9"}, ["*.txt"])
