"""`gamedefs browse`: writing the page, and using it in headless Chromium."""

import base64
import gzip
import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright
from toy_mod import FILES, unit

import gamedefs as gd
from gamedefs._page import browse

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MOST_ELEMENTS = 2500


class Invented:
    """A load of no game, which gives the JSON of `src/page.rs`."""

    def __init__(self, files, trees, tables=(), findings=(), title="invented"):
        files = [{"path": path, "tree": tree} for path, tree in files]
        self.data = {"title": title, "summary": title, "files": files, "trees": trees}
        self.data |= {"tables": tables, "findings": findings}

    def _page(self):
        return json.dumps(self.data)


def table(name, columns, rows, links=None):
    numeric = [not any(isinstance(row[at], str) for row in rows) for at in range(len(columns))]
    return {"name": name, "columns": columns, "numeric": numeric, "rows": rows, "links": links or {}}


def finding(link, message, severity="error", file=None):
    place = {"link": link, "file": file, "line": link[1] if link else 1}
    return {**place, "severity": severity, "code": message, "message": message, "help": message}


class Reader:
    """Someone at the page, who finds things by their roles."""

    def __init__(self, tab, path):
        self.tab, self.path, self.keyboard = tab, path, tab.keyboard
        self.view = tab.get_by_role("main")
        self.contents = tab.get_by_role("tree", name="Contents")
        self.heading = self.view.get_by_role("heading", level=1)
        self.status = self.view.get_by_role("status")
        self.lines = self.view.get_by_role("treeitem")
        self.results = self.view.get_by_role("listbox").get_by_role("option")
        self.target = self.view.locator("[aria-current]")
        self.cursor = tab.locator(":focus [aria-selected=true]")

    def open(self, source, fragment=""):
        browse(source, self.path)
        self.visit(fragment)

    def visit(self, fragment):
        self.tab.goto(f"{self.path.as_uri()}#{fragment}")
        self.heading.wait_for()

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def search(self, text):
        self.tab.get_by_role("searchbox", name="Search").fill(text)
        expect(self.status).to_contain_text(" for “", timeout=30_000)

    def line(self, text):
        return self.lines.filter(has_text=text)

    def expect_rows(self, names):
        expect(self.view.get_by_role("rowheader")).to_have_text(names)

    def expect_few_elements(self):
        assert self.tab.locator("*").count() < MOST_ELEMENTS


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE).new_context(offline=True)


@pytest.fixture
def reader(browser, tmp_path):
    """Every test also shows that the page logs no error, breaks no policy and asks for nothing but itself."""
    tab, path, complaints = browser.new_page(), tmp_path / "page.html", []
    tab.on("pageerror", lambda error: complaints.append(error.stack))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("request", lambda request: request.url.startswith(path.as_uri()) or complaints.append(request.url))
    yield Reader(tab, path)
    tab.close()
    assert complaints == []


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES))


def test_the_command_writes_a_page_and_replaces_it(cli, mod, tmp_path):
    output = tmp_path / "mod.html"
    for _ in range(2):
        assert cli("browse", mod.layers[0], "-o", output) == (0, f"wrote {output}; open it in a browser\n", "")
    packed = re.search(r'type="application/gzip">(.*?)<', output.read_text("utf-8"))[1]
    assert json.loads(gzip.decompress(base64.b64decode(packed))) == json.loads(mod._page())


def test_the_function_returns_what_it_would_write(tmp_path):
    source, path = Invented([("é", 0)], [[]]), tmp_path / "empty.html"
    path.touch()
    assert browse(source, path) is None
    assert path.read_text("utf-8") == browse(source)


def test_another_file_is_replaced_only_on_request(cli, mod):
    output = mod.layers[0] / "units/fort.fbi"
    status, _, errors = cli("browse", mod.layers[0], "-o", output)
    assert (status, output.read_text()) == (2, FILES["units/fort.fbi"])
    assert "is not a page from `browse`" in errors
    assert cli("browse", mod.layers[0], "-o", output, "--overwrite")[0] == 0
    assert output.read_text("utf-8").startswith("<!doctype html>")


def test_bad_arguments(cli, mod, tmp_path):
    assert cli("browse", mod.layers[0], "-o", tmp_path)[0] == 2
    assert cli("browse", tmp_path / "absent", "-o", tmp_path / "new.html")[0] == 2
    assert not (tmp_path / "new.html").exists()
    with pytest.raises(TypeError, match="takes a load"):
        browse("my-mod")


