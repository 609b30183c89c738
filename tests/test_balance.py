"""The balance table, outliers and match-ups."""

import itertools
import math
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from armoury import load, weapon

import gamedefs as gd

GUN = {"gun": weapon()}
ARMED = {"weapon1": "gun"}


def table(*arguments, **options):
    return load(*arguments, **options).balance().to_pandas()


def test_a_row(make_mod):
    tank = {
        "weapon1": "gun",
        "weapon2": "flak",
        "buildcostenergy": 6000,
        "maxvelocity": 1.15,
        "maxdamage": 400,
        "side": "Arm",
    }
    mod = load(
        make_mod, "ta", {"tank": tank}, {"gun": weapon(energypershot=5), "flak": weapon(50, toairweapon=1, range=900)}
    )
    row = mod.balance().to_pandas().loc["tank"]
    assert row.dropna().to_dict() == {
        **{
            "side": "ARM",
            "role": "combat",
            "domain": "ground",
            "cost": 200,
            "health": 400,
            "range": 300,
            "speed": 34.5,
        },
        **{"dps": 100, "dps_per_cost": 0.5, "health_per_cost": 2, "strength_per_cost": 1, "main_target": "ground"},
        **{"dps_ground": 100, "dps_air": 150, "dps_sea": 100, "dps_underwater": 0, "energy_per_second": 5},
        **{
            "metal_per_second": 0,
            "energy_income": 0,
            "metal_income": 0,
            "build_power": 0,
            "buildable": True,
            "lua": False,
        },
    }
    assert [mod.balance(energy_per_metal=rate).to_pandas().cost.item() for rate in (20, math.inf)] == [400, 100]
    for rate in (0, -1, math.nan):
        with pytest.raises(gd.Error, match="energy_per_metal"):
            mod.balance(energy_per_metal=rate)


def test_a_result_stays_as_it_was_and_pickles():
    mod = gd.ta.sample()
    before, pairs = mod.balance(), mod.matchups("armestoc", "corboar")
    mod.units["armestoc"].maxdamage = 1
    assert (before.to_pandas().health["armestoc"] > 1, mod.balance().to_pandas().health["armestoc"]) == (True, 1)
    assert (pairs.to_pandas().winner[0], mod.matchups("armestoc", "corboar").to_pandas().winner[0]) == (
        "attacker",
        "target",
    )
    copy = pickle.loads(pickle.dumps(before))
    pd.testing.assert_frame_equal(copy.to_pandas(), before.to_pandas())
    assert copy.notes == before.notes


def test_a_free_unit_has_no_ratios(make_mod):
    mod = load(make_mod, "ta", {"free": {**ARMED, "buildcostmetal": 0}, "paid": ARMED}, GUN)
    assert mod.balance().to_pandas().filter(like="per_cost").loc["free"].isna().all()
    pairs = mod.matchups().to_pandas()
    assert (pairs.winner.isna().tolist(), np.isinf(pairs.select_dtypes("number")).any(axis=None)) == (
        [True] * 3 + [False],
        False,
    )


def test_tiers_with_cycles_and_strays(make_mod):
    builds = {
        "com": ["lab"],
        "lab": ["crane", "tank"],
        "crane": ["lab", "big", "com"],
        "big": ["tank", "giant"],
        "lone": ["odd"],
    }
    builds |= {"upgrade": ["giant", "extra"]}
    units = {name: {} for name in [*builds, "giant", "odd", "extra"]} | {
        "upgrade": {"commander": 1},
        "tank": {"buildtime": 121},
    }
    found = table(make_mod, "ta", units, None, builds, ["COM"])
    assert found.tier.dropna().to_dict() == {
        "com": 0,
        "lab": 1,
        "crane": 2,
        "tank": 2,
        "big": 3,
        "giant": 4,
        "upgrade": 0,
        "extra": 1,
    }
    assert (found.built_by["tank"], found.build_seconds["tank"], list(found.index[~found.buildable])) == (
        "lab",
        61 / 30,
        ["lone"],
    )


