// Charts with a line for each encode: the scores over time, and their distribution.

/** Beyond this many, only the chosen pair's lines are coloured and named. */
const mostNamedLines = 12;

/** Null breaks the line, and undefined lets it run past. @typedef {(number | null | undefined)[]} Line */

/** Widens each break to the scores on either side, as uPlot draws up to it. @param {Line} line */
function withWholeGaps(line) {
  line.forEach((score, index) => {
    for (const step of score === null ? [-1, 1] : []) {
      for (let near = index + step; near in line && line[near] === undefined; near += step) line[near] = null;
    }
  });
  return line;
}

/** @param {Encode} encode @param {"mean" | "lowest"} kind @returns {Line} */
function lineOverTime({ overTime }, kind) {
  /** @type {Line} */
  const line = overTime[kind].map((score) => score ?? undefined);
  overTime.gaps.forEach((index) => (line[index] = null));
  return withWholeGaps(line);
}

/** Dots for the points that gaps leave without a line. @type {uPlot.Series.Points} */
const lonePoints = {
  show: false, size: 4,
  filter: (plot, series) => {
    const known = [...plot.data[series].entries()].filter(([, value]) => value !== undefined);
    const hasValue = (/** @type {number} */ place) => typeof known[place]?.[1] === "number";
    return known.filter((_, place) => hasValue(place) && !hasValue(place - 1) && !hasValue(place + 1))
      .map(([index]) => index);
  },
};

/** @param {ClipData["timeline"]} timeline */
function timeAxis({ times }) {
  return !times
    ? axis("Reference frame", { space: 70, values: (_, ticks) => ticks.map((tick) => (tick % 1 ? "" : tick)) })
    : axis("Time in the encodes", {
      space: 70,
      incrs: [0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200,
        21600, 86400],
      values: (_plot, ticks, _axis, _space, step) => ticks.map((tick) => clock(tick, step < 1 ? 2 : 0)),
    });
}

/** @param {ClipData["timeline"]} timeline @param {number} index */
function pointName({ frames, lastFrames, times }, index) {
  return framesName(frames[index], lastFrames[index], times?.[index]);
}

/**
 * @param {Clip} clip
 * @param {Omit<ChartDesign, "onPoint" | "options"> & { options: Omit<uPlot.Options, "width" | "series"> }} design
 * @param {(index: number) => string} placeText
 * @param {(encode: Encode, index: number) => string} valueText
 */
function encodesChart(clip, design, placeText, valueText) {
  const { encodes, colors } = clip;
  const isNamed = (/** @type {number} */ line) => encodes.length <= mostNamedLines || clip.pair.includes(line);
  const reading = readout();
  const values = encodes.map(() => element("b", ""));
  const series = encodes.map((_, line) => {
    const color = () => paint(isNamed(line) ? colors[line] : "var(--faint)");
    return { stroke: color, width: 1.5, points: { ...lonePoints, fill: color } };
  });
  const chart = new Chart({
    ...design,
    options: { ...design.options, series: [{}, ...series] },
    onPoint: (index) => {
      fill(reading, index === null ? null : placeText(index));
      values.forEach((value, line) => fill(value, index === null ? null : valueText(encodes[line], index)));
    },
  });
  const keys = encodes.map((_, line) =>
    lineToggle(clip.name(line), values[line], (show) => chart.plot.setSeries(line + 1, { show })));
  const legend = element("div", "legend");
  legend.ariaLive = "polite";
  clip.followPair(() => {
    fill(legend, ...keys.filter((_, line) => isNamed(line)),
      encodes.length > mostNamedLines ? keyed("var(--faint)", "The other encodes") : null);
    chart.redraw();
  });
  return { chart, box: element("div", "whole", chart.box, reading, legend) };
}

/** @param {Encode} encode @param {number} index @param {boolean} isStretch */
function scoreText({ overTime: { mean, lowest, lowestFrames } }, index, isStretch) {
  if (mean[index] === null) return "not scored";
  return figure(mean[index]) +
    (isStretch ? `, lowest ${figure(lowest[index])} on frame ${lowestFrames[index]}` : "");
}

/** Where points crowd under the pointer, the lowest is the one that it means. @param {uPlot} plot @param {number} left */
function lowestNear(plot, left) {
  const lines = plot.data.filter((_, series) => series > 0 && plot.series[series].show);
  const depth = (/** @type {number} */ index) => Math.min(...lines.map((line) => line[index] ?? Infinity));
  let lowest = plot.posToIdx(left);
  for (let index = plot.posToIdx(left - 2); index <= plot.posToIdx(left + 2); ++index) {
    if (depth(index) < depth(lowest)) lowest = index;
  }
  return lowest;
}

/** @param {Clip} clip @param {Chart[]} linked */
function overTimeSection(clip, linked) {
  const { timeline } = clip.facts;
  if (timeline.frames.length < 2) return null;
  /** @param {"mean" | "lowest"} kind @returns {uPlot.AlignedData} */
  const values = (kind) =>
    [timeline.times ?? timeline.frames, ...clip.encodes.map((encode) => lineOverTime(encode, kind))];
  const { chart, box } = encodesChart(clip, {
    label: "Score over time", values: values("mean"), linked, pointAt: lowestNear,
    options: { height: 300, scales: { x: { time: false } }, axes: [timeAxis(timeline), axis("Score")] },
  }, (index) => pointName(timeline, index), (encode, index) => scoreText(encode, index, timeline.stretch > 1));
  /** @type {("mean" | "lowest")[]} */
  const kinds = ["mean", "lowest"];
  const choice = menu("What a point shows",
    kinds.map((kind) => `Each point: the ${kind} of ${timeline.stretch} frames`),
    (index) => chart.setValues(values(kinds[index])));
  return section(timeline.stretch > 1 ? "over-time stretched" : "over-time", "Score over time",
    element("span", "", "Frames are numbered as in the reference.", element("span", "hint",
      " Drag, or press + and −, to zoom; double-click or 0 zooms out. Click a name to hide its line.")),
    timeline.stretch > 1 ? choice : null, box);
}

/** @param {Clip} clip */
function distributionSection(clip) {
  const { timeline, scoreSteps } = clip.facts;
  if (timeline.frames.length < 2) return null;
  const { box } = encodesChart(clip, {
    label: "Distribution of the scores",
    values: [scoreSteps, ...clip.encodes.map((encode) => encode.percentAtOrBelow)],
    options: {
      height: 260, scales: { x: { time: false }, y: { range: [0, 100] } },
      axes: [axis("Score", { space: 60 }), axis("Frames at or below, %")],
    },
  }, (index) => `Score ${figure(scoreSteps[index], 1)}`,
  (encode, index) => `${figure(encode.percentAtOrBelow[index], 1)}%`);
  return section("distribution", "Distribution",
    "Further right is better, and steeper is steadier. A long foot on the left is a few bad frames.", box);
}
