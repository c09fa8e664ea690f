// A canvas that can be dragged, and zoomed by the wheel or two fingers. It knows nothing of graphs.

const GLIDE_MS = 250;
const REST_MS = 150; // without a movement, after which the view counts as still
const CLICK_SLACK = 4; // pixels that a pointer may travel in a click
const WHEEL_PIXELS_TO_DOUBLE = 400;
const WHEEL_LINE_PIXELS = 33;

class Viewport {
  /** `paint` draws in pixels. `onClick` and `onHover` get a point, and `onHover` null on leaving. */
  constructor(pane, { paint, onClick, onHover, least, most }) {
    this.canvas = pane.appendChild(element("canvas"));
    this.view = { x: 0, y: 0, scale: 1 }; // the place in the middle, and the pixels to its unit
    this.pointers = new Map();
    this.isMoving = false;
    Object.assign(this, { paint, least, most });
    this.#resize();
    new ResizeObserver(() => {
      this.#resize();
      this.#repaint();
    }).observe(pane);

    this.canvas.onpointerdown = (event) => {
      if (event.button) return;
      this.canvas.setPointerCapture(event.pointerId);
      this.travelled = this.pointers.size ? Infinity : 0;
      this.pointers.set(event.pointerId, pointOf(event));
    };
    this.canvas.onpointermove = (event) =>
      this.pointers.has(event.pointerId) ? this.#drag(event) : onHover(pointOf(event));
    this.canvas.onpointerup = (event) => {
      if (this.pointers.delete(event.pointerId) && this.travelled <= CLICK_SLACK) onClick(pointOf(event));
    };
    this.canvas.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    this.canvas.onpointerleave = () => onHover(null);
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PIXELS : 1);
      this.#carry(pointOf(event), pointOf(event), 2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE));
    }, { passive: false });
  }

  /** Where a place is on the canvas. */
  pixelsOf({ x, y }) {
    const { view } = this;
    return { x: (x - view.x) * view.scale + this.width / 2, y: (y - view.y) * view.scale + this.height / 2 };
  }

  /** Change any of the view's `x`, `y` and `scale`, at once or in a glide. */
  moveTo(changes, glide = false) {
    const from = this.view;
    const to = { ...from, ...changes };
    to.scale = this.#limited(to.scale);
    this.glide = glide ? { from, to, start: performance.now() } : null;
    if (!glide) this.view = to;
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.glide) this.#advance();
      this.#repaint();
    });
  }

  #advance() {
    const { from, to, start } = this.glide;
    const time = Math.min((performance.now() - start) / GLIDE_MS, 1);
    const between = (key) => from[key] + (to[key] - from[key]) * time * time * (3 - 2 * time);
    this.view = { x: between("x"), y: between("y"), scale: between("scale") };
    if (time < 1) this.redraw();
    else this.glide = null;
  }

  #repaint() {
    const context = this.canvas.getContext("2d");
    context.setTransform(this.density, 0, 0, this.density, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    this.paint(context);
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    Object.assign(this, { width, height, density: devicePixelRatio });
    Object.assign(this.canvas, { width: width * this.density, height: height * this.density });
  }

  #drag(event) {
    const [from, to] = [this.pointers.get(event.pointerId), pointOf(event)];
    const other = [...this.pointers.values()].find((point) => point !== from);
    this.pointers.set(event.pointerId, to);
    this.travelled += distance(from, to);
    if (other) this.#carry(other, other, distance(to, other) / (distance(from, other) || 1));
    else if (this.travelled > CLICK_SLACK) this.#carry(from, to, 1);
  }

  /** Zoom by a factor, so that what was under one point comes to lie under another. */
  #carry(from, to, factor) {
    const { view } = this;
    const scale = this.#limited(view.scale * factor);
    const moved = (axis, middle) => view[axis] + (from[axis] - middle) / view.scale - (to[axis] - middle) / scale;
    this.isMoving = true;
    clearTimeout(this.rest);
    this.rest = setTimeout(() => {
      this.isMoving = false;
      this.redraw();
    }, REST_MS);
    this.moveTo({ x: moved("x", this.width / 2), y: moved("y", this.height / 2), scale });
  }

  #limited(scale) {
    return Math.min(Math.max(scale, this.least), this.most);
  }
}

const pointOf = ({ offsetX: x, offsetY: y }) => ({ x, y });
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
