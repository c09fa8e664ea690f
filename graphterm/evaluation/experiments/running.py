"""Running every run of a plan on every corpus."""

from collections.abc import Collection, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graphterm.api.analysis import analyse, reanalyse
from graphterm.api.result import Result
from graphterm.candidates.spellings import spellings
from graphterm.corpus import Sources, read_documents
from graphterm.corpus.files import StrPath
from graphterm.evaluation.comparison import with_variants
from graphterm.evaluation.experiments import holdout, record
from graphterm.evaluation.experiments.outcome import Outcome, check_folder, files_in
from graphterm.evaluation.experiments.plan import Corpora, Corpus, Plan, lacking, read_plan, within
from graphterm.evaluation.experiments.scoring import Scoreboard
from graphterm.evaluation.metrics import scored_keys
from graphterm.methods.lists import UserLists
from graphterm.progress import bars, silent
from graphterm.settings import Settings


def experiment(
    config: StrPath,
    output: StrPath | None = None,
    *,
    corpora: Corpora | None = None,
    progress: bool = False,
    **settings: Any,
) -> Outcome:
    """Score each run of a TOML file on each corpus.

    Parameters
    ----------
    config
        The experiment: `[runs.NAME]` tables of settings, and perhaps `[corpora.NAME]` tables.
    output
        A folder for the tables, the plots and the record.
    corpora
        Instead of the config's: folders that each hold `docs` and `gold.txt`, or
        `{name: {"documents": path, "gold": path}}`.
    progress
        Whether to draw progress bars.
    **settings
        These overrule the config's `[settings]`.
    """
    plan = read_plan(Path(config), corpora, settings)
    own = [plan.config, *(path for corpus in plan.corpora.values() for path in corpus.files)]
    sources = Sources.of([path for c in plan.corpora.values() for path in c.documents], own)
    if output is not None:
        check_folder(Path(output), sources)
        own += files_in(Path(output))
    boards, about = {}, {}
    for name, corpus in plan.corpora.items():
        with within(f"corpus {name}"):
            trial = Trial(plan, corpus, exclude=own)
            boards[name] = board = Scoreboard(
                trial.gold, plan.cutoff, plan.resamples, corpus.settings.random_state
            )
            runs = (bars if progress else silent)(corpus.runs.items(), name, len(corpus.runs))
            for run, chosen in runs:
                with within(f"run {run}{_origin(lacking(chosen))}"):
                    board.add(run, trial.scored_terms(trial.run(chosen)))
            about[name] = trial.describe() | {"cutoff": board.cutoff}
    outcome = Outcome.of(boards, record.of_experiment(plan, about), sources)
    if output is not None:
        outcome.save(output)
    return outcome


def _origin(lists: Collection[str]) -> str:
    """For an error about a list that the user never gave."""
    return f", with {' and '.join(sorted(lists))} from the training part" if lists else ""


class Trial:
    """A corpus, analysed once, and split so that no run is scored on what any run was taught."""

    def __init__(self, plan: Plan, corpus: Corpus, exclude: Collection[Path] = ()) -> None:
        self.corpus = corpus
        settings = corpus.settings
        lists = UserLists.read(settings)
        given = [holdout.taught_by(UserLists.read(run)) for run in corpus.runs.values()]
        wanted = {name for run in corpus.runs.values() for name in lacking(run)}
        self.withheld = holdout.Withheld(
            plan.training if wanted else 0.0, settings.random_state, sorted(set().union(*given))
        )
        documents = read_documents(
            corpus.documents,
            encoding=settings.encoding,
            text_column=settings.text_column,
            skip_broken=settings.skip_broken,
            exclude=exclude,
        )
        self.training = None
        if "delimiters" in wanted:
            apart, documents = holdout.split_documents(
                documents, plan.training, settings.random_state
            )
            self.training = analyse(apart, settings, lists)
        self.study = analyse(documents, settings, lists)
        self.lexicon = self.withheld.lexicon(corpus.gold)
        self.gold = self.withheld.scored(corpus.gold)
        if self.training:
            self.gold = holdout.without_terms_of(self.training.tokens, self.study.tokens, self.gold)

    def run(self, settings: Settings) -> Result:
        """Rank by a run's settings. A list that it lacks comes from the training part."""
        wanted = lacking(settings)
        with TemporaryDirectory() as folder:
            if self.training and "delimiters" in wanted:
                training, file = reanalyse(self.training, settings), Path(folder, "delimiters.tsv")
                learned = holdout.learned_delimiters(training, self.lexicon, file)
                settings = settings.changed({"delimiters": learned})
            if "lexicon" in wanted:
                settings = settings.changed({"lexicon": self.lexicon})
            study = reanalyse(self.study, settings)
            if "labels" in wanted:
                labels = holdout.checked_seeds(study, self.lexicon, self.withheld)
                study = reanalyse(study, settings.changed({"labels": labels}))
        return Result(study)

    def scored_terms(self, result: Result) -> Iterator[str]:
        """The whole ranking, less what is withheld. Variants follow their term, as in a file."""
        candidates = result.ranking.candidates
        rows = result.ranked[~self.withheld.among(candidates)[result.ranked]]
        return with_variants(spellings(candidates).iloc[rows])

    def describe(self) -> dict[str, Any]:
        apart = self.training.tokens.documents if self.training else []
        return {
            "documents": self.corpus.documents,
            "gold": self.corpus.gold_file,
            "scored_documents": len(self.study.tokens.documents),
            "scored_text_sha256": record.digest(d.text for d in self.study.tokens.documents),
            "scored_gold_terms": len(scored_keys(self.gold)),
            "scored_gold_sha256": record.digest(sorted(scored_keys(self.gold))),
            "training_documents": [document.name for document in apart],
            "training_share_of_strings": self.withheld.share,
            "strings_in_given_lists": len(self.withheld.taught),
            "runs": {
                name: {"from_training_part": sorted(lacking(run)), "settings": vars(run)}
                for name, run in self.corpus.runs.items()
            },
        }
