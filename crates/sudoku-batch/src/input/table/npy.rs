//! NumPy's `.npy` files as rows. The first axis counts the rows, unless the array is one board.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use itertools::Itertools;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};
use sudoku_model::text::{MAX_RECORD_BYTES, ReadOptions, TypedRows, read_one};
use sudoku_model::{MAX_SIDE, MIN_SIDE};

use super::guard::refusal;
use super::{BLOCK_ROWS, Parts};

/// Where a value lies in each row, and what it is.
#[derive(Clone, Debug)]
struct Column {
    offset: usize,
    element: TypeStr,
    /// The bytes of one element.
    size: usize,
    /// The lengths of its axes; none for one element.
    shape: Vec<usize>,
}

#[derive(Debug)]
struct Rows {
    bytes: Vec<u8>,
    row_bytes: usize,
    columns: Arc<[Column]>,
}

/// The data of a file, as rows with their elements in the order that C keeps them.
struct Data {
    file: File,
    start: u64,
    /// The lengths of the axes, of which the first counts the rows.
    shape: Vec<usize>,
    element_bytes: usize,
    order: Order,
}

/// The header, and the data once it is known to be as long as that says.
fn open_data(mut file: File) -> io::Result<(NpyHeader, Data)> {
    let header = NpyHeader::from_reader(header_of(&mut file)?)?;
    let element_bytes =
        header.dtype().num_bytes().filter(|_| !header.uses_pickled_array()).ok_or_else(|| {
            refusal(
                "it is an array of Python objects; save it with a numeric or string type".into(),
            )
        })?;
    let (start, lengths) = (file.stream_position()?, header.shape());
    let expected =
        lengths.iter().try_fold(element_bytes as u64, |bytes, &it| bytes.checked_mul(it));
    let found = file.metadata()?.len().saturating_sub(start);
    if expected != Some(found) {
        let expected = expected.unwrap_or(u64::MAX);
        return Err(io::Error::other(format!(
            "it has {found} bytes of data, and its shape needs {expected}"
        )));
    }
    let mut shape = lengths.iter().map(|&length| length as usize).collect_vec();
    shape.resize(shape.len().max(1), 1);
    let order = header.order();
    Ok((header, Data { file, start, shape, element_bytes, order }))
}

/// A two-dimensional array of numbers as text. Brackets keep a narrow one from passing for Knuth's format.
pub(super) fn matrix_text(file: File) -> io::Result<Vec<u8>> {
    let (header, mut data) = open_data(file)?;
    let element =
        Column::new(&header.dtype(), Vec::new()).filter(|it| !it.is_text() && it.shape.is_empty());
    let (Some(element), &[rows @ (1..), columns @ (1..)]) = (element, &data.shape[..]) else {
        let shape = header.shape().iter().format(", ");
        return Err(refusal(format!(
            "an array of shape ({shape}) and this type is not a matrix of 0s and 1s"
        )));
    };
    let mut text = Vec::new();
    for row in data.read(0, rows)?.chunks(columns * element.size) {
        text.push(b'[');
        for cell in row.chunks(element.size) {
            match element.number(cell) {
                0.0 => text.extend(b"0 "),
                1.0 => text.extend(b"1 "),
                other => {
                    return Err(refusal(format!(
                        "the matrix has {other}, which is neither 0 nor 1"
                    )));
                }
            }
        }
        text.extend(b"]\n");
    }
    Ok(text)
}

/// Writes the rows that are `kept` as an array of the same type, in version 2 of the format.
pub(super) fn write_rows(
    file: File,
    mut kept: impl Iterator<Item = bool> + Clone,
    out: &File,
) -> io::Result<()> {
    let (header, mut data) = open_data(file)?;
    data.count_rows_first(&header.dtype())?;
    let shape = [kept.clone().filter(|&it| it).count()].into_iter().chain(data.shape[1..].to_vec());
    let text = format!(
        "{{'descr': {}, 'fortran_order': False, 'shape': ({},), }}",
        header.dtype().descr(),
        shape.format(", ")
    );
    // The data starts at a multiple of 64 bytes.
    let length = (12 + text.len() + 1).next_multiple_of(64) - 12;
    let mut out = BufWriter::new(out);
    out.write_all(
        &[&b"\x93NUMPY\x02\x00"[..], &(length as u32).to_le_bytes(), text.as_bytes()].concat(),
    )?;
    writeln!(out, "{:1$}", "", length - text.len() - 1)?;
    for first in (0..data.shape[0]).step_by(BLOCK_ROWS) {
        let count = BLOCK_ROWS.min(data.shape[0] - first);
        let bytes = data.read(first, count)?;
        let rows = bytes.chunks(bytes.len() / count).zip(kept.by_ref());
        rows.filter(|row| row.1).try_for_each(|(row, _)| out.write_all(row))?;
    }
    out.flush()
}

