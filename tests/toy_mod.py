"""A tiny invented mod for the editing tests, and ways to see all of a folder or a load."""

import os
import shutil
import subprocess

import pytest

TANK = (
    "// Caf\xe9 tank\r\n[UNITINFO]\r\n\t{\r\n\tUnitName=TANK;\r\n\tName=Tank;\r\n\tSide=ARM;\r\n\tTEDClass=TANK;\r\n"
    "\tCategory=ARM TANK LEVEL1;\r\n\tMaxDamage = 1000; // was 900\r\n\tMaxVelocity=1.15;\r\n\tSightDistance=300;\r\n"
    "\tWeapon1=GUN;\r\n\tExplodeAs=BLAST;\r\n\tLore=3;\r\n\t}\r\n"
)
SCOUT = (
    "[UNITINFO]{unitname=scout;name=Scout;side=arm;category=ARM KBOT;maxdamage=255;maxvelocity=2.50;"
    "weapon1=gun;weapon2=Laser;}"
)
FORT = "[UNITINFO]\n{\n  UnitName=Fort;\n  Name=Fort;\n  Side=CORE;\n  MaxDamage=30000;\n  Builder=1;\n}\n"
GUNS = (
    "[GUN]\n{\n\tID=1;\n\tname=Gun;\n\trange=200;\n\treloadtime=1.5;\n"
    "\t[DAMAGE]\n\t{\n\t\tdefault=100;\n\t\tSCOUT=50; /* weak */\n\t}\n}\n"
    "[LASER]\n{\n\tID=2;\n\tname=Laser;\n\trange=400;\n\t[DAMAGE]\n\t{\n\t\tdefault=20;\n\t\ttank=40;\n\t}\n}\n"
)
FILES = {
    "units/TANK.FBI": TANK,
    "units/scout.fbi": SCOUT,
    "units/fort.fbi": FORT,
    "weapons/guns.tdf": GUNS,
    "weapons/big blast.tdf": "[BLAST]{ID=3;name=Blast;[DAMAGE]{default=500;}}",
    "gamedata/sidedata.tdf": "[SIDE0]{name=ARM;commander=TANK;}\n[CANBUILD]{[FORT]{canbuild1=TANK;}}\n",
    "download/scout.tdf": "[MENUENTRY1]{UNITMENU=FORT;MENU=3;BUTTON=0;UNITNAME=SCOUT;}\n",
}


def unit(name, keys=""):
    return {f"units/{name}.fbi": f"[UNITINFO]\n{{\nUnitName={name};\n{keys}\n}}\n"}


def contents(folder):
    """{relative path: text} for every file outside `.git`, with a character for each byte."""
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.relative_to(folder).parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode("latin-1") for path in paths}


def replaced(path, old, new, files=FILES):
    assert files[path].count(old) == 1
    return {**files, path: files[path].replace(old, new)}


def state(mod):
    """All that a mod says about its units, weapons and menus."""
    return {
        "units": {key: (view.to_dict(), view.builds, view.built_by) for key, view in mod.units.items()},
        "mounts": {key: {slot: gun.key for slot, gun in view.weapons.items()} for key, view in mod.units.items()},
        "weapons": {key: (view.to_dict(), view.used_by, view.active) for key, view in mod.weapons.items()},
        "damage": mod.damage.to_csv(),
        "sides": {key: view.to_dict() for key, view in mod.sides.items()},
    }


def rows(diff):
    return {(change.name, change.field, change.old, change.new) for change in diff}


def git(folder, *arguments, stdin=None):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
    done = subprocess.run(command, cwd=folder, input=stdin, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr


def commit(folder):
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Snapshot"]):
        git(folder, *arguments)
