// Labels and highlights, laid over the map. Labels keep their size at any zoom, and never overlap.

const CROWDED = 150; // nodes, above which labels keep further apart

const apart = (one, other, air) =>
  one.left > other.right + air || one.right < other.left - air ||
  one.top > other.bottom + air || one.bottom < other.top - air;

class Overlay {
  constructor(map) {
    this.map = map;
    this.labels = [];
    this.family = getComputedStyle(map.canvas).fontFamily;
    this.widths = new Map();
  }

  labelAt({ x, y }) {
    return this.labels.find((label) => !apart(label, { left: x, right: x, top: y, bottom: y }, 0))?.id;
  }

  draw(context) {
    const { viewport, places, lit } = this.map;
    this.places = places;
    this.view = { left: 0, top: 0, right: viewport.width, bottom: viewport.height };
    context.save();
    if (lit.length) this.#highlight(context);
    this.labels = this.#placeLabels(context);
    this.#writeLabels(context);
    context.restore();
  }

  #highlight(context) {
    const { nodes, lit, centre } = this.map;
    const { places } = this;
    context.fillStyle = "#ffffff88";
    context.fillRect(0, 0, this.view.right, this.view.bottom);
    context.lineWidth = 1.5;
    context.beginPath();
    for (const id of centre === null ? [] : lit) {
      context.moveTo(places[centre].x, places[centre].y);
      context.lineTo(places[id].x, places[id].y);
    }
    context.strokeStyle = "#47556970";
    context.stroke();
    for (const id of [...lit].reverse()) {
      context.beginPath();
      context.arc(places[id].x, places[id].y, places[id].radius + 1, 0, 2 * Math.PI);
      context.fillStyle = nodes[id].colour;
      context.strokeStyle = id === centre ? "#0f172a" : "#ffffff";
      context.fill();
      context.stroke();
    }
  }

  /** As many labels as fit without touching, the most important first. */
  #placeLabels(context) {
    const { nodes, bySize } = this.map;
    const lit = new Set(this.map.lit);
    const dots = [...lit].map((id) => this.#dot(id));
    const labels = [];
    for (const id of new Set([...lit, ...bySize])) {
      if (apart(this.#dot(id), this.view, 0)) continue;
      const sparing = nodes.length > CROWDED && !lit.has(id);
      const free = this.#spots(context, id).slice(0, sparing ? 2 : 4).filter((spot) =>
        spot.left >= 0 && spot.right <= this.view.right && spot.top >= 0 && spot.bottom <= this.view.bottom &&
        labels.every((label) => apart(spot, label, sparing ? 7 : 2)));
      const clear = free.find((spot) => dots.every((dot) => apart(spot, dot, 0)));
      const chosen = clear ?? (lit.has(id) && free[0]);
      if (chosen) labels.push({ ...chosen, colour: lit.size && !lit.has(id) ? "#8290a4" : "#1e293b" });
    }
    return labels;
  }

  #writeLabels(context) {
    const { nodes, hovered } = this.map;
    const write = ({ id, font, colour, left, top, bottom }, lineWidth) => {
      Object.assign(context, { font, fillStyle: colour, lineWidth });
      context.strokeText(nodes[id].label, left, (top + bottom) / 2);
      context.fillText(nodes[id].label, left, (top + bottom) / 2);
    };
    Object.assign(context, { textBaseline: "middle", lineJoin: "round", strokeStyle: "#ffffffe8" });
    for (const label of this.labels) write(label, 3);
    if (hovered === null) return;
    const label = this.labels.find(({ id }) => id === hovered) ?? this.#spots(context, hovered)[0];
    write({ ...label, colour: "#1d4ed8" }, 9);
  }

  #dot(id) {
    const { x, y, radius } = this.places[id];
    return { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius };
  }

  /** Where a node's label could stand: above, below, right or left. */
  #spots(context, id) {
    const { label, size } = this.map.nodes[id];
    const { x, y, radius } = this.places[id];
    const [weight, height] = id === this.map.centre ? [700, 16] : [400, size > 0.7 ? 14 : 12];
    const font = `${weight} ${height}px ${this.family}`;
    const key = `${id} ${height}`;
    if (!this.widths.has(key)) this.widths.set(key, Object.assign(context, { font }).measureText(label).width);
    const [width, gap] = [this.widths.get(key), radius + 2];
    const corners = [
      [x - width / 2, y - gap - height], [x - width / 2, y + gap],
      [x + gap, y - height / 2], [x - gap - width, y - height / 2],
    ];
    return corners.map(([left, top]) => ({ id, font, left, top, right: left + width, bottom: top + height }));
  }
}
