"""Georges sheets, against only parsing the same files with ElementTree and against listing them."""

import os
import random
import shutil
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from timing import best_times, report

import gamedefs as gd

CREATURES = 6891
STRUCTS, FIELDS, ANCESTORS = 25, 50, 60


def generate(folder):
    """Creatures of 1,250 values, of which most are defaults that follow from the level."""

    def element(name, file, default=""):
        kind = "Dfn" if file.endswith(".dfn") else "Type"
        return f'  <ELEMENT Name="{name}" Type="{kind}" Filename="{file}" Default="{default}"/>\n'

    def struct(number, count):
        atoms = [
            f'      <ATOM Name="Field{n}" Value="{draw.randrange(99)}"/>\n' for n in draw.sample(range(FIELDS), count)
        ]
        return f'    <STRUCT Name="Part{number}">\n{"".join(atoms)}    </STRUCT>\n'

    draw, types = random.Random(1), ["skill.typ"] * 7 + ["real.typ", "real.typ", "text.typ"]
    parts = "".join(element(f"Part{n}", "part.dfn") for n in range(STRUCTS))
    files = {
        "real.typ": '<TYPE Type="Double" Default="0.5"/>',
        "text.typ": '<TYPE Type="String" Default="none"/>',
        "skill.typ": '<TYPE Type="SignedInt" Default="usual"><DEFINITION Label="usual" Value="Level*5+1"/></TYPE>',
        "part.dfn": f"<DFN>\n{''.join(element(f'Field{n}', types[n % 10]) for n in range(FIELDS))}</DFN>",
        "creature.dfn": f"<DFN>\n{element('Level', 'real.typ', '1')}{parts}</DFN>",
    }
    for number in range(CREATURES):
        parent = f'  <PARENT Filename="c{draw.randrange(min(number, ANCESTORS))}.creature"/>\n' if number else ""
        body = f'    <ATOM Name="Level" Value="{draw.randrange(1, 200)}"/>\n'
        body += "".join(struct(part, 8) for part in draw.sample(range(STRUCTS), 4))
        files[f"{number % 20}/c{number}.creature"] = f"<FORM>\n{parent}  <STRUCT>\n{body}  </STRUCT>\n</FORM>\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def enlarge(folder, source):
    """The real definitions, and the real creatures copied up to the number in the whole game."""
    for path in [*source.rglob("*.dfn"), *source.rglob("*.typ")]:
        shutil.copyfile(path, folder / path.name)
    creatures = sorted(source.rglob("*.creature"))
    for number in range(CREATURES):
        turn, original = number // len(creatures), creatures[number % len(creatures)]
        (folder / str(turn)).mkdir(exist_ok=True)
        shutil.copyfile(original, folder / str(turn) / (f"copy{turn}_" * (turn > 0) + original.name))


def measure(folder):
    paths = sorted(folder.rglob("*.creature"))

    def parse():
        for path in paths:
            ElementTree.parse(path)

    def creatures():
        return gd.georges.load(folder).table("creature")

    load, usual, table, floor = best_times(
        creatures, lambda: creatures().to_pandas(), lambda: creatures().to_pandas("*"), parse
    )
    report("load every creature", load, "ElementTree.parse", floor)
    report("load, table of what is set", usual, "ElementTree.parse", floor)
    report(f"load, table of {creatures().to_pandas('*').size / 1e6:.1f}M values", table, "ElementTree.parse", floor)

    one, listing = best_times(lambda: gd.georges.load(folder)[paths[-1].name].to_dict(), lambda: list(os.walk(folder)))
    report("one form from a cold start", one, "os.walk", listing)

    def edit():
        sheets = gd.georges.load(folder)
        sheets.table("creature").add("Level" if "Level" in sheets[paths[0].name] else "Basics.Level", 1)
        return sheets.changes()

    check, edited, floor = best_times(lambda: gd.georges.load(folder).check(), edit, parse)
    report("load and check", check, "ElementTree.parse", floor)
    report("load, edit every form, diff", edited, "ElementTree.parse", floor)


def run():
    corpus = os.environ.get("GAMEDEFS_GEORGES_CORPUS") or os.environ.get("GAMEDEFS_CORPUS", "").rstrip("/") + "-georges"
    real = Path(corpus, "leveldesign")
    for title, fill in [("generated", generate)] + [("real", lambda folder: enlarge(folder, real))] * real.is_dir():
        with tempfile.TemporaryDirectory() as scratch:
            fill(Path(scratch))
            print(f"{title}, {CREATURES} creatures")
            measure(Path(scratch))
