// Pictures of one frame, over or beside each other, with one zoom and one position.

/**
 * @typedef {object} Pane
 * @property {Content[]} caption
 * @property {boolean} isHeat
 * @property {{ url: string, area: Area, description: string } | string} content Or why it is empty.
 */

/** @typedef {"wipe" | "flip" | "side"} Layout */

/** The screen's pixels across one of the picture's. Whole numbers keep every pixel the same size. */
const zoomSteps = [1, 2, 4, 8, 16];

/** @param {Pane} pane */
function paneParts({ caption, isHeat, content }) {
  const image = typeof content === "string" ? null
    : Object.assign(new Image(), { src: content.url, alt: content.description, draggable: false });
  const window = element("div", "window", image ?? element("p", "", `${content}`));
  const box = element("figure", isHeat ? "heat-map" : "", element("figcaption", "", ...caption), window);
  return { box, window, image, area: typeof content === "string" ? null : content.area };
}

class Stage {
  /** @param {() => void} onZoom */
  constructor(onZoom) {
    this.onZoom = onZoom;
    /** @type {ReturnType<typeof paneParts>[]} */
    this.panes = [];
    /** @type {Layout} */
    this.layout = "wipe";
    /** @type {Area} */
    this.bounds = [0, 0, 1, 1];
    /** One of `zoomSteps`, or 0 to fit. */
    this.zoom = 0;
    /** What that comes to. */
    this.scale = 1;
    /** The point of the picture that is kept in the middle, as far as its edges allow. */
    this.centre = [0, 0];
    this.canPan = false;
    this.isFlipped = false;
    this.wipe = 0.5;

    this.divider = element("div", "divider");
    this.divider.role = "slider";
    takeKeys(this.divider, "Wipe", {
      ArrowLeft: () => this.wipeTo(this.wipe - 0.05), ArrowRight: () => this.wipeTo(this.wipe + 0.05),
      Home: () => this.wipeTo(0), End: () => this.wipeTo(1),
    });
    this.box = element("div", "stage");
    this.box.onpointerdown = (event) => this.startDrag(event);
    this.wipeTo(this.wipe);
  }

  /** @param {Pane[]} panes @param {Layout} layout @param {Area} bounds */
  show(panes, layout, bounds) {
    Object.assign(this, { layout, bounds, panes: panes.map(paneParts) });
    this.box.dataset.layout = layout;
    fill(this.box, ...this.panes.map(({ box }) => box), layout === "wipe" ? this.divider : null);
    this.arrange();
  }

  arrange() {
    const ratio = devicePixelRatio;
    const [left, top, width, height] = this.bounds;
    // Lengths are in the screen's own pixels from here on.
    const across = Math.floor(this.panes[0].window.clientWidth * ratio);
    const tallest = this.layout === "side" ? across : 0.75 * innerHeight * ratio;
    if (across === 0) return;
    const fitting = Math.min(across / width, tallest / height);
    const scale = this.scale = this.zoom || (fitting < 1 ? fitting : Math.floor(fitting));
    const down = Math.ceil(Math.min(height * scale, tallest));
    const halves = [across / scale / 2, down / scale / 2];
    const middle = [[left, width], [top, height]].map(([start, length], axis) =>
      length <= 2 * halves[axis] ? start + length / 2
        : clamp(this.centre[axis], start + halves[axis], start + length - halves[axis]));
    this.middle = middle;
    this.canPan = width * scale > across + 1 || height * scale > down + 1;
    this.box.classList.toggle("pannable", this.canPan);
    this.box.classList.toggle("shrunk", scale < 1);
    this.box.classList.toggle("flipped", this.isFlipped);
    const pixels = (/** @type {number} */ length) => `${Math.round(length) / ratio}px`;
    for (const { window, image, area } of this.panes) {
      window.style.height = pixels(down);
      if (!image || !area) continue;
      Object.assign(image.style, {
        left: pixels((area[0] - middle[0] + halves[0]) * scale), width: pixels(area[2] * scale),
        top: pixels((area[1] - middle[1] + halves[1]) * scale), height: pixels(area[3] * scale),
      });
    }
    this.onZoom();
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.zoom = zoom;
    this.arrange();
  }

  zoomIn() {
    this.zoomTo(zoomSteps.find((step) => step > this.scale) ?? this.zoom);
  }

  zoomOut() {
    this.zoomTo(zoomSteps.filter((step) => step < this.scale).pop() ?? 0);
  }

  /** In CSS pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const from = this.middle ?? this.centre;
    this.centre = [right, down].map((step, axis) => from[axis] + (step * devicePixelRatio) / this.scale);
    this.arrange();
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.arrange();
  }

  /** @param {number} share */
  wipeTo(share) {
    this.wipe = clamp(share, 0, 1);
    this.divider.ariaValueNow = String(Math.round(100 * this.wipe));
    this.box.style.setProperty("--wipe", `${100 * this.wipe}%`);
  }

  /** A drag pans, or else moves the divider; a click flips. @param {PointerEvent} start */
  startDrag(start) {
    if (start.button !== 0) return;
    const wipes = this.layout === "wipe" && (start.target === this.divider || !this.canPan);
    let last = start;
    let hasMoved = false;
    this.box.setPointerCapture(start.pointerId);
    this.box.onpointermove = (event) => {
      hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 4;
      const { left, width } = this.box.getBoundingClientRect();
      if (wipes) this.wipeTo((event.clientX - left) / width);
      else if (this.canPan) this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    };
    this.box.onpointerup = () => !hasMoved && this.layout === "flip" && this.flip();
    this.box.onlostpointercapture = () => (this.box.onpointermove = this.box.onpointerup = null);
  }
}
