"""The HTML that notebooks show for documents, views, findings and diffs."""

import json
import pickle
import subprocess
import sys
from html.parser import HTMLParser
from unittest.mock import MagicMock

import pytest
from toy_mod import FILES, unit

import gamedefs as gd
from gamedefs._display import diff_html, findings_html, section_html, view_html

MARKUP = "</table><script>alert(1)</script><!--&lt"
OWN_TAGS = {"style", "div", "p", "b", "br", "span", "details", "summary", "table", "thead", "tbody", "tr", "th", "td"}


class Shown(HTMLParser):
    """What a reader sees of some HTML, which must be well nested and use only harmless tags."""

    def __init__(self, html):
        super().__init__()
        self.text, self.rows, self.summaries, self.open = "", [], [], []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        assert tag in OWN_TAGS
        assert {name for name, _ in attributes} <= {"class", "open"}
        if tag == "details":
            self.summaries.append([self.open.count("details"), bool(attributes), ""])
        elif tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
        if tag == "br":
            self.handle_data("\n")
        else:
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += "" if "style" in self.open else data
        if "tr" in self.open:
            self.rows[-1][-1] += data
        if "summary" in self.open:
            self.summaries[-1][-1] += data


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES))


def test_a_document_nests_its_sections_and_keeps_repeats():
    shown = Shown(section_html(gd.tdf.loads("[A]{x=1;x=2;[B]{y=3;}}[A]{}")))
    assert shown.summaries == [
        [0, True, "Document 2 sections"],
        [1, False, "[A] 2 keys, 1 section"],
        [2, False, "[B] 1 key"],
        [1, False, "[A] empty"],
    ]
    assert shown.rows == [["x", "1"], ["x", "2"], ["y", "3"]]


def test_a_lone_section_starts_open(mod):
    path = mod.layers[0] / "units/fort.fbi"
    assert Shown(section_html(gd.tdf.load(path))).summaries == [
        [0, True, f"{path} 1 section"],
        [1, True, "[UNITINFO] 5 keys"],
    ]
    assert Shown(section_html(mod.units["fort"].section)).summaries == [[0, True, "[UNITINFO] 5 keys"]]


@pytest.mark.parametrize(
    ("text", "admission"),
    [
        ("[A]{" + "k=1;" * 50_000 + "}", "49,800 more keys"),
        (("[A]{" + "k=1;" * 40 + "[B]{k=1;}" * 40 + "}") * 1000, "900 more sections"),
        ("[A]{k=" + "x" * 1_000_000 + ";}", "x…"),
    ],
    ids=["keys", "sections", "value"],
)
def test_a_huge_document_is_cut_and_says_so(text, admission):
    html = section_html(gd.tdf.loads(text))
    assert len(html) < 200_000
    assert admission in Shown(html).text


def test_a_unit_shows_its_weapons_and_its_written_keys_with_typed_values(mod):
    shown = Shown(view_html(mod.units["tank"]))
    assert shown.text.startswith("Unit tank in units/TANK.FBI")
    assert ["1", "gun", "Gun", "200", "1.5", "100"] in shown.rows
    assert ["category", "ARM TANK LEVEL1", "8"] in shown.rows
    assert [row[0] for row in shown.rows[3:]] == list(mod.units["tank"])
    assert ["builder", "True", "7"] in Shown(view_html(mod.units["fort"])).rows


def test_a_view_shows_edits_and_so_does_its_copy(mod):
    gun = mod.weapons["gun"]
    gun["damage.default"] = 120
    assert ["damage.default", "120", "9"] in Shown(view_html(gun)).rows
    assert view_html(pickle.loads(pickle.dumps(gun))) == view_html(gun)


def test_a_removed_view_says_so(mod):
    copy = mod.units.duplicate("tank", "other")
    mod.undo()
    assert Shown(view_html(copy)).text == "<Unit, removed>"


def test_a_huge_view_is_cut(make_mod):
    mod = gd.ta.load(make_mod(unit("wide", "".join(f"key{number}=1;" for number in range(999)))))
    assert Shown(view_html(mod.units["wide"])).text.endswith("… and 800 more keys")


