"""`graphterm graph`."""

import argparse
from typing import TYPE_CHECKING

from graphterm.cli.corpus_options import add_corpus_options, result_of, settings_of
from graphterm.cli.messages import say
from graphterm.errors import GraphtermError
from graphterm.settings.kinds import GRAPHS

if TYPE_CHECKING:
    import networkx as nx

    from graphterm.api.result import Result

_EXAMPLES = """\
examples:
  graphterm graph --sample -o map.gexf                    try it on the built-in sample
  graphterm graph papers/ --top 1000 -o map.gexf          a map of 1,000 terms (default: 300)
  graphterm graph papers/ --term 混沌映射 -o near.gexf    one term and its neighbours
  graphterm graph papers/ --kind relation -o rel.gexf     what they share; broader and narrower
  graphterm graph papers/ --document a.txt -o a.graphml   one document's co-occurrence graph
  graphterm graph a.txt --kind sentence -o a.gexf         its sentences and their candidates"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "graph",
        help="write a map of the terms, or a document's graph, for Gephi",
        usage="%(prog)s INPUT... -o FILE [options]",
        description="Write a graph that Gephi opens ready to read.\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="a .gexf or .graphml file, or -"
    )
    parser.add_argument("--format", metavar="gexf|graphml", help="whatever the file's suffix")
    parser.add_argument("--term", help="map this term's neighbourhood")
    parser.add_argument("--document", metavar="NAME", help="write this document's graph")
    parser.add_argument(
        "--kind",
        type=str.lower,
        choices=GRAPHS,
        help="a document's graph (default: cooccurrence), or the corpus's relations",
    )
    add_corpus_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.result import MAP_TERMS
    from graphterm.export.gephi import check_output, write_graph
    from graphterm.graphs.term_graph import check_size

    check_output(arguments.output, arguments.format)
    of_relations = arguments.kind == "relation"
    of_document = arguments.document is not None or arguments.kind in GRAPHS[:2]
    if arguments.term is not None and (of_document or of_relations):
        raise GraphtermError("--term maps the whole corpus: leave out --document and --kind")
    if of_relations and of_document:
        raise GraphtermError("the relation graph is of the whole corpus: leave out --document")
    top = settings_of(arguments).top
    if isinstance(top, int) and not of_document and arguments.term is None:
        check_size("top", top)  # a mistake here should not wait for the corpus
    result = result_of(arguments)
    if of_relations:
        graph = result.relation_graph(None if top == "all" else top or MAP_TERMS)
    else:
        graph = _document_graph(result, arguments) if of_document else _map(result, arguments.term)
    seed = result.settings.random_state
    write_graph(graph, arguments.output, format=arguments.format, random_state=seed)
    if not arguments.quiet:
        summary = f"{len(graph):,} nodes and {graph.number_of_edges():,} edges"
        say(summary + (f", written to {arguments.output}" if arguments.output != "-" else ""))


def _map(result: "Result", term: str | None) -> "nx.Graph":
    if term is not None:
        return result.neighbourhood(term)
    if result.settings.top is None:
        return result.term_graph()
    return result.term_graph(top=max(len(result.listed), 1))


def _document_graph(result: "Result", arguments: argparse.Namespace) -> "nx.Graph":
    from graphterm.export.gephi import check_edges
    from graphterm.graphs.documents import WHOLE_CORPUS

    name = arguments.document
    if name is None and result.settings.scope == "corpus":
        name = WHOLE_CORPUS
    elif name is None:
        name, *others = result.documents
        if others:
            raise GraphtermError(f"--kind needs a document, such as --document {name}")
    # The matrix tells the size long before networkx would have built a graph too large to write.
    batch = result.ranking.document_scores.graphs.named(name)
    edges = batch.counts(arguments.kind or "cooccurrence").nnz
    if arguments.kind == "sentence":
        check_edges(edges, arguments.output)
        return result.sentence_graph(name)
    check_edges(edges // 2, arguments.output)
    return result.cooccurrence_graph(name)
