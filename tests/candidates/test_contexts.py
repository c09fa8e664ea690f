import graphterm


def extract(texts):
    return graphterm.extract(texts=texts, method="cd")


def test_contexts_quote_the_sentence_as_the_user_wrote_it():
    result = extract({"a": "很好。这是电\u200b池的问题。很好。", "b": "電池和ＡＢ。"})
    assert result.contexts("电池").to_dict("list") == {
        "document": ["a", "b"],
        "left": ["这是", ""],
        "term": ["电\u200b池", "電池"],
        "right": ["的问题。", "和ＡＢ。"],
        "start": [5, 0],
        "end": [8, 2],
    }


def test_any_spelling_finds_all_of_them():
    result = extract("The wind farm and the Wind-Farms.")
    for spelling in ("wind farm", "WIND FARMS", "windfarm", "ｗｉｎｄ ｆａｒｍ"):
        assert result.contexts(spelling)["term"].tolist() == ["wind farm", "Wind-Farms"]


def test_a_string_that_is_no_candidate_has_contexts_too():
    assert extract("The angle of attack.").contexts("angle of attack")["left"].tolist() == ["The "]


def test_a_string_that_does_not_occur_has_none():
    result = extract("The rotor.\n\nBlade.")
    for string in ("tower", "rot", "", " ", "rotor. Blade"):
        contexts = result.contexts(string)
        assert contexts.empty
        assert {"document", "left", "term", "right"} <= set(contexts)


def test_the_example_is_a_sentence_rather_than_a_heading():
    sentence = "The rotor is what the wind turns, and it is on the tower."
    terms = extract(f"Rotor\n\n{sentence} A rotor.").terms.set_index("term")
    assert terms.loc["rotor", "example"] == sentence


def test_code_that_is_left_out_does_not_end_a_sentence():
    sentence = "Call […] and […] to stop the rotor with […], as it is."
    result = extract(["It is so. […]", f"{sentence} And so on."])
    assert result.terms.set_index("term").loc["rotor", "example"] == sentence
    assert result.contexts("rotor")[["left", "right"]].to_numpy().tolist() == [
        ["Call […] and […] to stop the ", " with […], as it is."]
    ]


def test_tags_in_plain_text_cut_no_term_and_move_no_offset():
    text = "The CO<sub>2</sub> sensor<sup>12</sup> is in it. It is the <i>CO2</i> sensor³⁴."
    result = extract(text)
    row = result.terms.set_index("term").loc["CO2 sensor"]
    assert (row["frequency"], row["example"]) == (2, "The CO2 sensor is in it.")
    assert result.contexts("CO2 sensor")["end"].tolist() == [text.index("<sup>"), text.index("³")]


def test_a_long_example_is_cut_around_its_term():
    example = extract("it is " * 30 + "the rotor" + " as it is" * 20).terms["example"].item()
    assert example.startswith("…")
    assert example.endswith("…")
    assert "the rotor as" in example
    assert len(example) < 200


def test_a_short_sentence_is_a_better_example_than_a_long_heading():
    heading = "On the care of the rotor in the wind and the rain and in the snow"
    terms = extract(f"{heading}\n\nOil the rotor.\n").terms.set_index("term")
    assert terms.loc["rotor", "example"] == "Oil the rotor."