def test_the_command_imports_nothing_slow():
    script = "import sys, gamedefs.cli.browse; sys.exit(bool({'pandas', 'numpy', 'gzip'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_policy_allows_only_the_pages_own_script_and_style(mod):
    policy = re.search(r'Content-Security-Policy" content="(.*?)"', browse(mod))[1]
    assert policy.startswith("default-src 'none'; ")
    assert set(re.findall(r"'([a-z0-9]+)", policy)) == {"none", "sha256", "script"}


def test_folders_and_sections_open_and_close(reader, mod):
    mod.weapons["gun"].range = 250
    reader.open(mod)
    reader.contents.get_by_role("treeitem", name="weapons", expanded=False).last.click()
    reader.contents.get_by_role("link", name="guns.tdf").click()
    expect(reader.heading).to_have_text("weapons/guns.tdf")
    expect(reader.line("range")).to_have_text(["5 range = 250", "17 range = 400"])
    reader.lines.first.click()
    expect(reader.lines.first).to_have_attribute("aria-expanded", "false")
    expect(reader.line("range")).to_have_text(["17 range = 400"])
    reader.view.get_by_role("button", name="Collapse all").click()
    expect(reader.lines).to_have_count(2)
    reader.view.get_by_role("button", name="Expand all").click()
    expect(reader.line("default")).to_have_text(["9 default = 100", "20 default = 20"])


def test_links_lead_there_and_back(reader, mod):
    reader.open(mod, "file=units/scout.fbi")
    reader.view.get_by_role("link", name="Laser").click()
    expect(reader.target).to_have_text("13 LASER Laser")
    assert reader.tab.url.endswith("#file=weapons/guns.tdf&line=13")
    reader.line("Referenced by 2 places").click()
    reader.view.get_by_role("link", name="units/TANK.FBI:12").click()
    expect(reader.target).to_have_text("12 Weapon1 = GUN")
    reader.tab.go_back()
    expect(reader.cursor).to_contain_text("units/TANK.FBI:12")
    reader.tab.reload()
    expect(reader.target).to_have_text("13 LASER Laser")
    reader.tab.go_back()
    expect(reader.heading).to_have_text("units/scout.fbi")
    reader.visit("file=gone.fbi%")
    expect(reader.status).to_have_text("This page has no file called “gone.fbi%”.")


def test_search(reader, mod):
    reader.open(mod)
    for text, places in {
        "BLAST": ["big blast.tdf", "big blast.tdf:1", "TANK.FBI:13", "big blast.tdf:1"],
        "maxvelocity=2.5": ["scout.fbi:1"],
        "category=level1": ["TANK.FBI:8"],
        "category=level": [],
        "weapon*=l*r": ["scout.fbi:1"],
        "maxdamage >= 1000": ["fort.fbi:6", "TANK.FBI:9"],
        "side!=arm": ["fort.fbi:5"],
        "lore=": ["TANK.FBI:14"],
        "damage.default<50": ["guns.tdf:20"],
        "side=arm maxdamage>500": ["TANK.FBI:6", "TANK.FBI:9"],
        "laser range": ["guns.tdf:17"],
        "fort.fbi side": ["fort.fbi:5"],
        '"arm kbot"': ["scout.fbi:1"],
        "([\\": [],
    }.items():
        reader.search(text)
        assert [place.split("/")[1] for place in reader.results.get_by_role("link").all_inner_texts()] == places, text


def test_a_search_is_one_step_back_and_leads_to_the_very_key(reader, mod):
    reader.open(mod, "table=units")
    reader.press("/", *"2.50")
    expect(reader.status).to_have_text("1 result for “2.50”")
    reader.press("Enter", "Enter")
    expect(reader.target).to_have_text("1 maxvelocity = 2.50")
    reader.tab.go_back()
    expect(reader.tab.get_by_role("searchbox")).to_have_value("2.50")
    reader.tab.go_back()
    expect(reader.heading).to_have_text("units")


def test_tables_sort_and_filter(reader):
    rows = [["a", 100, "x10"], ["b", None, "X9"], ["c", 9.5, None], ["d", -20, "w"]]
    things = table("things", ["name", "size", "tag"], rows, {0: [None, None, [0, 2], None]})
    reader.open(Invented([("f", 0)], [[["one", 1, ""], ["two", 2, "c"]]], [things]), "table=things")
    for column, order in [("tag", "dbac"), ("size", "dcab"), ("size", "acdb")]:
        reader.view.get_by_role("columnheader", name=column).click()
        reader.expect_rows(list(order))
    expect(reader.view.locator("[aria-sort=descending]")).to_have_text("size")
    box = reader.view.get_by_role("searchbox")
    box.fill("sise>0")
    expect(reader.status).to_have_text("0 of 4 rows; no column is called “sise”")
    for text, order in [("x", "ab"), ("size<50", "cd")]:
        box.fill(text)
        reader.expect_rows(list(order))
    reader.tab.reload()
    reader.expect_rows(["c", "d"])
    reader.view.get_by_role("link").click()
    expect(reader.target).to_have_text("2 two = c")


