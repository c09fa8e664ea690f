// The controls above the list, and what is said under it: why rows are missing, and how far the review is.

const RECENT = { verdicts: 50, fewTerms: 5 }; // with so few terms in the latest verdicts, few are left

class Filters {
  constructor(list, { onChange, onAdd }) {
    Object.assign(this, { list, onChange, onAdd });
    $("#search").oninput = ({ target }) => onChange({ query: tidied(target.value) });
    $("#kind").onchange = ({ target }) => onChange({ kind: target.value });
    $("#kind").hidden = !list.order.some(({ kind }) => kind === "name");
    for (const one of $("#verdicts").children) one.onclick = () => onChange({ verdict: one.dataset.filter });
    for (const one of $("#columns").children) one.onclick = () => onChange(this.#sorted(one.dataset.sort));
  }

  draw() {
    const { view, shown, order } = this.list;
    if (tidied($("#search").value) !== view.query) $("#search").value = view.query;
    $("#kind").value = view.kind;
    for (const one of $("#verdicts").children) one.ariaPressed = one.dataset.filter === view.verdict;
    for (const one of $("#columns").children) one.dataset.direction = one.dataset.sort === view.column ? view.direction : "";
    $("#shown").textContent = shown.length < order.length ? t`${shown.length} of ${order.length} term(s)` : t`${order.length} term(s)`;
    $("#hints").replaceChildren(...this.#hints().filter(Boolean));
    this.#progress();
  }

  #hints() {
    const { view, shown, order, query, catalogue, decisions } = this.list;
    const hint = (...content) => element("p", {}, ...content);
    const hidden = view.query ? order.filter(({ spellings }) => query.isIn(spellings)).length - shown.length : 0;
    const typed = view.query && catalogue.rowOfTyped(view.query);
    return [
      view.community !== null && hint(t`Only the community ${data.map.communities[view.community].name}`,
        button(t`Show all`, () => this.onChange({ community: null }))),
      !shown.length && !hidden && hint(view.query ? t`No listed term matches.` : t`There are no such terms.`),
      hidden > 0 && hint(t`The filters hide ${hidden} matching term(s).`,
        button(t`Show all`, () => this.onChange({ ...NO_FILTERS, query: view.query }))),
      typed && !order.includes(typed) && !decisions.termbase.status(typed) &&
        hint(button(t`Add “${view.query}” as a term`, () => this.onAdd(view.query), { id: "add" })),
    ];
  }

  #progress() {
    const { order, decisions: { termbase } } = this.list;
    // The termbase has its rows in the order in which they were first judged.
    const verdicts = termbase.rows.map((row) => termbase.status(row)).filter(Boolean);
    const accepted = (some) => some.filter((status) => status === ACCEPTED).length;
    const recent = verdicts.slice(-RECENT.verdicts);
    $("#progress").textContent = t`${verdicts.length} decided, ${accepted(verdicts)} accepted`;
    Object.assign($("#bar"), { max: order.length || 1, value: verdicts.length });
    const isTelling = recent.length === RECENT.verdicts && termbase.rows.some((row) => termbase.status(row) === ACCEPTED);
    const [isDone, isDry] = [verdicts.length > 0 && verdicts.length >= order.length, isTelling && accepted(recent) <= RECENT.fewTerms];
    const lately = isTelling ? t`You accepted ${accepted(recent)} of the last ${recent.length}.` : "";
    $("#outlook").textContent = isDone ? t`Every listed term is decided.` : `${lately}${isDry ? ` ${t`Few terms are left to find.`}` : ""}`;
    $("#outlook").classList.toggle("ending", isDone || isDry);
  }

  #sorted(column) {
    const { view } = this.list;
    const usual = ["rank", "term"].includes(column) ? 1 : -1;
    return { column, direction: column === view.column ? -view.direction : usual };
  }
}
