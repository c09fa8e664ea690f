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
