// The rows that the page knows, and the one place that says which row a string belongs to.

const NO_EVIDENCE = { variants: [], places: [], neighbours: [], longer: [], shorter: [], shares: [] };

class Catalogue {
  #described = new Map(); // by headword
  #bare = new Map(); // rows for the strings of the termbase that no described row holds
  #bySpelling = new Map();
  #byKey = new Map();
  #keys = new Map(); // a string's variant key, which only Python can work out
  #found = new Map();
  parted = new Set(); // the spellings that the user has parted from their rows

  /** `acronyms` are those that the text also has as ordinary words, such as PET beside "pet". */
  constructor(acronyms) {
    this.acronyms = new Set(acronyms);
    this.lookalikes = new Set(acronyms.map(folded));
  }

  /** Take in newly described terms, and the order and scores of all. */
  update({ batches, ranking }) {
    for (const { terms, contexts } of batches) {
      const rows = terms.map((term) => {
        const spellings = [term.term, ...term.variants].map(folded);
        const row = Object.assign(this.#described.get(term.term) ?? {}, term, { spellings, contexts: [] });
        this.#described.set(row.term, row);
        return row;
      });
      for (const [number, ...context] of contexts) rows[number].contexts.push(context);
    }
    this.ranking = ranking;
    this.ranked = ranking.terms.map((term) => this.#described.get(term));
    const scores = new Map(ranking.columns).get("score");
    for (const row of this.#described.values()) row.number = undefined;
    this.ranked.forEach((row, number) => Object.assign(row, { number, score: scores[number] }));

    // Later rows win: those of the present ranking, and of them the best.
    const rows = [...this.#described.values()].filter((row) => row.number === undefined).concat(this.ranked.toReversed());
    this.#bySpelling = new Map(rows.flatMap((row) => [...row.variants, row.term].map((one) => [one, row])));
    this.#byKey = new Map(rows.flatMap((row) => [...row.spellings, row.key].map((key) => [key, row])));
    this.#found.clear();
  }

  learnKeys(keys) {
    for (const [text, key] of keys) {
      if (!this.#keys.has(text)) this.#found.delete(text);
      this.#keys.set(text, key);
    }
  }

  /** The row that holds a string in this or a like spelling; if there is none, a bare one. */
  rowOf(text) {
    if (this.parted.has(text)) return this.#described.get(text) ?? this.#bareRow(`=${text}`, text);
    if (!this.#found.has(text)) {
      const key = folded(text);
      const alike = [this.#byKey.get(key), this.#byKey.get(this.#keys.get(text))];
      const row = this.#bySpelling.get(text) ?? alike.find((one) => one && this.#mayHold(one, text));
      this.#found.set(text, row ?? this.#bareRow(this.acronyms.has(text) ? text : key, text));
    }
    return this.#found.get(text);
  }

  /** The same for a string that a user typed, which may be a plural that the text lacks. */
  rowOfTyped(text) {
    const [row, query] = [this.rowOf(text), new Query(text)];
    const isKnown = !row.isBare || this.parted.has(text);
    return isKnown ? row : this.ranked.find((one) => query.isOneOf(one.spellings) && this.#mayHold(one, text)) ?? row;
  }

  /** A row's sentences. A bare row borrows those of other rows that hold its string. */
  contextsOf(row, most = 30) {
    if (!row.isBare) return row.contexts;
    const pattern = new RegExp(`(?<![a-z])${literally(row.term)}(?![a-z])`, "i");
    const found = new Map();
    for (const [document, ...pieces] of this.ranked.flatMap(({ contexts }) => contexts)) {
      const text = pieces.join("");
      const match = pattern.exec(text);
      if (!match) continue;
      const [left, right] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
      found.set(`${left.slice(-8)} ${right.slice(0, 8)}`, [document, left, match[0], right]);
      if (found.size === most) break;
    }
    return [...found.values()];
  }

  #mayHold({ term, variants }, text) {
    const isAcronym = (spelling) => this.acronyms.has(spelling);
    return !this.lookalikes.has(folded(text)) || isAcronym(text) === [term, ...variants].some(isAcronym);
  }

  #bareRow(key, term) {
    const language = /\p{Script=Han}/u.test(term) ? "zh" : "en";
    if (!this.#bare.has(key)) this.#bare.set(key, { ...NO_EVIDENCE, term, language, spellings: [folded(term)], isBare: true });
    return this.#bare.get(key);
  }
}
