"""Every feature, as the command's arguments and as Python.

`{input}` is the corpus and `{lexicon}` a list of its domain's terms. The features run in this order
in one folder, so that later ones can use the files of earlier ones.
"""

from typing import NamedTuple


class Feature(NamedTuple):
    name: str
    command: str | None  # None if only Python has it
    python: str | None
    input: str = "records-{}.jsonl"  # as speed_inputs.py names it


def extraction(name: str, output: str = "terms.csv", **settings: str) -> Feature:
    flags = "".join(f" --{key} {value}" for key, value in settings.items())
    keywords = "".join(f", {key}={value!r}" for key, value in settings.items())
    return Feature(
        name,
        f"extract {{input}} -o {output}{flags}",
        f"extract('{{input}}'{keywords}).save('{output}')",
    )


def method(name: str, **settings: str) -> Feature:
    return extraction(f"method `{name}`", f"{name}.csv", method=name, **settings)


def reader(name: str, input: str) -> Feature:
    return extraction(f"read {name}")._replace(input=input)


def graph(name: str, flags: str, call: str) -> Feature:
    return Feature(
        name,
        f"graph {{input}} -o map.gexf {flags}",
        f"write_graph(extract('{{input}}').{call}, 'map.gexf')",
        "txt-{}",
    )


def python_only(name: str, code: str) -> Feature:
    return Feature(name, None, f"result = extract('{{input}}'); {code}")


LINK_ANALYSIS = Feature(
    "a user's link analysis",
    "extract {input} -o terms.csv --link-analysis d=networkx:degree_centrality --method d+cd",
    "import networkx as nx; "
    "extract('{input}', link_analyses=dict(d=nx.degree_centrality), method='d+cd').save('t.csv')",
)
DEFAULT = extraction("default method", "default.csv")
PKUSEG = extraction("`--segmenter pkuseg`", segmenter="pkuseg")
PDF = reader("PDF", "pdf-{}")
FEATURES = [
    DEFAULT,
    extraction("`--top all`", top="all"),
    extraction("`--known`", known="{lexicon}"),
    extraction("`--dictionary`", dictionary="{lexicon}"),
    PKUSEG,
    *map(method, ("cc", "cs", "cd", "cc+cs", "cc+cd", "cs+cd", "cc+cs+cd")),
    *map(method, ("ftl", "tf-idf", "c-value", "weirdness")),
    Feature(
        "`learn-delimiters`",
        "learn-delimiters {input} --lexicon {lexicon} -o delimiters.tsv",
        "learn_delimiters('{input}', lexicon='{lexicon}', output='delimiters.tsv')",
    ),
    method("te-del", delimiters="delimiters.tsv"),
    method("te-kno", lexicon="{lexicon}"),
    method("svm", labels="labels.tsv"),
    LINK_ANALYSIS,
    reader("TXT", "txt-{}"),
    reader("TXT in GB18030", "gb18030-{}"),
    reader("wrapped TXT", "wrapped-{}"),
    reader("Markdown", "md-{}"),
    reader("HTML", "html-{}"),
    reader("DOCX", "docx-{}"),
    PDF,
    reader("CSV", "csv-{}.csv"),
    reader("XLSX", "xlsx-{}.xlsx"),
    *(extraction(f"write .{end}", f"terms.{end}") for end in ("tsv", "xlsx", "json", "tbx", "txt")),
    Feature("table in the terminal", "extract {input}", None),
    Feature("the page", "explore {input} -o page.html", "extract('{input}').explore('page.html')"),
    graph("term graph", "", "term_graph()"),
    graph("neighbourhood", "--term 人民政府", "neighbourhood('人民政府')"),
    graph("co-occurrence graph", "--document 0.txt", "cooccurrence_graph('0.txt')"),
    graph("sentence graph", "--document 0.txt --kind sentence", "sentence_graph('0.txt')"),
    python_only("`contexts` of 20 terms", "list(map(result.contexts, result.terms.term[:20]))"),
    python_only("`explain` of 20 terms", "list(map(result.explain, result.terms.term[:20]))"),
    python_only("`document_scores`", "result.document_scores"),
    python_only("`associations`", "result.associations()"),
    python_only("`rescore`", "result.rescore(method='cd').terms"),
    python_only("`draw`", "draw(result.term_graph()).save('map.html')"),
    Feature(
        "`evaluate`",
        "evaluate default.csv --gold {lexicon}",
        "evaluate('default.csv', '{lexicon}')",
    ),
    Feature("`sample`", "sample default.csv cd.csv -o sheet.xlsx", None),
    Feature(
        "`experiment` of three runs",
        "experiment runs.toml --corpus {input} --gold {lexicon} -o out",
        "experiment('runs.toml', 'out', "
        "corpora=dict(law=dict(documents='{input}', gold='{lexicon}')))",
    ),
]
# The other files that the features name.
FILES = {
    "runs.toml": '[runs.combined]\n[runs."cc+cs+cd"]\n[runs.c-value]\n',
    "labels.tsv": "term\tlabel\n"
    + "".join(f"{term}\t1\n" for term in ("人民政府", "主管部门", "法律责任", "行政处罚", "国务院"))
    + "".join(f"{term}\t0\n" for term in ("有关", "下列", "进行", "规定的", "其他")),
}
