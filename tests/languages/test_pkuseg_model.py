import hashlib
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.languages import pkuseg_model
from graphterm.languages.pkuseg_model import model_folder

pytestmark = pytest.mark.filterwarnings("ignore:downloading the pkuseg model")

MODEL = {"features.pkl": b"features", "weights.npz": b"weights"}
WHEEL = "pkuseg-0.0.25-cp37-cp37m-manylinux1_x86_64.whl"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, and a pip that knows nothing of this machine's indexes."""
    for name in list(os.environ):
        if name.startswith("PIP_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("GRAPHTERM_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def index(tmp_path, cache, monkeypatch):
    """pip's index: a folder with a stand-in for the makers' wheel."""
    project = tmp_path / "index" / "pkuseg"
    project.mkdir(parents=True)
    (project / "index.html").write_text(f'<!DOCTYPE html><a href="{WHEEL}">{WHEEL}</a>')
    with zipfile.ZipFile(project / WHEEL, "w") as wheel:
        info = "pkuseg-0.0.25.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: pkuseg\nVersion: 0.0.25\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr("pkuseg/models/default/__init__.py", "")
        for name, data in MODEL.items():
            wheel.writestr(f"pkuseg/models/default/{name}", data)
    monkeypatch.setenv("PIP_INDEX_URL", project.parent.as_uri())
    return project.parent


@pytest.fixture
def trusted(index, monkeypatch):
    digest = hashlib.sha256((index / "pkuseg" / WHEEL).read_bytes()).hexdigest()
    monkeypatch.setattr(pkuseg_model, "_WHEEL_SHA256", digest)


def test_fetches_once_with_a_notice(cache, index, trusted):
    with pytest.warns(GraphtermWarning, match="downloading the pkuseg model"):
        folder = model_folder(None)
    assert contents(folder) == MODEL
    assert list(cache.iterdir()) == [folder]
    shutil.rmtree(index)
    assert model_folder(None) == folder


def test_wrong_hash_is_refused_and_leaves_nothing(cache, index):
    with pytest.raises(GraphtermError, match="wrong SHA-256"):
        model_folder(None)
    assert list(cache.iterdir()) == []


def test_index_without_the_wheel_gives_one_line(cache, index):
    shutil.rmtree(index / "pkuseg")
    with pytest.raises(GraphtermError, match=r"No matching distribution.*--pkuseg-model") as caught:
        model_folder(None)
    assert "\n" not in str(caught.value)
    assert list(cache.iterdir()) == []


def test_racing_runs_repair_a_half_deleted_model(cache, trusted):
    folder = cache / "pkuseg-0.0.25"
    folder.mkdir(parents=True)
    (folder / "weights.npz").write_bytes(b"weights")
    with ThreadPoolExecutor(2) as pool:
        seen = list(pool.map(lambda _: contents(model_folder(None)), range(2)))
    assert seen == [MODEL, MODEL]
    assert list(cache.iterdir()) == [folder]


def test_cache_that_cannot_be_written_is_named(cache, index):
    cache.write_text("a file")
    with pytest.raises(GraphtermError, match=r"cannot store.*GRAPHTERM_CACHE"):
        model_folder(None)


@pytest.mark.parametrize("features", ["features.pkl", "features.msgpack"])
def test_named_folder_comes_back_absolute(cache, features):
    Path("medicine").mkdir()
    Path("medicine", features).touch()
    Path("medicine", "weights.npz").touch()
    assert model_folder(Path("medicine")) == Path.cwd() / "medicine"
    assert not cache.exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "unpacked model"), ("model.zip", "unpacked model"), ("half", "weights.npz")],
)
def test_named_path_that_is_no_model(cache, name, cause):
    Path("model.zip").touch()
    Path("half").mkdir()
    Path("half", "features.pkl").touch()
    with pytest.raises(GraphtermError, match=f"^{name}: .*{cause}"):
        model_folder(Path(name))


@pytest.mark.pkuseg
def test_the_makers_model_cuts_a_sentence():
    import spacy_pkuseg

    segmenter = spacy_pkuseg.pkuseg(str(model_folder(None)))
    assert segmenter.cut("我们研究新的方法。") == ["我们", "研究", "新", "的", "方法", "。"]
