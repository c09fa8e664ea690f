"""A user's lists: terms, segmenter dictionaries and labelled terms."""

import html
import re
import warnings
from collections.abc import Sequence
from itertools import takewhile

from graphterm.corpus import glossaries, headings
from graphterm.corpus.encodings import decode
from graphterm.corpus.files import StrPath, read_bytes, suffix_of
from graphterm.corpus.json_records import JSON_SUFFIXES, Record, parse_records
from graphterm.corpus.problems import BrokenFileError, naming, notice, shorten, some
from graphterm.corpus.tables import HIDDEN, TABLE_SUFFIXES, Rows, parse_sheets
from graphterm.corpus.typesetting import BLANK, without_typesetting
from graphterm.errors import GraphtermWarning

# A table as its folded headings (none if it has no header) and the rows below them.
_Table = tuple[list[str], Rows]

# The apostrophe that guards a cell from a spreadsheet; padding from exports.
_NOT_CONTENT = re.compile(r"^'(?=[=+\-@])|\x00")
_BOLD = re.compile(r"^\*\*(.+)\*\*$")
_TOTALS = ("total", "totals", "grand total", "sum", "合计", "合計", "总计", "總計")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")
# jieba's frequency and tag. A tag alone counts only after Chinese: "neural net" is two words.
_FREQUENCY_AND_TAG = re.compile(r" \d+(?: [a-z]{1,4})?$|(?<=[\u3400-\u9fff]) [a-z]{1,4}$")
_YES = "1 +1 y yes t true ok 是 是的 对 對 正确 正確 √ ✓ ✔ ☑ ✅"
_NO = "0 -1 n no f false x 否 不 不是 不对 不對 错 錯 错误 錯誤 × ✕ ✖ ✗ ✘ ╳ ☒ ❌"
LABELS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
# Decimals and an exponent from a spreadsheet, a full stop, and the mark that draws an emoji.
_AFTER_LABEL = re.compile(r"(?<=\d)(?:[.,]0+)?(?:e\+?0+)?$|[ .。!\ufe0f]{1,9}$")


def read_terms(path: StrPath, *, encoding: str | None = None, variants: bool = False) -> list[str]:
    """The terms of a list or ranking, in file order and with any repeats.

    A glossary's synonyms and translations are terms too. With `variants` the list is one to
    measure by: a row gives one term, and then the spellings in its `variants` column.
    """
    terms = []
    with naming(path):
        for header, rows in _read_tables(path, encoding, split_pairs=True):
            term, others = _term_columns(header, rows, path, variants=variants)
            for row in rows:
                if term is not None:
                    terms.append(_cell(row, term))
                for column in others:
                    terms += glossaries.terms_in(_cell(row, column))
    if not (terms := [term for term in terms if term]):
        notice(f"{path}: holds no terms")
    elif len(terms) > 1 and all(map(glossaries.BULLET.match, terms)):
        return [glossaries.BULLET.sub("", term, count=1) for term in terms]
    return terms


def _term_columns(
    header: list[str], rows: Rows, path: StrPath, *, variants: bool
) -> tuple[int | None, list[int]]:
    """The column with one term in each cell, and those that may have several."""
    term, plain = _column(header, headings.TERM), suffix_of(path) not in TABLE_SUFFIXES
    if variants:
        others = [header.index("variants")] if "variants" in header else []
    elif header:
        others = glossaries.headed_columns(header)
    else:
        others = glossaries.bilingual_columns(rows)
    if term is None and (variants or not others):
        term = _only_column_of_words([header, *rows] if header else rows, plain=plain)
        beside = [cell for row in rows for cell in row[term + 1 :] if not _NUMBER.fullmatch(cell)]
        if 2 * len(set(beside) - {""}) > len(rows):  # and so not categories
            notice(f"{path}: read one column, and not that of {shorten(max(beside), 20)!r}")
    return term, others


def read_examples(path: StrPath, *, encoding: str | None = None) -> dict[str, str]:
    """Each term's sentence, if the file has the columns `term` and `example`."""
    examples: dict[str, str] = {}
    with naming(path), warnings.catch_warnings():
        warnings.simplefilter("ignore", GraphtermWarning)  # `read_terms` says what is skipped
        for header, rows in _read_tables(path, encoding):
            term, example = _column(header, headings.TERM), _column(header, ("example",))
            if term is not None and example is not None:
                examples |= {_cell(row, term): _cell(row, example) for row in rows}
    return {term: example for term, example in examples.items() if example}


