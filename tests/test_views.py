"""Units and weapons with the values that the game ends up with."""

import pickle

import pytest

import gamedefs as gd


@pytest.fixture
def load(make_mod):
    """Loads a mod whose one unit, `ant`, has these keys."""

    def load(keys="", weapons="", engine="ta", files=None):
        own = {
            "units/ant.fbi": f"[UNITINFO]{{UnitName=ANT;\n{keys}\n}}",
        } | ({"weapons/w.tdf": weapons} if weapons else {})
        return gd.ta.load(make_mod(own | (files or {})), engine=engine)

    return load


@pytest.mark.parametrize(
    ("engine", "keys", "key", "expected"),
    [
        ("ta", "MaxDamage=70.9hp;", "maxdamage", 70),
        ("ta", "SightDistance=40000;", "sightdistance", 40000 - 65536),
        ("ta", "TurnRate=-1;", "turnrate", 65535),
        ("ta", "WorkerTime=65540;", "workertime", 4),
        ("ta", "MaxSlope=456;", "maxslope", 200),
        ("ta", "SelfDestructCountdown=10;", "selfdestructcountdown", 2),
        ("ta", "", "selfdestructcountdown", 5),
        ("ta", "SelfDestructCountdown=;", "selfdestructcountdown", 0),
        ("ta", "CanFly=2;", "canfly", False),
        ("ta", "CanFly=3;", "canfly", True),
        ("ta", "MaxVelocity=1.35;", "maxvelocity", 1.35),
        ("ta", "MaxVelocity=1.5;", "moverate1", 3.0),
        ("ta", "CloakCost=8;", "cloakcostmoving", 8),
        ("ta", "MaxSlope=21;", "badslope", 10),
        ("ta", "", "damagemodifier", 1.0),
        ("ta", "", "maxwaterdepth", 10000),
        ("ta", "", "objectname", "ANT"),
        ("ta", "", "name", ""),
        ("ta", "", "unitnumber", None),
        ("ta", "", "category", []),
        ("ta", "Category=BUG \t small;", "category", ["BUG", "small"]),
        ("ta", "NoChaseCategory=AIR SEA;", "nochasecategory", "AIR SEA"),
        ("ta", "Corpse=Ant_Dead;", "corpse", "Ant_Dead"),
        ("ta", f"Name={'n' * 80};", "name", "n" * 80),
        ("ta", "Legs=6;", "legs", 6),
        ("ta", "[SOUNDS]{[Loud]{Ok=chirp;}}", "sounds.loud.ok", "chirp"),
        ("spring", "", "unitname", "ant"),
        ("spring", "MaxDamage=70.5;", "health", 70.5),
        ("spring", "BuildCostMetal=0;", "buildcostmetal", 1.0),
        ("spring", "BuildDistance=5;", "builddistance", 38.0),
        ("spring", "MaxVelocity=-2;", "maxvelocity", 2.0),
        ("spring", "Acceleration=1.5f;", "acceleration", 0.0),
        ("spring", "", "brakerate", 0.5),
        ("spring", "RadarDistance=70000;", "radardistance", 70000),
        ("spring", "CanFly=2;", "canfly", True),
        ("spring", "CanAttack=maybe;", "canattack", True),
        ("spring", "Builder=true; WorkerTime=30;", "canassist", True),
        ("spring", "BuildCostMetal=10; BuildCostEnergy=120;", "power", 12.0),
        ("spring", "NoChaseCategory=AIR SEA ;", "nochasecategory", ["AIR", "SEA"]),
        ("kingdoms", "", "experiencepoints", 666),
        ("kingdoms", "buildcost = 7.5;", "buildcost", 7.5),
    ],
)
def test_unit_values(load, engine, keys, key, expected):
    ant = load(keys, engine=engine).units["Ant"]
    assert [(value, type(value)) for value in (getattr(ant, key), ant[key.upper()])] == [(expected, type(expected))] * 2


