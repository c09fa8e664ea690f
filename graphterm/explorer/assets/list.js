// The ranked list. Only the rows in view exist as elements, so its length does not slow it.

const ROW_HEIGHT = 30; // as in page.css
const NO_FILTERS = { query: "", verdict: "all", kind: "", community: null };

class TermList {
  order = []; // every row, as ranked
  shown = []; // those that pass the filters, as sorted
  selected = null;
  marked = new Set(); // the rows to judge together with the selected one
  view = { ...NO_FILTERS, column: "rank", direction: 1 };
  #drawing = null;
  #pointer = null; // how far down the list's frame the mouse is
  #collator = new Intl.Collator("zh", { numeric: true }); // pinyin order

  constructor(catalogue, decisions, onPick) {
    Object.assign(this, { catalogue, decisions });
    const list = $("#list");
    list.onscroll = () => this.draw();
    list.onpointermove = ({ clientY }) => (this.#pointer = clientY - list.getBoundingClientRect().top);
    list.onpointerleave = () => (this.#pointer = null);
    // On the frame and not on a row, which may be drawn anew between the press and the release.
    list.onmousedown = (event) => {
      const row = this.shown[event.target.closest(".row")?.dataset.place];
      if (row && event.button === 0) onPick(row, event);
    };
    new ResizeObserver(() => this.draw()).observe(list);
    this.order = [...catalogue.ranked];
  }

  /** The rows that a verdict is for. */
  get chosen() {
    return this.marked.size ? [...this.marked] : [this.selected].filter(Boolean);
  }

  get rowsInView() {
    return Math.ceil($("#list").clientHeight / ROW_HEIGHT);
  }

  /** Rows are filtered only here, so that one does not vanish at the moment it is decided. */
  show(changes) {
    const { query, column, direction } = Object.assign(this.view, changes);
    this.query = new Query(query);
    const compare = column === "term" ? this.#collator.compare : (a, b) => (a ?? -1e9) - (b ?? -1e9);
    // A row that is headed by the query comes before one that has it as a variant or in the singular.
    const exact = new Map((query ? this.order : []).filter(({ spellings }) => this.query.isOneOf(spellings))
      .map((row) => [row, 1 + (row.spellings[0] === folded(query)) + (row.term === query)]));
    const exactness = (row) => exact.get(row) ?? 0;
    this.#number();
    this.shown = this.order
      .filter((row) => this.#passes(row))
      .sort((a, b) => exactness(b) - exactness(a) || direction * compare(a[column], b[column]));
    this.marked.clear();
    $("#list").scrollTop = 0;
    this.draw();
    if (!query) this.reveal();
  }

  /** Deal the undecided rows anew, but none down to the next one to read, or to the mouse. */
  reorder() {
    const current = (rows) => [...new Set(rows.map(({ term }) => this.catalogue.rowOf(term)))];
    [this.order, this.shown, this.marked] = [current(this.order), current(this.shown), new Set(current([...this.marked]))];
    this.selected &&= this.catalogue.rowOf(this.selected.term);
    const isOpen = (row) => !this.decisions.termbase.status(row);
    const pointed = this.#pointer === null ? -1 : Math.floor(($("#list").scrollTop + this.#pointer) / ROW_HEIGHT);
    const place = this.shown.indexOf(this.selected);
    const next = place < 0 ? -1 : Math.max(place, this.shown.findIndex((row, at) => at > place && isOpen(row)));
    const held = this.shown.slice(0, 1 + Math.max(next, pointed, this.shown.findLastIndex((row) => this.marked.has(row))));
    const { query, column, direction } = this.view;
    const isRanked = !query && column === "rank" && direction === 1;

    const fixed = this.order.slice(0, isRanked ? this.order.indexOf(held.at(-1)) + 1 : 0);
    const isFixed = new Set(fixed);
    const queue = this.catalogue.ranked.filter((row) => isOpen(row) && !isFixed.has(row)).reverse();
    const rest = this.order.slice(fixed.length).map((row) => (isOpen(row) ? queue.pop() : row)).filter(Boolean);
    const tail = [...rest, ...queue.reverse()];
    this.order = [...fixed, ...tail];
    if (isRanked) this.shown = [...held, ...tail.filter((row) => this.#passes(row))];
    this.admit();
  }

  /** Give a place, at the end, to every row of the termbase. */
  admit() {
    const { termbase } = this.decisions;
    const isKept = (row) => !row.isBare || row === this.selected || termbase.entriesOf(row).length > 0;
    const known = new Set(this.order);
    const added = termbase.rows.filter((row) => !known.has(row));
    this.order = [...this.order.filter(isKept), ...added];
    this.shown = [...this.shown.filter(isKept), ...added.filter((row) => this.#passes(row))];
    this.#number();
    this.draw();
  }

  /** Put a row that the user has added next to the selected one, so that the review goes on there. */
  bringHere(row) {
    for (const rows of [this.order, this.shown]) {
      if (row === this.selected || !rows.includes(this.selected)) continue;
      if (rows.includes(row)) rows.splice(rows.indexOf(row), 1);
      rows.splice(rows.indexOf(this.selected) + 1, 0, row);
    }
    this.#number();
  }

  /** Select a row: alone, or with those up to it (`extend`), or with the others so far (`toggle`). */
  select(row, { extend = false, toggle = false } = {}) {
    const ends = [this.anchor, row].map((one) => this.shown.indexOf(one));
    if (extend && !ends.includes(-1)) {
      this.marked = new Set(this.shown.slice(Math.min(...ends), Math.max(...ends) + 1));
    } else {
      this.marked = new Set(toggle ? this.chosen : []);
      if (toggle && !this.marked.delete(row)) this.marked.add(row);
      this.anchor = row;
    }
    this.selected = this.marked.size && !this.marked.has(row) ? [...this.marked].at(-1) : row;
    this.draw();
  }

  /** The row some steps on from the selected one; the first, if that is not in the list. */
  after(steps) {
    const place = this.shown.indexOf(this.selected);
    const from = place < 0 && Number.isFinite(steps) ? -steps : place;
    return this.shown[Math.min(Math.max(from + steps, 0), this.shown.length - 1)] ?? this.selected;
  }

  /** Scroll as little as shows the selected row and the next few. */
  reveal() {
    const [list, top] = [$("#list"), this.shown.indexOf(this.selected) * ROW_HEIGHT];
    if (top < 0) return;
    const ahead = Math.min(3 * ROW_HEIGHT, list.clientHeight / 3);
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT + ahead - list.clientHeight), top - ahead);
    this.draw();
  }

  /** One key may ask for this several times, and the rows are made once. */
  draw() {
    $("#rows").style.height = `${this.shown.length * ROW_HEIGHT}px`;
    this.#drawing ??= Promise.resolve().then(() => this.#drawRows());
  }

  #drawRows() {
    const rows = $("#rows");
    this.#drawing = null;
    const first = Math.max(Math.floor($("#list").scrollTop / ROW_HEIGHT) - 10, 0);
    rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
    const inView = this.shown.slice(first, first + this.rowsInView + 20);
    rows.replaceChildren(...inView.map((row, place) => this.#row(row, first + place)));
    $("#list").setAttribute("aria-activedescendant", this.selected ? `term-${this.selected.rank}` : "");
  }

  #number() {
    this.order.forEach((row, place) => (row.rank = place + 1));
  }

  #passes(row) {
    const { query, verdict, kind, community } = this.view;
    return (verdict === "all" || (this.decisions.termbase.status(row) || "open") === verdict) &&
      (!kind || row.kind === kind) && (community === null || row.community === community) &&
      (!query || this.query.isIn(row.spellings));
  }

  #row(row, place) {
    const { termbase, store } = this.decisions;
    const translation = termbase.cell(row, "translation") || row.suggested;
    const made = element(
      `div.row.${termbase.status(row) || "open"}${store.isUnsaved(row) ? ".unsaved" : ""}`,
      { id: `term-${row.rank}`, role: "option", ariaSelected: row === this.selected || this.marked.has(row) },
      element("span", {}, count(row.rank)),
      swatch(row.colour),
      element("span.name", { title: row.term },
        element("span.term", { lang: row.language }, row.term), translation ? element("small", {}, translation) : null),
      ...[row.score, row.frequency, row.documents].map((number) => element("span", {}, figure(number))),
    );
    made.dataset.place = place;
    return made;
  }
}
