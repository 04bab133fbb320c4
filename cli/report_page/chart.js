// A chart that follows the theme and the page's width, and is read by pointer or keyboard.

const chartFont = "12px system-ui, sans-serif";

/** @param {string} label @param {uPlot.Axis} [more] @returns {uPlot.Axis} */
function axis(label, more) {
  return {
    label, font: chartFont, labelFont: chartFont, labelSize: 20, size: 36, ticks: { show: false },
    stroke: () => paint("var(--soft)"), grid: { stroke: () => paint("var(--rule)"), width: 1 },
    ...more,
  };
}

/**
 * @typedef {object} ChartDesign
 * @property {string} label
 * @property {Omit<uPlot.Options, "width">} options
 * @property {uPlot.AlignedData} values
 * @property {(index: number | null) => void} onPoint Tells of the point that is being read.
 * @property {Chart[]} [linked] Charts of the same points that share their cursor and zoom.
 * @property {(plot: uPlot, left: number, top: number) => number} [pointAt] Where not the nearest across.
 */

class Chart {
  /** @param {ChartDesign} design */
  constructor({ label, options, values, onPoint, linked = [], pointAt }) {
    this.box = element("div", "chart");
    this.height = options.height;
    this.onPoint = onPoint;
    this.linked = linked;
    /** @type {number | null} */
    this.index = null;
    this.plot = new uPlot({
      width: 600, pxAlign: false, legend: { show: false }, padding: [10, 24, 0, 0],
      cursor: { y: false, points: { show: false } }, ...options,
      plugins: [{ hooks: { setScale: (_, key) => key === "x" && this.shareZoom() } }],
    }, values, this.box);
    linked.push(this);

    const { over } = this.plot;
    over.onpointermove = over.onpointerdown = ({ offsetX, offsetY }) =>
      this.point(pointAt?.(this.plot, offsetX, offsetY) ?? this.plot.posToIdx(offsetX));
    over.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.point(null);
    const count = values[0].length;
    const leap = Math.ceil(count / 20);
    takeKeys(this.box, `${label}. The arrow keys move along it.`, {
      ArrowLeft: () => this.step(-1), ArrowRight: () => this.step(1),
      PageUp: () => this.step(-leap), PageDown: () => this.step(leap),
      Home: () => this.step(-count), End: () => this.step(count),
      "+": () => this.zoom(0.5), "-": () => this.zoom(2), 0: () => this.zoom(Infinity),
    });
    redrawers.push(() => this.redraw());
  }

  redraw() {
    const width = this.box.clientWidth;
    if (width > 0) this.plot.setSize({ width, height: this.height * (isPrinting() ? 0.8 : 1) });
  }

  /** Keeps the zoom. @param {uPlot.AlignedData} values */
  setValues(values) {
    const isDrawn = typeof this.plot.scales.x.min === "number";
    this.plot.setData(values, !isDrawn);
    if (isDrawn) this.plot.redraw();
    this.onPoint(this.index);
  }

  range() {
    return { min: Number(this.plot.scales.x.min), max: Number(this.plot.scales.x.max) };
  }

  shareZoom() {
    const { min, max } = this.range();
    for (const other of this.linked) {
      const own = other.range();
      if (own.min !== min || own.max !== max) other.plot.setScale("x", { min, max });
    }
    this.placeCursor();
  }

  placeCursor() {
    const left = this.index === null ? -10 : this.plot.valToPos(this.plot.data[0][this.index], "x");
    this.plot.setCursor({ left, top: 0 }, false);
  }

  /** @param {number | null} index */
  point(index) {
    for (const chart of this.linked) {
      chart.index = index;
      chart.placeCursor();
      chart.onPoint(index);
    }
  }

  /** Shows a span of this width, as nearly around the point as the ends allow. @param {number} span */
  showAround(span) {
    const places = this.plot.data[0];
    const [first, last] = [places[0], places[places.length - 1]];
    const { min, max } = this.range();
    const middle = this.index === null ? (min + max) / 2 : places[this.index];
    const width = clamp(span, (4 * (last - first)) / Math.max(places.length, 4), last - first);
    const start = clamp(middle - width / 2, first, last - width);
    this.plot.setScale("x", { min: start, max: start + width });
  }

  /** @param {number} factor */
  zoom(factor) {
    const { min, max } = this.range();
    this.showAround(factor * (max - min));
  }

  /** @param {number} points */
  step(points) {
    const places = this.plot.data[0];
    const { min, max } = this.range();
    const from = this.index ?? this.plot.valToIdx(min) - Math.sign(points);
    const index = clamp(from + points, 0, places.length - 1);
    this.point(index);
    if (places[index] < min || places[index] > max) this.zoom(1);
  }
}

/** The line under a chart that tells what is being read. */
function readout() {
  const made = element("p", "readout");
  made.ariaLive = "polite";
  return made;
}

/**
 * A key that hides and shows its line.
 * @param {Content} name @param {Content} value @param {(isShown: boolean) => void} onToggle
 */
function lineToggle(name, value, onToggle) {
  const key = button("key", () => {
    const isShown = key.ariaPressed === "false";
    key.ariaPressed = String(isShown);
    onToggle(isShown);
  }, name, value);
  key.ariaPressed = "true";
  return key;
}
