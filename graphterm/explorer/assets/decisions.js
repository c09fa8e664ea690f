// The reviewer's verdicts: "accept", "reject" or "open". They lie over the lists that the run was
// given, and are kept in the browser under the corpus's fingerprint, so that they outlast both a
// reload and a new page of the same documents.

class Decisions {
  constructor({ corpus, given }, { onChange, onUnkept }) {
    this.key = `graphterm:${corpus}`;
    this.lastHere = `graphterm-last:${location.pathname}`;
    this.given = new Map(given);
    this.own = this.#read(this.key); // term → [verdict, the given verdict that it overruled]
    this.history = [];
    Object.assign(this, { onChange, onUnkept });
    addEventListener("storage", ({ key }) => {
      if (key !== this.key) return;
      this.own = this.#read(key); // another tab has decided something
      onChange();
    });
  }

  of(term) {
    const given = this.given.get(term) ?? "open";
    const [verdict, overruled] = this.own.get(term) ?? [];
    // A list that has changed since the verdict was given is the later word.
    return overruled === given ? verdict : given;
  }

  /** Every term with a verdict, whether or not this page lists it. */
  having(verdict) {
    const terms = new Set([...this.given.keys(), ...this.own.keys()]);
    return [...terms].filter((term) => this.of(term) === verdict);
  }

  decide(term, verdict) {
    this.history.push([term, this.of(term)]);
    this.#set(term, verdict);
  }

  /** Take back the last decision, and return its term. */
  undo() {
    const [term, verdict] = this.history.pop() ?? [];
    if (term !== undefined) this.#set(term, verdict);
    return term;
  }

  forget() {
    this.history = [];
    this.replace(new Map());
  }

  /** Decisions that were made at this address before its documents changed. */
  earlier() {
    return this.own.size ? new Map() : this.#read(this.#stored(this.lastHere));
  }

  replace(own) {
    this.own = own;
    try {
      localStorage.setItem(this.key, JSON.stringify([...own]));
      localStorage.setItem(this.lastHere, this.key);
    } catch {
      this.onUnkept();
    }
    this.onChange();
  }

  download(verdict) {
    // The byte order mark spares a reader from guessing the encoding of a short Chinese file.
    const lines = this.having(verdict).map((term) => `${term}\n`);
    const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/plain" }));
    element("a", { href, download: `${verdict}.txt` }).click();
  }

  #set(term, verdict) {
    this.replace(this.own.set(term, [verdict, this.given.get(term) ?? "open"]));
  }

  #read(key) {
    return new Map(JSON.parse(this.#stored(key)));
  }

  #stored(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null; // storage is blocked; the first decision says so
    }
  }
}
