// Quality over bitrate: a curve for each encoder and height, and each encoder's convex hull.

/** @typedef {{ index: number, bitrate: number, score: number }} RatePoint */

/** Round bitrates, as many as have room for their labels. @param {uPlot} plot */
function rateTicks(plot) {
  const [low, high] = [Number(plot.scales.x.min), Number(plot.scales.x.max)];
  const leastRatio = (high / low) ** (52 / Math.max(plot.width - 80, 1));
  const choices = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]].map((steps) =>
    [0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => steps.map((step) => step * power))
      .filter((rate) => rate >= low && rate <= high));
  const fitting = choices.find((ticks) =>
    ticks.every((tick, index) => index === 0 || tick / ticks[index - 1] >= leastRatio));
  return fitting && fitting.length > 1 ? fitting : [low, high];
}

/** Draws on a chart in bitrates and scores, with sizes in CSS pixels. */
class RatePen {
  /** @param {uPlot} plot */
  constructor(plot) {
    this.plot = plot;
    this.context = plot.ctx;
  }

  /** @param {number} bitrate @param {number} score @returns {[number, number]} */
  place(bitrate, score) {
    return [this.plot.valToPos(bitrate, "x", true), this.plot.valToPos(score, "y", true)];
  }

  /** @param {Path2D} path @param {string} color @param {number} width @param {number[]} dashes */
  stroke(path, color, width, dashes = []) {
    this.context.strokeStyle = paint(color);
    this.context.lineWidth = width * uPlot.pxRatio;
    this.context.setLineDash(dashes.map((dash) => dash * uPlot.pxRatio));
    this.context.stroke(path);
  }

  /** @param {Curve} curve @param {string} color @param {number} width @param {number[]} [dashes] */
  curve(curve, color, width, dashes) {
    const path = new Path2D();
    curve.forEach(([bitrate, score]) => path.lineTo(...this.place(bitrate, score)));
    this.stroke(path, color, width, dashes);
  }

  /**
   * @param {{ bitrate: number, score: number }} point @param {"circle" | "diamond"} shape
   * @param {number} radius @param {string} edge @param {string} inside
   */
  mark({ bitrate, score }, shape, radius, edge, inside) {
    const [x, y] = this.place(bitrate, score);
    const reach = radius * uPlot.pxRatio;
    const path = new Path2D(shape === "circle" ? ""
      : `M${x - reach} ${y} L${x} ${y - reach} L${x + reach} ${y} L${x} ${y + reach} Z`);
    if (shape === "circle") path.arc(x, y, reach, 0, 2 * Math.PI);
    this.context.fillStyle = paint(inside);
    this.context.fill(path);
    this.stroke(path, edge, 1.25);
  }

  /** @param {number} lowScore @param {number} highScore */
  shade(lowScore, highScore) {
    const [top, bottom] = [highScore, lowScore].map((score) => this.place(1, score)[1]);
    this.context.fillStyle = paint("var(--shade)");
    this.context.fillRect(this.plot.bbox.left, top, this.plot.bbox.width, bottom - top);
  }
}

/** Higher pictures get longer dashes. @param {Clip} clip @param {number} height */
function heightDashes({ encodes }, height) {
  const lower = new Set(encodes.map((encode) => encode.height).filter((other) => other < height));
  return [1.5 + 4 * lower.size, 3];
}

/** @param {RatePen} pen @param {Clip} clip @param {RatePoint[]} points @param {Set<string>} hidden */
function drawRates(pen, clip, points, hidden) {
  const groups = clip.facts.groups.filter(({ name }) => !hidden.has(name));
  for (const { name, curve, heights } of groups) {
    heights.forEach((each) => pen.curve(each.curve, groupColor(name), 1, heightDashes(clip, each.height)));
    pen.curve(curve, groupColor(name), 2.25);
  }
  for (const point of points) {
    const { group } = clip.encodes[point.index];
    const hull = groups.find(({ name }) => name === group)?.hull ?? [];
    const color = hull.length > 0 ? groupColor(group) : clip.colors[point.index];
    if (hidden.has(group)) continue;
    if (hull.length === 0 || hull.includes(point.index)) pen.mark(point, "circle", 4, color, color);
    else pen.mark(point, "circle", 2.5, color, "var(--paper)");
  }
  for (const { name, switchPoints } of groups) {
    switchPoints.forEach((point) => pen.mark(point, "diamond", 7, "var(--ink)", groupColor(name, 68)));
  }
}

