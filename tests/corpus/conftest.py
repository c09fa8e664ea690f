import io

import openpyxl
import pytest

from graphterm.corpus import read_documents


@pytest.fixture
def save(tmp_path):
    """Writes text, bytes, or a workbook's `{sheet: rows}` under a name, and returns the path."""

    def write(name, content):
        if isinstance(content, dict):
            book, packed = openpyxl.Workbook(), io.BytesIO()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(packed)
            content = packed.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """Saves a file, and reads it as `{document name: text}`."""
    return lambda name, content, **options: {
        document.name: document.text
        for document in read_documents([save(name, content)], **options)
    }


@pytest.fixture
def blocks(read):
    """Saves a file, and reads it as a list of paragraphs."""
    return lambda name, content: read(name, content)[name].split("\n\n")
