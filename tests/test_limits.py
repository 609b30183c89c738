"""Input far beyond any real data is handled or refused, within a cap on memory and time."""

import os
import struct
import subprocess
import sys
import textwrap
import zipfile

import pytest

import gamedefs as gd

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory works only on Linux")

MOST_BYTES = 2 << 30
# Work that grew with the square of these inputs would take hours.
MOST_SECONDS = 120

PRELUDE = f"""
import resource, warnings
resource.setrlimit(resource.RLIMIT_DATA, ({MOST_BYTES}, {MOST_BYTES}))
import gamedefs as gd
warnings.simplefilter("ignore")

def refusal(action):
    try:
        action()
    except gd.Error as error:
        return str(error)
"""


def capped(folder, code):
    """Runs the code, with its assertions, in a process of its own."""
    environment = os.environ | {"RAYON_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    result = subprocess.run(command, cwd=folder, env=environment, timeout=MOST_SECONDS, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_200000_nested_sections(make_mod):
    folder = make_mod(
        {"units/deep.fbi": "[a]{\n" * 200_000 + "}" * 200_000, "units/ok.fbi": "[UNITINFO]{UnitName=ok;}"}
    )
    capped(
        folder,
        """
        for dialect in ("ta", "spring"):
            message = refusal(lambda: gd.tdf.load("units/deep.fbi", dialect))
            assert "deep.fbi:257" in message and "256" in message, message
        mod = gd.ta.load(".")
        assert list(mod.units) == ["ok"] and mod.check().has_faults and gd.browse(mod)
        """,
    )


@pytest.mark.parametrize("key", ["key{}", "Weapon1"])
def test_a_million_keys_in_a_unit(make_mod, key):
    keys = "".join(f"{key.format(number)}={number};\n" for number in range(1_000_000))
    capped(
        make_mod({"units/big.fbi": f"[UNITINFO]{{UnitName=big;MaxDamage=5;\n{keys}}}"}),
        f"""
        mod = gd.ta.load(".")
        unit = mod.units["big"]
        assert mod.units.to_csv(columns=["maxdamage"]).split() == ["unit,maxdamage", "big,5"]
        assert {key != "Weapon1"} == ("use columns=" in str(refusal(mod.units.to_csv)))
        unit.maxdamage = 6
        assert (len(mod.changes()), len(mod.balance()), len(mod.check()) > 0, len(mod.save())) == (1, 1, True, 1)
        """,
    )


def test_50000_weapons_each_with_a_key_of_its_own(make_mod):
    weapons = "".join(f"[w{n}]{{range=1;own{n}=1;[DAMAGE]{{default=1;unit{n}=2;}}}}\n" for n in range(50_000))
    capped(
        make_mod({"weapons/all.tdf": weapons}),
        """
        mod = gd.ta.load(".", engine="spring")
        assert "use columns=" in refusal(mod.weapons.to_csv)
        assert "use columns=" in refusal(lambda: mod.weapons.to_csv(columns=["damage.*"]))
        assert len(mod.weapons.to_csv(columns=["range", "own7"]).split()) == 50_001
        assert (mod.weapons.scale("range", 2), len(mod.changes()), len(mod.damage)) == (50_000, 50_000, 100_000)
        assert mod.weapons.where(own7=1).unset("own7") == 1
        assert len(mod.check()) > 0 and gd.browse(mod)
        """,
    )


def test_a_chain_of_20000_builders(make_mod):
    units = {
        f"units/u{n}.fbi": f"[UNITINFO]{{UnitName=u{n};Builder=1;Commander={int(n == 0)};}}" for n in range(20_000)
    }
    lists = "".join(f"[u{n}]{{canbuild1=u{n + 1};}}" for n in range(20_000))
    capped(
        make_mod({**units, "gamedata/sidedata.tdf": f"[CANBUILD]{{{lists}}}"}),
        """
        mod = gd.ta.load(".")
        assert "u19999,19999" in mod.balance().to_csv(columns=["tier"])
        assert "limit" in refusal(mod.matchups)
        """,
    )


def test_a_file_that_is_too_large(make_mod):
    folder = make_mod({"units/ok.fbi": "[UNITINFO]{UnitName=ok;}", "units/huge.fbi": ""})
    os.truncate(folder / "units/huge.fbi", 8 << 30)
    capped(
        folder,
        """
        assert "limit of 256 MiB" in refusal(lambda: gd.tdf.load("units/huge.fbi"))
        mod = gd.ta.load(".")
        assert list(mod.units) == ["ok"] and "256 MiB" in mod.problems[0].message
        """,
    )


def test_archives_that_claim_gigabytes(make_mod, tmp_path):
    folder, size = make_mod({"units/a.fbi": "[UNITINFO]{UnitName=a;}" + " " * 77_777}), 77_800
    gd.archive.pack(folder, tmp_path / "claim.ufo")
    packed = (tmp_path / "claim.ufo").read_bytes()
    assert packed.count(struct.pack("<I", size)) == 1
    (tmp_path / "claim.ufo").write_bytes(packed.replace(struct.pack("<I", size), struct.pack("<I", 0xF0000000)))
    with zipfile.ZipFile(tmp_path / "bomb.sdz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("units/a.fbi", bytes(300 << 20))
    capped(
        tmp_path,
        """
        assert "limit" in gd.ta.load("bomb.sdz").problems[0].message
        for action in (lambda: gd.ta.load("claim.ufo"), lambda: gd.archive.unpack("claim.ufo", "out")):
            assert "claims" in refusal(action), refusal(action)
        """,
    )


def test_links_that_go_in_circles(make_mod):
    folder = make_mod({"units/ok.fbi": "[UNITINFO]{UnitName=ok;}", "features/all/f.tdf": "[rock]{}"})
    for link, target in {
        "units/self.fbi": "self.fbi",
        "units/up": "..",
        "features/all/here": ".",
        "features/x": "y",
        "features/y": "x",
    }.items():
        (folder / link).symlink_to(target)
    capped(
        folder,
        """
        mod = gd.ta.load(".", engine="spring")
        assert (list(mod.units), list(mod.features)) == (["ok"], ["rock"])
        assert [problem.code for problem in mod.problems if "self.fbi" in problem.file] == ["unreadable-file"]
        """,
    )


def test_files_that_cannot_be_read(make_mod):
    folder = make_mod({"units/ok.fbi": "[UNITINFO]{UnitName=ok;}", "units/secret.fbi": "[UNITINFO]{UnitName=secret;}"})
    (folder / "units/secret.fbi").chmod(0)
    (folder / "units/gone.fbi").symlink_to("nowhere")
    (folder / "units/endless.fbi").symlink_to("/dev/zero")
    os.mkfifo(folder / "units/pipe.fbi")
    capped(
        folder,
        """
        import os
        mod = gd.ta.load(".")
        unreadable = {os.path.basename(problem.file) for problem in mod.problems if problem.code == "unreadable-file"}
        # The superuser can read anything.
        expected = {"gone.fbi", "endless.fbi"} | (set() if os.access("units/secret.fbi", os.R_OK) else {"secret.fbi"})
        assert unreadable >= expected and "ok" in mod.units, mod.problems
        """,
    )


def test_sheets_that_nest_or_expand_without_bound(make_mod):
    def form(content):
        return f"<FORM><STRUCT>{content}</STRUCT></FORM>"

    laughs = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    files = {
        "n.typ": '<TYPE Type="Double" Default="1"/>',
        "t.dfn": '<DFN><ELEMENT Name="a" Type="Type" Filename="n.typ"/></DFN>',
        "deep.t": form("<STRUCT>" * 200_000 + "</STRUCT>" * 200_000),
        "brackets.t": form(f'<ATOM Name="a" Value="{"(" * 1_000_000}1{")" * 1_000_000}"/>'),
        "sum.t": form(f'<ATOM Name="a" Value="{"1+" * 1_000_000}0"/>'),
        "laughs.t": f'<!DOCTYPE FORM [<!ENTITY e0 "ha">{laughs}]>' + form('<ATOM Name="a" Value="&e11;"/>'),
    }
    files |= {f"line{n}.t": f'<FORM><PARENT Filename="line{n + 1}.t"/><STRUCT/></FORM>' for n in range(5000)}
    capped(
        make_mod({**files, "line5000.t": form("")}),
        """
        sheets = gd.georges.load(".")
        for name, cause in {"deep": "256", "brackets": "100", "laughs": "entity", "line0": "1000"}.items():
            message = refusal(lambda: sheets[name + ".t"]["a"])
            assert cause in message.replace(",", ""), message
        assert sheets["sum.t"]["a"] == 1_000_000
        assert sheets.table("t").to_csv() and sheets.check().has_faults and gd.browse(sheets)
        """,
    )


def test_rules_that_would_make_a_matcher_backtrack(make_mod):
    rules = "".join(f"[+S]\n<Files> = {'...a' * 40}b{n}\nK = {n}\n" for n in range(1000))
    capped(
        make_mod({"rules.bob": rules, "a" * 200: "", "a" * 200 + "b7": ""}),
        """
        tree = gd.bob.load(".")
        assert tree.table("S").to_csv().split()[1:] == ["a" * 200 + "b7,7"]
        assert len(tree.check()) > 0
        """,
    )
