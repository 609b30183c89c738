//! A table as Arrow arrays.

use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchOptions};
use arrow_buffer::{BooleanBuffer, NullBuffer, ScalarBuffer};
use arrow_schema::{Field, Schema};

use super::{Blocks, Frame, Storage};

impl Frame {
    /// The index, if there is one, becomes the first column. Numbers and texts are not copied.
    pub fn into_arrow(self) -> RecordBatch {
        let places = self.places();
        let Self { rows, columns, blocks, .. } = self;
        let Blocks { flags, ints, floats, nullable_flags, nullable_ints, texts } = blocks;
        let (ints, floats) = (ScalarBuffer::from(ints), ScalarBuffer::from(floats));
        let (nullable_ints, null_ints) = (ScalarBuffer::from(nullable_ints.0), nullable_ints.1);
        let bits = |flags: &[bool]| BooleanBuffer::collect_bool(rows, |row| flags[row]);
        let nulls = |are_null: &[bool]| Some(NullBuffer::new(!&bits(are_null)));

        let array = |(storage, position): (Storage, usize)| -> ArrayRef {
            let start = position * rows;
            match storage {
                Storage::Flags => Arc::new(BooleanArray::new(bits(&flags[start..]), None)),
                Storage::NullableFlags => {
                    Arc::new(BooleanArray::new(bits(&nullable_flags.0[start..]), nulls(&nullable_flags.1[start..])))
                }
                Storage::Ints => Arc::new(Int64Array::new(ints.slice(start, rows), None)),
                Storage::NullableInts => {
                    Arc::new(Int64Array::new(nullable_ints.slice(start, rows), nulls(&null_ints[start..])))
                }
                Storage::Floats => {
                    let values = floats.slice(start, rows);
                    let present = BooleanBuffer::collect_bool(rows, |row| !values[row].is_nan());
                    Arc::new(Float64Array::new(values, Some(NullBuffer::new(present))))
                }
                Storage::Texts => Arc::new(texts[position].clone()),
            }
        };
        let arrays: Vec<ArrayRef> = places.into_iter().map(array).collect();
        // The C interface ends a name at a NUL, which Spring allows in a key.
        let fields = columns
            .iter()
            .zip(&arrays)
            .map(|(column, array)| Field::new(column.name.replace('\0', "\\0"), array.data_type().clone(), true));
        let schema = Arc::new(Schema::new(fields.collect::<Vec<_>>()));
        RecordBatch::try_new_with_options(schema, arrays, &RecordBatchOptions::new().with_row_count(Some(rows)))
            .expect("every array has the table's length and its field's type")
    }
}
