// The ranked list. Only the rows in view exist as elements, so its length does not slow it.

const ROW_HEIGHT = 28; // as in page.css

class TermList {
  constructor(terms, decisions, onPick) {
    Object.assign(this, { terms, decisions, onPick });
    this.filters = { query: "", verdict: "all", community: null };
    this.order = { column: "rank", direction: 1 };
    this.selected = null;
    this.searched = terms.map(({ term, variants }) => [term, ...variants].map(folded));
    this.collator = new Intl.Collator("zh", { numeric: true }); // pinyin order
    $("#list").onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe($("#list"));
    $("#search").oninput = ({ target }) => this.filter({ query: folded(target.value) });
    for (const button of $("#filters").children) {
      button.onclick = () => this.filter({ verdict: button.dataset.filter });
    }
    for (const button of $("#columns").children) button.onclick = () => this.#sort(button.dataset.sort);
    this.filter({});
  }

  /** Rows are filtered only here, so that one does not vanish at the moment it is decided. */
  filter(changes) {
    const { query, verdict, community } = Object.assign(this.filters, changes);
    const { column, direction } = this.order;
    const compare = column === "term" ? this.collator.compare : (a, b) => a - b;
    const spellings = (term) => this.searched[term.rank - 1];
    const isExact = (term) => column === "rank" && spellings(term).includes(query);
    this.shown = this.terms
      .filter((term) => spellings(term).some((spelling) => spelling.includes(query)))
      .filter((term) => verdict === "all" || this.decisions.of(term.term) === verdict)
      .filter((term) => community === null || term.community === community)
      .sort((a, b) => isExact(b) - isExact(a) || direction * compare(a[column], b[column]));
    for (const button of $("#filters").children) {
      button.setAttribute("aria-pressed", button.dataset.filter === verdict);
    }
    for (const button of $("#columns").children) {
      button.dataset.direction = button.dataset.sort === column ? direction : "";
    }
    const all = plural(this.terms.length, "term");
    $("#shown").textContent = this.shown.length < this.terms.length ? `${count(this.shown.length)} of ${all}` : all;
    $("#list").scrollTop = 0;
    this.draw();
  }

  select(term) {
    this.selected = term;
    const list = $("#list");
    const top = this.shown.indexOf(term) * ROW_HEIGHT;
    if (top >= 0) {
      const ahead = Math.min(3 * ROW_HEIGHT, list.clientHeight / 3); // the next rows stay in sight
      const least = top + ROW_HEIGHT + ahead - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, least), top - ahead);
    }
    this.draw();
  }

  /** The term some rows on from the selected one; the first, if that is not in the list. */
  after(steps) {
    const place = this.shown.indexOf(this.selected);
    const from = place < 0 && Number.isFinite(steps) ? -steps : place;
    return this.shown[Math.min(Math.max(from + steps, 0), this.shown.length - 1)] ?? this.selected;
  }

  get rowsInView() {
    return Math.ceil($("#list").clientHeight / ROW_HEIGHT);
  }

  draw() {
    const rows = $("#rows");
    rows.style.height = `${this.shown.length * ROW_HEIGHT}px`;
    const first = Math.max(Math.floor($("#list").scrollTop / ROW_HEIGHT) - 10, 0);
    rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
    rows.replaceChildren(...this.shown.slice(first, first + this.rowsInView + 20).map((term) => this.#row(term)));
    $("#list").setAttribute("aria-activedescendant", this.selected ? `term-${this.selected.rank}` : "");
  }

  #sort(column) {
    const usual = ["rank", "term"].includes(column) ? 1 : -1;
    this.order = { column, direction: column === this.order.column ? -this.order.direction : usual };
    this.filter({});
  }

  #row(term) {
    return element(
      `div.row.${this.decisions.of(term.term)}`,
      { id: `term-${term.rank}`, role: "option", ariaSelected: term === this.selected, onclick: () => this.onPick(term) },
      element("span", {}, count(term.rank)),
      element("span.term", { title: term.term, lang: term.language }, swatch(term.colour), term.term),
      element("span", {}, figure(term.score)),
      element("span", {}, count(term.frequency)),
      element("span", {}, count(term.documents)),
    );
  }
}