@pytest.mark.parametrize(
    ("engine", "keys", "key", "expected"),
    [
        ("ta", "", "range", 32767),
        ("ta", "", "id", -1),
        ("ta", "", "minbarrelangle", -11.25),
        ("ta", "reloadtime=4.1;", "reloadtime", 4.1),
        ("ta", "areaofeffect=-1;", "areaofeffect", 65535),
        ("ta", "", "damage", {"default": 0}),
        ("ta", "[DAMAGE]{default=70000; ANT=70000;}", "damage", {"default": 4464, "ant": 70000}),
        ("ta", "[DAMAGE]{default=7;}", "damage.ant", 7),
        ("spring", "", "burst", 1),
        ("spring", "edgeeffectiveness=2;", "edgeeffectiveness", 0.999),
        ("spring", "[DAMAGE]{default=0; a=0; b=much; c=2.5;}", "damage", {"default": 1, "a": 0.0001, "c": 2.5}),
        ("spring", "", "weapontype", "Cannon"),
        ("spring", "vlaunch=1; beamlaser=1;", "weapontype", "StarburstLauncher"),
        ("spring", "lineofsight=yes; model=redlaser; smoketrail=1;", "weapontype", "LaserCannon"),
        ("spring", "lineofsight=1; rendertype=4; color=2;", "weapontype", "EmgCannon"),
    ],
)
def test_weapon_values(load, engine, keys, key, expected):
    assert getattr(load(weapons=f"[Gun]{{{keys}}}", engine=engine).weapons["GUN"], key) == expected


def test_a_missing_semicolon_swallows_the_next_key(load):
    ant = load("Name=Mound gun\nBuildCostMetal=90;\nBuildTime=800;").units["ant"]
    assert (ant.name, ant.buildcostmetal, ant.buildtime) == ("Mound gun\nBuildCostMetal=90", 0, 800)
    assert ant.origin("buildcostmetal") == (None, None, None, "default")
    assert ant.origin("BuildTime")[1:] == (4, 1, "file")
    assert ant.section["buildtime"] == "800"
    assert ant.to_dict().items() >= {"buildtime": 800, "canfly": False}.items()


def slots(mod):
    return {slot: weapon.key for slot, weapon in mod.units["ant"].weapons.items()}


def test_a_later_weapon_takes_the_id_and_keeps_per_unit_damage(load):
    weapons = "[old]{ID=4;range=9;[DAMAGE]{default=5;ant=6;bee=7;}} [new]{ID=4;[DAMAGE]{bee=8;}}"
    mod = load("Weapon1=old; Weapon3=NEW;", weapons)
    old, new = mod.weapons["old"], mod.weapons["new"]
    assert (mod.weapon_slots, slots(mod)) == ({4: new}, {3: "new"})
    assert (old.active, old.used_by, new.active, new.used_by) == (False, [], True, ["ant"])
    assert (new.range, new.damage) == (32767, {"default": 0, "ant": 6, "bee": 8})


def test_damage_targets_ignore_case(load):
    damage = load(weapons="[gun]{[DAMAGE]{ANT=3;}}").weapons["gun"].damage
    assert (damage["Ant"], damage.get("Ant"), "Ant" in damage) == (3, 3, True)


def test_a_name_means_its_lowest_slot(load):
    mod = load(weapons="[gun]{ID=9;range=1;} [GUN]{ID=3;range=2;} [gun]{ID=5;range=3;}")
    assert (len(mod.weapons), mod.weapons["gun"].range, sorted(mod.weapon_slots)) == (1, 2, [3, 5, 9])


@pytest.mark.parametrize(
    ("name", "keys", "is_armed"),
    [("g", "ID=255;", True), ("g" * 31, "ID=1;", True), ("g" * 32, "ID=1;", False)]
    + [("g", keys, False) for keys in ["", "ID=0;", "ID=256;", "ID=-1;"]],
)
def test_usable_weapons(load, name, keys, is_armed):
    assert slots(load(f"Weapon1={name};", f"[{name}]{{{keys}}}")) == ({1: name} if is_armed else {})


@pytest.mark.parametrize(("engine", "winner"), [("ta", "_"), ("spring", "w")])
def test_file_order(load, engine, winner):
    mod = load(weapons="[gun]{ID=1;name=w;}", engine=engine, files={"weapons/_.tdf": "[gun]{ID=1;name=_;}"})
    assert mod.weapons["gun"].name == winner


