"""Which reader a file goes to. Each format's library is imported when a file needs it."""

import re

from graphterm.corpus import headings
from graphterm.corpus.files import decode
from graphterm.corpus.json_records import JSON_SUFFIXES, parse_records
from graphterm.corpus.problems import UnusableFileError
from graphterm.corpus.records import records_of_rows, texts_of_records
from graphterm.corpus.tables import TABLE_SUFFIXES, parse_sheets

RECORD_SUFFIXES = (*TABLE_SUFFIXES, *JSON_SUFFIXES)
SUFFIXES = (".txt", ".text", *RECORD_SUFFIXES)


def read_records(data, suffix, *, encoding, text_column, file):
    if suffix in JSON_SUFFIXES:
        records = parse_records(decode(data, encoding), bare=headings.TEXT)
        return texts_of_records(records, text_column=text_column, file=file)
    return [
        t
        for rows in parse_sheets(data, suffix, encoding).values()
        for t in texts_of_records(
            records_of_rows(rows, text_column=text_column), text_column=text_column, file=file
        )
    ]


def read_prose(data, suffix, *, encoding, file):
    return decode(data, encoding)


def guess_suffix(data):
    return ".jsonl" if re.match(rb'\s*\{\s*"', data) else ".txt"
