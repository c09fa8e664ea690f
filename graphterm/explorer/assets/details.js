// All that is known about the selected term.

const AT_FIRST = { contexts: 3, documents: 5, related: 7, reasons: 5 };
const SHORTEST_TELLING = 12; // characters around the term
const LONGEST_SELECTION = 120; // characters; more than that is selected to be copied

/** One context from each document comes first, and a heading, which says little, last. */
function tellingFirst(contexts) {
  const seen = new Map();
  const turns = new Map(contexts.map((context) => {
    const [document, left, , right] = context;
    if ((left + right).length < SHORTEST_TELLING) return [context, contexts.length + 1];
    return [context, seen.set(document, (seen.get(document) ?? 0) + 1).get(document)];
  }));
  return contexts.toSorted((a, b) => turns.get(a) - turns.get(b));
}

class Details {
  #opened = new Set(); // a section that was unfolded stays so for the next term

  constructor(catalogue, decisions, actions) {
    Object.assign(this, { catalogue, decisions, actions });
    $("#details").onmouseup = () => {
      const [selection, text] = [getSelection(), tidied(getSelection().toString())];
      const [from, to] = [selection.anchorNode, selection.focusNode].map((node) => node?.parentElement?.closest(".quote"));
      if (from && from === to && text && text.length <= LONGEST_SELECTION) this.correction.open(text, true);
    };
  }

  get isInUse() {
    return $("#details").contains(document.activeElement) && document.activeElement.matches("input, textarea");
  }

