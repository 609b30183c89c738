"""Random trees against the naive resolver, and random edits against their promises."""

import contextlib
import itertools
import random
import warnings

import bob_naive as naive
import pytest
from bob_trees import load, rules_on_disk, write

import gamedefs as gd

FOLDERS = ["", "a", "b", "a/a", "a/b", "a/b/ab"]
FILES = sorted(f"{folder}/{name}".lstrip("/") for folder in FOLDERS for name in ["a.x", "b.x", "ab.y", "ba", "B_a.X"])
PIECES = ["a", "b", "A", "*", "*", "...", "...", ".../", "/", "a/", "b/", ".x", ".", "\\"]


def random_filter(chance):
    patterns = ["".join(chance.choices(PIECES, k=chance.randint(1, 4))) for _ in range(chance.randint(0, 3))]
    return [chance.choice(["", "", "-"]) + pattern for pattern in patterns]


def random_rule(chance):
    lines = [f"[{chance.choice(['', '+'])}{chance.choice('SSsT')}]"]
    lines += [f"<Files> = {', '.join(items)}" for items in [random_filter(chance)] if items]
    lines += [
        f"{chance.choice('KkLM')} = {chance.choice(['1', '2', '3', '', '+', '-'])}" for _ in range(chance.randint(0, 3))
    ]
    return "\n\t".join(lines) + chance.choice(["\n", "\n\n"])


def random_texts(chance):
    return {folder: "".join(random_rule(chance) for _ in range(chance.randint(0, 4))) for folder in FOLDERS}


def lowered(values):
    return None if values is None else {key.lower(): text for key, text in values.items() if text is not None}


def results(tree):
    return {(file, name): lowered(tree.resolve(file, name)) for file in FILES for name in "ST"}


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {}, FILES)


def test_results_and_tables_equal_a_search_from_the_bottom_up(folder):
    for seed in range(60):
        texts = random_texts(random.Random(seed))
        tree, is_any_uncertain = load(folder, texts), False
        for name in tree.sections:
            rows = {row.pop("file"): lowered(row) for row in tree.table(name).to_arrow().to_pylist()}
            for file in FILES:
                expected, result = naive.resolve(texts, file, name), tree.resolve(file, name)
                assert (lowered(result), rows.get(file)) == (expected, expected), (seed, file)
                is_uncertain = expected != naive.resolve(texts, file, name, lenient=False)
                assert result is None or result.uncertain == is_uncertain, (seed, file)
                is_any_uncertain |= is_uncertain
        assert bool(tree.check("uncertain-match")) == is_any_uncertain, seed


def test_a_move_keeps_the_coverage_under_both_readings(folder):
    chance, tree, downwards = random.Random(1), load(folder, ""), 0
    for _ in range(600):
        start, target = chance.sample(FOLDERS, 2)
        way = target.removeprefix(start).strip("/") + "/"
        items = [item if item[0] == "-" or chance.random() < 0.2 else way + item for item in random_filter(chance)]
        rule = tree.add_rule(start, "S", files=items)

        def coverage(rule=rule):
            prefix = f"{rule.folder}/".lstrip("/")
            below = [file[len(prefix) :] for file in FILES if file.startswith(prefix)]
            return [[prefix + file for file in below if naive.passes(rule.files, file, mode)] for mode in (True, False)]

        before = coverage()
        try:
            rule.move(target)
        except gd.Error:
            assert not f"{start}/".startswith(f"{target}/".lstrip("/")), "a move upwards is always possible"
        downwards += rule.folder == target and len(target) > len(start)
        assert (coverage(), rule.matches()) == (before, before[0]), (start, items, target)
        rule.rescope(rule.scope)
        assert coverage() == before, (start, items, target)
        tree.revert()
    assert downwards > 50


def edit_at_random(tree, chance):
    rule, other = chance.choices(tree.rules or [tree.add_rule("", "S")], k=2)
    edits = [
        lambda: rule.update({chance.choice("KLN"): chance.choice([1, "", "+", "x y"])}),
        lambda: rule.pop("K", None),
        lambda: setattr(rule, "files", random_filter(chance)),
        lambda: setattr(rule, "inherit", not rule.inherit),
        lambda: setattr(rule, "section", chance.choice("ST")),
        lambda: rule.move(chance.choice(FOLDERS), keep_coverage=chance.random() < 0.5),
        lambda: rule.move(before=other, keep_coverage=False),
        lambda: rule.copy(after=other),
        lambda: tree.add_rule(chance.choice(FOLDERS), "S", {"K": 4}, random_filter(chance)),
        rule.remove,
    ]
    with contextlib.suppress(gd.Error):
        chance.choice(edits)()