@pytest.mark.parametrize(("engine", "side"), [("spring", "NEW"), ("ta", "ARM")])
def test_in_spring_a_unit_is_on_the_side_that_builds_it(make_mod, engine, side):
    units = {"a": {"side": "New"}, "z": {}, "copied": {}, "shared": {}}
    found = table(make_mod, engine, units, None, {"a": ["copied", "shared"], "z": ["shared"]}, ["a", "z"])
    assert (found.side["copied"], found.side["shared"]) == (side, "ARM")


def test_roles(make_mod):
    still = {"bmcode": 0}
    units = {
        "commander": ARMED,
        "factory": still,
        "builder": ARMED,
        "combat": {**ARMED, "builder": 1, "workertime": 30},
        "artillery": {"weapon1": "far"},
        "anti-air": {"weapon1": "flak"},
        "defence": {**ARMED, **still},
        "suicide": {"kamikaze": 1},
        "transport": {"transportcapacity": 1, **ARMED},
        "economy": {"energyuse": -20, "energystorage": 50, **ARMED, **still},
        "storage": {"energymake": 1, "energystorage": 3000, **still},
        "sensor": {"radardistance": 900, **still},
        "other": still,
    }
    weapons = {**GUN, "far": weapon(range=600), "flak": weapon(toairweapon=1)}
    builds = {"commander": ["factory"], "factory": ["builder"], "builder": ["other"]}
    assert table(make_mod, "ta", units, weapons, builds, ["commander"]).role.to_dict() == {name: name for name in units}


@pytest.mark.parametrize(
    ("engine", "keys", "income"),
    [
        ("ta", {"energyuse": -20, "metalmake": 0.5}, [20, 0.5]),
        ("ta", {"energyuse": 60, "makesmetal": 1, "windgenerator": 30}, [-60, 1]),
        ("ta", {"makesmetal": 0.5}, [0, 0]),
        ("ta", {"makesmetal": 1, "bmcode": 1}, [0, 0]),
        ("ta", {"windgenerator": 30}, [math.nan, 0]),
        ("ta", {"extractsmetal": 0.001, "energyuse": 3}, [-3, math.nan]),
        ("spring", {"makesmetal": 0.5, "metaluse": 2}, [0, -1.5]),
        ("kingdoms", {"mogriumincome": 12}, [0, 12]),
    ],
)
def test_income(make_mod, engine, keys, income):
    row = table(make_mod, engine, {"u": {"bmcode": 0, **keys}}).iloc[0]
    assert [row.energy_income, row.metal_income] == pytest.approx(income, nan_ok=True)


def test_flags(make_mod):
    units = {
        "bomber": {"weapon1": "bomb", "canfly": 1},
        "gunner": {"weapon1": "bomb", "weapon2": "gun", "canfly": 1},
        "addon": {"weapon1": "retail"},
        "guard": {"weapon1": "shield"},
        "hero": {"weapon1": "gun", "weapon3": "dgun", "candgun": 1},
    }
    weapons = {**GUN, "bomb": weapon(dropped=1), "shield": weapon(interceptor=1), "dgun": weapon(900, commandfire=1)}
    mod = load(make_mod, "ta", units, weapons)
    found = mod.balance().to_pandas()
    assert found.flag.dropna().to_dict() == {
        "bomber": "no counted weapon",
        "gunner": "main weapon not counted: bomb",
        "addon": "unknown weapon: retail",
    }
    assert found.dps.dropna().to_dict() == {"gunner": 100, "guard": 0, "hero": 100}
    assert mod.matchups("hero").to_pandas().set_index("target").winner.dropna().to_dict() == {
        "guard": "attacker",
        "hero": "draw",
    }
    assert mod.balance().sides().to_pandas().loc["ARM", ["units", "compared", "flagged"]].tolist() == [5, 1, 3]
    assert mod.balance(overrides={"bomb": 70}).to_pandas().query("flag.isna()").dps[["bomber", "gunner"]].tolist() == [
        70,
        170,
    ]


def test_a_weapon_for_show_is_no_weapon(make_mod):
    row = table(make_mod, "spring", {"u": {**ARMED, "onlytargetcategory1": "VOID"}}, GUN).iloc[0]
    assert (row.dps, row.role, pd.isna(row.flag)) == (0, "other", True)