  /** Show one row in full, several by name, or with none the guide. */
  show(rows) {
    if (this.isInUse) $("#list").focus(); // which saves the field
    if (rows[0] !== this.rows?.[0]) $("#details").scrollTop = 0;
    this.rows = rows;
    const parts = [() => [$("#guide").content.cloneNode(true)], () => this.#one(rows[0])][rows.length]?.() ?? this.#several(rows);
    $("#details").replaceChildren(...parts.flat().filter(Boolean));
    this.refresh();
  }

  /** Follow the termbase, and disturb nothing that is being read or written. */
  refresh() {
    const { termbase } = this.decisions;
    for (const one of $("#details").querySelectorAll(".verdicts [value]")) {
      one.ariaPressed = this.rows.every((row) => termbase.status(row) === one.value);
    }
    for (const field of $("#details").querySelectorAll("textarea")) field.refresh();
    for (const one of $("#details").querySelectorAll(".variant")) one.hidden = this.catalogue.parted.has(one.firstChild.data);
  }

  #several(rows) {
    return [this.#heading(element("h2", {}, t`${rows.length} term(s) selected`)), this.#related(t`Selected`, rows.map(({ term }) => term))];
  }

  #one(row) {
    const { catalogue, decisions, actions } = this;
    this.correction = correctionForm(actions);
    const shared = new Map(row.neighbours);
    const [entry] = decisions.termbase.entriesOf(row);
    const facts = row.isBare ? [t`From your termbase`] : [
      t`${row.frequency} time(s) in ${row.documents} document(s)`, row.kind === "name" && t`a name`,
      row.node === undefined && t`not on the map`, entry && entry.term !== row.term && t`saved as ${entry.term}`,
    ];
    return [
      this.#heading(element("h2", { lang: row.language }, row.term), element("p.faint", {}, facts.filter(Boolean).join(" · "))),
      entry?.parted_from && element("p.note", {}, t`You parted it from ${entry.parted_from}.`, " ", button(t`Join them again`, () => actions.onRejoin(row))),
      row.variants.length > 0 && section(t`Also written`, this.#variants(row)),
      section(t`In context`, this.#contexts(row)),
      element("div.cells", {}, decisions.columns.map((column) => cellField(row, column, decisions, actions.onEdit))),
      this.#related(t`Used with`, [...shared.keys()], (other) => t`together in ${shared.get(other)} sentence(s)`),
      this.#related(t`Part of`, row.longer),
      this.#related(t`Contains`, row.shorter),
      row.number !== undefined && section(t`Why it scored as it did`, ...this.#reasons(reasonsFor(row, catalogue)), standing(row, catalogue)),
      !row.isBare && section(t`Documents`, ...this.#documents(row)),
    ];
  }

  #heading(title, facts) {
    const key = (letter) => element("kbd", {}, letter);
    // The second click of a double click would land on the next term.
    const verdict = (status, text, letter) => element(`button.${status}`, {
      value: status,
      onclick: ({ detail, currentTarget }) => detail > 1 || this.actions.onJudge(currentTarget.ariaPressed === "true" ? "" : status),
    }, text, " ", key(letter));
    const back = this.actions.wayBack();
    return element("div.heading", {},
      back && button(t`← Back to ${back}`, () => history.back(), { id: "back" }), title, facts,
      element("div.verdicts", {}, verdict(ACCEPTED, t`Accept`, "A"), verdict(REJECTED, t`Reject`, "R"),
        facts && element("button", { id: "correct", onclick: () => this.correction.open(this.rows[0].term) }, t`Correct`, " ", key("C"))),
      facts && this.correction);
  }

  #related(title, terms, tip = () => "") {
    const chip = (term) => {
      const row = this.catalogue.rowOf(term);
      return element("button", { onclick: () => this.actions.onFollow(row), title: tip(term), lang: row.language },
        row.colour && swatch(row.colour), term);
    };
    return terms.length > 0 && section(title, this.#folded(title, terms, AT_FIRST.related, (some) => element("div.chips", {}, some.map(chip))));
  }

  /** Those that differ only in case or spacing come last, or they would bury an abbreviation. */
  #variants(row) {
    const seen = new Set([folded(row.term)]);
    const distinct = row.variants.filter((variant) => !seen.has(folded(variant)) && seen.add(folded(variant)));
    const chip = (variant) => element("span.variant", {}, variant,
      button("×", () => this.decisions.part(row, variant), { title: t`Part it from this term` }));
    return this.#folded("variants", [...new Set([...distinct, ...row.variants])], Math.max(distinct.length, 1),
      (some) => element("div.chips", {}, some.map(chip)));
  }

  #contexts(row) {
    const contexts = tellingFirst(this.catalogue.contextsOf(row));
    if (!contexts.length) return element("p.note", {}, t`No sentence on this page holds it.`);
    return this.#folded("contexts", contexts, AT_FIRST.contexts, (some) => element("div", {},
      some.map(([document, left, own, right]) => element("p.context", { lang: row.language },
        element("span.quote", {}, left, element("mark", {}, own), right), element("cite", {}, data.documents[document])))));
  }

  #reasons(reasons) {
    if (!reasons.length) return [];
    return [
      element("p.note", {}, t`Against the average term, green raises its score and red lowers it.`),
      this.#folded("reasons", reasons, AT_FIRST.reasons, (some) => element("div", {}, some)),
    ];
  }

  #documents(row) {
    const unnamed = row.documents - row.places.length;
    return [
      this.#folded("documents", row.places, AT_FIRST.documents, (some) => element("dl.pairs.documents", {},
        some.flatMap(([document, times]) => [element("dt", {}, data.documents[document]), element("dd", {}, count(times))]))),
      unnamed > 0 && element("p.note", {}, t`It is also in ${unnamed} other document(s).`),
    ];
  }

  /** The first few of some items, and the rest behind a click. */
  #folded(name, items, few, draw) {
    if (items.length <= few + 1) return draw(items);
    const ontoggle = ({ target }) => (target.open ? this.#opened.add(name) : this.#opened.delete(name));
    return element("div", {}, draw(items.slice(0, few)),
      element("details", { open: this.#opened.has(name), ontoggle },
        element("summary", {}, t`${items.length - few} more`), draw(items.slice(few))));
  }
}

const section = (title, ...content) => [element("h3", {}, title), ...content];
