"""pandas DataFrames from the core's blocks of columns, and back. Importing this module imports pandas."""

import html
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks
from pandas.arrays import ArrowStringArray, BooleanArray, IntegerArray

from ._core import Table
from ._records import Change, Diagnostic

if TYPE_CHECKING:
    from ._core import Diff

# Each has a row for each column, and last the positions of those columns in the table.
Block = tuple[NDArray[Any], NDArray[Any]]
MaskedBlock = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]

TEXT = pd.StringDtype("pyarrow", na_value=float("nan"))


def assemble(
    *,
    rows: int,
    names: list[str],
    index_name: str | None,
    flags: Block,
    ints: Block,
    floats: Block,
    nullable_flags: MaskedBlock,
    nullable_ints: MaskedBlock,
    texts: tuple[object | None, NDArray[Any]],
) -> pd.DataFrame:
    """`texts` holds an Arrow stream, whose first column is the index if there is an `index_name`."""
    stream, text_positions = texts
    columns = pa.RecordBatchReader.from_stream(stream).read_all().columns if stream else []
    arrays = [ArrowStringArray(column, dtype=TEXT) for column in columns]  # type: ignore[call-arg]
    index = pd.Index(arrays.pop(0), name=index_name, copy=False) if index_name else pd.RangeIndex(rows)

    blocks: list[Any] = [block for block in (flags, ints, floats) if len(block[1])]
    blocks += zip(arrays, text_positions[:, None], strict=True)
    for array, (values, nulls, positions) in ((BooleanArray, nullable_flags), (IntegerArray, nullable_ints)):
        blocks += zip(map(array, values, nulls), positions[:, None], strict=True)
    frame: pd.DataFrame = create_dataframe_from_blocks(blocks, index, pd.Index(names, dtype=TEXT))
    return frame


def take_apart(frame: Any, index_name: str) -> tuple[list[str], list[Any], Any]:
    """The names of the columns, their cells, and an Arrow table with those columns whose cells are given as None."""
    frame = frame.to_frame() if isinstance(frame, pd.Series) else frame
    names = [str(name) for name in frame.columns.tolist()]
    # The public way makes a Series of each column, which for a wide table costs more than the rest of an update.
    arrays = list(getattr(frame, "_iter_column_arrays", lambda: (column.array for _, column in frame.items()))())
    if not isinstance(frame.index, pd.RangeIndex):
        taken = {name.strip().lower() for name in names}
        levels = [index_name] if frame.index.nlevels == 1 else [str(name) for name in frame.index.names]
        for level, name in enumerate(levels):
            if name not in taken:
                names.append(name)
                arrays.append(frame.index.get_level_values(level).array)

    columns: list[Any] = []
    arrow = []
    for array in arrays:
        if isinstance(array, np.ndarray) and array.dtype.char in "dl?":
            columns.append(array)
        elif isinstance(array, IntegerArray | BooleanArray):
            columns.append(np.where(array.isna(), np.nan, array._data))  # type: ignore[union-attr]
        elif isinstance(array, ArrowStringArray):
            columns.append(None)
            arrow.append(array.__arrow_array__())
        elif array.dtype.kind in "iuf":
            columns.append(None)
            arrow.append(pa.array(array))
        else:
            columns.append([None if missing else cell for cell, missing in zip(array, pd.isna(array), strict=True)])
    return names, columns, pa.Table.from_arrays(arrow, names=[""] * len(arrow))


def of_changes(diff: "Diff") -> pd.DataFrame:
    """`old` and `new` keep each value's own type."""
    frame = pd.DataFrame(list(diff), columns=Change._fields, dtype=object)
    return frame.astype({"kind": TEXT, "name": TEXT, "field": TEXT, "percent": float, "change": TEXT})


def of_diagnostics(diagnostics: list[Diagnostic]) -> pd.DataFrame:
    frame = pd.DataFrame(diagnostics, columns=Diagnostic._fields)
    return frame.astype({name: "int64" if name in ("line", "column") else TEXT for name in Diagnostic._fields})


def table_text(table: Table) -> str:
    """As pandas prints it, but a table of a few rows is not cut short."""
    frame = table.to_pandas()
    whole = {"display.max_columns": None, "display.max_colwidth": 200} if len(frame) <= 60 else {}
    with pd.option_context({"display.width": 120, **whole}):
        return "\n".join([str(frame), *table.notes])


def table_html(table: Table) -> str:
    notes = "".join(f"<p><small>{html.escape(note)}</small></p>" for note in table.notes)
    return f"{table.to_pandas()._repr_html_()}{notes}"  # type: ignore[operator]


def of_matchups(
    table: Table, columns: list[str], sides: list[list[str]], winners: NDArray[np.int8] | None, outcomes: list[str]
) -> pd.DataFrame:
    """Both columns of names have the same categories, so that they can be compared."""
    frame = Table.to_pandas(table, [name for name in columns if name not in ("attacker", "target", "winner")])
    names = pd.Index(sorted({*sides[0], *sides[1]}), dtype=TEXT)
    attackers, targets = (pd.Categorical(pd.Index(side, dtype=TEXT), names).codes for side in sides)
    coded: dict[str, Any] = {
        "attacker": (attackers.repeat(len(targets)), names),
        "target": (np.tile(targets, len(attackers)), names),
        "winner": (winners, pd.Index(outcomes, dtype=TEXT)),
    }
    for position, name in enumerate(columns):
        if name in coded:
            codes, categories = coded[name]
            frame.insert(
                position, name, pd.Series(pd.Categorical.from_codes(codes, categories, validate=False), copy=False)
            )
    return frame
