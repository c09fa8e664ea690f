import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphterm

pytestmark = pytest.mark.filterwarnings("ignore::graphterm.errors.GraphtermWarning")

PIECES = "rotor |This |is a |called |means |, |. |\n|: |(|“|”|风轮|是指|称为|这|。|：|；"


def row_of(term, texts, **settings):
    result = graphterm.extract(texts=texts, method="cd", candidates=[term], **settings)
    return result.terms.iloc[0]


@pytest.mark.parametrize(
    ("term", "sentence"),
    [
        ("储能电站", "本办法所称储能电站，是指接入电网并储存电能的设施。"),
        ("储能电站", "本辦法所稱儲能電站，是指接入電網並儲存電能的設施。"),
        ("铭牌", "“铭牌”是指标明额定参数的标牌。"),
        ("逆变器", "逆变器（inverter）是一种把直流电变成交流电的装置。"),
        ("逆变器", "逆变器，又称变流器，是把直流电变成交流电的电力电子装置。"),
        ("荷电状态", "剩余电量与额定容量之比称为荷电状态。"),
        ("Rated Power", 'In this agreement, "Rated Power" means the output on the nameplate.'),
        ("nacelle", "A nacelle is a housing that holds the gearbox and the generator."),
        ("anemometer", "Anemometers are instruments that measure the speed of the wind."),
        (
            "tip speed ratio",
            "The speed of the tip over that of the wind is called the tip speed ratio.",
        ),
        ("levain", "A starter, or levain, is a mix of flour and water that holds wild yeast."),
        ("stall", "Stall occurs when the flow parts from the blade."),
        ("autolyse", "Bakers begin with an autolyse, a rest that lets the flour take up water."),
    ],
)
def test_the_defining_sentence_is_quoted(term, sentence):
    other = f"检查{term}。" if not term.isascii() else f"Look at the {term} now."
    row = row_of(term, {"a.txt": other, "b.txt": f"{other}\n{sentence}\n{other}"})
    assert (row["definition"], row["definition_source"]) == (sentence, "b.txt")


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("逆变器", "逆变器是光伏电站中最重要的设备之一。"),
        ("逆变器", "逆变器指示灯亮起以后，才能合上开关。"),
        ("电站", "本办法所称储能电站，是指接入电网并储存电能的设施。"),
        ("逆变器", "逆变器是光伏组件与公共电网之间的一座桥梁。"),
        ("变流器", "逆变器也称为变流器。"),
        ("nacelle", "The nacelle is an important part of any turbine."),
        ("nacelle", "The roof of the nacelle is a sheet of glass fibre."),
        ("tip", "The speed of the tip over that of the wind is called the tip speed ratio."),
        ("pitch", "The part known as the pitch and yaw system is heavy."),
        ("wake", "They studied what is called the wake."),
        ("hub", "It has a hub, a shaft that turns, and a brake."),
        ("blades", "Blades are made of glass fibre and resin."),
    ],
)
def test_other_sentences_are_not(term, text):
    row = row_of(term, text)
    assert (row["definition"], row["definition_source"]) == ("", "")


def test_the_surest_wording_wins_and_loses_its_number():
    text = "电池是一种把化学能变成电能的小型装置。\n第二条 本办法所称电池，是指二次电池。"
    assert row_of("电池", text)["definition"] == "本办法所称电池，是指二次电池。"


def test_a_definition_takes_in_its_list():
    text = "事故是指：\n（一）起火；\n（二）爆炸。\n发生事故应当报告。"
    assert row_of("事故", text)["definition"] == "事故是指： （一）起火； （二）爆炸。"


def test_and_the_sentence_that_it_refers_to_if_that_is_in_its_document():
    earlier, own = "The blades turn edge-on to the wind.", "This is called feathering."
    assert row_of("feathering", f"{earlier} {own} It is safe.")["definition"] == f"{earlier} {own}"
    assert row_of("feathering", [earlier, own])["definition"] == ""


def test_a_defined_term_is_listed_however_plain_it_looks():
    texts = [path.read_text("utf-8") for path in graphterm.sample_corpus().iterdir()]
    result = graphterm.extract(texts=[*texts, "本办法所称现有情况，是指申请当天的状态。"])
    assert result.terms.set_index("term").loc["现有情况", "definition"].startswith("本办法所称")


def test_the_user_s_definition_comes_first(tmp_path):
    (tmp_path / "t.csv").write_text("term,status,definition\nnacelle,,The housing.\nhub,,\n")
    text = "A nacelle is a box on top of the tower. The hub is the centre of the rotor."
    terms = graphterm.extract(texts={"a": text}, top="all", termbase=tmp_path / "t.csv").terms
    rows = terms.set_index("term").loc[["nacelle", "hub"], ["definition", "definition_source"]]
    assert rows.to_numpy().tolist() == [
        ["The housing.", ""],
        ["The hub is the centre of the rotor.", "a"],
    ]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25))
def test_a_definition_is_always_a_quotation(pieces):
    text = "rotor 风轮 " + "".join(pieces)
    terms = graphterm.extract(texts=text, method="cd", candidates=["rotor", "风轮"]).terms
    assert all(quote in " ".join(text.split()) for quote in terms["definition"])
