"""What this version stores has to open in every later one, so these bytes and names never change."""

import openpyxl

import gamedefs as gd

OLD, NEW = b"[UNITINFO]{UnitName=a;MaxDamage=1;}", b"[UNITINFO]{UnitName=a;MaxDamage=20;}"


def test_journal_version_1(make_mod):
    entries = b'[[{"name":"units/a.fbi","exact":null},35,36],[{"name":"weapons/w.tdf","exact":null},null,2]]'
    journal = b"gamedefs save 1\n" + entries + b"\n" + OLD + NEW + b"//"
    folder = make_mod({"units/a.fbi": OLD, ".gamedefs-save": journal})
    assert gd.recover(folder) == 2
    assert [(folder / name).read_bytes() for name in ("units/a.fbi", "weapons/w.tdf")] == [NEW, b"//"]


def test_recovery_deletes_only_the_temporary_files_of_saves(make_mod):
    journal = b'gamedefs save 1\n[[{"name":"a.fbi","exact":null},null,2]]\n//'
    folder = make_mod({".gamedefs-save": journal, ".gamedefs-abc.tmp": "", ".gamedefs-abc": "", "mine.tmp": ""})
    assert gd.recover(folder) == 1
    assert sorted(path.name for path in folder.iterdir()) == [".gamedefs-abc", "a.fbi", "mine.tmp"]


def test_workbook_version_1(make_mod, tmp_path):
    workbook = openpyxl.Workbook()
    remembered = workbook.create_sheet("gamedefs-exported-1")
    remembered.sheet_state = "veryHidden"
    for sheet, sight in ((workbook.active, 300), (remembered, 0)):
        sheet.append(["unit", "maxdamage", "sightdistance"])
        sheet.append(["a", 1, sight])
    workbook.save(tmp_path / "units.xlsx")
    units = gd.ta.load(make_mod({"units/a.fbi": NEW})).units
    assert units.update(tmp_path / "units.xlsx") == 1
    assert (units["a"].maxdamage, units["a"].sightdistance) == (20, 300)
