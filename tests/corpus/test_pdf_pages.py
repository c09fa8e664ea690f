import io

from reportlab.pdfgen.canvas import Canvas

import graphterm

FILLER = "The wind blows over the hills and turns the blades of the machines"


def test_a_definition_cites_the_page_on_which_its_sentence_starts(save):
    pages = [
        [f"{FILLER} by day.", "A nacelle is a housing that holds the gearbox and all of the other"],
        ["machinery.", f"{FILLER} by night."],
        [],
        ["Stall occurs when the flow parts from the blade of a rotor in wind.", f"{FILLER} too."],
    ]
    packed = io.BytesIO()
    canvas = Canvas(packed)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("Courier", 10)
        for row, line in enumerate(lines):
            canvas.drawString(60, 600 - 14 * row, line)
        if number == 2:
            canvas.setFont("Courier", 7)
            canvas.drawString(60, 200, "Yaw is the angle between the rotor and the wind.")
        canvas.showPage()
    canvas.save()
    terms = graphterm.extract(
        save("a.pdf", packed.getvalue()), method="cd", candidates=["nacelle", "stall", "yaw"]
    ).terms
    assert dict(zip(terms["term"].str.lower(), terms["definition_source"], strict=True)) == {
        "nacelle": "a.pdf, p. 1",
        "yaw": "a.pdf, p. 2",
        "stall": "a.pdf, p. 4",
    }