/// The names of an array's columns, and its rows.
pub(super) fn open(file: File) -> io::Result<(Vec<String>, Parts)> {
    let (header, mut data) = open_data(file)?;
    let (lengths, element_bytes) = (header.shape(), data.element_bytes);
    data.count_rows_first(&header.dtype())?;
    let row_bytes =
        data.shape[1..].iter().fold(element_bytes, |bytes, &it| bytes.saturating_mul(it));
    let columns = columns_of(&header.dtype(), &data.shape[1..])
        .filter(|_| (1..=MAX_RECORD_BYTES).contains(&row_bytes));
    let (names, columns): (Vec<String>, Vec<Column>) = columns.ok_or_else(|| {
        refusal(format!(
            "an array of shape ({}) and type {} is not boards: save them as (n, 81), (n, 9, 9) or \
             strings, and take the argmax of a one-hot encoding first",
            lengths.iter().format(", "),
            header.dtype().descr().chars().take(80).collect::<String>().escape_debug(),
        ))
    })?.into_iter().unzip();
    let (columns, mut next): (Arc<[Column]>, usize) = (columns.into(), 0);
    let parts: Parts = Box::new(move || {
        let count =
            (data.shape[0] - next).min(BLOCK_ROWS).min((MAX_RECORD_BYTES / row_bytes).max(1));
        let bytes = data.read(next, count)?;
        next += count;
        Ok((count > 0)
            .then(|| Box::new(Rows { bytes, row_bytes, columns: Arc::clone(&columns) }) as _))
    });
    Ok((names, parts))
}

/// The bytes of the header. Its length is checked first, since the parser takes that on trust.
fn header_of(file: &mut File) -> io::Result<io::Cursor<Vec<u8>>> {
    let mut bytes = vec![0; 12];
    file.read_exact(&mut bytes)?;
    let rest = match bytes[6..] {
        [1, _, low, high, ..] => u64::from(u16::from_le_bytes([low, high])).saturating_sub(2),
        [_, _, low, high, 0, 0] => u16::from_le_bytes([low, high]).into(),
        _ => return Err(io::Error::other("its header is too long")),
    };
    file.take(rest).read_to_end(&mut bytes)?;
    // The parser also takes twice as long for each level of brackets.
    let depths = bytes[10..].iter().scan(0, |depth, byte| {
        *depth += i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte));
        Some(*depth)
    });
    let is_shallow = depths.minmax().into_option().is_some_and(|(least, most)| most - least <= 6);
    is_shallow
        .then(|| io::Cursor::new(bytes))
        .ok_or(io::Error::other("its header nests too deeply"))
}

/// The named columns of rows with this type and these axes; `None` if they cannot hold boards.
fn columns_of(dtype: &DType, shape: &[usize]) -> Option<Vec<(String, Column)>> {
    let shape = shape.iter().copied().filter(|&length| length != 1).collect_vec();
    if let DType::Record(fields) = dtype {
        let mut offset = 0;
        let column = |field: &npyz::Field| {
            let column = Column { offset, ..Column::new(&field.dtype, Vec::new())? };
            offset += field.dtype.num_bytes()?;
            Some((field.name.clone(), column))
        };
        return fields.iter().map(column).collect::<Option<_>>().filter(|_| shape.is_empty());
    }
    let whole = Column::new(dtype, shape)?;
    let is_board = |shape: &[usize]| match *shape {
        [] => whole.is_text(),
        [cells] => are_cells(cells) || (whole.is_text() && cells >= MIN_SIDE),
        [rows, columns] => rows == columns && (MIN_SIDE..=MAX_SIDE).contains(&rows),
        _ => false,
    };
    // A short axis before a board's own holds a puzzle and its solution.
    let (count, shape) = match &whole.shape[..] {
        shape if is_board(shape) => (1, shape),
        [count @ (2 | 3), shape @ ..] if is_board(shape) => (*count, shape),
        _ => return None,
    };
    let bytes = whole.size * shape.iter().product::<usize>();
    let column = |at: usize| Column { offset: at * bytes, shape: shape.to_vec(), ..whole.clone() };
    Some((0..count).map(|at| (format!("column{}", at + 1), column(at))).collect())
}

/// Whether so many cells make a board.
fn are_cells(count: usize) -> bool {
    count.isqrt().pow(2) == count && (MIN_SIDE..=MAX_SIDE).contains(&count.isqrt())
}

impl Data {
    /// Gives an array that is one board an axis for its one row.
    fn count_rows_first(&mut self, dtype: &DType) -> io::Result<()> {
        if self.element_bytes > 0 && !self.shape.contains(&0) && self.is_one_board(dtype)? {
            self.shape.insert(0, 1);
        }
        Ok(())
    }

    /// Whether the whole array is one board, or one board's one-hot encoding.
    fn is_one_board(&mut self, dtype: &DType) -> io::Result<bool> {
        let Some(whole) = Column::new(dtype, self.shape.clone()) else { return Ok(false) };
        let is_small = self.shape.iter().product::<usize>() <= MAX_SIDE * MAX_SIDE;
        Ok(match self.shape[..] {
            [_] => !whole.is_text(),
            [rows, columns] if rows == columns && !are_cells(rows) => rows >= MIN_SIDE,
            // Sixteen rows of sixteen may also be as many small puzzles.
            [rows, columns] if rows == columns && is_small => {
                read_one(&whole.text(&self.read(0, rows)?), &ReadOptions::default()).is_ok()
            }
            [rows, ..] if self.shape.len() == 3 && self.shape.iter().all_equal() && is_small => {
                !whole.text(&self.read(0, rows)?).contains(|c| matches!(c, '2'..='9'))
            }
            _ => false,
        })
    }

