// One graph by itself, as a notebook shows it.

// graphterm's own attributes in words. The user's keep their names.
const ATTRIBUTES = new Map([
  ["score", t`Score`], ["frequency", t`Occurrences`], ["documents", t`Documents`], ["variants", t`Also written`],
  ["example", t`In context`], ["definition", t`Definition`], ["text", t`Sentence`], ["community_name", t`Community`],
  ["probability", t`Chance that it is a whole term`],
]);
// What the drawing shows by other means, or only a program can use.
const UNSAID = new Set(["label", "community", "kind", "language", "listed", "restart", "restart_against", "relevance", "centrality", "cc", "cs"]);

const map = new GraphMap($(".map"), data, show);
const legend = new Legend($(".legend"), map, data.communities, () => ($("#card").hidden = true));
const spellings = data.nodes.map(({ label }, id) => {
  const { text = "", variants = "" } = data.attributes[id];
  return [label, `${text}`, ...`${variants}`.split("|")].map(folded);
});

// In a notebook the wheel scrolls the notebook, until the drawing is clicked.
let isInUse = false;
addEventListener("pointerdown", () => (isInUse = true), true);
document.documentElement.onmouseleave = () => (isInUse = false);
addEventListener("wheel", (event) => parent === window || isInUse || event.stopPropagation(), true);
addEventListener("keydown", ({ key }) => key === "Escape" && show(null));

function show(id) {
  legend.mark(null);
  $("#card").hidden = id === null;
  if (id === null) return map.highlight([]);
  map.select(id);
  const isTerm = "frequency" in data.attributes[id] || "text" in data.attributes[id];
  const worded = (name, value) => {
    if (typeof value !== "number") return name === "variants" ? value.replaceAll("|", " · ") : value;
    return name === "probability" ? `${Math.round(100 * value)}%` : figure(value);
  };
  const attributes = Object.entries(data.attributes[id])
    .filter(([name]) => !(isTerm && UNSAID.has(name)))
    .map(([name, value]) => [ATTRIBUTES.get(name) ?? name, worded(name, value)]);
  const linked = [...map.neighbours[id]].slice(0, 8).map((other) => data.nodes[other].label);
  if (linked.length) attributes.push([t`Linked to`, linked.join(" · ") + (map.neighbours[id].size > linked.length ? " …" : "")]);
  const isLong = ([, text]) => text.length > 12;
  $("#card").replaceChildren(
    button("×", () => show(null), { id: "close", ariaLabel: t`Close` }),
    element("strong", {}, data.nodes[id].label),
    element("dl.pairs", {}, attributes.filter((pair) => !isLong(pair)).flatMap(([name, text]) =>
      [element("dt.faint", {}, name), element("dd", {}, text)])),
    ...attributes.filter(isLong).map(([name, text]) => element("p", {}, element("span.faint", {}, name), " ", text)),
  );
}

$("#search").oninput = ({ target }) => {
  const [text, query] = [target.value.trim(), new Query(target.value)];
  const found = text ? map.bySize.filter((id) => query.isIn(spellings[id])) : [];
  const exact = found.find((id) => query.isOneOf(spellings[id])) ?? (found.length === 1 ? found[0] : null);
  show(exact);
  if (exact === null) map.highlight(found);
  if (text && !found.length) Object.assign($("#card"), { hidden: false, textContent: t`No node matches.` });
  map.frame(text ? map.lit : map.bySize);
};

$("#title").textContent = translated(data.title);
$("#key").textContent = [
  data.edges.length < data.links
    ? t`${data.nodes.length} node(s), with the strongest ${data.edges.length} of their ${data.links} links.`
    : t`${data.nodes.length} node(s) and ${data.links} link(s).`,
  data.isScored ? t`A larger dot has a higher score.` : t`A larger dot has more links.`,
  t`A colour is a group of closely linked nodes.`,
  data.attributes.some(({ kind }) => kind === "sentence") ? t`Grey dots are sentences.` : "",
].join(" ");
