//! Making Arrow's arrays from the values of records.

use std::sync::Arc;

use arrow_array::builder::{ListBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::*;
use arrow_schema::DataType;
use arrow_select::interleave::interleave;
use arrow_select::take::take;
use itertools::Itertools;
use serde_json::Value;

use super::convert::Outcome;
use crate::output::Kind;

pub(super) fn type_of(kind: Kind) -> DataType {
    match kind {
        Kind::Text => DataType::Utf8,
        Kind::Integer => DataType::Int64,
        Kind::Number => DataType::Float64,
        Kind::Flag => DataType::Boolean,
        Kind::List => DataType::new_list(DataType::Utf8, true),
    }
}

/// An added column, whose type is [that of](type_of) its kind.
pub(super) fn added<'a>(
    kind: &DataType,
    values: impl Iterator<Item = &'a Value>,
) -> Outcome<ArrayRef> {
    Ok(match kind {
        DataType::Utf8 => Arc::new(values.map(Value::as_str).collect::<StringArray>()),
        DataType::Float64 => Arc::new(values.map(Value::as_f64).collect::<Float64Array>()),
        DataType::Boolean => Arc::new(values.map(Value::as_bool).collect::<BooleanArray>()),
        DataType::Int64 => {
            let whole = |it: &Value| {
                it.as_number()
                    .map(|it| it.as_i64().ok_or("a count is too large for Parquet"))
                    .transpose()
            };
            Arc::new(values.map(whole).collect::<Result<Int64Array, _>>()?)
        }
        _ => {
            let mut lists = ListBuilder::new(StringBuilder::new());
            lists.extend(values.map(|list| Some(list.as_array()?.iter().map(Value::as_str))));
            Arc::new(lists.finish())
        }
    })
}

/// The values of a categorical column.
pub(super) fn plain(array: &ArrayRef) -> Outcome<ArrayRef> {
    let categorical = array.as_any_dictionary_opt().ok_or("the inputs' columns differ in type")?;
    Ok(take(categorical.values(), categorical.keys(), None)?)
}

/// An array with only its own strings. Views of a few would keep all those of a large batch.
pub(super) fn compact(array: ArrayRef) -> Outcome<ArrayRef> {
    Ok(match array.data_type() {
        DataType::Utf8View => Arc::new(array.as_string_view().gc()),
        DataType::BinaryView => Arc::new(array.as_binary_view().gc()),
        DataType::List(_)
        | DataType::LargeList(_)
        | DataType::FixedSizeList(..)
        | DataType::Struct(_) => with_children(&array, |_, child| compact(child))?,
        _ => array,
    })
}

/// An array with new text in some rows of the column at a path through its structs.
pub(super) fn changed(
    array: &ArrayRef,
    path: &[usize],
    texts: &[Option<String>],
) -> Outcome<ArrayRef> {
    let rows = UInt32Array::from_iter_values(
        texts.iter().positions(Option::is_some).map(|row| row as u32),
    );
    if rows.is_empty() {
        return Ok(Arc::clone(array));
    } else if let [field, path @ ..] = path {
        return with_children(
            array,
            |at, it| if at == *field { changed(&it, path, texts) } else { Ok(it) },
        );
    }
    let mut leaves = Vec::new();
    for text in texts.iter().flatten() {
        match array.data_type().is_nested() {
            true => add_leaves(serde_json::from_str(text)?, &mut leaves),
            false => leaves.push(Some(text.clone())),
        }
    }
    let new = with_leaves(take(array, &rows, None)?, &leaves)?;
    let mut taken = 0..;
    let source = |(row, text): (usize, &Option<String>)| match text {
        Some(_) => (1, taken.next().unwrap_or(0)),
        None => (0, row),
    };
    Ok(interleave(&[array, &new], &texts.iter().enumerate().map(source).collect_vec())?)
}

fn add_leaves(value: Value, leaves: &mut Vec<Option<String>>) {
    match value {
        Value::Array(entries) => entries.into_iter().for_each(|entry| add_leaves(entry, leaves)),
        Value::Null => leaves.push(None),
        Value::String(text) => leaves.push(Some(text)),
        other => leaves.push(Some(other.to_string())),
    }
}

/// An array of the same type and with lists of the same lengths, which holds these values.
fn with_leaves(array: ArrayRef, leaves: &[Option<String>]) -> Outcome<ArrayRef> {
    fn numbers<T: ArrowPrimitiveType<Native: std::str::FromStr>>(
        leaves: &[Option<String>],
    ) -> ArrayRef {
        Arc::new(leaves.iter().map(|it| it.as_ref()?.parse().ok()).collect::<PrimitiveArray<T>>())
    }
    macro_rules! integers {
        ($kind:ty) => {
            numbers::<$kind>(leaves)
        };
    }
    // Bytes that are no text are given as a list of their numbers.
    let bytes = |text: &String| {
        serde_json::from_str::<Vec<u8>>(text).unwrap_or_else(|_| text.clone().into_bytes())
    };
    let (texts, bytes) =
        (leaves.iter().map(Option::as_deref), leaves.iter().map(|it| it.as_ref().map(bytes)));
    let kind = array.data_type();
    Ok(downcast_integer!(
        kind => (integers),
        DataType::Float16 => numbers::<Float16Type>(leaves),
        DataType::Float32 => numbers::<Float32Type>(leaves),
        DataType::Float64 => numbers::<Float64Type>(leaves),
        DataType::Utf8 => Arc::new(texts.collect::<StringArray>()),
        DataType::LargeUtf8 => Arc::new(texts.collect::<LargeStringArray>()),
        DataType::Utf8View => Arc::new(texts.collect::<StringViewArray>()),
        DataType::Binary => Arc::new(bytes.collect::<BinaryArray>()),
        DataType::LargeBinary => Arc::new(bytes.collect::<LargeBinaryArray>()),
        DataType::BinaryView => Arc::new(bytes.collect::<BinaryViewArray>()),
        &DataType::FixedSizeBinary(size) => Arc::new(FixedSizeBinaryArray::try_from_sparse_iter_with_size(bytes, size)?),
        DataType::List(_) | DataType::LargeList(_) | DataType::FixedSizeList(..) => {
            with_children(&array, |_, entries| with_leaves(entries, leaves))?
        }
        _ => Err(format!("a board cannot be changed in a column of the type {kind}"))?,
    ))
}

fn with_children(
    array: &ArrayRef,
    change: impl Fn(usize, ArrayRef) -> Outcome<ArrayRef>,
) -> Outcome<ArrayRef> {
    let data = array.to_data();
    let children = data.child_data().iter().enumerate();
    let children = children
        .map(|(at, it)| change(at, make_array(it.clone())).map(|it| it.to_data()))
        .try_collect()?;
    Ok(make_array(data.into_builder().child_data(children).build()?))
}
