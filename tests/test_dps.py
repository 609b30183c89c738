"""Rates of fire, damage by target, and who can hit whom, in each engine."""

import pickle

import pytest
from armoury import load, weapon

import gamedefs as gd


@pytest.fixture
def carrier(make_mod):
    """A unit that carries one weapon, in a mod that also has these other units."""

    def make(engine, gun, own=None, extra=None, **others):
        if engine == "kingdoms":
            return load(make_mod, engine, {"u": {"WEAPON1": gun, **(own or {})}, **others}).units["u"]
        return load(
            make_mod, engine, {"u": {"weapon1": "gun", **(own or {})}, **others}, {"gun": gun}, extra=extra
        ).units["u"]

    return make


def explained(unit, *arguments, **options):
    return unit.explain_dps(*arguments, **options).to_pandas().iloc[0]


@pytest.mark.parametrize(
    ("engine", "gun", "reload", "cycle", "dps"),
    [
        ("ta", weapon(8, 0.4, burst=3, burstrate=0.1), 12, 12, 60),
        ("ta", weapon(10, 1.2, burst=17, burstrate=0.04), 36, 36, 141.67),
        ("ta", weapon(100, 0.35), 10, 10, 300),
        ("ta", weapon(10, 0.03), 0, 1, 300),
        ("ta", weapon(20, 1, burst=5, burstrate=0.3), 30, 30, 100),
        ("ta", weapon(122, 4.1), 122, 122, 30),
        ("ta", weapon(63, 2.1), 63, 63, 30),
        ("ta", weapon(126, 4.2), 126, 126, 30),
        ("ta", weapon(100, 1, beamweapon=1, duration=2), 30, 30, 100),
        ("spring", weapon(10, 1.2, burst=17, burstrate=0.04), 36, 36, 141.67),
        ("spring", weapon(20, 1, burst=5, burstrate=0.3, projectiles=2), 30, 45, 133.33),
        ("spring", weapon(100, 0.35), 10, 10, 300),
        ("spring", weapon(123, 4.1), 123, 123, 30),
        ("spring", weapon(62, 2.1), 62, 62, 30),
        ("spring", weapon(125, 4.2), 125, 125, 30),
        ("spring", weapon(100, 0.03), 1, 3, 1000),
        ("spring", weapon(0, 1), 30, 30, 1),
        ("spring", weapon(100, 1, burst=0), 30, 30, 0),
        ("spring", weapon(100, 1, projectiles=0), 30, 30, 0),
        ("spring", weapon(100, 0.5, beamlaser=1, beamtime=2, burst=9, projectiles=2), 15, 60, 100),
        ("spring", weapon(100, 2, weapontype="BeamLaser", beamtime=0.5), 60, 60, 50),
        ("spring", weapon(100, 2, weapontype="BeamLaser", beamburst=1, burst=3), 60, 60, 150),
        ("spring", weapon(100, 0.3, dropped=1, manualbombsettings=1), 150, 150, 120),
        ("spring", weapon(100, 2, dropped=1, manualbombsettings=0), 60, 60, 100),
        ("spring", weapon(100, 1, paralyzer=1, paralyzetime=0), 30, 30, 100),
        ("kingdoms", weapon(100, 0.35, burst=4), 10, 10, 300),
    ],
)
def test_rate_of_fire(carrier, engine, gun, reload, cycle, dps):
    unit = carrier(engine, gun)
    row = explained(unit)
    assert (row.reload_ticks, row.cycle_ticks, round(unit.dps(), 2)) == (reload, cycle, dps)
    assert row.dps == unit.dps() == pytest.approx(row.damage * row.burst * row.projectiles * 30 / row.cycle_ticks)


@pytest.mark.parametrize("engine", ["ta", "spring"])
def test_a_burst_is_paid_for_once(carrier, engine):
    row = explained(carrier(engine, weapon(100, 0.35, burst=2, energypershot=20, metalpershot=1)))
    assert (row.energy_per_second, row.metal_per_second) == (60, 3)


