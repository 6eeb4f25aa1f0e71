//! Parquet, Arrow and NumPy files. `tables/make.py` among the fixtures says what each holds.

use std::fs::{self, File};
use std::path::Path;

use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, RecordBatch};
use itertools::Itertools;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use tempfile::TempDir;

use crate::run::{fixtures, piped, run_in, xdoku};
use crate::{PUZZLES, SOLUTIONS};

const SOLVED: [&str; 3] = [SOLUTIONS[0], SOLUTIONS[1], SOLUTIONS[0]];
const TABLES: [&str; 3] = ["types.parquet", "types.arrow", "types.arrows"];
const BOARD_COLUMNS: [&str; 9] =
    ["puzzle", "view", "category", "ascii", "bytes", "flat", "nested", "nulls", "rows"];

fn bytes_of(table: &str) -> Vec<u8> {
    fs::read(fixtures().join("tables").join(table)).unwrap()
}

/// A new folder with a table in its file `in`.
fn folder_with(table: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), bytes_of(table)).unwrap();
    folder
}

pub fn read_parquet(path: &Path) -> RecordBatch {
    let builder = ParquetRecordBatchReaderBuilder::try_new(File::open(path).unwrap()).unwrap();
    builder.with_batch_size(1 << 20).build().unwrap().exactly_one().ok().unwrap().unwrap()
}

fn texts(table: &RecordBatch, column: &str) -> Vec<Option<String>> {
    table[column].as_string::<i32>().iter().map(|text| text.map(String::from)).collect()
}

#[test]
fn a_column_of_any_type_holds_puzzles() {
    for (table, column) in TABLES.into_iter().cartesian_product(BOARD_COLUMNS) {
        let run = xdoku(&format!("solve --column {column} tables/{table}"));
        assert_eq!(run.lines(), SOLVED, "{run:?}");
    }
}

#[test]
fn each_codec_and_kind_of_array_is_read_from_a_file_or_a_pipe() {
    let parquet = ["gzip", "zstd", "brotli", "lz4"].map(|codec| format!("{codec}.parquet"));
    let arrays =
        ["big-endian", "fortran", "strings", "pairs", "records"].map(|it| format!("{it}.npy"));
    for table in parquet.iter().chain(&arrays) {
        assert_eq!(xdoku(&format!("solve tables/{table}")).lines(), SOLVED, "{table}");
        assert_eq!(
            piped("solve", zstd::encode_all(&bytes_of(table)[..], 1).unwrap()).lines(),
            SOLVED
        );
    }
    assert_eq!(xdoku("solve tables/one-board.npy").lines(), SOLVED[..1]);
}

#[test]
fn labels_are_found_in_structs_and_in_pairs() {
    for table in ["types.parquet", "pairs.npy", "records.npy"] {
        assert_eq!(
            xdoku(&format!("audit tables/{table}")).lines(),
            ["unique correct"; 3],
            "{table}"
        );
    }
}

#[test]
fn what_would_be_misread_is_refused_with_its_cause() {
    for (table, cause) in [("one-hot.npy", "one-hot"), ("permuted.parquet", "permutation")] {
        let run = xdoku(&format!("solve tables/{table}"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_truncated_or_damaged_file_ends_the_run() {
    let tables = TABLES.iter().chain(&["pairs.npy"]).map(|table| bytes_of(table));
    let packed = ["xz", "bz2"]
        .map(|it| fs::read(fixtures().join(format!("faults/three.txt.{it}"))).unwrap());
    let cut = tables
        .chain(packed)
        .flat_map(|all| [all[..all.len() / 2].to_vec(), all[..all.len() - 8].to_vec()]);
    let mut flipped = bytes_of("lz4.parquet");
    flipped[60] ^= 1;
    for bytes in cut.chain([flipped]) {
        let run = piped("solve", bytes);
        assert!(run.code == 2 && run.err.contains("truncated or damaged"), "{run:?}");
    }
}

#[test]
fn typed_values_are_written_as_text_in_csv() {
    let run = xdoku("validate --format csv tables/types.parquet");
    assert!(run.lines()[3].starts_with(",2020-01-02T00:00:00Z,1.50,easy,"), "{run:?}");
}

#[test]
fn kept_rows_keep_their_format_columns_and_types() {
    for (command, rows) in [("dedupe", 2), ("audit --keep", 3)] {
        let folder = folder_with("types.parquet");
        run_in(folder.path(), &format!("{command} in -o out"), "");
        let [before, after] = ["in", "out"].map(|name| read_parquet(&folder.path().join(name)));
        assert_eq!(after, before.slice(0, rows));
    }
}

#[test]
fn augmenting_moves_every_board_within_its_type() {
    for table in TABLES {
        let folder = folder_with(table);
        let run = |arguments: &str| run_in(folder.path(), arguments, "");
        assert_eq!(run("augment in --copies 2 -o out").code, 0);
        assert_eq!(fs::read(folder.path().join("out")).unwrap()[..4], bytes_of(table)[..4]);
        assert_eq!(run("audit out").lines(), ["unique correct"; 6]);
        let solved = BOARD_COLUMNS.map(|column| run(&format!("solve out --column {column}")).out);
        assert!(solved.iter().all_equal() && !solved[0].contains(SOLUTIONS[0]), "{solved:?}");
        if table == TABLES[0] {
            let [before, after] = ["in", "out"].map(|name| read_parquet(&folder.path().join(name)));
            let differs = |name: &&str| before[*name].data_type() != after[*name].data_type();
            assert_eq!(BOARD_COLUMNS.into_iter().filter(differs).collect_vec(), ["category"]);
        }
    }
}

#[test]
fn parquet_output_has_the_columns_of_csv_in_their_own_types() {
    let folder = folder_with("gzip.parquet");
    fs::write(folder.path().join("text"), format!("id,puzzle\n007,{}\n8,oops\n", PUZZLES[1]))
        .unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("count in text --format parquet -o out");
    let table = read_parquet(&folder.path().join("out"));
    let names = table.schema().fields().iter().map(|field| field.name().clone()).join(",");
    assert_eq!(names, run("count in text --format csv").lines()[0]);
    assert_eq!(texts(&table, "id"), [None, None, None, Some("007".into()), Some("8".into())]);
    let counts = table["count"].as_primitive::<Int64Type>();
    assert_eq!(counts.iter().collect_vec(), [Some(1), Some(1), Some(1), Some(1), None]);
}

#[test]
fn generated_puzzles_are_read_back_with_their_rules() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("generate --seed 1 --count 3 --diagonals --solutions --format parquet -o out");
    let made = texts(&read_parquet(&folder.path().join("out")), "solution");
    assert_eq!(run("solve out").lines(), made.iter().flatten().collect_vec());
    assert_eq!(made.len(), 3);
}
