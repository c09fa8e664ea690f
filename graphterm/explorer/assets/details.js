// All that is known about the selected term.

const AT_FIRST = { contexts: 3, documents: 5, related: 7, reasons: 6 };
const SHORTEST_TELLING = 12; // characters around the term

// The score columns that the methods share; a user's own link analysis goes by its bare name.
const MEANINGS = new Map([
  ["probability", "Probability of being a term"],
  ["relevance", "Relevance to this field (1 is average)"],
  ["centrality", "Centrality in the corpus (1 is the least)"],
  ["cc", "cc: PageRank over co-occurrence"],
  ["cs", "cs: HITS over sentences"],
  ["cd", "cd: TF-IDF"],
  ["cc+cd", "cc+cd: PageRank × IDF"],
  ["cs+cd", "cs+cd: HITS × IDF"],
]);

class Details {
  constructor(data, { onPick, onDecide }) {
    Object.assign(this, { data, onPick, onDecide });
    this.opened = new Set(); // a section that was unfolded stays so for the next term
  }

  show(term) {
    this.term = term;
    const parts = term ? this.#parts(term) : [$("#guide").content.cloneNode(true)];
    $("#details").replaceChildren(...parts.flat().filter(Boolean));
    $("#details").scrollTop = 0;
  }

  mark(decisions) {
    for (const button of $("#details").querySelectorAll(".verdicts button")) {
      button.setAttribute("aria-pressed", button.value === decisions.of(this.term.term));
    }
  }

  #parts(term) {
    const { terms } = this.data;
    const section = (title, ...content) => [element("h3", {}, title), ...content];
    const related = (title, others, tip = () => "") => others.length > 0 && section(
      title,
      this.#folded(title, others, AT_FIRST.related, (some) => element("div.chips", {}, some.map((other) =>
        element("button", { onclick: () => this.onPick(other), title: tip(other), lang: other.language },
          other.colour ? swatch(other.colour) : null, other.term)))),
    );
    const shared = new Map(term.neighbours.map(([row, sentences]) => [terms[row], sentences]));
    return [
      this.#heading(term),
      term.variants.length > 0 && section("Also written", this.#variants(term)),
      section("In context", this.#contexts(term)),
      related("Used with", [...shared.keys()], (other) => `together ${plural(shared.get(other), "time")}`),
      related("Part of", term.longer.map((row) => terms[row])),
      related("Contains", term.shorter.map((row) => terms[row])),
      section("Why it scored as it did", ...this.#reasons(term)),
      section("Documents", ...this.#documents(term)),
    ];
  }

  #heading(term) {
    const button = (verdict, text) => element(
      `button.${verdict}`,
      { value: verdict, onclick: ({ currentTarget }) => this.onDecide(currentTarget.ariaPressed === "true" ? "open" : verdict) },
      `${text} `, element("kbd", {}, text[0]),
    );
    const counts = `${plural(term.frequency, "time")} in ${plural(term.documents, "document")}`;
    return element("div.heading", {},
      element("h2", { lang: term.language }, term.term),
      element("p.faint", {}, `No. ${count(term.rank)} · ${counts}`, term.node === null && " · not on the map"),
      element("div.verdicts", {}, button("accept", "Accept"), button("reject", "Reject")));
  }

  /** Those that differ only in case or spacing come last, or they would bury an abbreviation. */
  #variants({ term, variants }) {
    const seen = new Set([folded(term)]);
    const distinct = variants.filter((variant) => !seen.has(folded(variant)) && seen.add(folded(variant)));
    return this.#folded("variants", [...new Set([...distinct, ...variants])], Math.max(distinct.length, 1),
      (some) => element("div.variants", {}, some.join(" · ")));
  }

  #contexts(term) {
    // One from each document comes first, and a heading, which says little, last.
    const seen = new Map();
    const turns = new Map(term.contexts.map((context) => {
      const [, document, left, , right] = context;
      if ((left + right).length < SHORTEST_TELLING) return [context, term.contexts.length + 1];
      return [context, seen.set(document, (seen.get(document) ?? 0) + 1).get(document)];
    }));
    const contexts = [...term.contexts].sort((a, b) => turns.get(a) - turns.get(b));
    return this.#folded("contexts", contexts, AT_FIRST.contexts, (some) => element("div", {},
      some.map(([, document, left, own, right]) => element("p.context", { lang: term.language },
        left, element("mark", {}, own), right, element("cite", {}, this.data.documents[document])))));
  }

  #documents(term) {
    const unnamed = term.documents - term.places.length;
    return [
      this.#folded("documents", term.places, AT_FIRST.documents, (some) => element("dl.pairs.documents", {},
        some.flatMap(([document, times]) => [
          element("dt", {}, this.data.documents[document]), element("dd", {}, count(times))]))),
      unnamed > 0 && element("p.note", {}, `It is also in ${plural(unnamed, "other document")}.`),
    ];
  }

  #reasons(term) {
    const { reasons, columns, terms, method } = this.data;
    const effects = term.effects
      .map((effect, column) => ({ name: reasons[column], effect }))
      .filter(({ effect }) => effect)
      .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
    const greatest = Math.max(1, ...effects.map(({ effect }) => Math.abs(effect)));
    const bars = (some) => element("div.reasons", {}, some.flatMap(({ name, effect }) => {
      const bar = element(effect > 0 ? "i.for" : "i.against");
      bar.style.width = `${(50 * Math.abs(effect)) / greatest}%`;
      const signed = (effect > 0 ? "+" : "−") + Math.abs(effect).toFixed(2);
      return [element("span", {}, name), element("span.bar", {}, bar), element("span", {}, signed)];
    }));
    const parts = columns.flatMap((name, column) => {
      const own = term.parts[column];
      const place = 1 + terms.filter(({ parts }) => parts[column] > own).length;
      return [
        element("dt", {}, MEANINGS.get(name) ?? name),
        element("dd", {}, figure(own), own !== null && element("span.faint", {}, ` · no. ${count(place)}`)),
      ];
    });
    return [
      element("dl.pairs.scores", {}, parts, element("dt", {}, `Score by ${method}`), element("dd", {}, figure(term.score))),
      effects.length > 0 && element("p.note", {}, "What sets its score above or below the average term's:"),
      effects.length > 0 && this.#folded("reasons", effects, AT_FIRST.reasons, bars),
    ];
  }

  /** The first few of some items, and the rest behind a click. */
  #folded(name, items, few, draw) {
    if (items.length <= few + 1) return draw(items);
    const ontoggle = ({ target }) => (target.open ? this.opened.add(name) : this.opened.delete(name));
    return element("div", {}, draw(items.slice(0, few)),
      element("details", { open: this.opened.has(name), ontoggle },
        element("summary", {}, `${items.length - few} more`), draw(items.slice(few))));
  }
}
