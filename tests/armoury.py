"""Tiny mods for the tests of balance."""

import gamedefs as gd


def fields(keys):
    return "".join(f"[{key}]{{{fields(v)}}}" if isinstance(v, dict) else f"{key}={v};\n" for key, v in keys.items())


def weapon(damage=100, reloadtime=1, **keys):
    return {
        "reloadtime": reloadtime,
        "range": 300,
        **keys,
        "DAMAGE": damage if isinstance(damage, dict) else {"default": damage},
    }


def files(engine, units, weapons=None, builds=None, commanders=None):
    """Units are {name: keys}. Each costs 100, has 1000 health and moves, unless its keys say otherwise."""
    written = {}
    for name, keys in units.items():
        usual = {"unitname": name, "maxdamage": 1000, "maxvelocity": 1, "side": "ARM"}
        usual |= {"buildcost" if engine == "kingdoms" else "buildcostmetal": 100}
        usual |= {"category": "ALL"} if engine == "spring" else {"bmcode": 1}
        usual |= {"builder": 1, "workertime": 60} if name in (builds or {}) else {}
        inline = {key: value for key, value in keys.items() if isinstance(value, dict)}
        own = {key: value for key, value in (usual | keys).items() if key not in inline and value is not None}
        written[f"units/{name}.fbi"] = fields({"UNITINFO": own, **inline})
    if weapons:
        numbered = {name: {"ID": number, **keys} for number, (name, keys) in enumerate(weapons.items(), 1)}
        written["weapons/all.tdf"] = fields(numbered)
    sides = {f"SIDE{n}": {"name": f"side{n}", "commander": name} for n, name in enumerate(commanders or [])}
    lists = {name: {f"canbuild{n}": unit for n, unit in enumerate(menu, 1)} for name, menu in (builds or {}).items()}
    if sides or lists:
        written["gamedata/sidedata.tdf"] = fields({**sides, "CANBUILD": lists})
    return written


def load(make_mod, engine, units, weapons=None, builds=None, commanders=None, extra=None):
    return gd.ta.load(make_mod(files(engine, units, weapons, builds, commanders) | (extra or {})), engine=engine)
