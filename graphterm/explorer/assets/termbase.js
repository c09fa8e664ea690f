// The user's work as a table, as in the termbase file. A change is what the server's `Change` is:
// new `cells` for the `exact`-th entry spelt `term`, which were `expected` to hold something else.

const [ACCEPTED, REJECTED] = ["accepted", "rejected"];

class Termbase {
  constructor({ headings, entries, keys }, catalogue) {
    Object.assign(this, { catalogue, headings: new Map(headings), entries: entries.map((entry) => ({ ...entry })) });
    catalogue.learnKeys(keys);
    this.#index();
  }

  /** The rows on which the user has done any work. */
  get rows() {
    return [...this.#byRow.keys()];
  }

  /** A term and its abbreviation may have an entry each. */
  entriesOf(row) {
    return this.#byRow.get(row) ?? [];
  }

  cell(row, column) {
    return this.entriesOf(row).find((entry) => entry[column])?.[column] ?? "";
  }

  /** ACCEPTED, REJECTED or "". */
  status(row) {
    return [ACCEPTED, REJECTED].find((one) => this.entriesOf(row).some(({ status }) => status === one)) ?? "";
  }

  /** The changes that set a row's cell. All its entries get a verdict, or they would disagree. */
  changesFor(row, column, value, spelling = row.term) {
    const entries = this.entriesOf(row);
    if (!entries.length) return value ? [this.changeOf(spelling, column, value)] : [];
    const chosen = column === "status" ? entries : [entries.find((entry) => entry[column]) ?? entries[0]];
    return chosen
      .filter((entry) => (entry[column] ?? "") !== value)
      .map((entry) => this.changeOf(entry.term, column, value, this.#spelt(entry.term).indexOf(entry)));
  }

  changeOf(term, column, value, exact = 0) {
    const expected = this.#spelt(term)[exact]?.[column] ?? "";
    return { term, exact, cells: { [column]: value }, expected: { [column]: expected } };
  }

  /** Make a change, and return the one that undoes it. */
  apply({ term, exact, cells, expected, drop }) {
    let entry = this.#spelt(term)[exact];
    const isNew = !entry;
    if (isNew) {
      this.entries.push((entry = { term }));
      this.#enter(entry);
    }
    Object.assign(entry, cells);
    for (const column in cells) if (!this.headings.has(column)) this.headings.set(column, column);
    if (drop && Object.values(entry).filter(Boolean).length === 1) this.#remove(entry);
    if ("term" in cells || "parted_from" in cells) this.#index();
    const place = Math.max(this.#spelt(entry.term).indexOf(entry), 0);
    return { term: entry.term, exact: place, cells: expected, expected: cells, drop: isNew };
  }

  #byRow;
  #bySpelling;

  #spelt(term) {
    return this.#bySpelling.get(term) ?? [];
  }

  #index() {
    this.catalogue.parted = new Set(this.entries.filter((entry) => entry.parted_from).map(({ term }) => term));
    [this.#byRow, this.#bySpelling] = [new Map(), new Map()];
    for (const entry of this.entries) if (entry.term) this.#enter(entry);
  }

  #remove(entry) {
    this.entries.splice(this.entries.lastIndexOf(entry), 1);
    for (const [index, key] of [[this.#byRow, this.catalogue.rowOf(entry.term)], [this.#bySpelling, entry.term]]) {
      const others = index.get(key)?.filter((other) => other !== entry) ?? [];
      if (others.length) index.set(key, others);
      else index.delete(key);
    }
  }

  #enter(entry) {
    const row = this.catalogue.rowOf(entry.term);
    if (row.isBare) row.term = entry.term;
    this.#byRow.set(row, [...this.entriesOf(row), entry]);
    this.#bySpelling.set(entry.term, [...this.#spelt(entry.term), entry]);
  }
}
