// The offline page keeps its work in the browser, under the fingerprint of the documents, as a
// record for each cell. The records lie over the lists and the termbase that the run was given.
//
// A record is {term, column, value, over, edition, handed}: `over` is what the given lists said
// when it was made, `edition` their fingerprint, and `handed` whether it has got into a file since.

const PREFIX = "graphterm-2:";
// The first release kept [[term, [verdict, overruled]], …]. That is read, and never written.
const FIRST_PREFIX = "graphterm:";
const FIRST_VERDICTS = { accept: ACCEPTED, reject: REJECTED, open: "" };

class BrowserStore {
  #kept = null; // the state, and the stored texts that it stands for
  #unkept = null; // the state, once the browser has refused to keep it

  constructor(catalogue, { onChange }) {
    Object.assign(this, { catalogue, onChange, given: new Termbase(data.termbase, catalogue) });
    addEventListener("storage", ({ key }) => key?.endsWith(data.corpus) && onChange()); // another tab
  }

  start() {
    const isListed = (record) => record.value && record.value === this.#given(record);
    if (this.#read().records.some((record) => !record.handed && isListed(record))) this.#handOver(isListed);
  }

  get problem() {
    return this.#unkept && t`This browser does not let the page keep your decisions. Download them before you leave.`;
  }

  get summary() {
    return this.#unkept ? t`Not saved` : t`Kept in this browser`;
  }

  get isUnsafeToLeave() {
    return this.#unkept !== null;
  }

  isUnsaved = () => false;

  termbase() {
    const termbase = new Termbase(data.termbase, this.catalogue);
    const given = new Set(termbase.entries.map(({ term }) => term));
    for (const record of this.#read().records.filter((one) => this.#holds(one))) {
      for (const change of changesOfRecord(record, termbase)) termbase.apply({ ...change, drop: !given.has(change.term) });
    }
    return termbase;
  }

  submit(changes) {
    const made = changes.flatMap(({ term, cells }) => Object.entries(cells).map(([column, value]) =>
      ({ term, column, value, over: this.#given({ term, column }), edition: data.edition })));
    this.#update(({ records }) => ({ records: [...records, ...made] }));
  }

  /** Note that a download has the verdicts of one `status`, or else all the work. */
  downloaded(status) {
    this.#handOver((record) => this.#holds(record) && (!status || (record.column === "status" && record.value === status)));
  }

  /** Records that were downloaded, but that the lists now lack: the user has deleted their lines. */
  deleted() {
    return this.#read().records.filter((record) => record.value && !this.#holds(record) && !this.#given(record));
  }

  /** The work on other documents, or on the same ones as another release read them. */
  others() {
    const { answered } = this.#read();
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const corpora = keys.map((key) => [PREFIX, FIRST_PREFIX].some((prefix) => key.startsWith(prefix)) && key.split(":")[1]);
    const lastHere = stored(`graphterm-last:${location.pathname}`);
    return [...new Set(corpora)].filter((corpus) => corpus && corpus !== data.corpus).map((corpus) => {
      const { records, paths } = stateOf(corpus, this.catalogue);
      const wasHere = paths.includes(location.pathname) || lastHere === FIRST_PREFIX + corpus;
      return { corpus, records, wasHere, isAnswered: answered.includes(corpus) };
    });
  }

  answer(corpus) {
    this.#update(({ answered }) => ({ answered: [...answered, corpus] }));
  }

  forget() {
    attempt(() => localStorage.removeItem(FIRST_PREFIX + data.corpus));
    this.#update(() => ({ records: [] }));
  }

  /** Whether a record is a later word than the given lists. */
  #holds(record) {
    const given = this.#given(record);
    if (record.edition === data.edition || given === record.value) return true;
    const isOfGivenKind = data.givenKinds.includes(record.column === "status" ? record.value : "termbase");
    return !(record.handed && isOfGivenKind) && (!given || given === record.over);
  }

  #given({ term, column }) {
    const row = this.catalogue.rowOf(term);
    return column === "status" ? this.given.status(row) : this.given.cell(row, column);
  }

  #handOver(isHanded) {
    const handed = (record) => (isHanded(record) ? { ...record, handed: true, edition: data.edition } : record);
    this.#update(({ records }) => ({ records: records.map(handed) }));
  }

  #read() {
    if (this.#unkept) return this.#unkept;
    // Parsing is the slow part, and is needed only when another tab has written.
    const texts = [PREFIX, FIRST_PREFIX].map((prefix) => stored(prefix + data.corpus));
    if (!texts.every((text, place) => text === this.#kept?.texts[place])) this.#kept = { texts, state: stateOf(data.corpus, this.catalogue) };
    return this.#kept.state;
  }

  #update(change) {
    const old = this.#read();
    const state = { ...old, ...change(old), paths: [...new Set([...old.paths, location.pathname])] };
    state.records = latest(state.records);
    try {
      const text = JSON.stringify(state);
      localStorage.setItem(PREFIX + data.corpus, text);
      this.#kept = { texts: [text, stored(FIRST_PREFIX + data.corpus)], state };
      this.#unkept = null;
    } catch {
      this.#unkept = state;
    }
    this.onChange();
  }
}

/** A record's term may be spelt as an earlier page or release spelt it. */
function changesOfRecord({ term, column, value }, termbase) {
  if (column === "parted_from") return [termbase.changeOf(term, column, value)];
  return termbase.changesFor(termbase.catalogue.rowOf(term), column, value, term);
}

function stateOf(corpus, catalogue) {
  const first = attempt(() => JSON.parse(stored(FIRST_PREFIX + corpus)).map(([term, [verdict, overruled]]) =>
    ({ term, column: "status", value: FIRST_VERDICTS[verdict] ?? "", over: FIRST_VERDICTS[overruled] })));
  // Where two of its rows are now one, the verdict on the headword is the one that counts.
  const isHeadword = ({ term }) => catalogue.rowOf(term).term === term;
  first?.sort((a, b) => isHeadword(a) - isHeadword(b));
  const state = { records: [], answered: [], paths: [], ...attempt(() => JSON.parse(stored(PREFIX + corpus))) };
  return { ...state, records: latest([...first ?? [], ...state.records]) };
}

/** The last record of each cell, oldest first. */
function latest(records) {
  const cells = new Map();
  for (const record of records) {
    const cell = `${record.column}\n${record.term}`;
    cells.delete(cell);
    cells.set(cell, record);
  }
  return [...cells.values()];
}

const stored = (key) => attempt(() => localStorage.getItem(key));

/** Storage may be blocked, which the first decision tells the user. */
function attempt(read) {
  try {
    return read();
  } catch {
    return null;
  }
}
