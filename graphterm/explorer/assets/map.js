// vis-network draws the graph, and pans, zooms and finds what is under the pointer.

const MARGIN = { x: 56, y: 58 }; // pixels kept free around a fitted view
// vis-network glides in a fixed number of frames, which a large graph would drag out.
const MOST_EDGES_TO_GLIDE = 1500;

class GraphMap {
  /** `onPick` gets the number of a clicked node, or null for the background. */
  constructor(container, { nodes, edges, directed }, onPick) {
    this.canvas = container.querySelector(".canvas");
    this.nodes = nodes;
    this.bySize = [...nodes.keys()].sort((a, b) => nodes[b].size - nodes[a].size || a - b);
    this.lit = [];
    this.centre = this.hovered = null;
    this.glide = edges.length <= MOST_EDGES_TO_GLIDE && !matchMedia("(prefers-reduced-motion)").matches
      && { duration: 250, easingFunction: "easeInOutQuad" };
    // A notebook may lay its frame out only when that is scrolled into view.
    const sizing = new ResizeObserver(() => {
      if (!this.canvas.clientWidth || !this.canvas.clientHeight) return;
      sizing.disconnect();
      if (nodes.length) this.#draw(container, edges, directed, onPick);
      document.body.dataset.ready = "";
    });
    sizing.observe(this.canvas);
  }

  /** Fade all but some nodes; with a `centre`, draw its links to them too. */
  highlight(lit, centre = null) {
    this.centre = centre;
    this.lit = centre === null ? lit : [centre, ...lit];
    this.network?.redraw();
  }

  /** Bring some nodes into view. */
  frame(ids, animation = this.glide) {
    if (!ids.length || !this.network) return;
    const { position, scales } = this.#viewOf(ids);
    const closest = this.whole * Math.max(1.5, Math.sqrt(this.nodes.length) / 8);
    this.network.moveTo({ position, scale: Math.min(...scales, closest), animation });
  }

  /** Fill the pane again after its size has changed. */
  refit() {
    this.network?.setSize("100%", "100%");
    this.frame(this.bySize, false);
  }

  #draw(container, edges, directed, onPick) {
    const { nodes } = this;
    const [across, down] = this.#viewOf(this.bySize).scales;
    const stretch = Math.min(Math.max(down / across, 0.7), 1.8); // towards the shape of the pane
    for (const node of nodes) node.y *= stretch;
    this.whole = Math.min(across, down / stretch, 3);
    const unit = Math.min(1.2, 0.5 / this.whole); // or a small graph would be all dots
    for (const node of nodes) node.radius = (9 + 13 * node.size) * unit;
    const colourOf = (from, to) =>
      nodes[from].colour === nodes[to].colour || directed ? `${nodes[to].colour}90` : "#94a3b850";
    this.network = new vis.Network(
      this.canvas,
      {
        nodes: nodes.map(({ x, y, radius, colour }, id) => ({ id, x, y, size: radius, color: colour })),
        edges: edges.map(([from, to], id) => ({ id, from, to, color: colourOf(from, to) })),
      },
      {
        physics: false,
        layout: { improvedLayout: false, randomSeed: 0 },
        nodes: { shape: "dot", borderWidth: 0 },
        edges: { smooth: false, width: 2 * unit, arrows: { to: { enabled: directed, scaleFactor: 0.6 * unit } } },
        interaction: { dragNodes: false, selectable: false, hideEdgesOnDrag: !this.glide, hideEdgesOnZoom: !this.glide },
      },
    );
    this.overlay = new Overlay(this);
    this.network.on("afterDrawing", (context) => this.overlay.draw(context));
    this.network.on("click", ({ pointer }) => onPick(this.#nodeAt(pointer.DOM)));
    this.canvas.onpointermove = ({ buttons, offsetX: x, offsetY: y }) => this.#hover(buttons ? null : this.#nodeAt({ x, y }));
    this.canvas.onpointerleave = () => this.#hover(null);
    const zoom = (factor) => () => this.network.moveTo({ scale: this.network.getScale() * factor, animation: this.glide });
    container.querySelector(".zoom-in").onclick = zoom(1.6);
    container.querySelector(".zoom-out").onclick = zoom(1 / 1.6);
    container.querySelector(".zoom-all").onclick = () => this.frame(this.bySize);
    this.frame(this.bySize, false);
  }

  /** The middle of some nodes, and the scales at which they fill the width and the height. */
  #viewOf(ids) {
    const position = {};
    const scales = Object.entries({ x: this.canvas.clientWidth, y: this.canvas.clientHeight }).map(([axis, pixels]) => {
      const values = ids.map((id) => this.nodes[id][axis]);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      position[axis] = (least + most) / 2;
      return Math.max(pixels - 2 * MARGIN[axis], pixels / 2) / (most - least || 1);
    });
    return { position, scales };
  }

  #nodeAt(point) {
    return this.overlay.labelAt(point) ?? this.network.getNodeAt(point) ?? null;
  }

  #hover(id) {
    if (id === this.hovered) return;
    this.hovered = id;
    this.canvas.style.cursor = id === null ? "" : "pointer";
    this.network.redraw();
  }
}
