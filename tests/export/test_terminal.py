import io
import sys
import unicodedata

import pandas as pd
import pytest

from graphterm.export.terminal import print_table

TABLE = pd.DataFrame(
    {
        "term": ["混沌映射", "B+树", "cache"],
        "score": [12.5, 0.25, None],
        "example": [
            "混沌映射对初始条件十分敏感，因此常被用来生成密钥序列。",
            "B+树很矮。",
            "A cache.",
        ],
    }
)


def width_of(line):
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line)


@pytest.mark.parametrize(
    ("locale", "written"),
    [("utf-8", "utf-8"), ("gbk", "gbk"), ("ascii", "utf-8"), ("cp1252", "utf-8")],
)
def test_columns_line_up_in_any_locale(monkeypatch, locale, written):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=locale)
    monkeypatch.setattr(sys, "stdout", stream)
    print_table(TABLE, width=40)
    assert stream.buffer.getvalue().decode(written).splitlines() == [
        "term        score  example",
        "混沌映射  12.5000  混沌映射对初始条件...",
        "B+树       0.2500  B+树很矮。",
        "cache              A cache.",
    ]


def test_a_character_that_the_locale_lacks_is_escaped_and_still_lines_up(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="big5")
    monkeypatch.setattr(sys, "stdout", stream)
    print_table(pd.DataFrame({"term": ["算法", "B树"], "n": [1, 2]}))
    lines = stream.buffer.getvalue().decode("big5").splitlines()
    assert lines == ["term     n", "算法     1", "B\\u6811  2"]


@pytest.mark.parametrize("width", [12, 20, 25, 33, 60, 200])
def test_it_fits_and_cuts_only_the_example(capsys, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    print_table(TABLE)
    printed = capsys.readouterr().out
    assert max(map(width_of, printed.splitlines())) <= width
    assert set("混沌映射12.5") <= set(printed)
    assert ("密钥序列。" in printed) == (width == 200)


def test_text_is_never_markup_or_an_escape_code(capsys):
    print_table(pd.DataFrame({"[b]": ["[/red] :smile:", "a\x1b[2Jb\x9b\u202e\ud800"]}))
    assert capsys.readouterr().out.splitlines() == ["[b]", "[/red] :smile:", "a [2Jb \ufffd"]


def test_tiny_scores_keep_their_digits_and_an_empty_table_its_header(capsys):
    print_table(pd.DataFrame({"score": [0.0000312]}))
    print_table(TABLE.head(0))
    assert capsys.readouterr().out.split() == ["score", "3.12e-05", "term", "score", "example"]
