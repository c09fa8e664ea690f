// One graph by itself, as a notebook shows it.

const graph = await loadData();
const map = new GraphMap($(".map"), graph, show);
const legend = new Legend($(".legend"), map, graph.communities, () => ($("#card").hidden = true));
const neighbours = graph.nodes.map(() => []);
for (const [one, other] of graph.edges) {
  neighbours[one].push(other);
  neighbours[other].push(one);
}

// In a notebook the wheel scrolls the notebook, until the drawing is clicked.
let isInUse = false;
addEventListener("pointerdown", () => (isInUse = true), true);
document.documentElement.onmouseleave = () => (isInUse = false);
addEventListener("wheel", (event) => parent === window || isInUse || event.stopPropagation(), true);

function show(id) {
  legend.mark(null);
  map.highlight(id === null ? [] : neighbours[id], id);
  $("#card").hidden = id === null;
  if (id === null) return;
  const attributes = Object.entries(graph.attributes[id]);
  const isLong = ([, value]) => String(value).length > 12 && typeof value === "string";
  const pairs = attributes.filter((pair) => !isLong(pair)).flatMap(([name, value]) => [
    element("dt.faint", {}, name),
    element("dd", {}, typeof value === "number" ? figure(value) : value),
  ]);
  $("#card").replaceChildren(
    element("strong", {}, graph.nodes[id].label),
    element("dl.pairs", {}, pairs),
    ...attributes.filter(isLong).map(([name, text]) =>
      element("p", {}, element("span.faint", {}, name), " ", text)),
  );
}

$("#search").oninput = ({ target }) => {
  const query = folded(target.value);
  const textOf = (id) => folded(graph.nodes[id].label + (graph.attributes[id].text ?? ""));
  const found = query ? map.bySize.filter((id) => textOf(id).includes(query)) : [];
  const exact = found.find((id) => textOf(id) === query) ?? (found.length === 1 ? found[0] : null);
  show(exact);
  if (exact === null) map.highlight(found);
  map.frame(query ? map.lit : map.bySize);
};