def test_findings_are_counted_listed_and_shown_in_place(reader):
    findings = [finding([0, 4], "between", "warning"), finding([0, 3], "exact"), finding([0, 1], "whole", "note")]
    findings.append(finding(None, "elsewhere", file="other.txt"))
    tree = [["top", 2, [["a", 3, "1"], ["b", 6, "2"]]]]
    reader.open(Invented([("folder/f", 0)], [tree], findings=findings), "findings")
    expect(reader.results).to_contain_text(["folder/f:3", "other.txt:1", "folder/f:4", "folder/f:1"])
    expect(reader.contents.get_by_role("treeitem", name="folder")).to_have_accessible_name(
        "folder 1 error 1 warning 1 note"
    )
    reader.view.get_by_label("Severity").select_option("warning")
    expect(reader.status).to_have_text("1 of 4 findings")
    reader.results.click()
    expect(reader.target).to_have_text("3 a = 1")
    expect(reader.lines).to_contain_text(["note whole", "top", "a = 1", "4 warning between", "error exact", "b = 2"])
    reader.line("top").click()
    expect(reader.line("top").get_by_role("img")).to_have_count(2)


def test_the_keyboard_alone_is_enough(reader, mod):
    reader.open(mod)
    reader.press("Shift+Tab", "End", "ArrowUp", "ArrowRight", "ArrowRight", "t")
    expect(reader.cursor).to_contain_text("TANK.FBI")
    expect(reader.cursor).to_have_css("outline-style", "solid")
    expect(reader.contents).to_have_attribute("aria-activedescendant", reader.cursor.get_attribute("id"))
    reader.press("Enter", "Tab", "Tab", "Tab", "w", "Enter")
    expect(reader.cursor).to_have_text("1 GUN Gun")
    reader.press("ArrowDown", "ArrowLeft", "ArrowLeft")
    expect(reader.cursor).to_have_attribute("aria-expanded", "false")
    reader.press("Shift+Tab", "Shift+Tab", "Shift+Tab", "Home", "u", "Enter", "Tab", "Tab")
    reader.press("ArrowUp", "Enter", "Enter")
    reader.expect_rows(["tank", "scout", "fort"])
    reader.press("End", "ArrowDown")
    expect(reader.cursor).to_be_in_viewport(ratio=0.9)
    expect(reader.view.get_by_role("rowheader").first).to_be_in_viewport(ratio=0.9)
    reader.press("Home", "ArrowDown", "Enter")
    expect(reader.heading).to_have_text("units/scout.fbi")


def test_a_unit_named_like_markup_stays_text(reader, make_mod):
    files = {"units/odd.fbi": unit("</script><b>", "Name=</script><b>;").popitem()[1]}
    reader.open(gd.ta.load(make_mod(files)), "table=units")
    reader.view.get_by_role("link", name="</script><b>").click()
    expect(reader.line("UnitName")).to_have_text("3 UnitName = </script><b>")
    expect(reader.tab.locator("b")).to_have_count(0)


def test_odd_text_stays_text_everywhere(reader):
    odd = {text: text for text in ["</script><b>", "<!--<script>", "__proto__", "a&line=9#%+{x}", "é😀"]}
    odd |= {"a\u2028b": "a\\u2028b", "a\0b": "a␀b"}
    files = [(f"{text}/{text}", at) for at, text in enumerate(odd)]
    trees = [[[text, 1, [[text, 2, text, [at, 1], text]]]] for at, text in enumerate(odd)]
    tables = [table(text, [text], [[text]], {0: [[at, 2]]}) for at, text in enumerate(odd)]
    findings = [finding([at, 2], text) for at, text in enumerate(odd)]
    reader.open(Invented(files, trees, tables, findings, title="</title><b>"))
    expect(reader.tab).to_have_title("</title><b>")
    for at, shown in enumerate(odd.values()):
        reader.contents.get_by_role("link").nth(2 + at).click()
        expect(reader.view.get_by_role("columnheader")).to_have_text(shown)
        reader.view.get_by_role("link", name=shown).click()
        expect(reader.heading).to_have_text(f"{shown}/{shown}")
        expect(reader.target).to_have_text(f"2 {shown} = {shown} {shown}")
        expect(reader.lines.last).to_have_text(f"error {shown} {shown} {shown}")
        expect(reader.tab.locator("b")).to_have_count(0)
    reader.search('"<b>"')
    expect(reader.results.last.locator(".value mark")).to_have_text("<b>")
    reader.visit("findings")
    expect(reader.results).to_contain_text(list(odd.values()))
    expect(reader.tab.locator("b")).to_have_count(0)