def test_kingdoms_flags_what_mana_cannot_sustain(make_mod):
    units = {f"regains{rate}": {"WEAPON1": weapon(manapershot=20), "manarechargerate": rate} for rate in (19, 20)}
    assert table(make_mod, "kingdoms", units).flag.str[:13].dropna().to_dict() == {"regains19": "short of mana"}


def test_an_implausible_weapon_is_announced_and_kept_out_of_summaries(make_mod):
    units = {f"tank{number}": ARMED for number in range(5)}
    units |= {
        "cheat": {"weapon1": "boom"},
        "titan": {"weapon1": "doom", "buildcostmetal": 50000},
        "twin": {"weapon1": "twin"},
    }
    mod = load(
        make_mod,
        "ta",
        units | {"triplet": {"weapon1": "triplet"}},
        {**GUN, "twin": weapon(), "triplet": weapon(), "boom": weapon(60000), "doom": weapon(30000)},
    )
    for ask in (mod.matchups, mod.outliers, mod.balance):
        with pytest.warns(gd.DataWarning, match=r"boom \(60000 DPS\)") as caught:
            result = ask()
        assert (caught[0].filename, "boom" in repr(result)) == (__file__, True)
    found = result.to_pandas()
    assert (list(found.flag.dropna().index), found.dps["cheat"]) == (["cheat"], 60000)
    assert list(result.outliers().to_pandas().index) == ["titan"]
    assert result.sides().to_pandas().dps_per_cost.item() == 1
    assert "implausible" in mod.units["cheat"].explain_dps().to_pandas().note[0]
    with pytest.warns(gd.DataWarning, match="boom"):
        mod.units["cheat"].dps()
    assert "Overrides: boom left out." in mod.balance(overrides={"boom": None}).notes
    for dps in (None, 60000):
        assert mod.balance(overrides={"boom": dps}).to_pandas().flag.isna().all()


def test_outliers_of_the_sample():
    mod = gd.ta.sample()
    found = mod.outliers().to_pandas()
    assert found.verdict.to_dict() == {"corgolem": "under", "armestoc": "over"}
    figures, peers = mod.balance().to_pandas(), found.peers["armestoc"].split()
    assert found.vs_peers["armestoc"] == pytest.approx(
        figures.strength_per_cost["armestoc"] / figures.strength_per_cost[peers].median()
    )
    assert found.reason["armestoc"].startswith(f"1.7x the strength per cost of its {len(peers)} peers: DPS per cost")
    mod.units["armestoc"].buildcostmetal *= 1.7
    assert (list(mod.outliers().to_pandas().index), len(mod.outliers(factor=3))) == (["corgolem"], 0)


def test_peers_are_alike_and_campaign_units_come_last(make_mod):
    units = {f"tank{number}": ARMED for number in range(6)} | {"com": {}}
    units |= {"strong": {**ARMED, "maxdamage": 4000}, "boss": {**ARMED, "maxdamage": 30000}}
    units |= {"dear": {**ARMED, "buildcostmetal": 900}, "plane": {**ARMED, "canfly": 1, "maxdamage": 10}}
    found = load(make_mod, "ta", units, GUN, {"com": sorted({*units} - {"boss"})}, ["com"]).outliers().to_pandas()
    assert (list(found.index), found.vs_peers["strong"]) == (["dear", "strong", "boss"], 2)
    assert found.reason["boss"].endswith("do not let players build it")


def test_matchups(make_mod):
    units = {"a": ARMED, "b": {"weapon1": "big", "buildcostmetal": 400, "maxdamage": 2000}, "wall": {}}
    mod = load(make_mod, "ta", units, {**GUN, "big": weapon(200)})
    assert mod.matchups(["A", "wall"]).to_csv().splitlines() == [
        "attacker,target,dps,time_to_kill,cost_ratio,advantage,winner",
        "a,a,100,10,1,1,draw",
        "a,b,100,20,0.25,2,attacker",
        "a,wall,100,10,1,,attacker",
        "wall,a,0,,1,0,target",
        "wall,b,0,,0.25,0,target",
        "wall,wall,0,,1,,draw",
    ]
    pairs = mod.matchups(mod.units.where(weapon1="big"), mod.balance().to_pandas().query("cost == 100"))
    assert pairs.to_pandas(["winner", "t*"]).to_numpy().tolist() == [["target", "a", 5], ["attacker", "wall", 5]]
    assert mod.matchups().to_pandas().query("attacker == target").shape == (3, 7)
    assert mod.matchups([], None).to_pandas().shape == mod.matchups(None, []).to_pandas().shape == (0, 7)


