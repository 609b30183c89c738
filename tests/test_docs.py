"""The examples in the docs and the notebooks run, and the generated files are current."""

import doctest
import re
import runpy
import shutil
from pathlib import Path

import nbclient
import nbformat
import pytest

import gamedefs as gd

ROOT = Path(__file__).parents[1]
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```python" in page.read_text("utf-8")
]


@pytest.fixture(autouse=True)
def beside_a_mod(tmp_path, monkeypatch):
    """The examples speak of a folder `my-mod`."""
    shutil.copytree(gd.ta.sample().layers[0], tmp_path / "my-mod")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page):
    blocks, names = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL), {"gd": gd}
    assert blocks
    for block in blocks:
        # A line such as `x.y  # -> 3` promises that value.
        checked = re.sub(r"(?m)^(\S.*?) +# -> (.+)$", r"assert (\1) == (\2), repr(\1)", block)
        exec(compile(checked, page.name, "exec"), names)


@pytest.mark.parametrize("module", [gd, gd.tdf])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.name)
def test_notebooks_give_the_outputs_that_they_show(path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)  # another backend would draw no picture in the notebook

    def printed(notebook):
        return [[output.get("text") for output in cell.get("outputs", [])] for cell in notebook.cells]

    assert printed(nbclient.execute(nbformat.read(path, 4))) == printed(nbformat.read(path, 4))


def test_generated_files_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    for path, make in runpy.run_path(str(ROOT / "docs/generate.py"))["GENERATED"].items():
        assert (ROOT / path).read_text("utf-8") == make(), "run python docs/generate.py"