    fn read(&mut self, first: usize, count: usize) -> io::Result<Vec<u8>> {
        let (size, elements) = (self.element_bytes, self.shape[1..].iter().product::<usize>());
        let mut run = |start: usize, length: usize| {
            let mut bytes = Vec::with_capacity(length * size);
            self.file.seek(SeekFrom::Start(self.start + (start * size) as u64))?;
            match (&self.file).take((length * size) as u64).read_to_end(&mut bytes)?
                == length * size
            {
                true => Ok(bytes),
                false => Err(io::Error::from(io::ErrorKind::UnexpectedEof)),
            }
        };
        if self.order == Order::C || count == 0 {
            return run(first * elements, count * elements);
        }
        // In Fortran's order the first axis runs fastest, so each element of the rows is one run.
        let mut bytes = vec![0; count * elements * size];
        for element in 0..elements {
            let reversed =
                |(rest, place), &length: &usize| (rest / length, place * length + rest % length);
            let (_, place) = self.shape[1..].iter().rev().fold((element, 0), reversed);
            for (row, value) in run(place * self.shape[0] + first, count)?.chunks(size).enumerate()
            {
                bytes[(row * elements + element) * size..][..size].copy_from_slice(value);
            }
        }
        Ok(bytes)
    }
}

impl Column {
    fn new(dtype: &DType, mut shape: Vec<usize>) -> Option<Self> {
        match dtype {
            DType::Plain(element) => {
                let size = element.num_bytes().filter(|&size| size > 0)?;
                Some(Self { offset: 0, element: element.clone(), size, shape })
            }
            DType::Array(length, inner) => {
                shape.push(usize::try_from(*length).ok().filter(|&length| length > 0)?);
                Self::new(inner, shape)
            }
            DType::Record(_) => None,
        }
    }

    fn is_text(&self) -> bool {
        matches!(self.element.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    fn text<'a>(&self, row: &'a [u8]) -> Cow<'a, str> {
        let bytes = &row[self.offset..][..self.size * self.shape.iter().product::<usize>()];
        if self.shape.is_empty() {
            self.element_text(bytes)
        } else {
            self.list(bytes, &self.shape).into()
        }
    }

    fn list(&self, bytes: &[u8], shape: &[usize]) -> String {
        match shape {
            [] if self.is_text() => serde_json::Value::from(self.element_text(bytes)).to_string(),
            [] => self.element_text(bytes).replace("NaN", "null"),
            [length, inner @ ..] => {
                format!(
                    "[{}]",
                    bytes.chunks(bytes.len() / length).map(|it| self.list(it, inner)).format(",")
                )
            }
        }
    }

    fn element_text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        match self.element.type_char() {
            TypeChar::ByteStr => String::from_utf8_lossy(
                &bytes[..bytes.iter().rposition(|&it| it != 0).map_or(0, |it| it + 1)],
            ),
            TypeChar::UnicodeStr => {
                let points =
                    bytes.chunks(4).map(|it| self.bits(it) as u32).filter(|&point| point != 0);
                points.map(|it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
            }
            _ => self.number(bytes).to_string().into(),
        }
    }

    #[inline]
    fn number(&self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match (self.element.type_char(), bytes.len()) {
            (TypeChar::Bool | TypeChar::Uint, _) => bits as f64,
            (TypeChar::Int | TypeChar::DateTime | TypeChar::TimeDelta, size @ ..=8) => {
                ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64
            }
            (TypeChar::Float, 2) => {
                <arrow_array::types::Float16Type as arrow_array::ArrowPrimitiveType>::Native::from_bits(bits as u16).into()
            }
            (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
            (TypeChar::Float, 8) => f64::from_bits(bits),
            _ => f64::INFINITY,
        }
    }

    #[inline]
    fn bits(&self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        match self.element.endianness() {
            Endianness::Big => bytes.iter().fold(0, push),
            _ => bytes.iter().rev().fold(0, push),
        }
    }
}

impl TypedRows for Rows {
    fn count(&self) -> usize {
        self.bytes.len() / self.row_bytes
    }

    fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        self.columns[column].text(&self.bytes[row * self.row_bytes..])
    }

    fn cells(&self, row: usize, column: usize) -> Option<[u8; 81]> {
        let column = &self.columns[column];
        let bytes = &self.bytes[row * self.row_bytes + column.offset..];
        let small =
            |number: f64| if f64::from(number as u8) == number { number as u8 } else { u8::MAX };
        match (&column.shape[..], column.size) {
            _ if column.is_text() => None,
            ([81] | [9, 9], 1) => bytes.first_chunk().copied(),
            ([81] | [9, 9], size) => Some(std::array::from_fn(|cell| {
                small(column.number(&bytes[cell * size..][..size]))
            })),
            _ => None,
        }
    }
}
