"""HTML for notebooks: no scripts, any theme's own colours, and a bounded size whatever the input."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

from ._core import Diff, Document, Findings, Form, Section, Unit, View, Weapon
from ._errors import Error
from ._records import Change, Diagnostic

MOST_ROWS = 100
MOST_KEYS = 200
MOST_DOCUMENT_ROWS = 2000
LONGEST_TEXT = 200
SEVERITIES = ["error", "warning", "note"]

# Where a notebook strips this, plain tables and <details> are left. Colours are mixed with the theme's own.
# JupyterLab aligns cells to the right by a selector that only !important beats.
STYLE = """<style>
div.gamedefs{line-height:1.5}
div.gamedefs p{margin:.6em 0 .3em}
div.gamedefs table{margin:0;width:auto;table-layout:auto;border-collapse:collapse;font-size:inherit}
div.gamedefs table tbody tr:nth-child(n){background:none}
div.gamedefs table :is(td,th){padding:.1em 1.2em .1em 0;vertical-align:baseline}
div.gamedefs table :is(td,th){max-width:60em!important;text-align:left!important}
div.gamedefs table:has(th) tr{border-bottom:1px solid #8883}
div.gamedefs table thead{border:0}
div.gamedefs table .number{text-align:right!important}
div.gamedefs summary{display:list-item;cursor:pointer}
div.gamedefs details>div{margin-left:.3em;padding-left:1em;border-left:1px solid #8885}
div.gamedefs .faint{opacity:.7}
div.gamedefs .error{color:color-mix(in srgb,#f03e3e 75%,currentColor)}
div.gamedefs .warning{color:color-mix(in srgb,#d98e04 70%,currentColor)}
div.gamedefs .note{color:color-mix(in srgb,#339af0 70%,currentColor)}
</style>""".replace("\n", "")


def section_html(section: Section) -> str:
    """A document or section as nested `<details>`: the fields of each, and then its sections."""
    is_document = isinstance(section, Document)
    name = (section.path or "Document") if isinstance(section, Document) else f"[{section.name}]"
    # A unit's file is one section, which is what people have come to see.
    is_lone = is_document and len(section.sections) == 1
    return _frame(_details(str(name), section, MOST_DOCUMENT_ROWS, open_levels=1 + is_lone)[0])


def view_html(view: View) -> str:
    """The keys that a record writes, with the values that the game ends up with; for a unit, its weapons too."""
    try:
        keys = list(view)
    except Error:
        # Its record is gone, which is no reason for a traceback in place of the output.
        return _frame(f"<p>{_text(repr(view))}</p>")
    rows = [[_text(key), _text(view[key]), _faint(view.origin(key).line)] for key in keys[:MOST_KEYS]]
    parts = [f"<p>{type(view).__name__} <b>{_text(view.key)}</b> {_faint(f'in {view.file}')}</p>"]
    if isinstance(view, Unit) and view.weapons:
        parts += [_weapons_table(view.weapons), "<p></p>"]
    parts += [_table(["key", "value", "line"], rows, numbers=["line"]), _more(len(keys) - len(rows), "key")]
    return _frame(*parts)


def form_html(form: Form) -> str:
    """The values that the form or a parent sets."""

    def row(path: str) -> list[str]:
        value, raw, origin = form._plain(path), form.raw(path), form.origin(path)
        parent = os.path.basename(origin.file or "") if origin.kind == "parent" else None
        return [_text(path), _text(value), _faint(None if raw.lower() == str(value).lower() else raw), _faint(parent)]

    paths = form.paths(defaults=False)
    table = _table(["path", "value", "written as", "from"], map(row, paths[:MOST_KEYS]))
    return _frame(f"<p><b>{_text(repr(form)[1:-1])}</b></p>", table, _more(len(paths[MOST_KEYS:]), "value"))


def resolution_html(caption: str, rows: list[tuple[str, str, str]]) -> str:
    """What `rules.bob` gives a file: each key with its value and origin."""
    shown = [[_text(key), _text(text), _faint(origin)] for key, text, origin in rows[:MOST_KEYS]]
    table = _table(["key", "value", "origin"], shown) if rows else "<p>matched, empty</p>"
    return _frame(f"<p>{_text(caption)}</p>", table, _more(len(rows) - len(shown), "key"))


def findings_html(findings: Findings) -> str:
    """The gravest come first, so that they are never among those left out."""
    found = sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))
    if not found:
        return _frame("<p>Nothing found.</p>")
    tally = ", ".join(_count(number, name) for name, number in Counter(each.severity for each in found).items())
    shown = found[:MOST_ROWS]
    folder = _common_folder([finding.file for finding in shown if finding.file])
    return _frame(
        f"<p><b>{tally}</b> {_faint(f'in {folder}' if folder else None)}</p>",
        _table(["severity", "place", "finding"], (_finding_row(finding, folder) for finding in shown)),
        _more(len(found) - len(shown), "finding", "to_pandas()"),
    )


def diff_html(diff: Diff) -> str:
    """The changes, and below them what moves as a result."""
    rows = [_change_row(change) for change in islice(diff, MOST_ROWS)]
    summary = diff.summary()
    parts = [
        f"<p><b>{_text(summary[:1].upper() + summary[1:])}</b></p>",
        _table(["kind", "name", "field", "old", "new", "change"], rows, numbers=["change"]),
        _more(len(diff) - len(rows), "change", "to_pandas()"),
        *(f"<p>{_faint(note)}</p>" for note in diff.notes),
    ]
    effects = diff.effects
    if len(effects):
        values = [name for name in ("old", "new") if name in effects.columns]
        rows = [
            [
                _faint(effect["kind"]),
                *(_text(effect[name]) for name in ("name", "field", *values)),
                f"{_faint(effect['cause_kind'])} {_text(effect['cause'])}",
            ]
            for effect in json.loads(effects.to_json())[:MOST_ROWS]
        ]
        table = _table(["kind", "name", "field", *values, "because of"], rows)
        more = _more(len(effects) - len(rows), "effect", "effects.to_pandas()")
        parts.append(f"<p></p><details open><summary>{_count(len(effects), 'effect')}</summary>{table}{more}</details>")
    return _frame(*parts)


def _details(name: str, section: Section, allowance: int, open_levels: int) -> tuple[str, int]:
    """The HTML, and how many of the `allowance` of rows it took. Sections share what the fields leave."""
    fields, sections = section.fields, section.sections
    rows = [[_faint(key), _text(text)] for key, text in fields[: min(allowance, MOST_KEYS)]]
    shown = sections[: min(allowance - len(rows), MOST_ROWS)]
    used = len(rows) + len(shown)
    parts = [_table([], rows), _more(len(fields) - len(rows), "key")]
    for position, child in enumerate(shown):
        html, taken = _details(f"[{child.name}]", child, (allowance - used) // (len(shown) - position), open_levels - 1)
        parts.append(html)
        used += taken
    parts.append(_more(len(sections) - len(shown), "section"))
    sizes = ", ".join(_count(len(group), noun) for group, noun in ((fields, "key"), (sections, "section")) if group)
    summary = f"<summary><b>{_text(name)}</b> {_faint(sizes or 'empty')}</summary>"
    return f"<details{' open' * (open_levels > 0)}>{summary}<div>{''.join(parts)}</div></details>", used


def _weapons_table(weapons: dict[int, Weapon]) -> str:
    figures = ["range", "reloadtime", "damage.default"]
    rows = []
    for slot, weapon in islice(weapons.items(), MOST_ROWS):
        # Not every engine has every key.
        values = weapon.to_dict()
        rows.append([_text(slot), _text(weapon.key), *(_text(values.get(key)) for key in ["name", *figures])])
    return _table(["slot", "weapon", "name", *figures], rows, numbers=figures)


def _finding_row(finding: Diagnostic, folder: str) -> list[str]:
    place = f"{(finding.file or '<text>').removeprefix(folder)}:{finding.line}"
    advice = f"<br>{_faint(finding.help)}" if finding.help else ""
    message = f"{_text(finding.message, 2 * LONGEST_TEXT)} {_faint(f'[{finding.code}]')}{advice}"
    return [f'<b class="{finding.severity}">{finding.severity}</b>', _text(place), message]


def _change_row(change: Change) -> list[str]:
    start = [_faint(change.kind), _text(change.name), _text(change.field)]
    if change.change in ("added", "removed"):
        return [*start, "", "", change.change]
    percent = "" if change.percent is None else f"{change.percent:+.1f}%"
    old, new = (_faint("not set") if value is None else _text(value) for value in (change.old, change.new))
    return [*start, old, f"<b>{new}</b>", percent if change.change == "changed" else change.change]


def _common_folder(paths: list[str]) -> str:
    """With its last separator."""
    first = paths[0] if paths else ""
    folders = (first[: end + 1] for end in reversed(range(len(first))) if first[end] in ("/", os.sep))
    return next((folder for folder in folders if all(path.startswith(folder) for path in paths)), "")


def _frame(*parts: str) -> str:
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return f'{STYLE}<div class="gamedefs tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], numbers: Sequence[str] = ()) -> str:
    """The cells are HTML already. Without rows there is no table."""
    to_the_right = {position for position, name in enumerate(header) if name in numbers}

    def line(tag: str, cells: Sequence[str]) -> str:
        starts = (f'<{tag} class="number">' if at in to_the_right else f"<{tag}>" for at in range(len(cells)))
        return f"<tr>{''.join(f'{start}{cell}</{tag}>' for start, cell in zip(starts, cells, strict=True))}</tr>"

    head = f"<thead>{line('th', header)}</thead>" if header else ""
    body = "".join(line("td", row) for row in rows)
    return f"<table>{head}<tbody>{body}</tbody></table>" if body else ""


def _text(value: object, longest: int = LONGEST_TEXT) -> str:
    """Any value as HTML, cut short, with the characters spelt out that would not show."""
    text = " ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    text = text if len(text) <= longest else text[:longest] + "…"
    return escape("".join(c if c.isprintable() else repr(c)[1:-1] for c in text))


def _faint(value: object) -> str:
    return "" if value is None else f'<span class="faint">{_text(value)}</span>'


def _more(number: int, noun: str, method: str | None = None) -> str:
    where = f"; {method} has them all" if method else ""
    return f"<p>{_faint('… and ' + _count(number, f'more {noun}') + where)}</p>" if number else ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