def test_edits_are_saved_as_shown_with_all_their_effects_and_can_be_undone(folder):
    def described(tree):
        return [(rule.file, rule.line, rule.section, rule.inherit, rule.files, dict(rule)) for rule in tree.rules]

    for seed in range(60):
        chance = random.Random(seed)
        newline, ending = chance.choice(["\n", "\r\n", "\r"]), chance.choice([None, ""])
        tree = load(
            folder, {home: text.replace("\n", newline).rstrip(ending) for home, text in random_texts(chance).items()}
        )
        old, before, original = gd.bob.load(folder), results(tree), rules_on_disk(folder)
        for _ in range(8):
            edit_at_random(tree, chance)
        after = results(tree)
        expected = {
            (file, key.upper(), (before[file, name] or {}).get(key), (after[file, name] or {}).get(key))
            for (file, name), key in itertools.product(before, "klmn")
        }
        for diff in (tree.changes(), gd.diff(old, tree)):
            rows = diff.effects.to_arrow(["name", "field", "old", "new"]).to_pylist()
            found = {(row["name"], row["field"].upper(), row["old"], row["new"]) for row in rows}
            assert {row for row in found if row[1][0] != "["} == {row for row in expected if row[2] != row[3]}, seed
        if seed % 2:
            tree.save()
            assert described(gd.bob.load(folder)) == described(tree), seed
            continue
        with pytest.raises(gd.Error, match="no edit to undo"):
            [tree.undo() for _ in range(20)]
        assert (tree.changes().patch(), described(tree), rules_on_disk(folder)) == (b"", described(old), original), seed


def test_any_bytes_load_check_and_round_trip(folder):
    pieces = [b"[", b"]", b"[S]", b"[+S]", b"\n", b"\n", b"\r", b"=", b" ", b"<Files>=", b",", b"-", b"+", b";", b"a"]
    pieces += [b"...", b"*", b".", b"/", b"\xef\xbb\xbf", b"\xc3\xa9", b"\xff", b"_"]
    warnings.simplefilter("ignore", gd.DataWarning)
    for seed in range(400):
        chance = random.Random(seed)
        text = b"".join([b"[S]\n<Files>="] * (seed % 2) + chance.choices(pieces, k=chance.randint(0, 30)))
        tree = load(folder, text)
        assert tree.to_bytes() == text, seed
        assert tree.check("all").render().endswith(".\n")
        assert len(tree.explain("a/é.x")) == len(tree.rules)
        rule = tree.add_rule("", "New", {"K": 1})
        assert dict(load(folder, tree.to_bytes()).rules[-1]) == dict(rule), seed


def test_names_that_overflow_the_cache_of_the_matcher(tmp_path):
    """Each name leaves the automaton in states of its own, so that its cache has to be cleared on the way."""
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefgh", k=3)) for _ in range(400)]
    files = sorted({f"{number % 3}/{''.join(chance.choices('abcdefgh', k=90))}" for number in range(5000)})
    tree = load(tmp_path, "".join(f"[S]\n<Files> = ...{word}*\nK = {word}\n" for word in words), files)
    expected = [next((word for word in reversed(words) if word in file), None) for file in files]
    assert tree.table("S").to_arrow().to_pydict() == {"file": files, "K": expected}


def test_hundreds_of_filters_in_one_file(tmp_path):
    chance = random.Random(1)
    words = ["".join(chance.choices("abC", k=chance.randint(2, 6))) for _ in range(60)]
    shapes = ["...{}*", "{}_*", ".../{}*.x", "..._{}.*", "*{}*/*", "...{}...", "*/*{}*"]
    files = sorted({"{}/{}_{}.x".format(*chance.choices(words, k=3)).split("/", n % 2)[-1] for n in range(80)})
    tree = load(tmp_path, "", files)
    for _ in range(200):
        items = [mark + chance.choice(shapes).format(chance.choice(words).upper()) for mark in ("", "", "-")]
        tree.add_rule("", "S", files=items)
    expected = {rule: [file for file in files if naive.passes(rule.files, file)] for rule in tree.rules}
    assert {rule: rule.matches() for rule in tree.rules} == expected
    for file in files:
        assert tree.resolve(file, "S").chain == [rule for rule in expected if file in expected[rule]]


def test_removing_a_rule_that_is_called_idle_changes_no_result(tmp_path):
    files, removed = ["a.x", "b.x", "d/a.x"], 0

    def rule(chance):
        lines = [chance.choice(["[S]", "[+S]"]), chance.choice(["", "<Files> = ...a*", "<Files> = -b*", "<Files> = *"])]
        lines += [f"{key} = {chance.choice('12++-')}" for key in chance.sample("KL", chance.randint(0, 2))]
        return "\n".join(lines) + "\n"

    def values(tree):
        return [lowered(tree.resolve(file, "S")) for file in files]

    for seed in range(500):
        chance = random.Random(seed)
        texts = {home: "".join(rule(chance) for _ in range(chance.randint(1, 4))) for home in ("", "d")}
        tree = load(tmp_path, texts, files)
        before, flagged = values(tree), {(one.file, one.line) for one in tree.check(["never-wins", "idle-rule"])}
        idle = [one for one in tree.rules if (one.origin().file, one.line) in flagged]
        for one in idle:
            one.remove()
            assert values(tree) == before, seed
            tree.undo()
        for one in idle:
            one.remove()
        assert values(tree) == before, seed
        removed += len(idle)
    assert removed > 200