def test_a_narrow_window_and_a_dark_scheme(reader, mod):
    reader.tab.set_viewport_size({"width": 340, "height": 600})
    reader.open(mod, "table=units")
    expect(reader.contents).to_be_hidden()
    reader.tab.get_by_role("button", name="Contents").click()
    reader.contents.get_by_role("link", name="weapons").click()
    expect(reader.view.get_by_role("grid", name="weapons")).to_be_focused()
    assert reader.tab.evaluate("document.documentElement.scrollWidth") == 340
    expect(reader.tab.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    reader.tab.emulate_media(color_scheme="dark")
    expect(reader.tab.locator("body")).to_have_css("background-color", "rgb(23, 26, 31)")


def test_a_hundred_thousand_files_in_one_folder(reader):
    trees = [[["Rule", 1, []]], *([["Model", 0, [["Lod", 0, f"far{at}", [0, 1], "rules:1"]]]] for at in range(300))]
    files = [("rules", 0), *((f"army/{at}.cs2", 1 + at % 300) for at in range(100_000))]
    reader.open(Invented(files, trees), "file=army/99999.cs2")
    expect(reader.contents.locator("[aria-current]")).to_be_in_viewport()
    reader.view.get_by_role("link").click()
    reader.line("Referenced by 100,000 places").click()
    reader.press("End")
    expect(reader.cursor).to_be_in_viewport()
    reader.expect_few_elements()
    reader.press("Enter")
    expect(reader.target).to_have_text("Lod = far299 rules:1")
    reader.search("lod=far*")
    expect(reader.status).to_have_text("100,000 results for “lod=far*”; the first 10,000 are listed")
    reader.expect_few_elements()


def test_a_long_wide_table_keeps_its_header_and_its_place(reader):
    rows = [[f"row{row}", *range(row, row + 199)] for row in range(3000)]
    wide = table("wide", [f"column{at}" for at in range(200)], rows, {0: [[0, 0]] * len(rows)})
    reader.open(Invented([("f", 0)], [[]], [wide]), "table=wide")
    reader.press("Control+End", "End", "Enter")
    expect(reader.status).to_have_text("Nothing to show")
    reader.tab.go_back()
    expect(reader.cursor).to_have_text("3197")
    for corner in (reader.cursor, *(reader.view.get_by_text(text) for text in ("column0", "column199", "row2999"))):
        expect(corner).to_be_in_viewport(ratio=0.9)
    reader.expect_few_elements()


def test_a_link_finds_its_line_deep_among_rows_that_wrap(reader):
    tree = [[f"key{line}", line, "word " * (line % 7 * 40)] for line in range(50, 20_000)]
    for line in range(40, 0, -1):
        tree = [["level", line, tree]]
    reader.open(Invented([("f", 0)], [tree]), "file=f&line=15000")
    expect(reader.target).to_contain_text("key15000")
    expect(reader.target).to_be_in_viewport(ratio=0.9)
    reader.press("End")
    expect(reader.cursor).to_contain_text("key19999")
    expect(reader.cursor).to_be_in_viewport(ratio=0.9)
    reader.expect_few_elements()


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
def test_the_largest_real_mod(reader, corpus):
    mod = gd.ta.load(corpus / "xta")
    strongest = max(mod.units.values(), key=lambda view: view.maxdamage)
    reader.open(mod, "table=units&sort=maxdamage&order=descending")
    expect(reader.status).to_have_text(f"{len(mod.units)} rows")
    reader.expect_few_elements()
    reader.view.get_by_role("rowheader").first.get_by_role("link").click()
    expect(reader.heading).to_have_text(strongest.file)
    reader.search("e")
    reader.expect_few_elements()
    reader.visit("findings")
    expect(reader.status).to_have_text(f"{len(mod.check())} findings")
    reader.visit("file=weapons/weapons.tdf")
    reader.view.get_by_role("button", name="Expand all").click()
    reader.expect_few_elements()


def test_a_page_is_repeatable_and_names_no_local_folder(make_mod):
    unit = "[UNITINFO]{UnitName=twin;Weapon1=none;}"
    folder = make_mod({"units/twin.fbi": unit, "units/other.fbi": unit, "units/old/x.fbi": unit}, "private")
    with pytest.warns(gd.DataWarning):
        first, second = gd.ta.load(folder), gd.ta.load(folder)
    assert gd.browse(first) == gd.browse(second)
    page = first._page().replace("\\\\", "/")
    assert ("units/old/x.fbi" in page, folder.parent.as_posix() in page) == (True, False)
