"""Tables that come back from pandas, Polars and spreadsheet programs."""

import csv
import datetime
import io
import math

import openpyxl
import pandas as pd
import polars as pl
import pytest
from toy_mod import FILES, rows, unit

import gamedefs as gd

TEXTS = ["007", "NA", "=1+1", "'=1", "-5", "@x", "Caf\xe9", "1e3", "TRUE", 'a, "b"', "1.10", "_x0041_", "two\r\nlines"]
EDITS = {("tank", "maxdamage", 1000, 1200), ("scout", "maxvelocity", 2.5, 2.75)}


@pytest.fixture
def mod(make_mod):
    return gd.ta.load(make_mod(FILES), engine="ta")


@pytest.fixture
def sheet(tmp_path):
    def write(content):
        (tmp_path / "sheet.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "sheet.csv"

    return write


@pytest.fixture
def book(mod, tmp_path):
    mod.units.to_xlsx(tmp_path / "units.xlsx", columns=["maxdamage", "maxvelocity", "name"])
    return tmp_path / "units.xlsx"


def type_into(path, **cells):
    """The rows are fort, scout and tank, from row 2 on."""
    workbook = openpyxl.load_workbook(path)
    for cell, value in cells.items():
        workbook.active[cell] = value
    workbook.save(path)
    return path


@pytest.mark.parametrize("engine", ["ta", "spring"])
@pytest.mark.parametrize("defaults", [True, False])
@pytest.mark.parametrize("form", ["pandas", "polars", "arrow", "csv", "xlsx", "resaved", "pandas csv"])
@pytest.mark.parametrize("name", ["units", "weapons", "damage"])
def test_an_untouched_export_changes_nothing(make_mod, tmp_path, engine, defaults, form, name):
    files = dict(FILES)
    # In Spring a value cannot span lines.
    for number, text in enumerate(TEXTS if engine == "ta" else TEXTS[:-1]):
        files |= unit(f"00{number}", f"Name={text};Motto={text};Serial=00{number};TurnRate=70000;MaxDamage=1.5x;")
    mod = gd.ta.load(make_mod(files), engine=engine)
    table, source = getattr(mod, name), tmp_path / ("out.csv" if "csv" in form else "out.xlsx")
    if form in ("pandas", "polars", "arrow"):
        source = getattr(table, f"to_{form}")(defaults=defaults)
    elif form == "pandas csv":
        table.to_pandas(defaults=defaults).to_csv(source, index=name != "damage")
    else:
        (table.to_csv if form == "csv" else table.to_xlsx)(source, defaults=defaults)
    assert table.update(type_into(source) if form == "resaved" else source) == 0, str(mod.changes())
    assert mod.changes().patch() == b""


def test_exported_text_is_never_a_formula(make_mod, tmp_path):
    mod = gd.ta.load(make_mod(unit("a", "Name==1+1;Description=@SUM(1);")), engine="ta")
    mod.units.to_xlsx(tmp_path / "a.xlsx", columns=["name", "description"])
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("a", "s"), ("=1+1", "s"), ("@SUM(1)", "s")]
    assert list(csv.reader(io.StringIO(mod.units.to_csv(columns="name"))))[1] == ["a", "'=1+1"]


@pytest.mark.parametrize(
    "reshape",
    [
        lambda frame: frame,
        lambda frame: frame.iloc[::-1, ::-1],
        lambda frame: frame.reset_index(),
        lambda frame: frame.reset_index().sort_values("maxdamage"),
        lambda frame: frame.rename(index=str.upper, columns=str.title),
        lambda frame: frame.rename_axis(None),
        lambda frame: frame.astype(object),
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.astype({"maxvelocity": "float32", "maxdamage": "int16", "side": "category"}),
        lambda frame: frame.assign(file="elsewhere", name=None, sightdistance=math.nan),
        lambda frame: pl.from_pandas(frame.reset_index()),
        lambda frame: pl.from_pandas(frame.reset_index()).cast({"unit": pl.Categorical, "maxvelocity": pl.Float32}),
    ],
)
def test_frames_write_only_the_cells_that_differ(mod, reshape):
    frame = mod.units.to_pandas()
    frame.loc["tank", "maxdamage"], frame.loc["scout", "maxvelocity"] = 1200, 2.75
    assert mod.units.update(reshape(frame)) == 2
    assert rows(mod.changes()) == EDITS
    mod.undo()
    assert not mod.changes()


def test_a_series_is_rounded_to_its_field(mod):
    assert mod.units.update(mod.units.to_pandas().maxdamage.drop("fort") * 1.01) == 2
    assert rows(mod.changes()) == {("tank", "maxdamage", 1000, 1010), ("scout", "maxdamage", 255, 258)}


