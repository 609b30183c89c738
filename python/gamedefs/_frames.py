"""Puts the core's blocks of columns together as a pandas DataFrame, without copying them."""

from typing import Any

import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks
from pandas.arrays import ArrowStringArray, BooleanArray, IntegerArray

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
    arrays = [ArrowStringArray(column, dtype=TEXT) for column in columns]
    index = pd.Index(arrays.pop(0), name=index_name, copy=False) if index_name else pd.RangeIndex(rows)

    blocks: list[Any] = [block for block in (flags, ints, floats) if len(block[1])]
    blocks += zip(arrays, text_positions[:, None], strict=True)
    for array, (values, nulls, positions) in ((BooleanArray, nullable_flags), (IntegerArray, nullable_ints)):
        blocks += zip(map(array, values, nulls), positions[:, None], strict=True)
    return create_dataframe_from_blocks(blocks, index, pd.Index(names, dtype=TEXT))
