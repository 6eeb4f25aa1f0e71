import sys

import polars as pl
import pytest
import xdoku

TEXTS = ["1.3..4..2..3..2.", "." * 16, "11" + "." * 14, None]
CELLS = [text and [None if cell == "." else int(cell) for cell in text] for text in TEXTS]
COLUMNS = [
    pl.Series(TEXTS),
    pl.Series(TEXTS, dtype=pl.Categorical),
    pl.Series(TEXTS, dtype=pl.Enum(TEXTS[:3])),
    pl.Series(CELLS, dtype=pl.List(pl.UInt8)),
    pl.Series(CELLS, dtype=pl.Array(pl.Int64, 16)),
]
TYPES = {"count": pl.Int64, "rating": pl.Float64, "exact": pl.Boolean, "lower_bound": pl.Boolean}


@pytest.mark.parametrize("has_pyarrow", [True, False])
@pytest.mark.parametrize("column", COLUMNS, ids=lambda column: str(column.dtype.base_type()))
@pytest.mark.parametrize("rows", [slice(None), slice(1, 3), slice(3, 4), slice(0)], ids=str)
def test_a_polars_column_gives_polars_columns(column, rows, has_pyarrow, monkeypatch):
    if not has_pyarrow:
        monkeypatch.setitem(sys.modules, "pyarrow", None)
    for task in "solve", "validate", "count", "canon", "rate", "audit":
        function, arguments = getattr(xdoku, f"{task}_many"), 2 if task == "audit" else 1
        results = function(*[column[rows]] * arguments)
        expected = function(*[TEXTS[rows]] * arguments)
        for field in expected.columns:
            found = results[field]
            assert isinstance(found, pl.Series)
            assert (found.name, found.dtype) == (field, TYPES.get(field, pl.String))
            assert found.to_list() == expected[field]


@pytest.mark.skipif(not hasattr(pl, "Extension"), reason="this polars has no tensors")
def test_a_tensor_is_never_read_without_its_permutation(monkeypatch):
    metadata = '{"shape":[4,4],"permutation":[1,0]}'
    kind = pl.Extension("arrow.fixed_shape_tensor", pl.Array(pl.Int64, 16), metadata)
    column = pl.Series(CELLS[:1], dtype=pl.Array(pl.Int64, 16)).ext.to(kind)
    assert xdoku.solve_many(column).solutions.to_list() == ["1324241331424231"]
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(TypeError, match="only with pyarrow"):
        xdoku.solve_many(column)


def test_answers_go_into_a_frame():
    frame = pl.DataFrame({"puzzle": TEXTS})
    frame = frame.with_columns(xdoku.count_many(frame["puzzle"])["count"])
    assert frame["count"].to_list() == [1, 288, 0, None]
