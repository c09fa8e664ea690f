"""Every setting, with its default and the help that the command shows for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, Self

from graphterm.errors import GraphtermError, unknown
from graphterm.parallel import Workers
from graphterm.settings import kinds
from graphterm.settings.kinds import LinkAnalysis, TermList

# The groups in which `--help` and the manual list the settings.
RANKING = "ranking"
LISTS = "your own lists"
READING = "reading and segmenting"
CANDIDATES = "candidates"
GRAPHS = "graphs and link analyses"
LEARNING = "fault-tolerant learning"
SHARING = "cores and clusters"


def flag_of(name: str) -> str:
    """The command's flag for a setting. That of `link_analyses` is given once for each."""
    return "--link-analysis" if name == "link_analyses" else "--" + name.replace("_", "-")


def _setting(default: Any, kind: kinds.Kind, group: str, metavar: str, text: str) -> Any:
    about = {"kind": kind, "group": group, "metavar": metavar, "help": text}
    return field(default=default, metadata=about)


def _list(group: str, text: str) -> Any:
    return _setting(None, kinds.term_list, group, "FILE", text)


def _choice(default: str | None, choices: str, group: str, text: str) -> Any:
    return _setting(default, kinds.choice(*choices.split("|")), group, choices, text)


def _number(default: int | None, least: int, most: int, group: str, text: str) -> Any:
    return _setting(default, kinds.whole(least, most), group, "N", text)


def _flag(default: bool, group: str, text: str) -> Any:
    return _setting(default, kinds.flag, group, "", text)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What to extract and how. A field is also a keyword, a TOML key and a flag.

    `graphterm extract --help` describes each field. `result.settings` holds those in force.

    Examples
    --------
    >>> Settings(method="cc+cs+cd").changed({"top": 500}).top
    500
    """

    method: str = _setting("combined", kinds.name, RANKING, "NAME", "how to rank the candidates")
    top: int | Literal["all"] | None = _setting(
        None, kinds.count_or_all, RANKING, "N|all", "how many rows (default: until the terms end)"
    )
    weights: Path | None = _setting(
        None, kinds.path, RANKING, "FILE", "a refitted model for combined (default: its own)"
    )
    exponents: Mapping[str, float] | None = _setting(
        None,
        kinds.exponents,
        RANKING,
        "NAME=X,…|none",
        "which link analyses count in combined, and how much (default: relevance, cc and cs)",
    )
    random_state: int = _number(0, 0, 2**32 - 1, RANKING, "the seed of every random choice")

    termbase: Path | None = _setting(
        None, kinds.path, LISTS, "FILE", "your verdicts, definitions, translations and notes"
    )
    accept: TermList | None = _list(LISTS, "terms to list always, and to learn from")
    reject: TermList | None = _list(LISTS, "strings to list never, and to learn from")
    known: TermList | None = _list(LISTS, "your glossary: learn from it, list only new terms")
    candidates: TermList | None = _list(LISTS, "rank just these strings")
    dictionary: TermList | None = _list(LISTS, "words that the segmenter keeps whole")
    delimiters: TermList | None = _list(
        LISTS, "words that end a candidate: a stop list, or one from learn-delimiters"
    )
    lexicon: TermList | None = _list(LISTS, "known terms, for te-kno and learn-delimiters")
    labels: Path | Mapping[str, bool] | None = _setting(
        None, kinds.labelled_terms, LISTS, "FILE", "strings labelled 1 (a term) or 0, for svm"
    )

    language: str | None = _choice(None, "zh|en", READING, "the language (default: detected)")
    encoding: str | None = _setting(
        None, kinds.text, READING, "NAME", "of files that are not Unicode (default: detected)"
    )
    text_column: str | None = _setting(
        None, kinds.text, READING, "NAME", "the column or key that holds a table's text"
    )
    skip_broken: bool = _flag(
        False, READING, "list unreadable files and go on, instead of stopping"
    )
    segmenter: str = _choice("jieba", "jieba|pkuseg", READING, "what cuts Chinese into words")
    pkuseg_model: Path | None = _setting(
        None, kinds.path, READING, "DIR", "pkuseg's model (default: its makers', fetched once)"
    )
    max_sentence_tokens: int = _number(
        150, 2, 2000, READING, "split longer sentences at this length"
    )
    section_sentences: int = _number(
        20, 1, 10**9, READING, "sentences in each section of a lone document"
    )

    min_characters: int = _number(2, 1, 100, CANDIDATES, "the shortest candidate")
    max_chunk_words: int = _number(10, 1, 30, CANDIDATES, "the longest run between delimiters")
    max_ngram_words: int = _number(4, 1, 10, CANDIDATES, "the longest n-gram of tf-idf and ftl")
    nested: bool = _flag(True, CANDIDATES, "count a candidate also where it lies in a longer one")

    damping: float = _setting(0.85, kinds.fraction, GRAPHS, "D", "PageRank's damping factor")
    iterations: int | None = _number(
        None, 1, 10_000, GRAPHS, "stop PageRank after this many steps (default: on convergence)"
    )
    weighted: bool = _flag(False, GRAPHS, "weight edges by their counts")
    window: int | None = _number(
        None, 2, 100, GRAPHS, "link candidates within this many tokens (default: by the method)"
    )
    scope: str = _choice("document", "document|corpus", GRAPHS, "what one graph covers")
    join: str | None = _choice(
        None,
        "mean|sum|max",
        GRAPHS,
        "how the documents' scores join (default: by the method)",
    )
    fusion: str = _choice(
        "reciprocal-rank", "reciprocal-rank|mean-rank|product", GRAPHS, "how rankings are fused"
    )
    link_analyses: Mapping[str, LinkAnalysis] | None = _setting(
        None,
        kinds.link_analyses,
        GRAPHS,
        "NAME=MODULE:FUNCTION",
        "another link analysis, to use in a method as cc and cs are",
    )

    seeds: tuple[str, str] = _setting(
        ("tf-idf", "cc+cs+cd"), kinds.two_names, LEARNING, "A,B", "the rankings that seed ftl"
    )
    seed_size: int = _number(500, 1, 10**9, LEARNING, "terms, and non-terms, in each seed set")
    literal_seeds: bool = _flag(
        False, LEARNING, "take seeds from each ranking's ends even if they hold delimiters"
    )
    round_size: int = _number(50, 1, 10**9, LEARNING, "terms, and non-terms, added in each round")
    max_learned: int = _number(5000, 1, 10**9, LEARNING, "stop learning at this many terms")

    jobs: int | None = _number(
        None, 1, 4096, SHARING, "cores to use (default: all, where that pays)"
    )
    scheduler: str | None = _setting(
        None, kinds.address, SHARING, "ADDRESS", "a Dask scheduler, whose workers to use instead"
    )

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            if value is None and setting.default is None:
                continue
            try:
                object.__setattr__(self, setting.name, setting.metadata["kind"](value))
            except GraphtermError as error:
                raise GraphtermError(f"{setting.name}: {error}") from None

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with some settings changed. A misspelt name is an error."""
        for key in changes:
            if key not in self.__dataclass_fields__:
                raise unknown("setting", key, self.__dataclass_fields__)
        return replace(self, **changes)

    def source_of(self, name: str) -> str:
        """What to call a list in a message: its file, or else its setting."""
        value = getattr(self, name)
        return str(value) if isinstance(value, Path) else name

    @property
    def workers(self) -> Workers:
        """Where the work on single documents runs."""
        return Workers(self.jobs, self.scheduler)

    @property
    def files(self) -> list[Path]:
        """The files and folders that the settings name."""
        return [value for value in vars(self).values() if isinstance(value, Path)]