def random_mod(make_mod, engine, seed):
    rng, names = random.Random(seed), list("abcdefghij")

    def some(**choices):
        return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.3}

    def gun():
        damage = {"default": rng.choice([0, 5, 80])} | {name: rng.choice([0, 0.5, 30]) for name in rng.sample(names, 4)}
        flags = dict.fromkeys(["toairweapon", "waterweapon", "noairweapon", "commandfire", "dropped"], (0, 1))
        return weapon(damage, rng.choice([0, 0.35, 2.1, -1]), **some(burst=[0, 3, -1], projectiles=[0, 2], **flags))

    weapons, units = {f"w{number}": gun() for number in range(6)}, {}
    for name in names:
        keys = some(
            canfly=[1], floater=[1], minwaterdepth=[9], maxvelocity=[0], maxdamage=[0, 50], buildcostmetal=[0, 700]
        )
        keys |= some(
            category=["X", "Y", None], onlytargetcategory1=["X", "ALL Y"], damagecategory=names, weaponswitching=[1]
        )
        units[name] = keys | {
            f"weapon{slot}": gun() if engine == "kingdoms" else rng.choice([*weapons]) for slot in (1, 2)
        }
    return load(
        make_mod, engine, units, engine != "kingdoms" and weapons, extra={"armor.txt": "[K]{a=1;b=1;}[L]{c=1;}"}
    )


@pytest.mark.parametrize(("engine", "seed"), list(itertools.product(["ta", "spring", "kingdoms"], range(8))))
@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
def test_every_way_to_a_figure_agrees(make_mod, engine, seed):
    mod = random_mod(make_mod, engine, seed)
    overrides = {next(iter(mod.weapons)): 12.5} if seed % 2 else None
    pairs, balance = mod.matchups(overrides=overrides), mod.balance(overrides=overrides).to_pandas()
    frame = pairs.to_pandas()
    as_text = dict.fromkeys(["attacker", "target", "winner"], "str")
    pd.testing.assert_frame_equal(frame.astype(as_text), pairs.to_arrow().to_pandas().astype(as_text))
    assert not any(np.isinf(numbers.select_dtypes("float")).any(axis=None) for numbers in (frame, balance))
    for row in frame.itertuples():
        unit = mod.units[row.attacker]
        assert row.dps == unit.dps(row.target, overrides=overrides)
    for name, unit in mod.units.items():
        assert (
            unit.dps(overrides=overrides)
            == balance.dps.fillna(0)[name]
            == pytest.approx(unit.explain_dps(overrides=overrides).to_pandas().dps.sum())
        )
    grid = frame.pivot(index="attacker", columns="target", values="advantage").to_numpy()
    assert np.allclose((grid * grid.T)[np.isfinite(grid * grid.T)], 1)


def test_too_many_pairs_are_refused(make_mod):
    mod = load(make_mod, "ta", {f"u{number}": {} for number in range(3800)})
    with pytest.raises(gd.Error, match="name fewer"):
        mod.matchups()


def test_the_commander_of_a_real_mod(corpus):
    mod = gd.ta.load(corpus / "rota")
    weapons = mod.units["armcom"].explain_dps().to_pandas().set_index("weapon")
    assert (weapons.dps["warpboom"], weapons.query("not counted").reason.str.contains("by hand").any()) == (60000, True)
    with pytest.warns(gd.DataWarning, match="warpboom"):
        assert mod.balance().to_pandas().flag.str.contains("warpboom").sum() == 6
    assert mod.balance(overrides={"warpboom": None}).to_pandas().dps["armcom"] == pytest.approx(269.19, abs=0.01)