def read_dictionary(path: StrPath, *, encoding: str | None = None) -> list[str]:
    """As `read_terms`, but a line may also be jieba's `word frequency tag`."""
    terms = read_terms(path, encoding=encoding)
    if suffix_of(path) in (*TABLE_SUFFIXES, *JSON_SUFFIXES, ".tbx"):
        return terms
    return [dictionary_word(term) for term in terms]


def dictionary_word(line: str) -> str:
    return _FREQUENCY_AND_TAG.sub("", " ".join(line.split()))


def label_of(cell: str) -> bool | None:
    """Whether a cell says yes or no, in the ways that people type it; None if it says neither."""
    return LABELS.get(_AFTER_LABEL.sub("", headings.fold(cell[:40])))


def read_labels(path: StrPath, *, encoding: str | None = None) -> dict[str, bool]:
    """Whether each listed term is one. Rows with an empty label are skipped with a warning."""
    labels: dict[str, bool] = {}
    unlabelled = []
    with naming(path):
        for header, rows in _read_tables(path, encoding):
            if all(len(row) == 1 for row in rows) and len(header) < 2:
                rows = [
                    re.split(r"(?<![\s,，;])[\s,，;]++(?=[^\s,，;]++$)", row[0]) for row in rows
                ]
            if not rows:
                continue
            term_column, label_column = _labelled_columns(header, rows)
            for place, row in enumerate(rows):
                term, mark = _cell(row, term_column), _cell(row, label_column)
                label = label_of(mark)
                if not term:
                    continue
                if not mark:
                    unlabelled.append(shorten(term))
                elif label is None and place == 0 and not header:
                    notice(f"{path}: took {shorten(term)!r} and {shorten(mark)!r} for headings")
                elif label is None:
                    raise BrokenFileError(
                        f"the label of {shorten(term)} is {shorten(mark)!r}; write 1 or 0"
                    )
                elif labels.setdefault(term, label) != label:
                    raise BrokenFileError(f"{shorten(term)} is labelled both ways")
        if not labels:
            raise BrokenFileError("no labelled terms; each row needs a term, then 1 or 0")
    if unlabelled:
        notice(f"{path}: skipped terms with no label: {some(unlabelled)}")
    return labels


def _read_tables(path: StrPath, encoding: str | None, *, split_pairs: bool = False) -> list[_Table]:
    """The sheets with a `term` column, or else all of them."""
    data, suffix = read_bytes(path), suffix_of(path)
    if suffix == ".tbx":
        from graphterm.corpus.tbx import parse_tbx

        return [(["term", "variants"], parse_tbx(decode(data, encoding)))]
    if suffix in JSON_SUFFIXES:
        return [_json_table(parse_records(decode(data, encoding), bare="term"))]
    sheets = parse_sheets(data, suffix, encoding)
    plain = suffix not in TABLE_SUFFIXES
    if split_pairs and "" in sheets:
        sheets[""] = glossaries.as_two_columns(sheets[""])
    tables = {title: _split_header(rows, path, plain=plain) for title, rows in sheets.items()}
    headed = {title: table for title, table in tables.items() if table[0]}
    shown = {title: table for title, table in tables.items() if not title.endswith(HIDDEN)}
    headed = headed or shown or tables
    if others := [title for title in tables if title not in headed]:
        notice(f"{path}: skipped sheets with no `term` column: {some(others)}")
    return [(header, without_total(rows, path)) for header, rows in headed.values()]


def _json_table(records: list[Record]) -> _Table:
    header = list(dict.fromkeys(key for record in records for key in record))
    has_term = _column(header, headings.TERM) is not None
    if has_term or not records or glossaries.names_both_languages(header):
        return header, [[record.get(key, "").strip() for key in header] for record in records]
    pairs = [[key, value.strip()] for key, value in records[0].items()]
    if len(records) == 1 < len(pairs) and glossaries.bilingual_columns(pairs):  # {"rotor": "风轮"}
        return [], pairs
    raise BrokenFileError("expected an array of terms, or of objects with a `term` key")


