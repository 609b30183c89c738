"""Real sheets against the values that NeL itself gives for them."""

import gzip
import json
import pickle
import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore:.*`problems` lists all")
ESCAPES = {"\\": "\\", "t": "\t", "n": "\n", "r": "\r"}


@pytest.fixture(scope="module")
def sheets(georges_corpus):
    return gd.georges.load(georges_corpus / "leveldesign")


@pytest.fixture(scope="module")
def expected(georges_corpus):
    """{file: {path: (text, origin)}}"""
    rows = defaultdict(dict)
    for table in (georges_corpus / "expected").glob("*.tsv.gz"):
        for line in gzip.decompress(table.read_bytes()).decode().split("\n")[1:-1]:
            cells = line.split("\t")
            file, path, text, origin = [re.sub(r"\\(.)", lambda m: ESCAPES[m[1]], c) if "\\" in c else c for c in cells]
            rows[file][path] = (text, origin)
    return rows


def test_every_value_has_nels_text_and_origin(sheets, expected):
    for file, rows in expected.items():
        form = sheets[file]
        assert [path for path in form.paths() if form.raw(path)] == list(rows), file
        for path, (text, origin) in rows.items():
            if origin == "error":
                assert form.raw(path) == text
                with pytest.raises(gd.Error, match="has no value"):
                    form[path]
            else:
                assert (form.text(path), form.origin(path).kind) == (text, origin), (file, path)
    assert sum(map(len, expected.values())) == 861_355


def test_tables_hold_the_same_values(sheets, expected):
    def agrees(cell, text, origin):
        if origin == "error" or cell is None:
            return cell is None and (origin == "error" or text == "")
        if isinstance(cell, bool):
            return cell == (text.lower() not in ("false", "0", "0.000000"))
        return cell == text if isinstance(cell, str) else cell == float(text)

    compared = 0
    for extension in sheets.extensions:
        table = sheets.table(extension).to_arrow("*").to_pydict()
        for row, name in enumerate(table["sheet"]):
            for path, (text, origin) in expected.get(sheets[name].name, {}).items():
                cell = (table[f".{path}"] if path.lower() == "sheet" else table[path])[row]
                assert agrees(cell, text, origin), (name, path)
                compared += 1
    assert compared == 861_355


def test_problems_name_what_nel_refuses_and_what_fails(sheets, expected):
    names = defaultdict(set)
    for problem in sheets.problems:
        names[problem.code].add(Path(problem.file).name)
    assert len({name for name in names["missing-definition"] if name.endswith(".loot")}) == 8
    assert len(names["missing-parent"]) == 7
    failing = {file for file, rows in expected.items() if any(origin == "error" for _, origin in rows.values())}
    assert names["failing-formula"] == failing
    assert len(sheets) == 900 - 15


def test_unedited_files_come_back_as_they_were(sheets):
    for form in sheets.values():
        assert form.to_bytes() == (sheets.folders[0] / form.file).read_bytes()


@pytest.mark.parametrize("format", ["csv", "xlsx", "pandas"])
def test_an_export_applies_without_a_change(sheets, tmp_path, format):
    excel_columns = 16_384
    for forms in map(sheets.table, sheets.extensions):
        if format == "pandas":
            assert forms.update(forms.to_pandas("*")) == 0
        elif 0 < len(forms.columns) < excel_columns:
            getattr(forms, f"to_{format}")(tmp_path / f"table.{format}")
            assert forms.update(tmp_path / f"table.{format}") == 0
    assert sheets.changes().patch() == b""


def test_a_bulk_edit_is_what_a_new_load_finds(georges_corpus, tmp_path):
    folder = shutil.copytree(georges_corpus / "leveldesign", tmp_path / "copy", copy_function=shutil.copyfile)
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755)
    sheets = gd.georges.load(folder)
    creatures, columns = sheets.table("creature"), ["Basics.Level", "3d data.Scale"]
    before = creatures.to_pandas(columns)
    creatures.add("Basics.Level", 3)
    before["3d data.Scale"] = creatures.to_pandas(columns)["3d data.Scale"]
    creatures.scale("3d data.Scale", 2)
    sheets.save()
    after = gd.georges.load(folder).table("creature").to_pandas(columns)
    assert list(after["Basics.Level"]) == list(before["Basics.Level"] + 3)
    assert list(after["3d data.Scale"]) == pytest.approx(list(before["3d data.Scale"] * 2), abs=1e-5)


def test_the_page_and_a_pickle_hold_every_form(sheets):
    assert len(json.loads(sheets._page())["files"]) == 900 + 422 + 231
    assert not gd.diff(sheets, pickle.loads(pickle.dumps(sheets)))