@pytest.mark.parametrize(
    ("engine", "keys", "reason"),
    [
        *((engine, {"commandfire": 1}, "by hand") for engine in ("ta", "spring")),
        *((engine, {"stockpile": 1}, "stockpiled") for engine in ("ta", "spring")),
        *((engine, {"paralyzer": 1}, "paralyses") for engine in ("ta", "spring")),
        *((engine, {"interceptor": 1, "stockpile": 1}, "interceptor") for engine in ("ta", "spring")),
        ("ta", {"dropped": 1, "commandfire": 1}, "bombs per pass"),
        ("spring", {"isshield": 1}, "shield"),
        ("spring", {"weapontype": "cannon"}, "weapontype"),
        ("kingdoms", {"damagetype": "Paralyzer"}, "paralyses"),
        ("kingdoms", {"subtype": "turntostone"}, "status effect"),
    ],
)
def test_weapons_that_are_left_out(carrier, engine, keys, reason):
    unit = carrier(engine, weapon(**keys))
    row = explained(unit)
    assert (unit.dps(), row.dps, row.counted, row.weapon_dps > 0, reason in row.reason) == (0, 0, False, True, True)


@pytest.mark.parametrize(
    ("keys", "reload", "cycle"), [({}, 60, 600), ({"stockpiletime": 5}, 600, 600), ({"stockpiletime": 30}, 600, 900)]
)
def test_a_stockpile_in_spring_is_as_slow_as_its_slower_part(carrier, keys, reload, cycle):
    row = explained(carrier("spring", weapon(100, 20, stockpile=1, **keys)))
    assert (row.reload_ticks, row.cycle_ticks) == (reload, cycle)


FLAME = weapon({"default": 10, "PYRO": 2}, 1.2, burst=17, burstrate=0.04)


def test_ta_damage_goes_by_unit_name(carrier):
    unit = carrier("ta", FLAME, pyro={}, other={"category": "PYRO"})
    assert [round(unit.dps(vs), 2) for vs in (None, "Pyro", "other")] == [141.67, 28.33, 141.67]
    assert [explained(unit, vs).damage_key for vs in ("pyro", "other")] == ["pyro", "default"]
    with pytest.raises(KeyError, match="Did you mean 'pyro'"):
        unit.dps("piro")


def test_spring_ignores_a_unit_that_has_no_class(carrier):
    assert round(carrier("spring", FLAME, pyro={}).dps("pyro"), 2) == 141.67


def test_spring_damage_goes_by_armour_class(carrier):
    gun = weapon({"default": 100, "heavy": 10, "light": 30, "scout": 40, "alpha": 7, "loner": 1})
    armour = "[LIGHT]{scout=1;jeep=1;both=1;}[HEAVY]{tank=99;alpha=1;BOTH=1;}[DEFAULT]{loner=1;}"
    others = {name: {} for name in ("tank", "jeep", "both", "loner", "heavy")}
    unit = carrier("spring", gun, extra={"armor.txt": armour}, **others)
    assert {name: unit.dps(name) for name in others} == {"tank": 10, "jeep": 40, "both": 10, "loner": 100, "heavy": 10}
    assert explained(unit, "jeep").damage_key == "light"


@pytest.mark.parametrize(("default", "factor", "damage"), [(301, 0.5, 150), (100, 0.29, 28)])
def test_kingdoms_multiplies_by_category(carrier, default, factor, damage):
    gun = weapon({"default": default, "human": factor, "orc": 9})
    unit = carrier("kingdoms", gun, man={"damagecategory": "Human"}, orc={"damagecategory": "monster"})
    assert (unit.dps("man"), unit.dps("orc"), unit.dps()) == (damage, default, default)


@pytest.mark.parametrize(("switches", "dps"), [(1, [80, 50]), (0, [130, 50])])
def test_kingdoms_switches_weapons(carrier, switches, dps):
    own = {"WEAPON2": weapon(80, noairweapon=1), "weaponswitching": switches}
    unit = carrier("kingdoms", weapon(50), own, bird={"canfly": 1})
    assert [unit.dps(), unit.dps("bird")] == dps
    assert ("one weapon at a time" in str(explained(unit).reason)) == bool(switches)


