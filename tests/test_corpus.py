"""Real mods. These tests are skipped unless GAMEDEFS_CORPUS names a folder of them."""

import naive_tdf
import pytest

import gamedefs as gd

pytestmark = pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")

MODS = {
    "ta-redux": ("ta", 278, 156),
    "ta-redux-before": ("ta", 278, 156),
    "mayhem": ("ta", 494, 214),
    "escalation": ("ta", 448, 211),
    "ta-base": ("ta", 272, 193),
    "rota": ("spring", 425, 443),
    "xta": ("spring", 993, 696),
    "xta-before": ("spring", 974, 667),
    "kernel-panic": ("spring", 48, 46),
}


@pytest.mark.parametrize("name", MODS)
def test_engines_and_counts(corpus, name):
    mod = gd.ta.load(corpus / name)
    assert (mod.engine, len(mod.units.to_pandas()), len(mod.weapons.to_pandas())) == MODS[name]


def test_kingdoms_reads_one_of_its_two_rosters(corpus):
    mod = gd.ta.load(corpus / "tak-enhanced")
    assert (mod.engine, len(mod.units)) == ("kingdoms", 127)


@pytest.mark.parametrize("name", [*(name for name in MODS if "before" not in name), "tak-enhanced"])
def test_every_file_agrees_with_the_naive_parser_and_round_trips(corpus, name):
    dialect = MODS.get(name, ["ta"])[0]
    paths = [path for path in (corpus / name).rglob("*") if path.suffix.lower() in (".tdf", ".fbi", ".ota")]
    assert paths
    for path in paths:
        data = path.read_bytes()
        try:
            expected = naive_tdf.parse(data.removesuffix(b"\x1a"), dialect)
        except naive_tdf.Rejected:
            assert dialect == "ta", path
            with pytest.raises(gd.ParseError):
                gd.tdf.load(path)
        else:
            document = gd.tdf.load(path, dialect)
            assert document.to_bytes() == data, path
            assert naive_tdf.outline_of(document) == naive_tdf.outline(expected), path
