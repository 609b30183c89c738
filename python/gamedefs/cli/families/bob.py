"""Total War's `rules.bob` on the command line."""

import argparse
import os
from itertools import groupby
from typing import Any, NoReturn

from ... import Error, Table, bob
from ..._core import tree_around
from .. import sources
from ..text import choose, print_columns, print_json, printable

rules = bob.rules


def load(options: argparse.Namespace, layers: list[str], rev: str | None) -> bob.Tree:
    if len(layers) > 1:
        raise Error("trees with rules.bob are not laid over each other; name one, or the folder that holds them all")
    return bob.load(layers[0], root=options.root, rev=rev)


def table(tree: bob.Tree, name: str | None) -> Table:
    if not tree.sections:
        raise Error(f"{tree.path} has no rules, so there is no table")
    return tree.table(choose("--table", name, tree.sections))


def collection(tree: bob.Tree, name: str | None) -> NoReturn:
    raise Error(
        "the values of a file in a tree come from rules, so they cannot be set one by one; "
        "`gamedefs show TREE --name FILE` names the line to edit, and gamedefs.bob edits rules from Python"
    )


def show(options: argparse.Namespace) -> None:
    first, name = options.sources[0], options.name
    if name is None and os.path.isfile(first) and os.path.basename(first).lower() != "rules.bob":
        top = options.root or tree_around(first)
        first, name = str(top) if os.path.isabs(first) else os.path.relpath(top), os.path.relpath(first, top)
    with sources.loaded(options, [first, *options.sources[1:]]) as tree:
        section = options.table and choose("--table", options.table, tree.sections)
        if name is not None:
            _show_file(tree, name, section, options)
        elif os.path.isfile(first):
            _show_rules([rule for rule in tree.rules if not rule.folder], section, options.json)
        else:
            _show_rules(tree.rules, section, options.json)


def _show_rules(listed: list[bob.BuildRule], section: str | None, as_json: bool) -> None:
    listed = [rule for rule in listed if section is None or rule.section.lower() == section.lower()]
    if as_json:
        print_json([{**_describe(rule), "values": _values(rule)} for rule in listed])
        return
    for rule in listed:
        print(printable(f"{_label(rule)}  {rule.file}:{rule.line}"))
        print_columns(["", *pair] for pair in rule.items())
    if not listed:
        print("no rules")


def _show_file(tree: bob.Tree, given: str, section: str | None, options: argparse.Namespace) -> None:
    name = tree._inner_path(given)
    if (tree.path / name).is_dir():
        raise Error(f"{given} is a folder; name a file in it, which need not exist")
    grouped = [list(group) for _, group in groupby(tree.explain(given, section), lambda one: one.rule.section.lower())]
    sections = {verdicts[0].rule.section: verdicts for verdicts in grouped}
    if options.json:
        described = {section: _describe_result(tree.resolve(given, section), sections[section]) for section in sections}
        print_json({"kind": "file", "name": name, "sections": described})
        return
    exists = name.replace("\\", "/").lower() in map(str.lower, tree.files) or (tree.path / name).exists()
    print(f"file {printable(name)}{'' if exists else ' (not in the tree)'}")
    for section, verdicts in sections.items():
        _print_section(section, tree.resolve(given, section), verdicts, options.all)
    if not sections:
        print("no rule stands in its folder or above")


def _print_section(section: str, result: bob.Resolution | None, verdicts: list[bob.Verdict], is_all: bool) -> None:
    state = " no rule applies" if result is None else "" if result else " matched, empty"
    print(f"\n[{printable(section)}]{state}")
    if result is not None:
        print_columns(["", key, text, result.origin(key)] for key, text in result.items())
        if result.uncertain:
            print("  uncertain: this holds only if '.../' can stand for no folder at all")
    shown = [verdict for verdict in verdicts if is_all or verdict.status != "unmatched"]
    print("  rules:")
    print_columns(["  ", status, f"{rule.file}:{rule.line}", _label(rule), reason] for rule, status, reason in shown)
    if others := len(verdicts) - len(shown):
        print(f"    {others} {'whose filter does' if others == 1 else 'whose filters do'} not match; --all lists them")


def _label(rule: bob.BuildRule) -> str:
    return f"[{'+' * rule.inherit}{rule.section}] {', '.join(rule.files)}".rstrip()


def _describe(rule: bob.BuildRule) -> dict[str, Any]:
    return {"section": rule.section, "inherit": rule.inherit, "files": rule.files, "file": rule.file, "line": rule.line}


def _values(properties: bob.PropertyMap) -> dict[str, Any]:
    return {key: {"value": text, **properties.origin(key)._asdict()} for key, text in properties.items()}


def _describe_result(result: bob.Resolution | None, verdicts: list[bob.Verdict]) -> dict[str, Any]:
    return {
        "values": None if result is None else _values(result),
        "uncertain": result is not None and result.uncertain,
        "rules": [{**_describe(rule), "status": status, "reason": reason} for rule, status, reason in verdicts],
    }
