"""Each rule: a hit, which is the only finding, and a near miss, which gives none."""

import contextlib
import struct

import pytest
from test_archives import hpi1, words

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

HERE = "\N{RIGHTWARDS ARROW}"  # Marks the line of the finding, and is not written.
BOM = "\xef\xbb\xbf"
COPYRIGHT = "Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;"
TANK, GUN, ROCK, MAP = "units/tank.fbi", "weapons/gun.tdf", "features/rock.tdf", "maps/dale.ota"
MENU, SIDES, TNT = "download/tank.tdf", "gamedata/sidedata.tdf", "maps/dale.tnt"


def unit(body="", name="tank"):
    return f"[UNITINFO]\n{{\nUnitName={name};\nObjectName=box;\n{COPYRIGHT}\n{body}\nName=Thing;\n}}\n"


def tank(body):
    return {TANK: unit(body)}


def gun(body="", head="ID=1;\nlineofsight=1;"):
    return {GUN: f"[gun]\n{{\n{head}\n{body}\n}}\n"}


def entry(button, name="tank", builder="yard", mark=""):
    return f"[entry{button}]\n{{\nUNITMENU={builder};\nMENU=2;\n{mark}BUTTON={button};\nUNITNAME={name};\n}}\n"


def menu(*lines):
    return {SIDES: "[CANBUILD]\n{\n[yard]\n{\n" + "\n".join(lines) + "\n}\n}\n"}


def long_menu(length):
    lines = (f"{HERE * (number == 32)}canbuild{number}=u{number};" for number in range(1, length + 1))
    return menu(*lines) | {f"units/u{number}.fbi": unit(name=f"u{number}") for number in range(1, length + 1)}


def start(number, x=8, mark=""):
    return f"{mark}[special{number}] {{ specialwhat=StartPos{number}; XPos={x}; ZPos=8; }}\n"


def world(head="", body="SurfaceMetal=9;", starts=None, name="[Schema 0]", kind="Type=Network 1;", mark=""):
    specials = f"[specials]\n{{\n{start(1) if starts is None else starts}}}"
    return {MAP: f"\n{mark}[GlobalHeader]\n{{\n{head}\n{name}\n{{\n{kind}\n{body}\n{specials}\n}}\n}}\n"}


def strip(voids=(), peak=0):
    """A terrain of thirty cells by one."""
    cells = (struct.pack("<BHx", peak * (x == 5), 0xFFFC if x in voids else 0xFFFF) for x in range(30))
    return {TNT: words(0x2000, 30, 1, 0, 64, 0, 0, 0, 64, 0, 0, 0).ljust(64, b"\0") + b"".join(cells)}


def feature(body, mark=""):
    return world(body=f"[features]\n{{\n{mark}[feature0]\n{{\n{body}\n}}\n}}")


BASE = {
    TANK: unit(),
    "units/yard.fbi": unit("Builder=1;\nCommander=1;", "yard"),
    ROCK: "[rock]\n{\nmetal=5;\n}\n",
    "gamedata/moveinfo.tdf": "[CLASS0]\n{\nName=TRACKS;\n}\n",
    "gamedata/sound.tdf": "[ENGINE]\n{\nok1=beep;\n}\n",
} | gun()
ARMOUR = {"armor.txt": "[heavy]\n{\ntank=1;\n}\n"}
MOVES = "BMcode=1;\ncanmove=1;\nMaxVelocity=1;\n"
YARD = "FootprintX=2;\nFootprintZ=2;\n"
CASES = []


def case(code, hit, miss, engines="ta"):
    CASES.extend(pytest.param(code, hit, miss, engine, id=f"{code}-{engine}") for engine in engines.split())


def line(code, hit, miss, engines="ta", before="", within=tank):
    case(code, within(before + HERE + hit), within(before + miss), engines)


