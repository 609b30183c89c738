"""What the pictures show and say, and the commands for balance and maps."""

import io
import subprocess
import sys

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from armoury import files, load, weapon

import gamedefs as gd

matplotlib.use("agg")


@pytest.fixture
def sample():
    yield gd.ta.sample()
    plt.close("all")


def texts(ax):
    ax.figure.canvas.draw()
    return [text.get_text() for text in ax.texts]


def remarks(ax):
    return " ".join(" ".join(texts(ax)).split())


def test_efficiency(sample):
    ax = gd.plot.efficiency(sample)
    table = sample.balance().to_pandas()
    shown = table.loc[[text for text in texts(ax) if text in table.index]]
    assert sorted(map(tuple, ax.collections[0].get_offsets().tolist())) == sorted(
        zip(shown.health_per_cost, shown.dps_per_cost, strict=True)
    )
    assert (len(shown), "2 flagged (armheron, corcondor)" in remarks(ax)) == (18, True)
    own = plt.subplots()[1]
    assert gd.plot.efficiency(sample, sample.units.where(tedclass="TANK", side="ARM"), ax=own) is own
    assert len(own.collections[0].get_offsets()) == 3
    with pytest.raises(gd.Error, match="no armed unit"):
        gd.plot.efficiency(sample, "armhelio")


def test_names_never_overlap_among_many_units(make_mod, sample):
    rng = np.random.default_rng(1)
    units = {
        f"unit_number_{n}": {
            "weapon1": "gun",
            "buildcostmetal": rng.integers(50, 900),
            "maxdamage": rng.integers(99, 9000),
        }
        for n in range(900)
    }
    mod = load(make_mod, "ta", units, {"gun": weapon()})
    ax = gd.plot.efficiency(mod)
    boxes = [
        matplotlib.text.Text.get_window_extent(text)
        for text, words in zip(ax.texts, texts(ax), strict=True)
        if words in units
    ]
    assert (len(boxes) >= 15, max(box.count_overlaps(boxes) for box in boxes)) == (True, 1)
    assert len(gd.plot.matchups(mod).get_xticklabels()) <= 60


def test_matchups(sample):
    attackers, targets = ["corboar", "armestoc", "armthistle"], ["corgolem", "armheron", "cortick"]
    ax = gd.plot.matchups(sample, attackers, targets)
    assert [[label.get_text() for label in labels] for labels in (ax.get_yticklabels(), ax.get_xticklabels())] == [
        attackers,
        ["corgolem", "cortick"],
    ]
    grid = ax.images[0].get_array()
    assert 2 ** grid[1, 0] == pytest.approx(sample.matchups("armestoc", "corgolem").to_pandas().advantage.item())
    assert (grid[2, 0] < ax.images[0].norm.vmin, "1 flagged (armheron)" in remarks(ax)) == (True, True)


def test_build_tree(sample, make_mod):
    assert set(sample.units) <= set(texts(gd.plot.build_tree(sample)))
    assert texts(gd.plot.build_tree(sample, "ArmRoost"))[:-1] == ["armroost", "armheron", "armswift"]
    builds = {"com": ["lab0", "lab1", "lab2"]} | {f"lab{n}": [f"u{n}_{m}" for m in range(25)] for n in range(3)}
    units = {name: {} for name in ["com", "stray", *(unit for menu in builds.values() for unit in menu)]}
    ax = gd.plot.build_tree(load(make_mod, "ta", units, None, builds, ["com"]))
    assert (texts(ax)[:-1], "No commander leads to 1: stray" in remarks(ax)) == (
        ["com", "lab0 +25", "lab1 +25", "lab2 +25"],
        True,
    )
    with pytest.raises(gd.Error, match="builds nothing"):
        gd.plot.build_tree(sample, "armlynx")


def test_names_stay_text(make_mod, sample):
    name = "$x_^$"
    mod = load(
        make_mod,
        "ta",
        {name: {"weapon1": "gun", "side": "_$\\no$"}, "b": {"weapon1": "gun"}},
        {"gun": weapon()},
        {"b": [name]},
        ["b"],
    )
    for draw in (gd.plot.efficiency, gd.plot.matchups, gd.plot.build_tree):
        ax = draw(mod)
        assert name in texts(ax) + [label.get_text() for label in ax.get_xticklabels()]