@pytest.mark.parametrize("name", ["ta-base", "mayhem", "escalation", "xta", "kernel-panic", "tak-enhanced"])
def test_no_other_real_mod_has_an_implausible_weapon(corpus, name):
    found = gd.ta.load(corpus / name).balance().to_pandas()
    assert (found.flag.str.contains("implausible").any(), found.flag.notna().mean() < 0.3) == (False, True)


def test_domains_agree_with_the_labels_of_real_submarines(corpus):
    mod = gd.ta.load(corpus / "ta-base")
    assert set(mod.balance().to_pandas().query("domain == 'underwater' and speed > 0").index) == set(
        mod.units.where(category="UNDERWATER")
    )


def test_a_unit_that_lives_for_its_blast_is_not_judged_by_its_teeth(make_mod):
    units = {
        name: {"WEAPON1": weapon(), "EXPLODEAS": weapon(blast)} for name, blast in (("rat", 20000), ("ogre", 2000))
    }
    assert table(make_mod, "kingdoms", units).role.to_dict() == {"rat": "suicide", "ogre": "combat"}


def test_the_default_damage_is_not_typical_if_most_units_have_an_entry(make_mod):
    units = {f"man{number}": {"damagecategory": "human"} for number in range(10)}
    mod = load(make_mod, "kingdoms", {**units, "orm": {"WEAPON1": weapon({"default": 25000, "human": 0.04})}})
    assert mod.balance().to_pandas().dps["orm"] == 1000


def test_a_tail_gun_a_token_weapon_and_a_floating_submarine(make_mod):
    units = {
        "bomber": {"weapon1": "bomb", "weapon2": "flak", "canfly": 1},
        "trigger": {"weapon1": "token"},
        "sub": {"floater": 1, "minwaterdepth": 20, "waterline": 20},
        "tank": ARMED,
    }
    weapons = {**GUN, "bomb": weapon(dropped=1), "flak": weapon(toairweapon=1), "token": weapon(1, 60)}
    found = table(make_mod, "ta", units, weapons)
    assert (found.role["bomber"], found.flag["trigger"], found.domain["sub"]) == (
        "combat",
        "token damage",
        "underwater",
    )


def test_any_table_of_units_names_them():
    mod = gd.ta.sample()
    far = mod.outliers()
    for units in (far, far.to_polars(), far.to_pandas(), far.to_pandas().reset_index(), far.to_pandas().index):
        assert list(mod.matchups(units, "cortick").to_pandas().attacker) == ["corgolem", "armestoc"]


@pytest.mark.parametrize(("cost", "verdict"), [(1, "over"), (100_000, "under")])
def test_a_price_far_from_all_others_is_an_outlier(make_mod, cost, verdict):
    units = dict.fromkeys("abcd", ARMED) | {"odd": ARMED | {"buildcostmetal": cost}, "lone": {"weapon1": "short"}}
    found = load(make_mod, "ta", units, GUN | {"short": weapon(range=20)}).outliers()
    assert found.to_pandas().verdict.to_dict() == {"odd": verdict}
    assert "few are near it in cost" in str(found.to_pandas().reason["odd"])
    assert "1 fighting unit (lone)" in str(found)


def test_a_decoy_of_a_third_commander_and_a_bomb_for_show(make_mod):
    units = {"com": {}, "third": {"commander": 1}, "lab": {}, "decoy": {"commander": 1}}
    units |= {"plane": {"canfly": 1, "weapon1": "fake", "weapon2": "gun"}}
    builds = {"com": ["plane"], "third": ["lab"], "lab": ["decoy"]}
    rows = table(make_mod, "spring", units, GUN | {"fake": weapon(1e-8, commandfire=1)}, builds, ["com"])
    assert (rows.tier["third"], rows.tier["decoy"], rows.flag.notna().any()) == (0, 2, False)


def test_a_missing_weapon_is_announced_and_a_printed_table_has_figures(make_mod):
    unit = load(make_mod, "ta", {"tank": {"weapon1": "gun", "weapon2": "gone"}}, GUN).units["tank"]
    with pytest.warns(gd.DataWarning, match="too low"):
        assert unit.dps() == 100
    assert all(word in str(unit.explain_dps()) for word in ("gone", "100.0", "reload_ticks"))