BOTH = "ta spring"
case("unfinished-save", {".gamedefs-save": HERE}, {"save.txt": ""})
case("unused-folder", {"units_old/a.fbi": unit(name="a")}, {"notes/a.txt": ""})
case("unused-file", {"canbuild/yard/tank.tdf": HERE + "[Menu] { }"}, {"canbuild/a.txt": ""}, BOTH)
case("file-in-subfolder", {"units/old/a.fbi": HERE + unit(name="a")}, {"units/old/a.txt": ""})
case("lua-definition", {"units/a.lua": HERE}, {"units/a.txt": ""}, "spring")
case("lua-hook", {"gamedata/unitdefs_post.lua": HERE}, {"gamedata/other.lua": ""}, "spring")
case("syntax-error", {ROCK: f"\n{HERE}[rock] {{ metal=5;"}, {ROCK: "\n[rock] { metal=5; }"}, BOTH)
case("byte-order-mark", {TANK: HERE + BOM + unit()}, {TANK: "\n" + unit()})
case("trailing-ctrl-z", {TANK: unit() + HERE + "\x1a"}, {TANK: unit() + "// \x1a here\n"})
case("nul-byte", {ROCK: f"[a] {{ }}\n{HERE}\0[b] {{ }}"}, {ROCK: "[a] { }\n\0"})
case("lost-sections", {ROCK: f"[a] {{ }}\n{HERE}}}\n[b] {{ }}"}, {ROCK: "[a] { }\n}\n"})
case("lost-sections", {ROCK: f"[a] {{ }}\n{HERE}/*\n[b] {{ }}"}, {ROCK: "[a] { }\n/*\n[b] { }*/"})
case("text-after-end", {TANK: unit() + HERE + "MaxDamage=5;"}, {TANK: unit() + "// MaxDamage=5;"})
line("missing-semicolon", "MaxDamage=5", "MaxDamage=5\n;")
line("syntax-error", "MaxDamage=5", "MaxDamage=5;;", "spring")
line("missing-semicolon", "MaxDamage=5 BuildTime=7;", "Description=Speed = power;", BOTH)
line("missing-semicolon", "Category=A B BuildTime=7;", "Category=A B; BuildTime=7;")
line("stray-text", "MaxDamage=5; tough BuildTime=7;", "MaxDamage=5; /* tough */ BuildTime=7;")
line("stray-semicolon", "MaxDamage=5;;", "MaxDamage=5;//;")
line("stray-text", "MaxDamage=5; tough", "MaxDamage=5; // tough")
line("comment-in-value", "MaxDamage=5//7;", "MaxDamage=5;//7;", BOTH)
line("comment-in-value", "Description=See http://example.invalid;", "Description=See a/b;")
line("repeated-key", "maxdamage=900;", "maxdamage=5.0;", BOTH, "MaxDamage=5;\n")
line("repeated-section", "[DAMAGE] { default=2; }", "[OTHER] { default=2; }", BOTH, "[DAMAGE] { default=1; }\n", gun)
line("garbled-text", "Description=Caf\xc3\xa9;", "Description=Caf\xe9;")
case("no-unitinfo", {TANK: HERE + unit().replace("INFO", "")}, {TANK: unit().replace("INFO", "info")}, BOTH)
line("misspelt-key", "MaxDamge=5;", "MyOwnKey=5;", BOTH)
line("not-a-flag", "canattack=true;", "canattack=1;")
line("not-a-flag", "canattack=maybe;", "canattack=true;", "spring")
line("junk-in-number", "MaxDamage=12O;", "MaxDamage=+120;", BOTH)
line("decimal-comma", "Acceleration=1,5;", "Acceleration=1.5;", BOTH)
line("lost-fraction", "MaxDamage=1.5;", "MaxDamage=100.5;")
line("overflow", "MaxDamage=99999999;", "MaxDamage=30000;")
line("long-text", f"Description={'long ' * 80};", "Description=short;")
line("comma-in-list", "Category=A, B;", "Description=A, B;", BOTH)
line("several-categories", "NoChaseCategory=A B;", "NoChaseCategory=A ;")
line("unknown-weapon", "Weapon1=gnu;", "Weapon1=GUN;", BOTH)
line("unknown-feature", "Corpse=rok;", "Corpse=ROCK;", BOTH)
case("unknown-feature", {ROCK: f"[a] {{\n{HERE}featuredead=b; }}"}, {ROCK: "[a] { featuredead=A; }"}, BOTH)
line("unknown-feature", "Featurename=rok; XPos=1; ZPos=1;", "Featurename=rock; XPos=1; ZPos=1;", within=feature)
line("unknown-movement-class", "MovementClass=TRACK;", "MovementClass=tracks;")
line(
    "unknown-movement-class", *(f"MovementClass=TRACK; CanMove=1; MaxVelocity=1; CanFly={n};" for n in (0, 1)), "spring"
)
line("unknown-sound-category", "SoundCategory=MOTOR;", "SoundCategory=engine;", BOTH)
line("unknown-unit", "canbuild1=tnak;", "canbuild1=TANK;", BOTH, within=menu)
line("unknown-damage-target", "tnak=2; }", "TANK=2; }", "ta", "[DAMAGE] {\n", gun)
line("unknown-damage-target", "hevy=2; }", "heavy=2; }", "spring", "[DAMAGE] {\n", lambda body: gun(body) | ARMOUR)
case("not-checked", tank("Corpse=a;") | {ROCK: ""}, {ROCK: ""}, BOTH)
case("missing-model", gun(HERE + "model=bol;") | {"objects3d/box.3do": ""}, {"objects3d/BOX.3DO": ""}, BOTH)
case(
    "missing-script",
    {TANK: HERE + unit(), "scripts/yard.cob": ""},
    {"scripts/yard.cob": "", "scripts/TANK.COB": ""},
    BOTH,
)
line("missing-sound", "soundhit=bom;", "soundhit=Boom;", BOTH, within=lambda body: gun(body) | {"sounds/boom.wav": ""})
case("bad-weapon-id", gun(head=HERE + "ID=256;"), gun(head="ID=255;"))
case("bad-weapon-id", {GUN: f"\n{HERE}[gun]\n{{\n}}"}, gun(head="ID=0;"))
case("bad-weapon-id", {GUN: f"\n{HERE}[{'g' * 32}]\n{{ ID=1; }}"}, {GUN: f"[{'g' * 31}] {{ ID=1; }}"})
case("weapon-id-taken", {"weapons/z.tdf": f"[z] {{\n{HERE}ID=1; }}"}, {"weapons/z.tdf": "[z] { ID=2; }"})
case("repeated-name", {"features/z.tdf": f"\n{HERE}[ROCK] {{ metal=6; }}"}, {"features/z.tdf": BASE[ROCK]}, BOTH)
line("dropped-unit", "Version=3.2;", "Version=3.1;")
case("dropped-unit", {TANK: HERE + unit().replace(COPYRIGHT, "")}, {TANK: unit().replace("1997", "1998")})
case("dropped-unit", {TANK: HERE + unit(MOVES)}, tank(MOVES + "MovementClass=TRACKS;"), "spring")
case("file-name-differs", {TANK: unit(name=HERE + "tonk")}, {TANK: unit(name="TANK")})
line("side-case", "Side=Arm;", "Side=ARM;")
line("yard-map-length", "YardMap=oc ocoy;", "YardMap=oc oc;", BOTH, YARD)
line("stuck-unit", "BrakeRate=0;", "BrakeRate=0.1;", "ta", MOVES + "TurnRate=9;\n")
line("idle-builder", "WorkerTime=29;", "WorkerTime=30;", "ta", "Builder=1;\n")
case("weapon-cannot-fire", tank("Weapon1=gun;") | {GUN: HERE + "[gun] { ID=1; }"}, {GUN: "[gun] { ID=1; }"})
line("weapon-after-gap", "Weapon5=gun;", "Weapon4=gun;", "spring")
line("ignored-menu-entry", "canbuild3=yard;", "canbuild2=yard;", "ta", "canbuild1=tank;\n", menu)
FIVE = "".join(map(entry, range(5)))
case("ignored-menu-entry", {MENU: FIVE + HERE + entry(5)}, {MENU: FIVE})
case("ignored-menu-entry", {MENU: entry(0, builder=HERE + "tank")}, {MENU: entry(0)})
case("menu-full", long_menu(33), long_menu(31))
case("button-clash", {MENU: entry(0) + entry(0, "yard", mark=HERE)}, {MENU: entry(0) + entry(1, "yard")})
case("unbuildable-unit", menu("canbuild1=yard;") | {TANK: HERE + unit()}, menu("canbuild1=tank;"))
case("unreachable-schema", world(name=HERE + "[Schema0]"), world(name="[schema 0]"))
case("unreachable-schema", world(HERE + "[Schema 2] { Type=Easy; }"), world("[Schema 1] { Type=Easy; }"))
case("unknown-schema-type", world(kind=HERE + "Type=Network 5;"), world(kind="Type=network 4;"))
case("missing-start", world(starts=start(1) + start(3, mark=HERE)), world(starts=start(2) + start(1)))
case("missing-start", world(starts="", name=HERE + "[Schema 0]"), world(starts="", kind="Type=Easy;"))
case("repeated-start", world(starts=start(1) + start(1, 40, HERE)), world(starts=start(1) + start(2, 40)))
line("unserved-player-count", "numplayers=1, 4;", "numplayers=Any;", within=world)
case("junk-in-number", world(starts=start(1, "1O", HERE)), world(starts=start(1, 10)))
case("overflow", world(starts=start(1, 70000, HERE)), world(starts=start(1, 7000)))
case("skipped-feature", feature("Featurename=rock; XPos=1;", HERE), feature("Featurename=rock; XPos=1; ZPos=0;"))
line("misplaced-key", "HumanMetal=40;", "gravity=112;", within=world)
case("bad-terrain", world(mark=HERE) | {TNT: b"junk"}, world() | strip())
case("start-off-map", world(starts=start(1, 480, HERE)) | strip(), world(starts=start(1, 479)) | strip())
case("start-off-map", world(starts=start(1, 8, HERE)) | strip([0]), world() | strip([1]))
case("start-without-metal", world(body="", starts=start(1, 8, HERE)) | strip(), world() | strip())
case("unreachable-ground", world(mark=HERE) | strip([9]), world() | strip([10]))
case("cliffs", world(mark=HERE) | strip(peak=33), world() | strip(peak=32))

