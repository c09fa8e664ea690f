// Joins the list, the map, the details and the decisions.

const PAUSE_MS = 150; // the map and the address wait this long, so as never to hold up the keys

const catalogue = new Catalogue(data.acronyms);
catalogue.update(data);
const mapped = data.map.nodes.map(({ label, colour }, node) => Object.assign(catalogue.rowOf(label), { node, colour }));
data.map.communities.forEach(({ members }, community) => members.forEach((node) => (mapped[node].community = community)));

const store = new (data.live ? ServerStore : BrowserStore)(catalogue, {
  onChange: showWork,
  onConflict: (conflict, changes) => tellOfConflict(conflict, changes, store),
  onRanking(news) {
    const before = list.selected?.contexts;
    catalogue.update(news);
    decisions.refresh();
    list.reorder();
    showWork();
    if (list.selected?.contexts !== before && !details.isInUse) details.show(list.chosen);
  },
});
const decisions = new Decisions(store);
const list = new TermList(catalogue, decisions, (row, { shiftKey, ctrlKey, metaKey }) =>
  select(row, { extend: shiftKey, toggle: ctrlKey || metaKey, scroll: false }));
const filters = new Filters(list, { onChange: changeView, onAdd: add });
const downloads = new Downloads(decisions, () => list.order);
const details = new Details(catalogue, decisions, {
  onJudge: judge,
  onAdd: add,
  onEdit: showSaving,
  onFollow: follow,
  onCorrect: (text) => goOnAt(decisions.correct(list.selected, text)),
  onRejoin(row) {
    decisions.rejoin(row);
    select(catalogue.rowOf(row.term));
  },
  wayBack: () => (history.state?.from === list.selected?.term ? undefined : history.state?.from),
});
const map = new GraphMap($(".map"), data.map, (node) => node !== null && follow(mapped[node], { frame: false }));
const legend = new Legend($(".legend"), map, data.map.communities, (community) => {
  follow(null);
  changeView({ community });
});
let pause;
let beforeSearch = null; // the row to return to when the search is cleared

function select(row, { frame = true, scroll = true, ...how } = {}) {
  list.select(row, how);
  if (scroll) list.reveal();
  details.show(list.chosen);
  clearTimeout(pause);
  pause = setTimeout(() => {
    keepPlace();
    if (!row) return map.highlight(data.map.communities[legend.chosen]?.members ?? []);
    if (row.node === undefined) map.highlight([]);
    else map.select(row.node);
    if (frame) map.frame(map.lit);
  }, PAUSE_MS);
}

/** Select a row so that the browser's Back returns from it. */
function follow(row, options) {
  if (list.selected && row !== list.selected) {
    keepPlace();
    history.pushState({ from: list.selected.term }, "");
  }
  select(row, options);
}

/** The browser keeps this through a reload, and for each step of its history. */
function keepPlace() {
  const place = { corpus: data.corpus, term: list.selected?.term, view: list.view };
  history.replaceState({ ...history.state, ...place }, "");
}

function restorePlace() {
  const { term, view } = history.state?.corpus === data.corpus ? history.state : {};
  list.show(view && view.community < data.map.communities.length ? view : { ...view, community: null });
  legend.mark(list.view.community);
  select(term ? catalogue.rowOf(term) : null);
  filters.draw();
}

function changeView(changes) {
  const wasSearching = Boolean(list.view.query);
  if (!wasSearching) beforeSearch = list.selected;
  list.show(changes);
  legend.mark(list.view.community);
  filters.draw();
  const isCleared = wasSearching && !list.view.query;
  if (isCleared && beforeSearch) select(beforeSearch);
  else if (details.rows.length > 1) select(list.selected); // the others may be out of sight
}

/** Judge the chosen rows and go on: from an undecided row, to the next that is undecided. */
function judge(status) {
  const rows = list.chosen;
  const isOpen = (row) => !decisions.termbase.status(row);
  const isChosen = new Set(rows);
  const last = list.shown.findLastIndex((row) => isChosen.has(row));
  const skips = rows.some(isOpen);
  decisions.judge(rows, status);
  // A row that was reached from the map or from another term may have no next one in the list.
  if (status && last >= 0) select(list.shown.slice(last + 1).find((row) => !skips || isOpen(row)) ?? list.shown[last]);
}

