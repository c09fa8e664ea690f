"""The most that graphterm reads. Input past a limit is refused, never cut short."""

from graphterm.corpus.problems import BrokenFileError

MAX_BYTES = 500_000_000  # a file, standard input, or what an archive expands to
MAX_XML_BYTES = 200_000_000  # inside a DOCX, XLSX or PPTX; parsed, it takes many times that
MAX_WORD_TAGS = 10_000_000  # in a DOCX or PPTX, which is parsed whole
MAX_WORD_NESTING = 256  # set by libxml2
MAX_WORD_RUN_BYTES = 10_000_000  # set by libxml2
MAX_ROWS = 1_048_576  # in a sheet, as in Excel
MAX_CELLS = 20_000_000  # in a workbook, with the empty cells to the left of a value
MAX_NESTING = 100  # levels of JSON or Markdown
MAX_HTML_NESTING = 5_000  # old pages leave hundreds of tags open


def check_size(size: int, limit: int, *, verb: str) -> None:
    if size > limit:
        raise BrokenFileError(f"{verb} more than the limit of {limit / 1e6:g} MB; split it up")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise BrokenFileError(f"has more than the limit of {limit:,} {things}; split it up")


def too_deep(limit: int) -> BrokenFileError:
    return BrokenFileError(f"nested deeper than the limit of {limit:,} levels")