# These need more than files laid over the base: (hit, miss, options of the load).
PACKED = {"TotalA.exe": "", "a.hpi": hpi1({TANK: unit().encode()})}
LAYOUTS = {
    "archive-not-read": (PACKED | {"b.ufo": "HAPI"}, PACKED | {"b.txt": "HAPI"}, {}),
    "empty-layer": ({"notes/a.txt": ""}, tank(""), {}),
    "loose-tdf": ({"tank.fbi": unit(), "a.tdf": "[a] { }"}, {"tank.fbi": unit(), "a.txt": ""}, {}),
    "loose-file": (PACKED | tank(""), PACKED | {ROCK: BASE[ROCK]}, {}),
    "same-file-name": (tank("") | {"units/TANK.fbi": unit()}, tank(""), {}),
    "wrong-encoding": (tank("Description=Caf\xe9;"), tank("Description=Caf\xc3\xa9;"), {"encoding": "utf-8"}),
}
RULES = {rule.code: rule for group in gd.ta.rules().values() for rule in group}


def encoded(files):
    return {
        path: text if isinstance(text, bytes) else text.replace(HERE, "").encode("latin-1")
        for path, text in files.items()
    }


def marks(folder, files):
    return [
        (str(folder / path), text[: text.index(HERE)].count("\n") + 1)
        for path, text in files.items()
        if isinstance(text, str) and HERE in text
    ]


