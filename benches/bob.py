"""Resolving every file of a large tree into a table, against only walking the tree."""

import contextlib
import os
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import best_times, report

import gamedefs as gd

FILES, FOLDERS, RULES = 100_000, 2_000, 1_000
EXTENSIONS = ["cs2", "cs2", "tga", "tga", "tga", "dds", "xml", "wav"]
SUFFIXES = ["diffuse", "normal", "mask", "gloss", "lod1", "lod2", "ruin", "anim"]
PROPERTIES = {
    "Scale": ["1", "1.5", "4"],
    "Lod": ["near", "far"],
    "Skin": ["plain", "gold", "+", "-"],
    "Format": ["dxt1", "dxt5", "dxt5n"],
    "Target": ["models/units", "models/props", "+"],
    "Cloth": ["true", "false"],
}


def make_files(root, chance):
    """Returns the folders, and the words of which the names are made."""
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(400)]
    folders = [root]
    root.mkdir()
    while len(folders) < FOLDERS:
        folders.append(chance.choice(folders[: len(folders) // 4 + 1]) / f"{chance.choice(words)}{len(folders)}")
        folders[-1].mkdir()
    for number in range(FILES):
        name = f"{chance.choice(words)}_{number // FOLDERS:02}_{chance.choice(SUFFIXES)}.{chance.choice(EXTENSIONS)}"
        (folders[number % FOLDERS] / name).touch()
    return folders, words


def write_rules(homes, words, chance):
    """All rules are for one section, and the first applies to every file."""
    texts = {homes[0]: "[Model]\n\tScale = 1\n\tLod = far\n\tSkin = plain\n"}
    for _ in range(RULES - 1):
        word, suffix, extension = chance.choice(words), chance.choice(SUFFIXES), chance.choice(EXTENSIONS)
        patterns = [f"...{word}_*_{suffix}.*", f"{word}_*", f".../{word}*.{extension}", f"...{word}*, -..._{suffix}.*"]
        patterns += [f"*.{extension}", f"..._{suffix}.{extension}"] * (len(homes) > 1)
        lines = [f"[{chance.choice(['', '+', '+'])}Model]", f"<Files> = {chance.choice(patterns)}"]
        lines += [f"{key} = {chance.choice(PROPERTIES[key])}" for key in chance.sample(list(PROPERTIES), 2)]
        home = chance.choice(homes)
        texts[home] = texts.get(home, "") + "\n\t".join(lines) + "\n"
    for home, text in texts.items():
        (home / "rules.bob").write_text(text)
    return list(texts)


def scan(folder):
    with os.scandir(folder) as entries:
        return sum(scan(entry.path) if entry.is_dir() else 1 for entry in entries)


def walk_and_sort(folder):
    """Without rules, a load is refused as soon as it has walked the tree."""
    with contextlib.suppress(gd.Error):
        gd.bob.load(folder)


def run():
    with tempfile.TemporaryDirectory() as scratch:
        root, twin = Path(scratch, "tree"), Path(scratch, "twin")
        make_files(twin, random.Random(1))
        folders, words = make_files(root, random.Random(1))
        walks = {"our own walk": lambda: walk_and_sort(twin), "os.scandir": lambda: scan(twin)}
        if os.name == "posix" and shutil.which("find"):
            walks["find"] = lambda: subprocess.run(["find", twin, "-name", "."], check=True)
        print(f"generated, {FILES} files in {FOLDERS} folders, {RULES} rules")
        for label, homes in {"rules in 200 files": folders[:200], "rules in one file": folders[:1]}.items():
            written = write_rules(homes, words, random.Random(2))
            assert len(gd.bob.load(root).table("Model")) == FILES
            ours, *others = best_times(lambda: gd.bob.load(root).table("Model").to_pandas(), *walks.values())
            for name, seconds in zip(walks, others, strict=True):
                report(f"load to table, {label}", ours, name, seconds)
            for home in written:
                (home / "rules.bob").unlink()
