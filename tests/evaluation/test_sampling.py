import numpy as np
import openpyxl
import pytest
from sklearn.metrics import cohen_kappa_score

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.evaluation.judgements import judge
from graphterm.evaluation.sampling import SampledTerm, draw_sample
from graphterm.evaluation.sheet import FilledRow, read_sheet, write_sheet

TERMS = [f"术语{number}" for number in range(400)]
EXAMPLES = {term: f"{term}的例句。" for term in TERMS}
RANKINGS = {"first": TERMS[:200], "second": TERMS[100:300][::-1]}


def row(*answers, held="a", drawn="a", chance=0.1):
    item = SampledTerm("词", "", dict.fromkeys(held, 1), frozenset(drawn), chance)
    return FilledRow(item, 2, (*answers, "", "")[:3])


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "sheet.xlsx"
    write_sheet(draw_sample(RANKINGS, examples=EXAMPLES), path)
    return path


def edit(path, change):
    book = openpyxl.load_workbook(path)
    change(book["judge"])
    book.save(path)


def fill(page):
    for cells in page.iter_rows(min_row=2):
        even = int(cells[0].value[2:]) // 10 % 2 == 0
        cells[2].value, cells[3].value = even, "是" if even else 0


def test_one_in_ten_at_a_fixed_interval_pooled_and_scrambled():
    sample = draw_sample(RANKINGS, examples=EXAMPLES, top=150)
    for name, terms in RANKINGS.items():
        places = [terms.index(item.term) for item in sample if name in item.drawn_from]
        assert places != sorted(places)
        assert sorted(places) == list(range(min(places), 150, 10)) and len(places) == 15
    assert all(item.example == f"{item.term}的例句。" for item in sample)
    assert sample == draw_sample(dict(reversed(RANKINGS.items())), examples=EXAMPLES, top=150)


def test_a_shared_term_is_judged_once():
    sample = draw_sample(
        {"a": ["CPU", "cpu"], "b": ["ＣＰＵ"]}, examples={"cpu": "A CPU."}, every=1
    )
    assert sample == [SampledTerm("CPU", "A CPU.", {"a": 1, "b": 1}, frozenset("ab"), 1.0)]


def test_what_would_spoil_a_comparison_is_reported():
    with pytest.warns(GraphtermWarning, match="no example sentence, which may show"):
        draw_sample(RANKINGS, examples=dict.fromkeys(TERMS[:200], "例句"))
    with pytest.warns(GraphtermWarning, match="a 20, b 30"):
        draw_sample({"a": TERMS[:20], "b": TERMS[:30]}, examples=EXAMPLES)
    with pytest.raises(GraphtermError, match="b has 3 term"):
        draw_sample({"a": TERMS, "b": TERMS[:3]})
    with pytest.raises(GraphtermError, match="one term in 0"):
        draw_sample(RANKINGS, every=0)


def test_judges_see_no_ranking_s_name_or_rank(sheet):
    book = openpyxl.load_workbook(sheet)
    (visible,) = (page for page in book if page.sheet_state != "veryHidden")
    header, *rows = visible.values
    assert header == ("term", "example", "judge 1", "judge 2", "decision")
    assert rows and all(r == (r[0], EXAMPLES[r[0]], None, None, None) for r in rows)


def test_sorting_moving_and_adding_change_nothing(sheet):
    edit(sheet, fill)
    before = judge(read_sheet(sheet), resamples=20)
    assert (before.undecided, before.kappa) == ([], 1)
    assert before.rankings["first"].figures["precision"] == 0.5

    def rearrange(page):
        rows = sorted(page.values, key=lambda cells: str(cells[3]))  # the header gets sorted too
        page.delete_rows(1, page.max_row)
        page.append([])
        for cells in rows:
            page.append(["a note", *cells[::-1]])
        page.title = "评审"

    edit(sheet, rearrange)
    assert judge(read_sheet(sheet), resamples=20) == before


def test_open_rows_are_given_by_their_numbers_in_the_sheet(sheet):
    def change(page):
        fill(page)
        page.delete_rows(2)
        page.insert_rows(1, 2)
        page["C5"], page["D5"], page["D6"], page["C7"] = "y", "n", None, "maybe"
        page["C8"], page["D8"], page["E8"] = 1, 0, 1
        page["E9"] = "?"

    edit(sheet, change)
    assert [(u.row, u.reason) for u in judge(read_sheet(sheet), resamples=0).undecided] == [
        (5, "the judges differ"),
        (6, "judge 2 is empty"),
        (7, "judge 1 is 'maybe', not 1 or 0"),
        (9, "decision is '?', not 1 or 0"),
        (None, "its row was deleted or its term changed"),
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda page: page.cell(3, 1, page["A2"].value), "in rows 2 and 3"),
        (lambda page: page.delete_cols(3), "0 sheets have the headings"),
        (lambda page: page.parent.copy_worksheet(page), "2 sheets have the headings"),
        (lambda page: page.parent.remove(page.parent["key"]), "hidden sheet is gone"),
    ],
)
def test_a_workbook_that_cannot_be_trusted_is_refused(sheet, change, message):
    edit(sheet, change)
    with pytest.raises(GraphtermError, match=f"sheet.xlsx: .*{message}"):
        read_sheet(sheet)