@pytest.mark.parametrize(("code", "hit", "miss", "engine"), CASES)
def test_hit_and_near_miss(make_mod, code, hit, miss, engine):
    folder = make_mod(encoded(BASE | hit))
    found = gd.ta.load(folder, engine=engine).check(["default", code])
    assert [(one.code, one.severity) for one in found] == [(code, RULES[code].severity)]
    assert all(place == (found[0].file, found[0].line) for place in marks(folder, hit))
    assert list(gd.ta.load(make_mod(encoded(BASE | miss), "miss"), engine=engine).check(["default", code])) == []


@pytest.mark.parametrize("code", LAYOUTS)
def test_layouts(make_mod, code):
    hit, miss, options = LAYOUTS[code]
    folder, lower = make_mod(encoded(hit)), make_mod(gun(), "lower")
    if code == "same-file-name" and len(list((folder / "units").iterdir())) == 1:
        pytest.skip("this file system ignores letter case")
    found = gd.ta.load(lower, folder, engine="ta", **options).check()
    assert [(one.code, one.severity) for one in found] == [(code, RULES[code].severity)]
    assert list(gd.ta.load(lower, make_mod(encoded(miss), "miss"), engine="ta", **options).check()) == []


def test_unreadable_file(make_mod):
    folder = make_mod(BASE)
    mod = gd.ta.load(folder, engine="ta")
    assert list(mod.check()) == []
    with contextlib.suppress(OSError):
        (folder / "units/link.fbi").symlink_to("nowhere")
    if not (folder / "units/link.fbi").is_symlink():
        pytest.skip("links cannot be made here")
    assert [one.code for one in gd.ta.load(folder, engine="ta").check()] == ["unreadable-file"]


