"""The main job."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

from graphterm.api.analysis import analyse
from graphterm.api.config import load_settings
from graphterm.api.result import Result
from graphterm.corpus import Sources, documents_from_texts, read_documents
from graphterm.errors import GraphtermError
from graphterm.methods.lists import UserLists
from graphterm.methods.registry import find_method, warn_of_unused
from graphterm.methods.study import Study
from graphterm.progress import Progress, bars, silent
from graphterm.settings import Settings
from graphterm.settings.kinds import expected
from graphterm.termbase import check_not_termbase

Inputs = str | PathLike[str] | Iterable[str | PathLike[str]]


def extract(
    inputs: Inputs | None = None,
    *,
    texts: str | Iterable[str] | Mapping[Any, str] | None = None,
    config: str | PathLike[str] | None = None,
    progress: bool = False,
    **settings: Any,
) -> Result:
    """Find the terms in some documents.

    Parameters
    ----------
    inputs
        A file or folder, or several. A string here is always a path.
    texts
        The documents themselves, instead: a string, strings, a mapping or a Series.
    config
        A TOML file of settings.
    progress
        Whether to draw progress bars.
    **settings
        Any field of `Settings`, such as `method`, `top` or `accept`. These overrule `config`.

    Examples
    --------
    >>> import graphterm
    >>> result = graphterm.extract(graphterm.sample_corpus(), top=20)
    >>> len(result.terms)
    20
    """
    chosen = load_settings(config, settings)
    find_method(chosen.method, chosen)  # a mistake here should not wait for the corpus
    warn_of_unused(chosen)
    shown = bars if progress else silent
    return Result(read_study(inputs, chosen, texts=texts, config=config, progress=shown))


def read_study(
    inputs: Inputs | None,
    settings: Settings,
    *,
    texts: str | Iterable[str] | Mapping[Any, str] | None = None,
    config: str | PathLike[str] | None = None,
    output: str | PathLike[str] | None = None,
    progress: Progress = silent,
) -> Study:
    """Read and analyse a corpus, after refusing an `output` that would replace what is read.

    The config, the output and the files in the settings are no part of the corpus.
    """
    if (inputs is None) == (texts is None):
        raise GraphtermError("give either paths or texts=, and not both")
    files = RunFiles.checked(inputs, settings, config, output)
    lists = UserLists.read(settings)
    if texts is not None:
        documents = documents_from_texts(texts)
    else:
        documents = read_documents(
            files.paths,
            encoding=settings.encoding,
            text_column=settings.text_column,
            skip_broken=settings.skip_broken,
            exclude=files.excluded,
            workers=settings.workers,
        )
    return analyse(documents, settings, lists, progress, files.sources)


class RunFiles(NamedTuple):
    """The files that a run is given."""

    paths: list[str | PathLike[str]]  # of the documents and their folders
    sources: Sources
    excluded: list[Path]  # no documents, though they may lie among them

    @classmethod
    def checked(
        cls,
        inputs: Inputs | None,
        settings: Settings,
        config: str | PathLike[str] | None,
        output: str | PathLike[str] | None,
    ) -> Self:
        """Raise if `output` would replace one of them, or a termbase."""
        paths = [] if inputs is None else _paths(inputs)
        sources = Sources.of(paths, [*settings.files, *filter(None, [config])])
        sources.check_output(output)
        check_not_termbase(output)
        written = [Path(output)] if output and output != "-" else []
        return cls(paths, sources, [*sources.lists, *written])


def _paths(inputs: Inputs) -> list[str | PathLike[str]]:
    # Iterating over a mapping or a table would give its keys, which are no paths.
    keyed = isinstance(inputs, Mapping) or hasattr(inputs, "columns")
    whole = keyed or isinstance(inputs, str | bytes) or not isinstance(inputs, Iterable)
    paths: list[Any] = [inputs] if whole else [*cast(Iterable, inputs)]
    for path in paths:
        if not isinstance(path, str | PathLike):
            raise expected("a path (the documents themselves go in texts=)", path)
    return paths
