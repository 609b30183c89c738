"""Rewrites the files that follow from the source: three reference pages, and the stubs of the keys."""

import keyword
import textwrap
from pathlib import Path

from generate_api import api_page

import gamedefs as gd

ROOT = Path(__file__).parents[1]
ENGINES = {"ta": "TA", "spring": "Spring", "kingdoms": "Kingdoms"}
KINDS = ["unit", "weapon", "feature", "movement_class", "sound_category", "side", "map", "schema"]

INTRODUCTION = """\
# Fields

Every key that gamedefs knows, by engine and kind of record. `gd.ta.fields("unit", "spring")` gives the same as data.

- A **bold** key is a column of every table, even if no record writes it.
- *Width* is how the engine stores the value, where that limits it.
- An empty default is the empty text. The default `None` means that the engine ignores the key, or that these files
  do not determine it.
- Spring also knows TA's other keys, as keys that it ignores.
- An engine that has no table here for a kind uses TA's.

`python docs/generate.py` writes this page from the tables in `src/ta/fields`.
"""


def reference_page():
    lines = [INTRODUCTION]
    for kind in KINDS:
        for engine, engine_name in ENGINES.items():
            fields, ta_keys = gd.ta.fields(kind, engine), {field.key for field in gd.ta.fields(kind)}
            if engine != "ta" and fields == gd.ta.fields(kind):
                continue
            lines += [f"## {engine_name}: {kind.replace('_', ' ')}", ""]
            lines += ["| Key | Type | Width | Default | Meaning |", "|---|---|---|---|---|"]
            for field in fields:
                if engine != "spring" or field.read or field.core or field.key not in ta_keys:
                    key = f"**`{field.key}`**" if field.core else f"`{field.key}`"
                    cells = [key, field.type, field.width, field.default, field.meaning]
                    lines.append(f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |")
            lines.append("")
    return "\n".join(lines)


def annotation(fields):
    """One type for a key that the engines read differently. An int is a float to a type checker."""
    read = [field for field in fields if field.read] or fields
    types = {field.type for field in read}
    if types == {"int", "float"}:
        types = {"float"}
    return "Any" if len(types) > 1 else types.pop() + (" | None" if read[0].default == "None" else "")


def stubs():
    lines = ['"""The keys of each kind of view, for editors. `python docs/generate.py` writes this file."""', ""]
    lines.append("from typing import Any")
    for kind in KINDS:
        by_key = {}
        for engine in ENGINES:
            for field in gd.ta.fields(kind, engine):
                if field.key.isidentifier() and not keyword.iskeyword(field.key):
                    by_key.setdefault(field.key, []).append(field)
        lines += ["", f"class {kind.title().replace('_', '')}:"]
        for key, fields in by_key.items():
            meaning = next((field for field in fields if field.read), fields[0]).meaning
            lines.append(f"    {key}: {annotation(fields)}")
            lines += textwrap.wrap(f'"""{meaning}"""', 120, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(lines) + "\n"


RULES_INTRODUCTION = """\
# Rules

What [`gamedefs check`](checking.md) looks for. A *fixable* rule has a repair for those findings that can mean only one
thing. An *opt-in* rule runs only when selected. `python docs/generate.py` writes this page from `src/ta/check`.
"""


def rules_page():
    lines = [RULES_INTRODUCTION]
    for heading, rules in gd.ta.rules().items():
        lines += [f"## {heading}", "", "| Rule | Finds | What the game does |", "|---|---|---|"]
        lines += [f"| `{rule.code}` ({rule.traits}) | {rule.finds} | {rule.effect} |" for rule in rules]
        lines.append("")
    return "\n".join(lines)


GENERATED = {
    "docs/api.md": api_page,
    "docs/rules.md": rules_page,
    "docs/fields.md": reference_page,
    "python/gamedefs/_fields.pyi": stubs,
}

if __name__ == "__main__":
    for path, make in GENERATED.items():
        (ROOT / path).write_text(make(), encoding="utf-8", newline="\n")