def test_every_rule_has_a_case():
    assert {one.values[0] for one in CASES} | set(LAYOUTS) | {"unreadable-file"} == set(RULES)


def test_a_turret_without_a_semicolon(make_mod):
    body = "Description=Guards the gate.\n\nBuildCostMetal=90;\nWeapon1=gun;\n" + YARD + "YardMap=cccc;"
    (found,) = gd.ta.load(make_mod(BASE | {"units/turret.fbi": unit(body, "turret")}), engine="ta").check()
    assert (found.code, found.line, found.column) == ("missing-semicolon", 6, 1)
    assert "'buildcostmetal'" in found.message


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("missing-semicolon", {TANK: unit().replace("tank;", "tank")} | menu("canbuild1=tank;")),
        ("missing-semicolon", menu("canbuild1=tank", "canbuild2=yard;", "canbuild3=tank;")),
        ("missing-semicolon", {ROCK: "[a]\n{\nmetal=1\n}\n[rock]\n{\nmetal=2;\n}\n"} | tank("Corpse=rock;")),
        ("missing-semicolon", gun(head="range=5\nID=1;") | tank("Weapon1=gun;")),
        ("missing-semicolon", {MENU: entry(0).replace("2;", "2")}),
        ("stray-semicolon", {TANK: unit().replace("{", "{;")}),
        ("stray-semicolon", {GUN: "[a] { ID=2; };\n[gun] { ID=1; lineofsight=1; }"} | tank("Weapon1=gun;")),
        ("lost-sections", {ROCK: "[a] { }\n}\n[rock] { }"} | tank("Corpse=rock;")),
        ("nul-byte", {ROCK: "[a] { }\n\0[rock] { }"} | tank("Corpse=rock;")),
        ("text-after-end", {TANK: unit().replace("Copyright=", "}\nCopyright=")}),
        ("no-unitinfo", {TANK: unit().replace("INFO", "")} | menu("canbuild1=tank;")),
        ("byte-order-mark", {TANK: BOM + unit("Description=Caf\xc3\xa9;")}),
        ("misspelt-key", tank(MOVES + "TurnRate=9;\nBrakeRat=1;")),
        ("misspelt-key", gun(head="ID=1;\nlineofsigt=1;") | tank("Weapon1=gun;")),
        ("not-a-flag", {"units/yard.fbi": unit("Builder=true;", "yard")} | menu("canbuild1=tank;")),
        ("junk-in-number", tank("FootprintX=x2;\nFootprintZ=2;\nYardMap=ococ;")),
        ("junk-in-number", gun(head="ID=1O;") | {"weapons/a.tdf": "[a] { ID=10; }"}),
        ("bad-weapon-id", gun(head="ID=70000;") | tank("Weapon1=gun;")),
        ("weapon-id-taken", {"weapons/z.tdf": "[z] { ID=1; }"} | tank("Weapon1=gun;")),
        ("file-name-differs", {TANK: unit(name="tonk")} | menu("canbuild1=tonk;")),
    ],
)
def test_one_cause_gives_one_finding(make_mod, code, files):
    assert [one.code for one in gd.ta.load(make_mod(encoded(BASE | files)), engine="ta").check()] == [code]
