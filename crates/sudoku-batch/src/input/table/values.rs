//! The values of Arrow's arrays as text.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{
    Array, downcast_dictionary_array, downcast_integer_array, downcast_temporal_array,
};
use arrow_schema::DataType;
use itertools::Itertools;
use serde_json::Value;

/// A value as a table's field: a list or a struct as JSON, and nothing for a missing value.
pub(crate) fn text(array: &dyn Array, row: usize) -> Cow<'_, str> {
    if array.is_null(row) {
        return "".into();
    } else if let Some(text) = string(array, row) {
        return text.into();
    } else if let Some((values, at)) = decoded(array, row) {
        return text(values, at);
    } else if let Some(bytes) = bytes(array, row) {
        // Cells that are stored as bytes have values that no text has.
        let is_text = |text: &&str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
        return str::from_utf8(bytes)
            .ok()
            .filter(is_text)
            .map_or_else(|| json_list(bytes.iter()).into(), Cow::from);
    }
    match array.data_type() {
        DataType::Struct(fields) => {
            let present =
                fields.iter().zip(array.as_struct().columns()).filter(|(_, it)| it.is_valid(row));
            let fields = present
                .map(|(field, it)| format!("{}:{}", Value::from(&**field.name()), json(it, row)));
            format!("{{{}}}", fields.format(",")).into()
        }
        DataType::Map(..) => {
            let (map, name) = (array.as_map(), |at| Value::from(text(array.as_map().keys(), at)));
            let fields = span(map.value_offsets(), row)
                .map(|at| format!("{}:{}", name(at), json(map.values(), at)));
            format!("{{{}}}", fields.format(",")).into()
        }
        _ => match entries(array, row) {
            Some((values, range)) => json_list(range.map(|at| json(values, at))).into(),
            None => scalar(array, row).into(),
        },
    }
}

fn json(array: &dyn Array, row: usize) -> Cow<'_, str> {
    let (kind, text) = (array.data_type(), text(array, row));
    match &*text {
        "" if string(array, row).is_none() || array.is_null(row) => "null".into(),
        "NaN" if kind.is_floating() => "null".into(),
        _ if kind.is_numeric() || kind.is_nested() || kind == &DataType::Boolean => text,
        text => Value::from(text).to_string().into(),
    }
}

fn json_list(entries: impl Iterator<Item: std::fmt::Display>) -> String {
    format!("[{}]", entries.format(","))
}

fn string(array: &dyn Array, row: usize) -> Option<&str> {
    Some(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().value(row),
        DataType::LargeUtf8 => array.as_string::<i64>().value(row),
        DataType::Utf8View => array.as_string_view().value(row),
        _ => return None,
    })
}

fn bytes(array: &dyn Array, row: usize) -> Option<&[u8]> {
    Some(match array.data_type() {
        DataType::Binary => array.as_binary::<i32>().value(row),
        DataType::LargeBinary => array.as_binary::<i64>().value(row),
        DataType::BinaryView => array.as_binary_view().value(row),
        DataType::FixedSizeBinary(_) => array.as_fixed_size_binary().value(row),
        _ => return None,
    })
}

/// Where the value of a categorical column is.
fn decoded(array: &dyn Array, row: usize) -> Option<(&dyn Array, usize)> {
    downcast_dictionary_array!(array => Some((&**array.values(), array.key(row)?)), _ => None)
}

/// Where the entries of a list are.
fn entries(array: &dyn Array, row: usize) -> Option<(&dyn Array, Range<usize>)> {
    Some(match array.data_type() {
        DataType::List(_) => {
            (array.as_list::<i32>().values(), span(array.as_list::<i32>().value_offsets(), row))
        }
        DataType::LargeList(_) => {
            (array.as_list::<i64>().values(), span(array.as_list::<i64>().value_offsets(), row))
        }
        &DataType::FixedSizeList(_, size) => {
            let size = size as usize;
            (array.as_fixed_size_list().values(), row * size..(row + 1) * size)
        }
        _ => return None,
    })
}

fn span<T: Copy + Into<i64>>(offsets: &[T], row: usize) -> Range<usize> {
    offsets[row].into() as usize..offsets[row + 1].into() as usize
}

fn scalar(array: &dyn Array, row: usize) -> String {
    downcast_integer_array!(
        array => array.value(row).to_string(),
        DataType::Null => String::new(),
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Float16 => format!("{:?}", array.as_primitive::<Float16Type>().value(row).to_f32()),
        DataType::Float32 => format!("{:?}", array.as_primitive::<Float32Type>().value(row)),
        DataType::Float64 => format!("{:?}", array.as_primitive::<Float64Type>().value(row)),
        DataType::Decimal32(..) => array.as_primitive::<Decimal32Type>().value_as_string(row),
        DataType::Decimal64(..) => array.as_primitive::<Decimal64Type>().value_as_string(row),
        DataType::Decimal128(..) => array.as_primitive::<Decimal128Type>().value_as_string(row),
        DataType::Decimal256(..) => array.as_primitive::<Decimal256Type>().value_as_string(row),
        // The rarest types have no form of their own, and appear as Arrow describes them.
        _ => time(array, row).unwrap_or_else(|| format!("{:?}", array.slice(row, 1))),
    )
}

/// A date, a time or a duration in the form of ISO 8601. A time with a zone is given in UTC.
fn time(array: &dyn Array, row: usize) -> Option<String> {
    let duration = || {
        let duration =
            array.as_primitive_opt::<DurationSecondType>().map(|it| it.value_as_duration(row));
        (duration.or(array
            .as_primitive_opt::<DurationMillisecondType>()
            .map(|it| it.value_as_duration(row))))
        .or(array.as_primitive_opt::<DurationMicrosecondType>().map(|it| it.value_as_duration(row)))
        .or(array
            .as_primitive_opt::<DurationNanosecondType>()
            .map(|it| it.value_as_duration(row)))?
    };
    downcast_temporal_array!(
        array => match array.data_type() {
            DataType::Date32 | DataType::Date64 => Some(array.value_as_date(row)?.to_string()),
            DataType::Timestamp(_, zone) => {
                Some(format!("{:?}{}", array.value_as_datetime(row)?, if zone.is_some() { "Z" } else { "" }))
            }
            _ => Some(array.value_as_time(row)?.to_string()),
        },
        _ => Some(duration()?.to_string()),
    )
}

/// The numbers in a value, if it is 81 small ones in a list, in nine lists of nine, or in bytes.
pub(super) fn cells(array: &dyn Array, row: usize) -> Option<[u8; 81]> {
    if array.is_null(row) {
        return None;
    } else if let Some(bytes) = bytes(array, row) {
        return bytes.try_into().ok().filter(|cells: &[u8; 81]| cells[0] <= 9);
    }
    let (mut values, mut range) = entries(array, row)?;
    if range.len() == 9 {
        let is_row =
            |at| values.is_valid(at) && entries(values, at).is_some_and(|(_, it)| it.len() == 9);
        let (cells, first) = range.clone().all(is_row).then(|| entries(values, range.start))??;
        (values, range) = (cells, first.start..first.start + 81);
    }
    if range.len() != 81 || (values.null_count() > 0 && range.clone().any(|at| values.is_null(at)))
    {
        return None;
    }
    fn narrow<T: Copy + TryInto<u8>>(numbers: &[T]) -> [u8; 81] {
        std::array::from_fn(|cell| numbers[cell].try_into().unwrap_or(u8::MAX))
    }
    downcast_integer_array!(values => Some(narrow(&values.values()[range])), _ => None)
}
