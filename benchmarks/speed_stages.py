"""The stages of one run, as JSON: `speed_stages.py INPUT OUTPUT [METHOD]`.

It has one job, so that no stages overlap. A library that loads on first use counts towards the
stage that first needs it.
"""

import json
import resource
import sys
import time

from speed_process import MAXRSS_BYTES


def main(source: str, output: str, *method: str) -> None:
    stages, last = {}, time.perf_counter()

    def done(stage: str) -> None:
        nonlocal last
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_BYTES
        now = time.perf_counter()
        stages[stage], last = (now - last, peak / 1e6), now

    from graphterm.cli import tune_process

    tune_process()
    from graphterm import Result, Settings
    from graphterm.api.analysis import analyse
    from graphterm.corpus import read_documents
    from graphterm.methods.lists import UserLists
    from graphterm.methods.registry import find_method

    settings = Settings(jobs=1, method=method[0] if method else Settings.method)
    find_method(settings.method, settings)
    done("imports")
    documents = read_documents([source], workers=settings.workers)
    done("reading")
    study = analyse(documents, settings, UserLists.read(settings))
    done("normalising and segmenting")
    vocabulary = study.tokens.vocabulary
    _ = vocabulary.lemma, vocabulary.tag, vocabulary.general_frequency
    done("word lists and tags")
    result = Result(study)
    done("candidates and ranking")
    _ = result.terms
    done("spellings and examples")
    result.save(output)
    done("writing")
    print(json.dumps(stages))


if __name__ == "__main__":
    main(*sys.argv[1:])