def test_cells_are_compared_with_the_values_before_the_call(mod):
    frame = mod.weapons.to_pandas(columns=["id", "damage.*"])
    frame.loc["gun", ["id", "damage.default"]], frame.loc["laser", "id"] = [2, 110], 1
    assert mod.weapons.update(frame) == 3
    assert (dict(mod.weapons["gun"].damage), mod.weapon_slots[1].key) == ({"default": 110, "scout": 50}, "laser")


@pytest.mark.parametrize("reshape", [lambda frame: frame, lambda frame: frame.set_index(["weapon", "target"])])
def test_the_long_damage_table(mod, reshape):
    frame = pd.DataFrame({"weapon": ["GUN", "gun", "blast"], "target": ["Scout", "default", "fort"]})
    assert mod.damage.update(reshape(frame.assign(damage=[60, 100, 9]))) == 2
    assert dict(mod.weapons["gun"].damage) == {"default": 100, "scout": 60}
    assert dict(mod.weapons["blast"].damage) == {"default": 500, "fort": 9}


def test_a_damage_entry_that_equals_the_old_default_survives_a_new_default(mod):
    mod.damage.update(pd.DataFrame({"weapon": "gun", "target": ["default", "fort"], "damage": [150, 100]}))
    assert dict(mod.weapons["gun"].damage) == {"default": 150, "scout": 50, "fort": 100}


@pytest.mark.parametrize(
    "content",
    [
        "unit,maxdamage,maxvelocity\ntank,1200,1.15\nscout,255,2.75\n",
        "unit;maxdamage;maxvelocity\r\ntank;1200;1,15\r\nscout;255;2,75\r\n",
        "sep=;\nunit;maxdamage;maxvelocity\ntank;1.200;1,15\nscout;255;2,75",
        'unit,maxdamage,maxvelocity\ntank,"1,200",1.15\nscout,255.00,2.75',
        "unit\tmaxdamage\tmaxvelocity\rtank\t1200\t1,15\rscout\t255\t2,75\r",
        "\ufeffunit,maxdamage,maxvelocity\ntank,1200,\nscout,,2.75\n",
        "unit\tmaxdamage\tmaxvelocity\r\ntank\t1200\t\r\nscout\t\t2.75\r\n".encode("utf-16"),
        "Balance, second try,\n\n,,\nunit,maxdamage,maxvelocity,,\n\ntank,1200,1.15,,\n,,\nscout,255,2.75,,\n,,\n",
        "Table,Unit\n;;\n\nunit;maxdamage;maxvelocity\ntank;1200;1,15\nscout;255;2,75\n",
        '"unit";"maxdamage";"maxvelocity";"#a,unit,b"\n"tank";"1200";"1,15"\n"scout";"255";"2,75";"x"\n',
        "Table:,Unit\nunit,maxdamage,maxvelocity\ntank,1200,1.15\nscout,255,2.75\n",
        " Unit , MaxDamage,MAXVELOCITY ,Builder,Weapon1\n TANK , 1200 ,1.15\xa0,FALSE,Gun\nScout,255, 2.75,0,GUN\n",
    ],
)
def test_a_csv_as_people_save_it(mod, sheet, content):
    assert mod.units.update(sheet(content)) == 2
    assert rows(mod.changes()) == EDITS


def test_the_other_numbers_settle_the_decimal_mark_behind_an_apostrophe(mod, sheet):
    mod.units.update(sheet("unit;maxvelocity;energymake\ntank;1.15;'-1.200\n"))
    assert mod.units["tank"].energymake == -1.2