function add(text) {
  const row = catalogue.rowOfTyped(text);
  decisions.judge([row], ACCEPTED);
  if (list.view.query) changeView({ query: "" });
  goOnAt(row);
}

function goOnAt(row) {
  list.bringHere(row);
  select(row);
  filters.draw();
  $("#list").focus();
}

function showWork() {
  decisions.refresh();
  list.admit();
  filters.draw();
  details.refresh();
  $("#undo").disabled = !decisions.done.length;
  $("#redo").disabled = !decisions.undone.length;
  showSaving();
  const rescue = store.isUnsafeToLeave && button(t`Download the termbase with your unsaved changes`, () => downloads.termbase());
  notify("problem", ...store.problem ? [store.problem, rescue] : []);
}

function showSaving() {
  $("#saved").textContent = document.activeElement?.isEdited ? t`Enter saves what you write` : store.summary;
  $("#saved").classList.toggle("failing", Boolean(store.problem) && store.isUnsafeToLeave);
}

function showList(isShown) {
  $("main").classList.toggle("wide", !isShown);
  $("#widen").textContent = isShown ? t`Hide list` : t`Show list`;
}

const step = (rows) => ({ shiftKey }) => select(list.after(rows()), { extend: shiftKey });
const revisit = (row) => row && select(catalogue.rowOf(row.term));
const [undo, redo] = [() => revisit(decisions.undo()), () => revisit(decisions.redo())];
const writeIn = (column) => () => $(`#details [name=${column}]`)?.focus();
listenToKeys({
  arrowdown: step(() => 1), j: step(() => 1), arrowup: step(() => -1), k: step(() => -1),
  pagedown: step(() => list.rowsInView - 1), pageup: step(() => 1 - list.rowsInView),
  home: step(() => -Infinity), end: step(() => Infinity),
  a: () => judge(ACCEPTED), r: () => judge(REJECTED), u: () => judge(""),
  z: ({ shiftKey }) => (shiftKey ? redo() : undo()), y: redo,
  c: () => $("#correct")?.click(), t: writeIn("translation"), d: writeIn("definition"), n: writeIn("note"),
  "/"() {
    showList(true);
    $("#search").focus();
    $("#search").select();
  },
  "?": () => $("#help").showModal(),
  escape() {
    changeView(NO_FILTERS);
    if (!list.selected) select(null); // which lets go of a community on the map
  },
}, {
  // With no match the keys stay in the box, or the next one would judge the row selected before.
  onSearchEnter: () => (list.shown.length ? follow(list.shown[0]) : $("#search").focus()),
  onSearchEscape: () => changeView({ query: "" }),
});

const { listed, shown } = data.ranking;
$("#title").textContent = translated(data.title);
$("#summary").textContent = t`${data.documents.length} document(s)` + (shown < listed ? ` · ${t`only the first ${shown} of ${listed} terms`}` : "");
$(".zoom").prepend(button(t`Hide list`, () => showList($("main").classList.contains("wide")), { id: "widen" }));
for (const root of [document, $("#guide").content]) {
  for (const other of root.querySelectorAll(data.live ? ".offline" : ".live")) other.remove();
}
$("#help").prepend($("#guide").content.cloneNode(true));
$("#open-help").onclick = () => $("#help").showModal();
$("#open-downloads").onclick = () => $("#downloads").showModal();
[$("#undo").onclick, $("#redo").onclick] = [undo, redo];
addEventListener("popstate", restorePlace);
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // which saves a field
  keepPlace();
  if (store.isUnsafeToLeave) event.preventDefault();
});

list.admit();
restorePlace();
showWork();
store.start();
if (!data.live) {
  offerStoredWork(store, decisions);
  $("#forget").onclick = () => confirm(t`Forget every decision made in this browser on these documents?`) && store.forget();
}