def without_total(rows: Rows, path: StrPath) -> Rows:
    """A last row such as `Total, 52`. Alone on its line or with a label, "total" is an entry."""
    if len(rows) < 2 or sum(map(bool, rows[-2])) < 2:
        return rows
    first, *rest = filter(None, rows[-1])
    is_sum = all(map(_NUMBER.fullmatch, rest)) and not (rest and None not in map(label_of, rest))
    if is_sum and headings.fold(first).rstrip(":") in _TOTALS:
        notice(f"{path}: skipped the last row, {first!r}")
        return rows[:-1]
    return rows


def _split_header(rows: Rows, path: StrPath, *, plain: bool) -> _Table:
    """Find the `term` heading, bearing in mind that "term" and 术语 can also be entries."""
    top = rows[: headings.ROWS_SEARCHED]
    one_column = all(len(row) == 1 for row in top)
    if plain and one_column:
        return [], rows
    for place, row in enumerate(top[:4] if one_column else top):
        header = [headings.fold(cell) for cell in row]
        beside = [cell for near in rows[place : place + 2] for cell in near[1:2]]
        is_entry = len(row) > 1 and (_NUMBER.fullmatch(row[1]) or None not in map(label_of, beside))
        is_header = _column(header, headings.TERM) is not None and not is_entry
        if is_header or (
            _is_first_full_row(top, place) and glossaries.names_both_languages(header)
        ):
            if one_column and place:
                above = some([shorten(title) for (title,) in rows[:place]])
                notice(f"{path}: skipped what stands above the heading {row[0]!r}: {above}")
            return header, [below for below in rows[place + 1 :] if below != row]
    titles = list(takewhile(lambda row: sum(map(bool, row)) == 1, top))
    entries = rows[len(titles) :]
    # Where other entries lack a translation too, the first is no title.
    is_full = titles and all(sum(map(bool, row)) > 1 for row in entries)
    if is_full and len(entries) > len(titles) and glossaries.bilingual_columns(entries):
        above = some([shorten("".join(title)) for title in titles])
        notice(f"{path}: skipped what stands above the glossary's two columns: {above}")
        return [], entries
    return [], rows


def _is_first_full_row(rows: Rows, place: int) -> bool:
    return all(sum(map(bool, above)) < sum(map(bool, rows[place])) for above in rows[:place])


def _only_column_of_words(rows: Rows, *, plain: bool) -> int:
    """With no header, the column that is not numbers; in a plain list, the first such."""
    filled = {place for row in rows for place, cell in enumerate(row) if cell}
    worded = {
        place
        for row in rows
        for place, cell in enumerate(row)
        if cell and not _NUMBER.fullmatch(cell)
    }
    if len(worded) > 1 and not plain:
        first = some([shorten(cell, 20) for cell in rows[0] if cell])
        raise BrokenFileError(f"several columns, and none is headed `term` (it starts: {first})")
    below = [cell for row in rows[1:] for cell in row if cell]
    if not plain and len(below) > 1 and all(map(_NUMBER.fullmatch, below)):
        raise BrokenFileError("holds numbers, and no column of terms")
    return min(worded or filled, default=0)


def _labelled_columns(header: list[str], rows: Rows) -> tuple[int, int]:
    term, label = _column(header, headings.TERM), _column(header, headings.LABEL)
    if label is None:
        marks = [
            place
            for place in range(max(map(len, rows), default=0))
            if place != term and _mostly_labels([_cell(row, place) for row in rows])
        ]
        if len(marks) != 1:
            raise BrokenFileError(
                "cannot tell which column holds the labels (1 or 0); head it `label`"
            )
        label = marks[0]
    if term is None:
        term = _only_column_of_words(
            [[*row[:label], "", *row[label + 1 :]] for row in rows], plain=True
        )
    if term == label:
        raise BrokenFileError("no column of terms beside the labels")
    return term, label


def _mostly_labels(cells: list[str]) -> bool:
    labels = [label_of(cell) for cell in cells if cell]
    return 2 * labels.count(None) < len(labels)


def _column(header: list[str], names: Sequence[str]) -> int | None:
    return next((header.index(name) for name in names if name in header), None)


def _cell(row: list[str], column: int) -> str:
    cell = _NOT_CONTENT.sub("", row[column]) if column < len(row) else ""
    if "<" in cell or "**" in cell:  # copied from a page or from Markdown
        return html.unescape(without_typesetting(_BOLD.sub(r"\1", cell))).replace(BLANK, "").strip()
    return cell