def test_another_encoding_has_to_be_named(mod, sheet):
    path = sheet("unit,name\ntank,Caf\xe9\n".encode("cp1252"))
    with pytest.raises(gd.Error, match="line 2"):
        mod.units.update(path)
    mod.units.update(path, encoding="windows-1252")
    assert mod.units["tank"].name == "Caf\xe9"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("unit,maxdamage\ntank,5\n\ntnak,6\n", "A4.*tnak"),
        ("unit,maxdamage,maxvelocty\ntank,5,6\n", "C1.*maxvelocity"),
        ("Title\nunit,maxdamage\ntank,5\nscout,lots\n", "B4.*lots"),
        ("unit,maxdamage\ntank,5\nscout,NaN\n", "B3"),
        ("unit,maxdamage\ntank,5\nscout,inf\n", "B3"),
        ("unit,maxdamage\ntank,5\nscout,40000\n", "B3.*32767"),
        ("unit,maxdamage\ntank,1.200\n", "B2"),
        ("unit,lore\ntank,lots\n", "B2"),
        ("unit,maxdamage\ntank,5\nTANK,6\n", "A3"),
        ("unit,maxdamage\ntank,5\n,6\n", "A3"),
        ("unit,maxdamage,MaxDamage\ntank,5,6\n", "C1"),
        ("unit,maxvelocity\ntank,1,5\n", "C[12]"),
        ("unit,unitname\ntank,other\n", "B2.*rename"),
        ('unit,name,maxdamage\ntank,"Big,5\nscout,Scout,6\n', "row 2|line 2"),
        ('unit,maxdamage\ntank,5\n"', "line 3.*never closed"),
        ("name,maxdamage\nTank,5\n", "unit"),
        ("", "unit"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_changes(mod, sheet, content, words):
    with pytest.raises(gd.Error, match=words):
        mod.units.update(sheet(content))
    assert mod.changes().patch() == b""


@pytest.mark.parametrize("value", ["lots", "=B2*2", "#DIV/0!", datetime.date(2020, 1, 5)])
def test_a_bad_cell_in_a_workbook_is_named(mod, book, value):
    with pytest.raises(gd.Error, match="C3"):
        mod.units.update(type_into(book, B4=1200, C3=value))
    assert not mod.changes()


def test_a_workbook_with_a_title_sorted_rows_and_notes(mod, book):
    workbook = openpyxl.load_workbook(type_into(book, B4=" 1200", C3=2.75))
    workbook.active.move_range("A2:D2", rows=5)
    workbook.active.insert_rows(1, 2)
    workbook.active["A1"] = "Second try"
    workbook.create_sheet("Notes", 0).append(["Ask about the fort"])
    workbook.save(book)
    assert mod.units.update(book) == 2
    assert rows(mod.changes()) == EDITS


@pytest.mark.parametrize("earlier_edit", [False, True])
@pytest.mark.parametrize("edit", [("set", "maxdamage", 5), ("unset", "maxdamage"), ("set", "canfly", True)])
def test_a_stale_frame_does_not_undo_a_pending_edit(mod, earlier_edit, edit):
    if earlier_edit:
        mod.units["tank"].maxdamage = 1100
    stale = mod.units.to_pandas(columns=["maxdamage", "canfly"])
    getattr(mod.units.select("tank"), edit[0])(*edit[1:])
    with pytest.raises(gd.Error, match="overwrite"):
        mod.units.update(stale)
    assert mod.units.update(stale, overwrite=True) == 1


def test_a_stale_frame_does_not_undo_an_edit_to_a_copy(mod):
    copy = mod.units.duplicate("tank", "heavy")
    stale = mod.units.to_pandas()
    copy.maxdamage = 2000
    with pytest.raises(gd.Error, match="overwrite"):
        mod.units.update(stale)


@pytest.mark.parametrize("saved", [False, True])
def test_a_workbook_applies_only_what_a_person_changed(mod, book, saved):
    mod.units["scout"].maxdamage, mod.units["fort"].name = 300, "Keep"
    if saved:
        mod.save()
        mod = gd.ta.load(*mod.layers, engine="ta")
    assert (mod.units.update(type_into(book, B4=1200)), mod.units.update(book)) == (1, 0)
    assert ([view.maxdamage for view in mod.units.values()], mod.units["fort"].name) == ([30000, 300, 1200], "Keep")
    with pytest.raises(gd.Error, match="B3"):
        mod.units.update(type_into(book, B3=400))
    assert mod.units.update(book, overwrite=True) == 1
    assert (mod.units["scout"].maxdamage, mod.units["fort"].name) == (400, "Keep")


def test_a_damage_workbook_remembers_too(mod, tmp_path):
    mod.damage.to_xlsx(tmp_path / "damage.xlsx")
    del mod.weapons["gun"].damage["scout"]
    assert mod.damage.update(type_into(tmp_path / "damage.xlsx", C2=600)) == 1
    assert (mod.weapons["blast"].damage["default"], dict(mod.weapons["gun"].damage)) == (600, {"default": 100})


def test_an_emptied_number_does_not_become_zero(mod, book):
    assert mod.units.update(type_into(book, B4=None, B3=" ")) == 0


def test_a_selection_refuses_rows_outside_it(mod):
    with pytest.raises(gd.Error, match="fort"):
        mod.units.where(side="ARM").update(mod.units.to_pandas())


def test_an_export_that_pandas_has_read_changes_nothing(make_mod):
    mod = gd.ta.load(make_mod(unit("a", "Name=-X-;Description=007;Motto=NA;")), engine="ta")
    assert mod.units.update(pd.read_csv(io.StringIO(mod.units.to_csv()))) == 0


@pytest.mark.parametrize("error", ["#REF!", "#N/A"])
def test_a_failed_formula_in_a_csv_is_not_written_as_a_name(mod, sheet, error):
    with pytest.raises(gd.Error, match="B2"):
        mod.units.update(sheet(f"unit,weapon1\ntank,{error}\n"))
