"""A long table goes through pandas' parser, and must come out as it does the ordinary way."""

import re
from pathlib import Path
from unittest import mock

import pytest
from pandas.testing import assert_frame_equal

from rlike import read_csv, read_table
from rlike.files import text_tables

ROWS = [f'{i},{i / 7},"{"abc"[i % 3]}",Zoë{i},{"TF"[i % 2]},{i % 5 or "NA"}' for i in range(1, 400)]
LATE_ROWS = [
    "1,2",
    "1,2,a,b,T,3,4",
    ",,,,,",
    "   ",
    "NA,NA,NA,NA,NA,NA",
    "1.5,NaN,a,b,T,2.5",
    "3000000000,inf,,,,",
    "?,1,a,b,true,1",
    '1,1,"a\nb",b,T,1',
    '1,1,a,"say ""no""",T,1',
    '1,1,a, "b",T,1',
    '1,1, "a",b,T,1',
    '1,1,a,"open,T,1',
    "1,1,'=a,b,T,1",
    "1,1,a,'=b,T,1",
    "1,1,a,O'Neil,T,1",
    "1,1,a,b#c,T,1",
    "1,1,a,b\0,T,1",
    "1,1,a,Zoe\u0308,T,1",
    "1,?,a,b,T,Zoe\u0308",
    "TRUE,1,a,b,T,1",
    "99999999999999999999,1,a,b,T,1",
]


def table(*late):
    return "\n".join(["id,x,g,name,ok,k", *ROWS, *late, ROWS[0], ""])


def read_both_ways(reader, text, encoding="utf-8", **arguments):
    """Checks that both ways agree, and tells whether the quick one got through."""
    Path("d.csv").write_bytes(text.encode(encoding))
    with (
        mock.patch.multiple(text_tables, _LONG=4000, _START=4000),
        mock.patch.object(text_tables, "grid_of", wraps=text_tables.grid_of) as grid_of,
    ):
        try:
            quick = reader("d.csv", **arguments)
        except ValueError as error:
            quick = error
    if isinstance(quick, ValueError):
        with pytest.raises(ValueError, match=re.escape(str(quick))):
            reader("d.csv", **arguments)
    else:
        assert_frame_equal(quick, reader("d.csv", **arguments), check_exact=True)
    return len(grid_of.call_args.args[0].text) <= 4000


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (table(), {}),
        (table("?,n/a,a,b,T,"), {}),
        (table(), {"stringsAsFactors": True, "nrows": 300}),
        (table(), {"colClasses": {"id": "character", "x": "NULL", "k": "numeric"}}),
        (table(), {"nrows": 5, "row_names": "name"}),
        (table().replace("id,", "", 1), {"row_names": None}),
        ("Title\r\n\r\n" + table().replace("\n", "\r\n"), {"encoding": "utf-8-sig"}),
        (table().replace(",", ";").replace(".", ","), {"encoding": "cp1252"}),
        (table().replace("\n", "\r"), {"encoding": "utf-16"}),
    ],
    ids=range(9),
)
def test_a_regular_table_takes_the_quick_way(text, arguments):
    assert read_both_ways(read_csv, text, **arguments)


@pytest.mark.parametrize("row", LATE_ROWS)
def test_a_late_surprise_is_read_as_in_a_short_table(row):
    read_both_ways(read_csv, table(row))
    read_both_ways(read_table, table(row).replace("NA", "0").replace(",", " "), header=True)


def test_a_late_decimal_comma_is_read_as_in_a_short_table():
    read_both_ways(read_csv, "a;b\n" + "1;2\n" * 2000 + "1,5;2\n")


def test_a_long_table_can_be_changed(monkeypatch):
    monkeypatch.setattr(text_tables, "_LONG", 4000)
    d = read_csv(text=table())
    d.loc[1] = d.loc[2]
    assert (d.id.iloc[0], d.x.iloc[0]) == (2, 2 / 7)
