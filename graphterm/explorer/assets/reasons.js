// Why a term scored as it did: each kind of evidence, beside facts that a reader can check.

// The columns of a score; a user's own link analysis goes by its bare name.
const MEANINGS = new Map([
  ["probability", t`Chance that it is a whole term`],
  ["relevance", t`Likeness to this field's surest terms`],
  ["centrality", t`How central it is in the corpus`],
  ["cc", t`Used with important terms (PageRank)`],
  ["cs", t`Used in sentences rich in terms (HITS)`],
  ["cd", t`Frequent in few documents (TF-IDF)`],
  ["cc+cd", t`Used with important terms, in few documents`],
  ["cs+cd", t`Used in rich sentences, in few documents`],
]);

const SHARING = {
  head: (others) => t`It has the same head word as ${others}.`,
  modifier: (others) => t`It shares a word with ${others}.`,
  list: (others) => t`The text lists it with ${others}.`,
};

function sharing(row) {
  const sharers = (kind) => row.shares.filter(([own]) => own === kind).map(([, term]) => term).join(t`, `);
  return Object.entries(SHARING).filter(([kind]) => sharers(kind)).map(([kind, say]) => say(sharers(kind))).join(" ");
}

function nesting(row, catalogue) {
  const [longer] = row.longer.map((term) => catalogue.rowOf(term)).sort((a, b) => b.frequency - a.frequency);
  return longer ? t`It is part of ${longer.term}, which occurs ${longer.frequency} time(s).` : t`It is part of no other listed term.`;
}

// The facts behind each family of evidence.
const FACTS = new Map(Object.entries({
  frequency: (row) => t`${row.frequency} time(s), in ${row.sentences} sentence(s). A repeated sentence counts once.`,
  "single word": () => t`A single word gains less than a phrase from being frequent.`,
  cues: (row) => (row.definition ? t`The text defines it.` : ""),
  boundaries: (row) => t`${row.wordsBefore} different word(s) or marks stand before it, and ${row.wordsAfter} after it.`,
  independence: nesting,
  fragment: nesting,
  relevance: sharing,
  cc: (row) => t`It shares a sentence with ${row.companions} listed term(s).`,
  cs: (row) => t`It is in ${row.sentences} sentence(s) of ${row.documents} document(s).`,
}));

/** The kinds of evidence that moved a row's score, the strongest first, each as an element. */
function reasonsFor(row, catalogue) {
  const reasons = catalogue.ranking.reasons
    .map(({ effects, ...reason }) => ({ ...reason, effect: effects[row.number] }))
    .filter(({ effect }) => Math.abs(effect) >= 0.05)
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  const greatest = Math.max(1, ...reasons.map(({ effect }) => Math.abs(effect)));
  return reasons.map(({ family, text, effect }) => {
    const bar = element(effect > 0 ? "i.for" : "i.against");
    bar.style.width = `${(50 * Math.abs(effect)) / greatest}%`;
    return element("div.reason", {},
      element("b", {}, translated(text)), element("span.bar", {}, bar),
      element("span", {}, (effect > 0 ? "+" : "−") + Math.abs(effect).toFixed(1)),
      element("p", {}, FACTS.get(family)?.(row, catalogue) ?? ""));
  });
}

/** A bare figure says little, so each column gives the row's place among the page's terms. */
function standing(row, { ranking }) {
  return element("dl.pairs.scores", {}, ranking.columns.flatMap(([name, values]) => {
    const own = values[row.number];
    if (own === null) return [];
    const place = t`no. ${1 + values.filter((value) => value > own).length}`;
    return [
      element("dt", {}, name === "score" ? t`Score by ${data.method}` : MEANINGS.get(name) ?? name),
      element("dd", { title: `${name} = ${figure(own)}` }, name === "probability" ? `${Math.round(100 * own)}% · ${place}` : place),
    ];
  }));
}
