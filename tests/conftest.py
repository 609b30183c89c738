import os
from pathlib import Path

import pytest
from hypothesis import settings

from gamedefs.cli import main

settings.register_profile("quick", max_examples=200, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def make_mod(tmp_path):
    """Writes {relative path: text or bytes} to a folder, and returns that folder."""

    def make(files, name="mod"):
        folder = tmp_path / name
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode("cp1252"))
        return folder

    return make


@pytest.fixture(scope="session")
def corpus():
    """The folder of real mods that GAMEDEFS_CORPUS names."""
    if not os.environ.get("GAMEDEFS_CORPUS"):
        pytest.skip("GAMEDEFS_CORPUS is not set")
    return Path(os.environ["GAMEDEFS_CORPUS"])


@pytest.fixture(scope="session")
def georges_corpus():
    """The folder of real sheets and NeL's values that GAMEDEFS_GEORGES_CORPUS names, or that lies beside the corpus."""
    beside = os.environ.get("GAMEDEFS_CORPUS") and os.environ["GAMEDEFS_CORPUS"].rstrip("/\\") + "-georges"
    folder = os.environ.get("GAMEDEFS_GEORGES_CORPUS") or beside
    if not folder or not os.path.isdir(folder):
        pytest.skip("GAMEDEFS_CORPUS is not set, or has no folder of sheets beside it")
    return Path(folder)


@pytest.fixture
def cli(capfd):
    """Runs a command, and returns its exit status, output and error output."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capfd.readouterr())

    return run