/** @param {Clip} clip */
function heightKeys(clip) {
  const heights = clip.facts.groups.flatMap((group) => group.heights.map(({ height }) => height));
  return [...new Set(heights)].sort((a, b) => a - b).map((height) => {
    const [dash, gap] = heightDashes(clip, height);
    const line = element("span", "dashes");
    line.style.background =
      `repeating-linear-gradient(to right, currentColor 0 ${dash}px, transparent 0 ${dash + gap}px)`;
    return element("span", "name", line, `${height}p`);
  });
}

/** @param {Clip} clip */
function switchTable(clip) {
  const rows = clip.facts.groups.flatMap(({ name, switchPoints }) =>
    switchPoints.map((point) => ({ name, ...point })));
  return rows.length === 0 ? null : table("switches", rows, [
    { heading: "Switch points", cell: ({ name }) => keyed(groupColor(name), name) },
    { heading: "Height", cell: ({ from, to }) => `${from}p → ${to}p` },
    { heading: "From kb/s", cell: ({ bitrate }) => amount(bitrate) },
    { heading: "Score", cell: ({ score }) => figure(score, 1) },
  ]);
}

/** @param {Clip} clip */
function rateSection(clip) {
  const { encodes, bdRates, facts: { groups } } = clip;
  const points = encodes
    .flatMap(({ bitrate, statistics }, index) => (bitrate ? [{ index, bitrate, score: statistics.mean }] : []))
    .sort((a, b) => a.bitrate - b.bitrate);
  if (points.length < 2) return null;
  const { lowest_score, highest_score } = bdRates.length === 1 ? bdRates[0] : {};
  const isShaded = lowest_score !== undefined && highest_score !== undefined;
  /** @type {Set<string>} */
  const hidden = new Set();
  const reading = readout();
  const chart = new Chart({
    label: "Mean score over bitrate",
    values: [points.map(({ bitrate }) => bitrate), points.map(({ score }) => score)],
    options: {
      height: 360, cursor: { show: false },
      scales: {
        x: { time: false, distr: 3, range: [points[0].bitrate / 1.12, points[points.length - 1].bitrate * 1.12] },
      },
      axes: [
        axis("Video bitrate, kb/s (logarithmic)", {
          splits: rateTicks, filter: (_, ticks) => ticks,
          values: (_, ticks) => ticks.map((tick) => figure(tick, tick < 10 ? 1 : 0)),
        }),
        axis("Mean score"),
      ],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: {
        drawClear: [(plot) => {
          plot.ctx.save();
          if (isShaded) new RatePen(plot).shade(lowest_score, highest_score);
          plot.ctx.restore();
        }],
        draw: [(plot) => {
          const pen = new RatePen(plot);
          plot.ctx.save();
          drawRates(pen, clip, points, hidden);
          if (chart.index !== null) pen.mark(points[chart.index], "circle", 9, "var(--ink)", "transparent");
          plot.ctx.restore();
        }],
      },
    },
    pointAt: (plot, left, top) => {
      const distances = points.map(({ index, bitrate, score }) => hidden.has(encodes[index].group) ? Infinity
        : Math.hypot(plot.valToPos(bitrate, "x") - left, plot.valToPos(score, "y") - top));
      return distances.indexOf(Math.min(...distances));
    },
    onPoint: (place) => {
      const point = place === null ? null : points[place];
      fill(reading, point && clip.name(point.index),
        point && `${amount(point.bitrate)} kb/s, mean ${figure(point.score)}`);
      chart.redraw();
    },
  });
  const groupKeys = groups.map(({ name }) => {
    const percent = bdRates.find(({ group }) => group === name)?.percent ?? null;
    return lineToggle(keyed(groupColor(name), name),
      element("b", "", percent === null ? "" : `BD-rate ${signed(percent, 1)}%`), (isShown) => {
        hidden[isShown ? "delete" : "add"](name);
        chart.redraw();
      });
  });
  const loners = points.filter(({ index }) => !encodes[index].group).map(({ index }) => clip.name(index));
  const hulls = " Each thick line is an encoder's convex hull, which the BD-rate uses; " +
    "at a diamond it changes height.";
  return section("rate", "Rate and quality",
    `Up and to the left is better.${isShaded ? " The BD-rate covers the shaded scores." : ""}` +
    `${groups.some(({ hull }) => hull.length > 0) ? hulls : ""}`,
    element("div", "whole", chart.box, reading,
      element("div", "keys", ...groupKeys, ...loners, ...heightKeys(clip))),
    switchTable(clip));
}