PLACES = {
    "ta": {
        "tank": {},
        "plane": {"canfly": 1},
        "ship": {"floater": 1, "minwaterdepth": 10},
        "sub": {"waterline": 20, "minwaterdepth": 10},
        "hover": {"canhover": 1, "minwaterdepth": 10},
        "raft": {"bmcode": 0, "minwaterdepth": 10, "yardmap": "ww"},
        "well": {"bmcode": 0, "minwaterdepth": 10, "yardmap": "oo"},
    },
    "spring": {
        "tank": {},
        "plane": {"canfly": 1},
        "ship": {"movementclass": "BOAT4", "waterline": 3},
        "sub": {"movementclass": "BOAT4", "waterline": 30},
        "hover": {"movementclass": "TANKHOVER3"},
        "raft": {"maxvelocity": 0, "minwaterdepth": 10, "waterline": 2},
        "well": {"maxvelocity": 0, "minwaterdepth": 10},
    },
}


@pytest.mark.parametrize(
    ("engine", "keys", "victims"),
    [
        ("ta", {}, "tank plane ship hover raft"),
        ("ta", {"toairweapon": 1}, "plane"),
        ("ta", {"waterweapon": 1}, "ship sub raft well"),
        ("spring", {}, "tank plane ship hover raft"),
        ("spring", {"toairweapon": 1}, "tank plane ship hover raft"),
        ("spring", {"dropped": 1}, "tank ship hover raft"),
        ("spring", {"waterweapon": 1}, "ship sub raft well"),
        ("spring", {"waterweapon": 1, "submissile": 1}, "tank plane ship sub hover raft well"),
        ("spring", {"waterweapon": 1, "weapontype": "Cannon"}, "tank plane ship sub hover raft well"),
    ],
)
def test_who_can_hit_whom(carrier, engine, keys, victims):
    unit = carrier(engine, weapon(**keys), **PLACES[engine])
    assert [name for name in PLACES[engine] if unit.dps(name)] == victims.split()
    assert all(isinstance(explained(unit, name).reason, str) != (name in victims) for name in PLACES[engine])
    assert unit.dps() == 100


def test_a_gun_is_silent_under_water_unless_it_is_all_that_the_unit_has(make_mod):
    diver = PLACES["ta"]["sub"]
    units = {"both": {"weapon1": "gun", "weapon2": "fish", **diver}, "tall": {"weapon1": "gun", **diver}, "tank": {}}
    mod = load(make_mod, "ta", units, {"gun": weapon(), "fish": weapon(waterweapon=1)})
    assert (mod.units["both"].dps("tank"), mod.units["tall"].dps(mod.units["tank"])) == (0, 100)
    assert explained(mod.units["both"], "tank").reason == "it cannot fire from under water"


def test_spring_target_categories(carrier):
    others = {
        "a": {"category": "notair tank"},
        "b": {"category": "VTOL"},
        "c": {"category": None},
        "d": {"category": "SUB"},
    }
    unit = carrier("spring", weapon(), {"onlytargetcategory1": "NOTAIR  SUB", "badtargetcategory1": "TANK"}, **others)
    assert [unit.dps(name) for name in others] == [100, 0, 0, 100]
    assert ("NOTAIR SUB" in explained(unit, "b").reason, "no category" in explained(unit, "c").reason) == (True, True)


@pytest.mark.parametrize(("earlier", "dps"), [(30, 100), (31, 0)])
def test_spring_has_room_for_32_categories(carrier, earlier, dps):
    crowded = {"category": " ".join(f"C{number}" for number in range(earlier))}
    unit = carrier("spring", weapon(), {"onlytargetcategory1": "LATE"}, a=crowded, z={"category": "ALL LATE"})
    assert unit.dps("z") == dps
    assert ("ran out before LATE" in str(explained(unit, "z").reason)) == (dps == 0)


def test_a_specialist_is_rated_against_the_median_aircraft(carrier):
    planes = {name: {"canfly": 1} for name in "abc"}
    unit = carrier("ta", weapon({"default": 5, "a": 100, "b": 120, "c": 900}), **planes)
    assert (unit.dps(), explained(unit).target, explained(unit).damage_key) == (120, "air", "b")


