import pytest

from graphterm import GraphtermError
from graphterm.api.config import load_settings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_config_saved_on_windows(save, encoding):
    path = save("c.toml", 'Text-Column = "论文摘要"\r\ntop = 20\r\n'.encode(encoding))
    settings = load_settings(path, {})
    assert (settings.text_column, settings.top) == ("论文摘要", 20)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        (r'accept = "C:\Users\terms.txt"', "single quotes"),
        ("method = “cc”", "ASCII quotes"),
        ("top =\xa020", "no-break"),
    ],
)
def test_a_slip_that_is_hard_to_see_is_named(save, line, hint):
    with pytest.raises(GraphtermError, match=rf"c\.toml: .*line 2.*{hint}"):
        load_settings(save("c.toml", f"jobs = 1\n{line}\n"), {})
