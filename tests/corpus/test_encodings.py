import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphterm import GraphtermError
from graphterm.corpus import read_text
from graphterm.corpus.encodings import decode

SIMPLIFIED = "风电机组由风轮、机舱和塔筒组成。\n齿轮箱提高主轴的转速，再带动发电机。\n"
TRADITIONAL = "風電機組由風輪、機艙和塔筒組成。\n齒輪箱提高主軸的轉速，再帶動發電機。\n"
ENGLISH = "The dough isn’t ready until it’s doubled, as any café’s baker knows.\n"
PLAIN = "Flour and water make a dough.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk")],
        ("\ufeff" + SIMPLIFIED, "utf-16-be"),
        (SIMPLIFIED + "𠮷", "gb18030"),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        (ENGLISH, "cp1252"),
        (PLAIN + "It isn’t “ready”.", "gbk"),
        (PLAIN, "utf-16-le"),
        (PLAIN * 10_000 + SIMPLIFIED, "gbk"),
        ("HVDC\nI-V曲线\n", "gbk"),
        ("The tip speed ratio λ and the density ρ give the power.", "gbk"),
        (PLAIN + "Ветер вращает лопасти, а генератор даёт ток.\n" + PLAIN * 500, "cp1251"),
        ("停機時間\n", "big5"),
        ("GIF89a是一种图像格式。", "utf-8"),
        ('<meta charset="gb2312">' + SIMPLIFIED, "utf-8"),
    ],
    ids=lambda value: ascii(value[-9:]),
)
def test_encoding_is_detected(save, text, encoding):
    assert read_text(save("a.txt", text.encode(encoding))) == text.lstrip("\ufeff")


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_ends_and_gzip(save, newline):
    packed = gzip.compress(SIMPLIFIED.replace("\n", newline).encode("gbk"))
    assert read_text(save("a.txt.gz", packed)) == SIMPLIFIED


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("damage", [b"\xff", b"\xe9 "])
def test_damage_is_an_error_and_not_garbage(save, encoding, damage):
    data = SIMPLIFIED.encode(encoding)
    with pytest.raises(GraphtermError, match=r"a\.txt: .*--encoding"):
        read_text(save("a.txt", data * 5 + damage + data * 5))


def test_damaged_big5_is_not_read_as_gb18030(save):
    data = TRADITIONAL.encode("big5") * 5
    with pytest.raises(GraphtermError, match="damaged"):
        read_text(save("a.txt", data + b"\x8f\xfe" + data))


def test_a_named_encoding_overrules_detection(save):
    assert read_text(save("a.txt", "石墨".encode("gbk")), encoding="gbk") == "石墨"  # valid UTF-8
    assert read_text(save("a.txt", SIMPLIFIED.encode("utf-16-le")), encoding="utf-16-le") == (
        SIMPLIFIED
    )
    with pytest.raises(GraphtermError, match="not valid utf-8 at byte 0"):
        read_text(save("a.txt", SIMPLIFIED.encode("gbk")), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_does_not_spoil_unicode_files(save, encoding):
    assert read_text(save("a.txt", "风电".encode(encoding)), encoding="gbk") == "风电"


@pytest.mark.parametrize("name", ["gkb", "base64", "a\0"])
def test_unknown_encoding(save, name):
    with pytest.raises(GraphtermError, match="unknown encoding"):
        read_text(save("a.txt", SIMPLIFIED), encoding=name)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
def test_any_text_comes_back_from_unicode(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding), None) == text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\x1b[01;32m\x1b[K齿轮箱\x1b[0m坏了。"),
        ("a.json", r'{"text": "\u001b[32m齿轮箱\u001b[m坏了。"}'),
    ],
)
def test_a_terminals_colour_codes_are_not_text(read, name, content):
    assert list(read(name, content).values()) == ["齿轮箱坏了。"]
