"""The browser page: a load's data, and the style and scripts beside this module, put together as one file."""

import os
from typing import TYPE_CHECKING, overload

from .._errors import Error

if TYPE_CHECKING:
    from .._loaded import Loaded

# They share one scope, so a class comes before those that extend it.
SCRIPTS = [
    "dom",
    "data",
    "address",
    "query",
    "list",
    "tree",
    "grid",
    "contents",
    "overview",
    "file",
    "table",
    "findings",
    "search",
    "main",
]
SIGNATURE = b'<meta name="generator" content="gamedefs browse">'


@overload
def browse(source: "Loaded", path: None = None) -> str: ...
@overload
def browse(source: "Loaded", path: str | os.PathLike[str], *, overwrite: bool = False) -> None: ...
def browse(source: "Loaded", path: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> str | None:
    """Writes one self-contained HTML page of a load's files, tables and findings to `path`, or returns it.

    Pending edits are included. An earlier page is replaced; any other file only with `overwrite`.
    """
    if not hasattr(type(source), "_page"):
        raise TypeError(f"browse() takes a load, such as gamedefs.ta.load() gives, not {type(source).__name__}")
    if path is None:
        return _assemble(source._page())
    if not overwrite and _holds_something_else(path):
        raise Error(f"{os.fspath(path)} exists and is not a page from `browse`; choose another name, or overwrite it")
    page = _assemble(source._page()).encode()
    with open(path, "wb") as file:
        file.write(page)
    return None


def _holds_something_else(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        start = file.read(512)
    return bool(start) and SIGNATURE not in start


def _assemble(json: str) -> str:
    # Every import delays `gamedefs --help`.
    import gzip
    from base64 import b64encode
    from hashlib import sha256
    from pathlib import Path

    def read(name: str) -> str:
        return Path(__file__).with_name(name).read_text("utf-8")

    def allow(text: str) -> str:
        return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

    style = read("page.css")
    script = "\n".join(['"use strict";', *(read(f"{name}.js") for name in SCRIPTS)])
    policy = (
        f"default-src 'none'; script-src {allow(script)}; style-src {allow(style)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    # Packed, the data is a fraction of the size, and no text from a file ever meets the HTML parser.
    data = b64encode(gzip.compress(json.encode(), compresslevel=4, mtime=0)).decode()
    return read("page.html").format(policy=policy, style=style, script=script, data=data)
