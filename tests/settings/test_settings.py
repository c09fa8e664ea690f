from dataclasses import FrozenInstanceError, fields
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from graphterm import GraphtermError, LinkAnalysis, Settings
from graphterm.api.config import load_settings


@pytest.mark.parametrize(
    ("key", "given", "value"),
    [
        ("method", " CC+CS ", "cc+cs"),
        ("top", "20", 20),
        ("top", np.int64(20), 20),
        ("top", "ALL", "all"),
        ("damping", ".5", 0.5),
        ("damping", "5e-1", 0.5),
        ("damping", 0, 0.0),
        ("nested", np.False_, False),
        ("language", "ZH", "zh"),
        ("seeds", "CC, cd", ("cc", "cd")),
        ("accept", "yes.txt", Path("yes.txt")),
        ("accept", "~/yes.txt", Path.home() / "yes.txt"),
        ("accept", "~$no user.txt", Path("~$no user.txt")),
        ("accept", {"b", "a"}, ("a", "b")),
        ("accept", pd.Series(["b", "a"]), ("a", "b")),
        ("labels", pd.Series({"a": 1, "b": 0}), {"a": True, "b": False}),
        ("link_analyses", {"x": "networkx:pagerank"}, {"x": LinkAnalysis(nx.pagerank)}),
    ],
)
def test_a_value_takes_its_one_form(key, given, value):
    assert getattr(Settings(**{key: given}), key) == value


@pytest.mark.parametrize(
    ("key", "given", "message"),
    [
        ("top", 0, "at least 1"),
        ("top", "-3", "at least 1"),
        ("top", "many", "whole number or 'all'"),
        ("top", 2.5, "whole number"),
        ("top", True, "whole number"),
        ("jobs", 10**6, "at most"),
        ("damping", 1, "from 0"),
        ("damping", 0.9999999, "from 0"),
        ("damping", "nan", "from 0"),
        ("nested", "no", "true or false"),
        ("method", None, "expected text"),
        ("segmenter", "pkusg", "did you mean 'pkuseg'"),
        ("language", "french", "choose from zh, en"),
        ("seeds", "cc", "two names"),
        ("accept", "", "a path"),
        ("accept", ["a", None], "expected text"),
        ("accept", pd.DataFrame({"term": ["a"]}), "not a DataFrame"),
        ("labels", {"a": "yes"}, "true or false for 'a'"),
        ("labels", {"a": pd.NA}, "true or false for 'a'"),
        ("link_analyses", {"x": "networkx:page_rank"}, "cannot import"),
        ("link_analyses", {"x": 3}, "expected a function"),
        ("link_analyses", {"x": {"function": len, "graf": "sentence"}}, "did you mean 'graph'"),
    ],
)
def test_a_bad_value_is_refused_with_its_key(key, given, message):
    with pytest.raises(GraphtermError, match=f"^{key}: .*{message}"):
        Settings(**{key: given})


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("09-.e~/,²٣ a\0\n"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a"), inner, max_size=2),
    max_leaves=4,
)


@given(values)
@example("9" * 5000)
@example(10**400)
@example("~no-such-user/list.txt")
@example(pd.Series(["a", "b"]))
@example(np.zeros((2, 2)))
def test_any_value_is_taken_for_good_or_refused_in_one_line(value):
    for setting in fields(Settings):
        try:
            settings = Settings(**{setting.name: value})
        except GraphtermError as error:
            assert "\n" not in str(error)
            assert len(str(error)) < 300
        else:
            assert settings.changed({}) == settings


def test_settings_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Settings().top = 3


def test_keywords_overrule_the_config_whose_paths_are_its_own(write_files):
    text = '\ufefftop = 5\nMethod = "cc"\nmin-characters = 3\naccept = "yes.txt"\nreject = ["方法"]'
    config = write_files({"sub/run.toml": text}) / "sub/run.toml"
    assert load_settings(config, {"top": 9}) == Settings(
        top=9, method="cc", min_characters=3, accept=config.parent / "yes.txt", reject=["方法"]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dampng = 0.5", "unknown setting 'dampng'; did you mean 'damping'"),
        ("damping = 2", "damping: expected a number"),
        ("method = cc", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_config_names_the_file(write_files, text, message):
    with pytest.raises(GraphtermError, match=rf"run\.toml: {message}"):
        load_settings(write_files({"run.toml": text}) / "run.toml", {})