def test_spring_goes_by_names_and_reads_subfolders_last(load):
    files = {"units/a/b/Bee.fbi": "[UNITINFO]{UnitName=wasp;}", "weapons/a/a.tdf": "[gun]{ID=1;range=2;}"}
    mod = load(weapons="[gun]{range=1;burst=5;} [rod]{ID=1;}", engine="spring", files=files)
    assert list(mod.units) == ["ant", "bee"]
    assert (mod.weapons["gun"].range, mod.weapons["gun"].burst, mod.weapons["rod"].active) == (2, 1, True)


@pytest.mark.parametrize(
    ("engine", "names", "expected"),
    [
        ("ta", "g g g g", [1, 2, 3]),
        ("spring", "- - g g g", [3, 4, 5]),
        ("spring", "g g g - g", [1, 2, 3]),
        ("spring", "? g g ? g ? g", [2, 3, 5]),
        ("spring", "g " * 33, list(range(1, 33))),
    ],
)
def test_weapon_slots(load, engine, names, expected):
    keys = "".join(f"Weapon{slot}={name};" for slot, name in enumerate(names.split(), 1) if name != "-")
    mod = load(keys, "[G]{ID=1;}", engine)
    assert (list(slots(mod)), mod.weapons["g"].used_by) == (expected, ["ant"])


def test_kingdoms_weapons_lie_beside_the_unit(make_mod):
    text = "[UNITINFO]{unitname = elf; buildcost = 9;} [EXPLODEAS]{}"
    text += "[WEAPON2]{range = 80; [DAMAGE]{default = 30; Fort = 0.5;}}"
    mod = gd.ta.load(make_mod({"units/elf.fbi": text}))
    assert (mod.engine, list(mod.weapons)) == ("kingdoms", ["elf.explodeas", "elf.weapon2"])
    ((slot, bow),) = mod.units["elf"].weapons.items()
    assert (slot, bow.range, bow.damage, bow.used_by) == (2, 80, {"default": 30, "fort": 0.5}, ["elf"])


def test_misspellings_get_a_suggestion(load):
    mod = load()
    with pytest.raises(KeyError, match="'ant'"):
        mod.units["antt"]
    with pytest.raises(AttributeError, match="'maxdamage'"):
        _ = mod.units["ant"].maxdamge
    with pytest.raises(KeyError, match="'maxdamage'"):
        mod.units["ant"].origin("maxdamge")


def test_in_asks_whether_a_view_has_a_key(load):
    ant = load("MaxDamage=5;").units["ant"]
    assert ("MaxDamage" in ant, "maxdamge" in ant) == (True, False)


def test_an_unpickled_weapon_gives_its_default_damage_to_other_units(load):
    gun = load(weapons="[gun]{ID=1;[DAMAGE]{default=4;}}").weapons["gun"]
    assert gun["damage.ant"] == pickle.loads(pickle.dumps(gun))["damage.ant"] == 4


def test_every_name_that_completes_can_be_read(load):
    ant = load("Legs=6;").units["ant"]
    assert {"legs", "maxdamage", "weapons", "key"} <= set(dir(ant))
    assert [name for name in dir(ant) if not hasattr(ant, name)] == []


def test_keys_do_not_hide_the_view_s_own_attributes(load):
    ant = load("key=1; file=2; origin=3;").units["ant"]
    assert (ant.key, ant.file, ant.origin("unitname").line) == ("ant", "units/ant.fbi", 1)


def test_an_unpickled_view_is_a_read_only_copy(load):
    ant = load("Weapon1=gun; Legs=6;", "[gun]{ID=1;[DAMAGE]{default=4;}}").units["ant"]
    twin = pickle.loads(pickle.dumps(ant))
    assert (type(twin), twin.key, twin.legs, twin.to_dict()) == (gd.ta.Unit, "ant", 6, ant.to_dict())
    assert (twin.origin("legs"), twin.weapons[1].damage["default"]) == (ant.origin("legs"), 4)
    with pytest.raises(gd.Error, match="read-only"):
        twin.section["legs"] = 8


def test_a_position_is_no_name_and_views_can_be_selected():
    units, sheets = gd.ta.sample().units, gd.georges.sample()
    for mapping in (units, sheets, sheets["fox.creature"]):
        with pytest.raises(KeyError, match="go by name, and 0 is none"):
            mapping[0]
    assert list(units.select([units["corgolem"], "ARMESTOC"])) == ["armestoc", "corgolem"]
    assert list(sheets.table("creature").select(sheets["fox.creature"])) == ["fox.creature"]
