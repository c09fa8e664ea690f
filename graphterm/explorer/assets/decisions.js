// What a reviewer can do. Each action is one list of changes, saved and undone as a whole.

const RANKING_COLUMNS = ["frequency", "documents", "variants", "example", "language", "kind", "definition_source"];

class Decisions {
  done = [];
  undone = [];

  constructor(store) {
    this.store = store;
    this.refresh();
  }

  refresh() {
    this.termbase = this.store.termbase();
  }

  /** Accepting a row accepts its suggested translation, unless the user has written one. */
  judge(rows, status) {
    this.#act(rows[0], (set) => {
      for (const row of rows) {
        set(row, "status", status);
        const isSuggested = status === ACCEPTED && row.suggested && !this.termbase.cell(row, "translation");
        if (isSuggested) set(row, "translation", row.suggested);
      }
    });
  }

  /** `seen` is the text that the user began from, which the server must still find there. */
  write(row, column, text, seen) {
    this.#act(row, (_, make) => {
      for (const change of this.termbase.changesFor(row, column, text)) make({ ...change, expected: { [column]: seen } });
    });
  }

  /** Reject a row's boundaries and accept others, which inherit what the user wrote. */
  correct(row, text) {
    const { termbase } = this;
    const corrected = termbase.catalogue.rowOfTyped(text);
    this.#act(row, (set) => {
      if (corrected === row) {
        set(row, "status", ACCEPTED);
        return set(row, "term", text);
      }
      for (const column of this.columns) set(corrected, column, termbase.cell(corrected, column) || termbase.cell(row, column));
      set(row, "status", REJECTED);
      set(corrected, "status", ACCEPTED);
    });
    return corrected;
  }

  part(row, variant) {
    this.#act(row, (set, make) => {
      // What was written under that spelling is about the term, and stays with it.
      if (this.termbase.entriesOf(row)[0]?.term === variant) set(row, "term", row.term);
      make(this.termbase.changeOf(variant, "parted_from", row.term));
    });
  }

  rejoin(row) {
    this.#act(row, (set, make) => {
      set(row, "status", "");
      make({ ...this.termbase.changeOf(row.term, "parted_from", ""), drop: true });
    });
  }

  /** Take over stored records. */
  adopt(records) {
    this.#act(null, (_, make) => records.forEach((record) => changesOfRecord(record, this.termbase).forEach(make)));
  }

  /** Take back the last action, and return its row. */
  undo() {
    return this.#replay(this.done, this.undone);
  }

  redo() {
    return this.#replay(this.undone, this.done);
  }

  /** The columns in which the user writes, their own too. */
  get columns() {
    const all = new Set(["translation", "definition", "note", ...this.termbase.headings.keys()]);
    // A termbase may have begun as graphterm's output, whose figures are not the user's to edit.
    const figures = all.has("score") ? [...RANKING_COLUMNS, ...data.ranking.columns.map(([name]) => name)] : [];
    return [...all].filter((column) => !["term", "status", "parted_from", ...figures].includes(column));
  }

  /** `describe` gets a function that sets a row's cell, and one that makes any change. */
  #act(row, describe, history = this.done, isNew = true) {
    const [changes, inverse] = [[], []];
    const make = (change) => {
      changes.push(change);
      inverse.push(this.termbase.apply(change));
    };
    const set = (one, column, value) => this.termbase.changesFor(one, column, value).forEach(make);
    describe(set, make);
    if (!changes.length) return;
    history.push({ row, changes: inverse.reverse() });
    if (isNew) this.undone.length = 0;
    this.store.submit(changes);
  }

  #replay(from, to) {
    const { row, changes } = from.pop() ?? { changes: [] };
    this.#act(row, (_, make) => changes.forEach(make), to, false);
    return row;
  }
}
