"""The mod that ships with the package."""

from pathlib import Path

import pytest

import gamedefs as gd


@pytest.fixture(scope="module")
def mod():
    return gd.ta.sample()


def test_it_has_no_problems(mod):
    assert mod.problems == []
    assert all(weapon.active for weapon in mod.weapons.values())
    assert mod.build_options.to_pandas()["active"].all()


@pytest.mark.parametrize(
    ("table", "keys", "target"),
    [
        ("units", ["weapon1", "weapon2", "weapon3", "explodeas", "selfdestructas"], "weapons"),
        ("units", ["corpse"], "features"),
        ("units", ["movementclass"], "movement_classes"),
        ("units", ["soundcategory"], "sound_categories"),
        ("units", ["side"], "sides"),
        ("features", ["featuredead", "featureburnt", "featurereclamate"], "features"),
        ("sides", ["commander"], "units"),
    ],
)
def test_every_reference_resolves(mod, table, keys, target):
    names = {view.section[key].lower() for view in getattr(mod, table).values() for key in keys if key in view.section}
    assert names
    assert names <= set(getattr(mod, target))


def test_the_commanders_lead_to_every_unit(mod):
    reached = [side.commander.lower() for side in mod.sides.values()]
    for name in reached:
        reached.extend(unit for unit in mod.units[name].builds if unit not in reached)
    assert sorted(reached) == list(mod.units)


def test_its_map_is_playable(mod):
    (world,) = mod.maps.values()
    terrain = world.terrain
    assert len(world.schema_for(players=2).start_positions) >= 2
    assert all(name in mod.features for name in terrain.feature_names)
    for schema in world.schemas:
        assert all(name in mod.features for name, _, _ in schema.features)
        assert all(unit.unit in mod.units for unit in schema.units)
        assert all(terrain.heights[z // 16, x // 16] >= terrain.sea_level for _, x, z in schema.start_positions)


def test_saving_leaves_the_package_alone(mod):
    edited = gd.ta.sample()
    edited.units.scale("maxdamage", 2)
    edited.features.add("metal", 1)
    saved = edited.save()
    assert saved
    assert not any(path.is_relative_to(Path(gd.__file__).parent) for path in saved)
    assert len(gd.diff(mod, gd.ta.sample())) == 0


def test_packed_it_is_the_same_mod(mod, tmp_path):
    gd.archive.pack(mod.layers[0], tmp_path / "sample.ufo")
    packed = gd.ta.load(tmp_path / "sample.ufo")
    assert (len(gd.diff(mod, packed)), packed.problems, list(packed.maps)) == (0, [], list(mod.maps))