def test_findings_give_severity_place_message_and_help(make_mod):
    mod = gd.ta.load(make_mod({**FILES, **unit("a", "canfly=true;"), **unit("b", "weapon1=gunn;")}))
    found = mod.check(select="not-a-flag,unknown-weapon")
    flag, weapon = found
    shown = Shown(findings_html(found))
    assert shown.text.startswith(f"1 error, 1 warning in {mod.layers[0] / 'units'}")
    assert shown.rows[1] == ["error", "b.fbi:4", f"{weapon.message} [unknown-weapon]\n{weapon.help}"]
    assert shown.rows[2][:2] == ["warning", "a.fbi:4"]
    assert flag.message in shown.rows[2][2]
    assert Shown(findings_html(gd.ta.sample().check())).text == "Nothing found."


def test_a_diff_shows_changes_and_effects(mod):
    assert Shown(diff_html(mod.changes())).rows == []
    mod.weapons["laser"].range = 500
    mod.units["fort"].lore = "old"
    mod.units.duplicate("tank", "other")
    rows = Shown(diff_html(mod.changes())).rows
    assert ["weapon", "laser", "range", "400", "500", "+25.0%"] in rows
    assert ["unit", "fort", "lore", "not set", "old", ""] in rows
    assert ["unit", "other", "", "", "", "added"] in rows
    assert rows[-1] == ["unit", "scout", "weapon2", "weapon laser"]


def test_effects_can_have_values():
    effect = {"kind": "sheet", "name": "cub", "field": "Level", "cause_kind": "sheet", "cause": "fox"}
    effect |= {"old": None, "new": "<b>"}
    effects = MagicMock(columns=list(effect), to_json=lambda: json.dumps([effect]), __len__=lambda _: 1)
    assert Shown(diff_html(MagicMock(effects=effects, summary=lambda: ""))).rows == [
        ["kind", "name", "field", "old", "new", "because of"],
        ["sheet", "cub", "Level", "", "<b>", "sheet fox"],
    ]


def test_long_findings_and_diffs_are_cut(make_mod):
    files = {path: text for number in range(130) for path, text in unit(f"u{number}", "canfly=true;").items()}
    mod = gd.ta.load(make_mod(files))
    found = Shown(findings_html(mod.check(select="not-a-flag")))
    mod.units.set("maxdamage", 5)
    changes = Shown(diff_html(mod.changes()))
    assert (len(found.rows), len(changes.rows)) == (101, 101)
    assert "30 more findings" in found.text
    assert "30 more changes" in changes.text


def test_markup_stays_text(make_mod):
    mod = gd.ta.load(make_mod({**FILES, **unit("odd", f"name={MARKUP};\n<i>=a\x01b;\nweapon1=<img>;")}))
    odd = mod.units["odd"]
    for html in (view_html(odd), section_html(odd.section)):
        assert MARKUP in Shown(html).text
        assert ["<i>", "a\\x01b"] in [row[:2] for row in Shown(html).rows]
    assert "<img>" in Shown(findings_html(mod.check())).text
    assert Shown(section_html(gd.tdf.loads("[<u>]{}"))).summaries[1][2] == "[<u>] empty"
    odd.name = "<u>"
    assert ["unit", "odd", "name", MARKUP, "<u>", ""] in Shown(diff_html(mod.changes())).rows


def test_a_diff_is_shown_without_pandas():
    script = (
        "import sys, gamedefs as gd; from gamedefs._display import diff_html; mod = gd.ta.sample();"
        "mod.weapons.scale('range', 2); assert 'because of' in diff_html(mod.changes());"
        "assert 'pandas' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
@pytest.mark.parametrize("name", ["xta", "tak-enhanced", "taf-maps"])
def test_real_records_of_every_kind(corpus, name):
    mod = gd.ta.load(corpus / name)
    kinds = [mod.units, mod.weapons, mod.features, mod.movement_classes, mod.sides, mod.maps, mod.schemas]
    views = [kind[key] for kind in kinds for key in list(kind)[:5]]
    assert views
    for view in views:
        assert view.key in Shown(view_html(view)).text
        assert len(section_html(view.section)) < 300_000
