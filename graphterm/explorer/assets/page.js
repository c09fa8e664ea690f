// Joins the list, the map, the details and the decisions, and listens to the keyboard.

const data = await loadData();
const terms = data.terms;
const termsByName = new Map(terms.map((term) => [term.term, term]));
const mapped = data.map.rows.map((row) => terms[row]);

terms.forEach((term, row) => Object.assign(term, {
  rank: row + 1, node: null, contexts: [], places: [], neighbours: [], longer: [], shorter: [],
}));
mapped.forEach((term, node) => Object.assign(term, { node, colour: data.map.nodes[node].colour }));
data.map.communities.forEach(({ members }, community) => {
  for (const node of members) mapped[node].community = community;
});
for (const context of data.contexts) terms[context[0]].contexts.push(context);
for (const [row, ...place] of data.places) terms[row].places.push(place);
for (const [row, ...neighbour] of data.neighbours) terms[row].neighbours.push(neighbour);
for (const [longer, shorter] of data.nested) {
  terms[longer].shorter.push(shorter);
  terms[shorter].longer.push(longer);
}

const decisions = new Decisions(data, {
  onChange: showDecisions,
  onUnkept() {
    notify("This browser does not let the page keep your decisions. Download them before you leave.");
    onbeforeunload = (event) => event.preventDefault();
  },
});
const list = new TermList(terms, decisions, select);
const details = new Details(data, { onPick: select, onDecide: decide });
const map = new GraphMap($(".map"), data.map, (node) => select(mapped[node] ?? null, { follow: false }));
const legend = new Legend($(".legend"), map, data.map.communities, (community) => {
  select(null);
  clearTimeout(following);
  list.filter({ community });
});
let following;

function select(term, { follow = true } = {}) {
  list.select(term);
  details.show(term);
  details.mark(decisions);
  // The map waits for a pause, so that it never holds up someone who is typing verdicts.
  clearTimeout(following);
  following = setTimeout(() => {
    const neighbours = term?.neighbours.map(([row]) => terms[row].node).filter((node) => node !== null);
    map.highlight(neighbours ?? data.map.communities[legend.chosen]?.members ?? [], term?.node ?? null);
    if (term && follow) map.frame(map.lit);
  }, follow ? 150 : 0);
}

function decide(verdict) {
  if (!list.selected) return;
  decisions.decide(list.selected.term, verdict);
  // A term that was reached from the map or from another term may have no next one in the list.
  if (verdict !== "open" && list.shown.includes(list.selected)) select(list.after(1));
}

function showDecisions() {
  for (const verdict of ["accept", "reject"]) {
    const decided = decisions.having(verdict).length;
    const button = $(`#download-${verdict}`);
    button.textContent = `↓ ${verdict}.txt (${count(decided)})`;
    button.disabled = !decided;
    button.onclick = () => decisions.download(verdict);
  }
  const decided = terms.filter(({ term }) => decisions.of(term) !== "open").length;
  $("#progress").textContent = `${count(decided)} decided`;
  list.draw();
  details.mark(decisions);
}

function showEverything() {
  $("#search").value = "";
  legend.mark(null);
  list.filter({ query: "", verdict: "all", community: null });
  select(null);
  map.frame(map.bySize);
}

function notify(...content) {
  $("#notice").replaceChildren(...content);
  $("#notice").hidden = !content.length;
}

function undo() {
  const term = termsByName.get(decisions.undo());
  if (term) select(term);
}

const step = (rows) => () => select(list.after(rows));
const KEYS = new Map(Object.entries({
  arrowdown: step(1), j: step(1), arrowup: step(-1), k: step(-1),
  home: step(-Infinity), end: step(Infinity),
  pagedown: () => select(list.after(list.rowsInView - 1)),
  pageup: () => select(list.after(1 - list.rowsInView)),
  a: () => decide("accept"), r: () => decide("reject"), u: () => decide("open"), z: undo,
  "/": () => $("#search").select(), "?": () => $("#help").showModal(), escape: showEverything,
}));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.isComposing || event.keyCode === 229 || $("#help").open) return; // an input method's keys
  if (event.target === $("#search")) {
    if (!["enter", "arrowdown", "escape"].includes(key)) return;
    $("#list").focus();
    if (key === "escape") showEverything();
    else select(list.shown[0] ?? null);
  } else {
    const isShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    const isHeldVerdict = event.repeat && ["a", "r"].includes(key); // would judge terms unread
    if (isShortcut || isHeldVerdict || !KEYS.has(key)) return;
    KEYS.get(key)();
  }
  event.preventDefault();
});

$("#title").textContent = data.title;
$("#summary").textContent = data.summary;
$(".zoom").prepend(element("button", {
  id: "widen",
  onclick({ target }) {
    target.textContent = $("main").classList.toggle("wide") ? "Show list" : "Hide list";
    map.refit();
  },
}, "Hide list"));
$("#help").prepend($("#guide").content.cloneNode(true));
$("#open-help").onclick = KEYS.get("?");
$("#forget").onclick = () => confirm("Forget every decision made in this browser on these documents?") && decisions.forget();
details.show(null);
showDecisions();

const earlier = decisions.earlier();
if (earlier.size) {
  const answer = (text, own) => element("button", {
    onclick() {
      notify();
      decisions.replace(new Map([...own, ...decisions.own]));
    },
  }, text);
  notify(
    `You made ${plural(earlier.size, "decision")} on an earlier page of this name, with other documents.`,
    answer("Carry them over", earlier), answer("Start afresh", []),
  );
}
