import pytest

import graphterm
from graphterm import GraphtermError, GraphtermWarning

OTHERS = {
    "Japanese": "風力発電は、風の力で風車を回して電気をつくる方法です。",
    "Korean": "풍력 발전은 바람의 힘으로 전기를 만드는 방법입니다.",
    "Cyrillic script": "Ветер вращает лопасти, а генератор вырабатывает ток.",
    "German": "Der Wind dreht die Flügel, und der Generator erzeugt daraus den Strom für das Netz.",
    "French": "Le vent fait tourner les pales, et le générateur produit du courant pour la ville.",
    "Spanish": "El viento mueve las palas, y el generador produce la corriente para una ciudad.",
}


def test_a_folder_with_both_languages_gives_the_terms_of_both(write_files):
    chosen = {"zh": "wind-1-turbines.txt", "en": "2-mixing.txt"}
    folder = write_files(
        {
            name: (graphterm.sample_corpus(language) / name).read_text(encoding="utf-8")
            for language, name in chosen.items()
        }
    )
    languages = graphterm.extract(folder).terms.set_index("term")["language"]
    assert languages[["叶片", "dough"]].tolist() == ["zh", "en"]


def test_a_terms_language_is_that_of_its_own_writing():
    text = "线程（thread）由Linux内核调度。支持向量机（SVM）也可以在Linux上运行。"
    languages = graphterm.extract(texts=text, top="all").terms.set_index("term")["language"]
    assert languages[["thread", "Linux"]].tolist() == ["en", "en"]
    assert languages[["线程", "Linux内核", "支持向量机"]].tolist() == ["zh"] * 3


@pytest.mark.parametrize("language", OTHERS)
def test_another_language_is_refused_by_name(language):
    with pytest.raises(GraphtermError, match=rf"^x \({language}\): only Chinese and English"):
        graphterm.extract(texts={"x": OTHERS[language]})


def test_another_language_among_good_documents_is_left_out_with_a_warning():
    texts = {"a": "A rotor.", "b": OTHERS["German"], "c": "电池。"}
    with pytest.warns(GraphtermWarning, match=r"left out b \(German\)"):
        result = graphterm.extract(texts=texts, method="cd")
    assert result.documents == ["a", "c"]
    assert result.terms["term"].tolist() == ["rotor", "电池"]


def test_the_language_setting_overrules_detection():
    result = graphterm.extract(texts=OTHERS["German"], language="en", method="cd")
    assert len(result.contexts("Generator")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "rotor\nblade\nnacelle\ngearbox\nyaw drive\npitch bearing\nanemometer",
        "Saccharomyces cerevisiae and Lactobacillus grow in vitro and de novo in the levain.",
        "日语把风力发电叫作ふうりょくはつでん，这个名称在技术文献和新闻报道中都很常见，含义也和汉语相同。",
        "Betz et al. 1926; de Vries et al. 1979; van der Hoven 1957; Glauert et al. 1935: wakes",
        "α、β、γ、δ和ε都是参数。",
    ],
)
def test_lists_and_borrowed_words_are_not_another_language(text):
    assert len(graphterm.extract(texts=text, method="cd").terms)


ENGLISH = "The rotor blade turns the main shaft, and the gearbox drives the generator.\n"
CHINESE = "齿轮箱提高主轴的转速，再带动发电机。\n"
PASSAGES = OTHERS | {
    "Greek": "Ο άνεμος γυρίζει τα πτερύγια και η γεννήτρια παράγει το ρεύμα για την πόλη.",
    "Turkish": "Rüzgar kanatları döndürür ve bu bir jeneratör ile elektrik için kullanılır.",
    "Arabic script": "تدير الرياح الشفرات وينتج المولد الكهرباء.",
}


def table(text):
    return graphterm.extract(texts={"x": text}, method="cc+cs+cd", top="all").terms


@pytest.mark.parametrize("language", PASSAGES)
@pytest.mark.parametrize("own", [ENGLISH, CHINESE])
@pytest.mark.parametrize("layout", ["{long}{own}{own}", "{own}{one}\n{own}", "{own}{own}{long}"])
def test_a_passage_in_another_language_leaves_no_trace_but_a_message(language, own, layout):
    text = layout.format(own=own, one=PASSAGES[language], long=(PASSAGES[language] + "\n") * 90)
    with pytest.warns(GraphtermWarning, match=rf"left out [\d,]+ words of x \({language}, from"):
        assert table(text).equals(table(own * 2))


@pytest.mark.filterwarnings("ignore:left out")
@pytest.mark.parametrize(
    "text",
    [
        f"概要\n{OTHERS['Japanese']}\n",
        "The manual of the rotor is called 風力発電のしくみ in the shop.\n",
        f"{OTHERS['German']}\nRotorblatt\n{OTHERS['German']}\n",
    ],
)
def test_foreign_headings_and_quotations_give_no_terms(text):
    terms = set(table(ENGLISH + text + ENGLISH)["term"])
    assert "main shaft" in terms
    assert all(term.isascii() for term in terms)
    assert not terms & {"Rotorblatt", "Strom"}


def test_the_message_counts_the_words_and_quotes_the_first():
    message = r"left out 15 words of x \(German, from “Der Wind dreht die Flüge…”\)"
    with pytest.warns(GraphtermWarning, match=message):
        table(ENGLISH + OTHERS["German"])


def test_the_message_names_each_language_and_comes_once():
    text = f"{OTHERS['German']}\n{ENGLISH}{OTHERS['Japanese']}\n这是发电机。"
    with pytest.warns(GraphtermWarning, match="German and Japanese") as caught:
        graphterm.extract(texts=text, method="cd", accept=["电机"])  # which cuts the text again
    assert len(caught) == 1


def test_a_foreign_document_of_short_lines_and_commands_is_refused():
    text = "Datei öffnen\nNicht gefunden\nFenster schließen\nZurück zur Seite\nOK\n"
    with pytest.raises(GraphtermError, match="German"):
        table(text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Induction requires de novo protein synthesis.",
        "De novo assembly, a priori estimates, in situ data and ad hoc rules.",
        "Na, Si, La, Ce, Se, Er, Eu, Al, Ni, Te",
        "Gaspard de la Tour and Anna von der Linden founded the firm in Rio de Janeiro.",
        "门捷列夫（Дмитрий Иванович Менделеев）编制了元素周期表。",
        "這家店叫做「風の谷」，專門販售風力發電機的模型。",
    ],
)
def test_short_texts_with_borrowed_words_stay_whole(text):
    assert len(table(text))


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        ("Korean", "euc-kr"),
        *[("Japanese", name) for name in ("shift_jis", "euc-jp", "iso2022_jp")],
        *[("Cyrillic script", name) for name in ("koi8-r", "cp1251", "cp866")],
        ("Greek", "cp1253"),
        ("Arabic script", "cp1256"),
    ],
)
def test_another_languages_own_encoding_is_refused_by_that_language(tmp_path, language, encoding):
    (tmp_path / "a.txt").write_bytes(PASSAGES[language].encode(encoding))
    with pytest.raises(GraphtermError, match=rf"a\.txt \({language}\)"):
        graphterm.extract(tmp_path / "a.txt")