def test_map_on_heights_minimap_or_outline(sample, tmp_path):
    root, world = sample.layers[0], sample.maps["amber crossing"]
    ax = gd.plot.map(world, players=2)
    starts = world.schema_for(players=2).start_positions
    assert [(text.get_text(), text.get_position()) for text in ax.texts[:-1]] == [
        (str(slot + 1), (x, z)) for slot, x, z in starts
    ]
    assert (ax.images[0].get_array().shape, "no palette" in remarks(ax), ax.get_ylim()) == (
        (96, 96, 3),
        True,
        (1408, 0),
    )
    assert len(gd.plot.map(world).texts) == 4 + 1

    (root / "Palettes").mkdir()
    (root / "Palettes/PALETTE.PAL").write_bytes(b"".join(bytes([n, 0, 255 - n, 0]) for n in range(256)))
    (tmp_path / "other.pcx").write_bytes(b"\x0a" * 300 + b"".join(bytes([0, n, 0]) for n in range(256)))
    world = gd.ta.load(root).maps["amber crossing"]
    assert np.array_equal(gd.plot.map(world).images[0].get_array()[..., 0], world.terrain.minimap[:88])
    assert np.array_equal(
        gd.plot.map(world, palette=tmp_path / "other.pcx").images[0].get_array()[..., 1], world.terrain.minimap[:88]
    )
    with pytest.raises(gd.Error, match="no palette"):
        gd.plot.map(world, palette=root / "units" / next(iter(sample.units.values())).file.split("/")[1])

    next(root.glob("maps/*.tnt")).unlink()
    ax = gd.plot.map(gd.ta.load(root).maps["amber crossing"])
    assert (len(ax.images), ax.get_xlim(), "stated size" in remarks(ax)) == (0, (0, 1536), True)
    with pytest.raises(gd.Error, match="it has: Network 1"):
        gd.plot.map(world, difficulty="hard")


def test_the_balance_command(cli, sample, tmp_path):
    root = sample.layers[0]
    status, out, _ = cli("balance", root)
    assert (
        status,
        all(name in out for name in sample.units),
        "the strength per cost of its" in out,
        "Flagged" in out,
    ) == (0, True, True, True)
    out = cli("balance", root, "--explain", "armmarshal", "--vs", "corboar")[1]
    assert ("by hand" in out, f"{sample.units['armmarshal'].dps('corboar'):.2f} DPS" in out) == (True, True)
    assert cli("balance", root, "--energy-per-metal", 10, "--override", "unmaker=5", "-o", tmp_path / "b.csv")[0] == 0
    assert pd.read_csv(tmp_path / "b.csv", index_col=0).dps["armmarshal"] == sample.units["armmarshal"].dps() + 5
    assert len(pd.read_csv(io.StringIO(cli("balance", root, "--table", "matchups")[1]))) == 32 * 32
    for arguments in (
        ["--override", "unmaker"],
        ["--vs", "corboar"],
        ["--plot", "tree"],
        ["--plot", "tree", "-o", "x.csv"],
    ):
        assert cli("balance", root, *arguments)[0] == 2


@pytest.mark.parametrize("plot", ["efficiency", "matchups", "tree"])
def test_pictures_from_the_command_line(cli, sample, tmp_path, plot):
    assert cli("balance", sample.layers[0], "--plot", plot, "-o", tmp_path / "p.png")[0] == 0
    assert plt.imread(tmp_path / "p.png").std() > 0.01


def test_the_map_command(cli, sample, tmp_path):
    root = sample.layers[0]
    for source, name in ((root, "a.png"), (next(root.glob("maps/*.ota")), "b.png")):
        assert cli("map", source, "--players", 4, "-o", tmp_path / name)[0] == 0
    assert np.array_equal(plt.imread(tmp_path / "a.png"), plt.imread(tmp_path / "b.png"))


def test_balance_needs_neither_pandas_nor_matplotlib(make_mod):
    script = "import sys; from gamedefs.cli import main; main(sys.argv[1:])\n"
    script += "assert not {'pandas', 'matplotlib'} & {*sys.modules}"
    folder = make_mod(files("ta", {"u": {"weapon1": "gun"}}, {"gun": weapon()}))
    assert (
        "combat"
        in subprocess.run(
            [sys.executable, "-c", script, "balance", folder], check=True, capture_output=True, text=True
        ).stdout
    )
