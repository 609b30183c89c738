"""Writes an invented Spring mod of any size, shaped like real ones: wide, sparse, mixed-case and commented."""

import random
from pathlib import Path

import gamedefs as gd

WEAPONS_PER_FILE = 20


def value(field, chance):
    if field.type == "bool":
        return chance.choice("011")
    if field.type == "int":
        return str(chance.randint(1, 200))
    if field.type == "float":
        return chance.choice([str(chance.randint(1, 9000)), f"{chance.uniform(0.1, 9):.2f}"])
    words = chance.randint(2, 7) if field.type == "list[str]" else 1
    return " ".join(f"{field.key[:4].upper()}_{chance.randint(1, 30)}" for _ in range(words))


def body(fields, chance):
    """The first keys of a table are in most records, and the later ones in few."""
    for rank, field in enumerate(fields):
        if chance.random() < (0.9 if field.core else 0.6 if rank % 4 == 0 and rank < 200 else 0.04):
            key = field.key.title() if rank % 3 else field.key
            remark = f"\t// was {chance.randint(1, 999)}" if chance.random() < 0.05 else ""
            yield f"\t{key}={value(field, chance)};{remark}"


def plain_fields(kind):
    skipped = ("unitname", "weapon", "onlytarget", "badtarget", "maxangledif")
    return [
        field for field in gd.ta.fields(kind, "spring") if "." not in field.key and not field.key.startswith(skipped)
    ]


def generate(folder, count, seed=1):
    """Writes `count` units, one to a file, and as many weapons."""
    chance, folder = random.Random(seed), Path(folder)
    unit_fields, weapon_fields = plain_fields("unit"), plain_fields("weapon")

    def write(name, lines):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes("".join(f"{line}\r\n" for line in lines).encode())

    for number in range(count):
        mounts = [f"\tWeapon{slot}=GUN_{chance.randrange(count)};" for slot in range(1, chance.randint(1, 4))]
        extras = ["\t[customparams]", "\t\t{", f"\t\ttier={chance.randint(1, 3)};", "\t\t}"]
        lines = [f"\tUnitName=unit_{number};", *body(unit_fields, chance), *mounts, *extras]
        write(f"units/unit_{number}.fbi", ["[UNITINFO]", "\t{", *lines, "\t}"])
    for first in range(0, count, WEAPONS_PER_FILE):
        lines = []
        for number in range(first, min(first + WEAPONS_PER_FILE, count)):
            targets = ["default", *(f"class_{target}" for target in chance.sample(range(40), chance.randint(0, 6)))]
            damage = ["\t[DAMAGE]", "\t\t{", *(f"\t\t{key}={chance.randint(1, 900)};" for key in targets), "\t\t}"]
            lines += [f"[GUN_{number}]", "\t{", *body(weapon_fields[:90], chance), *damage, "\t}", ""]
        write(f"weapons/guns_{first}.tdf", lines)
    write("modinfo.lua", [])
    return folder
