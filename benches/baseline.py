"""What an analyst can do without gamedefs: a tuned reader made of `re` and pandas.

It skips much that gamedefs does (the game's number readers, defaults, origins, errors), which flatters it.
"""

import os
import re

import numpy as np
import pandas as pd

REMARKS = re.compile(r"//.*|/\*(?s:.*?)\*/")
STATEMENTS = re.compile(r"\s*+(?:([^=\[}][^=]*+)=([^;]*+);|\[([^\]]*+)\]\s*+\{|\})")


def definition_files(folder):
    for parent, _, names in os.walk(folder):
        yield from (f"{parent}/{name}" for name in names if name[-4:].lower() in (".fbi", ".tdf"))


def read_bytes(path):
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def parse(text):
    current, enclosing = {}, []
    top = current
    for key, value, header in STATEMENTS.findall(REMARKS.sub("", text)):
        if key:
            current[key.rstrip().lower()] = value.strip()
        elif header:
            enclosing.append(current)
            current[header.lower()] = current = {}
        elif enclosing:
            current = enclosing.pop()
    return top


def documents(folder):
    return {path: parse(read_bytes(path).decode("latin-1")) for path in definition_files(folder)}


def column(height, rows, texts):
    try:
        numbers = np.array(texts, dtype=float)
    except ValueError:
        cells = np.empty(height, object)
        cells[rows] = texts
        return pd.array(cells, dtype="str")
    cells = np.full(height, np.nan)
    cells[rows] = numbers
    return cells


def table(records):
    written = {}
    for row, record in enumerate(records):
        for key, value in record.items():
            if value.__class__ is str:
                cells = written.get(key) or written.setdefault(key, ([], []))
                cells[0].append(row)
                cells[1].append(value)
                continue
            for inner, text in value.items():
                if key != "damage" or inner == "default":
                    cells = written.setdefault(f"{key}.{inner}", ([], []))
                    cells[0].append(row)
                    cells[1].append(str(text))
    return pd.DataFrame({key: column(len(records), *cells) for key, cells in written.items()}, copy=False)


def frames(folder):
    units, weapons = [], []
    for path, document in documents(folder).items():
        if path[-4:].lower() == ".fbi":
            units.append(document.get("unitinfo", {}))
        else:
            weapons.extend(section for section in document.values() if section.__class__ is dict)
    return table(units), table(weapons)