def test_a_title_or_a_changed_term_is_skipped_with_a_warning(sheet):
    def change(page):
        fill(page)
        page.insert_rows(1)
        page["A1"], page["A3"] = "评审表", "改过的词"

    first = read_sheet(sheet)[0].item.term
    edit(sheet, change)
    with pytest.warns(GraphtermWarning, match=r"1 \('评审表'\), 3 \('改过的词'\)"):
        result = judge(read_sheet(sheet), resamples=0)
    assert [(entry.row, entry.term) for entry in result.undecided] == [(None, first)]


def test_answers_are_never_overwritten(sheet):
    sample, blank = draw_sample(RANKINGS, examples=EXAMPLES), sheet.read_bytes()
    write_sheet(sample, sheet)
    assert sheet.read_bytes() == blank
    edit(sheet, fill)
    with pytest.raises(GraphtermError, match="not a blank"):
        write_sheet(sample, sheet)


def test_awkward_terms_come_back(tmp_path):
    terms = ["=A1", "007", "1E5", "TRUE", "term", "a\x01b", "R&D", "x_x0041_"]
    write_sheet(
        draw_sample({"1": terms}, examples=dict.fromkeys(terms, "例"), every=1),
        path := tmp_path / "s.xlsx",
    )
    assert sorted(row.number for row in read_sheet(path)) == list(range(2, 10))


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("１", "０"),
        ("Y", "N"),
        ("Yes.", "no"),
        ("是", "否"),
        ("√", "×"),
        ("✔\ufe0f", "X"),
        ("True", "False"),
    ],
)
def test_the_ways_that_judges_answer(yes, no):
    result = judge([row(yes, "1"), row(yes, "1"), row(yes, "1"), row(no, "0")], resamples=0)
    assert (result.undecided, result.rankings["a"].figures["precision"]) == ([], 0.75)


def test_figures_worked_out_by_hand():
    rows = [
        row("1", "1"),
        row("0", "0"),
        row("1", "1", "0"),  # the review overrules both
        row("1", "0"),
        row("1", "0", "1", held="ab", drawn="b", chance=0.2),
        row("1", "1", held="b", drawn="b"),
        row("1", "1", held="b", drawn="b"),
    ]
    result = judge(rows, resamples=0)
    a, b = result.rankings.values()
    # The correct rows stand for 10, 5, 10 and 10 terms.
    assert (a.sampled, a.decided) == (4, 3)
    assert a.figures == {"precision": 0.3333, "recall": 0.4286, "F": 0.375}
    assert b.figures == {"precision": 1, "recall": 0.7143, "F": 0.8333}
    assert result.agreement == 0.7143
    assert result.kappa == round(
        cohen_kappa_score(*zip(*(r.answers[:2] for r in rows), strict=True)), 4
    )


def test_recall_is_unbiased_though_shared_terms_are_drawn_more_often():
    # Half of the pool is in all four rankings; a quarter of the rest is in each.
    rankings = {name: TERMS[:200] + TERMS[200 + 50 * i :][:50] for i, name in enumerate("abcd")}
    recalls = []
    for state in range(30):
        sample = draw_sample(rankings, examples=EXAMPLES, random_state=state)
        rows = [FilledRow(item, 2, ("1", "1", "")) for item in sample]
        recalls.append(judge(rows, resamples=0).rankings["a"].figures["recall"])
    assert np.mean(recalls) == pytest.approx(250 / 400, abs=0.02)


def test_the_interval_of_a_precision_matches_the_binomial():
    interval = judge([row("1", "1"), row("0", "0")] * 200).rankings["a"].intervals["precision"]
    assert interval == pytest.approx((0.5 - 0.049, 0.5 + 0.049), abs=0.006)


def test_figures_that_do_not_exist_are_left_out():
    blank = judge([row("")])
    assert (blank.rankings["a"].figures, blank.agreement, blank.kappa) == ({}, None, None)
    all_wrong = judge([row("0", "0")])
    assert (all_wrong.rankings["a"].figures, all_wrong.kappa) == ({"precision": 0}, None)


def test_a_lone_judge_decides():
    with pytest.warns(GraphtermWarning, match="only judge 2"):
        result = judge([row("", "1"), row("", "0"), row("", "")], resamples=0)
    assert (result.rankings["a"].figures["precision"], len(result.undecided)) == (0.5, 1)