def test_overrides(carrier):
    unit = carrier("ta", weapon({"default": 100, "wall": 25}, commandfire=1), wall={}, sub=PLACES["ta"]["sub"])
    assert [unit.dps(vs, overrides={"GUN": 40}) for vs in (None, "wall", "sub")] == [40, 10, 0]
    assert "override" in explained(unit, overrides={"gun": 40}).note
    assert explained(unit, overrides={unit.weapons[1]: None}).reason == "an override leaves it out"
    for bad in ({"gum": 1}, {"gun": -1}, {"gun": float("nan")}, {"gun": "1"}, {"gun": False}, ["gun"]):
        with pytest.raises(gd.Error):
            unit.dps(overrides=bad)


def test_an_unknown_weapon_has_a_row(carrier):
    table = carrier("ta", weapon(), {"weapon2": "Retail", "weapon3": ""}).explain_dps().to_pandas()
    assert table[["slot", "weapon", "dps"]].to_numpy().tolist() == [[1, "gun", 100], [2, "retail", 0]]


@pytest.mark.parametrize(
    ("engine", "keys", "note"),
    [
        ("ta", {"ballistic": 1, "turret": 1, "weaponvelocity": 188, "range": 400}, "reaches only 316"),
        ("ta", {"noexplode": 1, "lineofsight": 1}, "hitting once"),
        ("ta", {}, "fires it only with"),
        ("spring", {"beamlaser": 1, "minintensity": 0.7}, "to 70%"),
        ("kingdoms", {"burst": 3}, "one shot is counted"),
    ],
)
def test_notes(carrier, engine, keys, note):
    assert note in explained(carrier(engine, weapon(**keys))).note


@pytest.mark.parametrize("script", ["gamedata/weapondefs_post.lua", "gamedata/modrules.lua", "LuaRules/main.lua"])
def test_lua_is_announced(make_mod, script):
    mod = load(make_mod, "spring", {"u": {"weapon1": "gun"}}, {"gun": weapon()}, extra={script: ""})
    for copy in (mod, pickle.loads(pickle.dumps(mod))):
        assert "Lua may change" in explained(copy.units["u"]).note
        assert copy.balance().to_pandas().lua.all()
        for table in (copy.balance(), copy.outliers(), copy.matchups()):
            assert all(
                "Lua may change" in text
                for text in (repr(table), table._repr_html_(), " ".join(table.to_pandas().attrs["notes"]))
            )


def test_figures_follow_every_kind_of_edit(make_mod):
    mod = load(make_mod, "ta", {"u": {"weapon1": "gun"}}, {"gun": weapon(), "big": weapon(500)})
    unit, seen = mod.units["u"], []
    for edit in (
        lambda: mod.weapons.scale("damage.default", 2),
        lambda: setattr(mod.weapons["gun"], "reloadtime", 2),
        lambda: unit.section.__setitem__("Weapon1", "big"),
        lambda: mod.weapons.rename("big", "huge"),
        lambda: mod.weapons["huge"].damage.update(default=7),
        mod.undo,
        mod.revert,
    ):
        edit()
        seen.append(unit.dps())
    assert seen == [200, 100, 1000, 1000, 7, 1000, 100]
    with pytest.raises(gd.Error, match="pickle the whole mod"):
        pickle.loads(pickle.dumps(unit)).dps()


@pytest.mark.parametrize(
    ("engine", "powers", "seconds"),
    [
        ("ta", [300], 168 / 30),
        ("ta", [100], 559 / 30),
        ("ta", [80], 838 / 30),
        ("ta", [60], 838 / 30),
        ("ta", [29], None),
        ("ta", [80, 80], 419 / 30),
        ("spring", [100], 16.76),
        ("spring", [100, 300], 4.19),
        ("kingdoms", [20], 83.8),
    ],
)
def test_build_time(make_mod, engine, powers, seconds):
    builders = {f"b{number}": {"builder": 1, "workertime": power} for number, power in enumerate(powers)}
    unit = load(make_mod, engine, {"u": {"buildtime": 1676}, **builders}).units["u"]
    assert unit.build_seconds(builders) == pytest.approx(seconds)
    with pytest.raises(gd.Error, match="no builder"):
        unit.build_seconds("u")
