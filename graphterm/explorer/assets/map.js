// A graph whose nodes have their places: its dots and lines, and what is under the pointer.

const MARGIN = { x: 56, y: 58 }; // pixels kept free around a fitted view
// A graph with more edges jumps instead of gliding, and is dragged without them.
const MOST_EDGES_TO_GLIDE = 1500;
const ZOOM = { step: 1.6, least: 0.25, most: 40 }; // the limits are relative to the whole map
const DOT_SLACK = 2; // pixels by which a click may miss

class GraphMap {
  /** `onPick` gets the number of a clicked node, or null for the background. */
  constructor(container, { nodes, edges, directed }, onPick) {
    this.canvas = container.querySelector(".canvas");
    Object.assign(this, { nodes, edges, directed });
    this.bySize = [...nodes.keys()].sort((a, b) => nodes[b].size - nodes[a].size || a - b);
    this.neighbours = nodes.map(() => new Set());
    for (const [one, other] of edges) {
      this.neighbours[one].add(other);
      this.neighbours[other].add(one);
    }
    this.lit = [];
    this.places = []; // of the dots, in pixels, as last painted
    this.centre = this.hovered = null;
    this.glide = edges.length <= MOST_EDGES_TO_GLIDE && !matchMedia("(prefers-reduced-motion)").matches;
    // A notebook may lay its frame out only when that is scrolled into view.
    const sizing = new ResizeObserver(() => {
      if (!this.canvas.clientWidth || !this.canvas.clientHeight) return;
      sizing.disconnect();
      if (nodes.length) this.#open(container, onPick);
      document.body.dataset.ready = "";
    });
    sizing.observe(this.canvas);
  }

  /** Fade all but some nodes. */
  highlight(lit) {
    Object.assign(this, { lit, centre: null });
    this.viewport?.redraw();
  }

  /** Fade all but one node and those that the map joins it to. */
  select(id) {
    this.highlight([...new Set([id, ...this.neighbours[id]])]);
    this.centre = id;
  }

  /** Bring some nodes into view. */
  frame(ids, glide = this.glide) {
    if (!ids.length || !this.viewport) return;
    const { position, scales } = this.#viewOf(ids);
    const closest = this.whole * Math.max(1.5, Math.sqrt(this.nodes.length) / 8);
    this.viewport.moveTo({ ...position, scale: Math.min(...scales, closest) }, glide);
  }

  #open(container, onPick) {
    const { nodes } = this;
    const [across, down] = this.#viewOf(this.bySize).scales;
    const stretch = Math.min(Math.max(down / across, 0.7), 1.8); // towards the shape of the pane
    for (const node of nodes) node.y *= stretch;
    this.whole = Math.min(across, down / stretch, 3);
    this.unit = Math.min(1.2, 0.5 / this.whole); // or a small graph would be all dots
    for (const node of nodes) node.radius = (9 + 13 * node.size) * this.unit;
    this.overlay = new Overlay(this);
    this.viewport = new Viewport(this.canvas, {
      paint: (context) => this.#paint(context),
      onClick: (point) => onPick(this.#nodeAt(point)),
      onHover: (point) => this.#hover(point && this.#nodeAt(point)),
      least: this.whole * ZOOM.least,
      most: this.whole * ZOOM.most,
    });
    const zoom = (factor) => () => this.viewport.moveTo({ scale: this.viewport.view.scale * factor }, this.glide);
    container.querySelector(".zoom-in").onclick = zoom(ZOOM.step);
    container.querySelector(".zoom-out").onclick = zoom(1 / ZOOM.step);
    container.querySelector(".zoom-all").onclick = () => this.frame(this.bySize);
    this.frame(this.bySize, false);
  }

  #paint(context) {
    const { viewport, nodes } = this;
    const { scale } = viewport.view;
    this.places = nodes.map((node) => ({ ...viewport.pixelsOf(node), radius: node.radius * scale }));
    if (!viewport.isMoving || this.edges.length <= MOST_EDGES_TO_GLIDE) {
      context.lineWidth = 2 * this.unit * scale;
      for (const [from, to] of this.edges) this.#paintEdge(context, from, to);
    }
    this.places.forEach(({ x, y, radius }, id) => {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fillStyle = nodes[id].colour;
      context.fill();
    });
    this.overlay.draw(context);
  }

  #paintEdge(context, from, to) {
    const [start, end] = [this.places[from], this.places[to]];
    const { colour } = this.nodes[to];
    context.strokeStyle = this.directed || colour === this.nodes[from].colour ? `${colour}90` : "#94a3b850";
    context.beginPath();
    if (from === to) {
      context.arc(end.x + end.radius, end.y - end.radius, end.radius, 0, 2 * Math.PI);
    } else {
      context.moveTo(start.x, start.y);
      context.lineTo(end.x, end.y);
    }
    if (this.directed && from !== to) {
      const back = Math.atan2(start.y - end.y, start.x - end.x);
      const step = ({ x, y }, angle, length) => ({ x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) });
      const tip = step(end, back, end.radius);
      const [left, right] = [-0.4, 0.4].map((turn) => step(tip, back + turn, 9 * context.lineWidth));
      context.moveTo(left.x, left.y);
      context.lineTo(tip.x, tip.y);
      context.lineTo(right.x, right.y);
    }
    context.stroke();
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

  /** The nearest dot under a point, or else the label there. */
  #nodeAt(point) {
    const away = (id) => distance(this.places[id], point);
    const dots = [...this.places.keys()].filter((id) => away(id) <= this.places[id].radius + DOT_SLACK);
    return dots.sort((a, b) => away(a) - away(b))[0] ?? this.overlay.labelAt(point) ?? null;
  }

  #hover(id) {
    if (id === this.hovered) return;
    this.hovered = id;
    this.canvas.style.cursor = id === null ? "" : "pointer";
    this.viewport.redraw();
  }
}
