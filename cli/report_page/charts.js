// Charts of every encode: rate and quality, scores over time, and their distribution.

const chartFont = "12px system-ui, sans-serif";

/** @type {{ box: HTMLElement, plot: uPlot }[]} */
const charts = [];

/** @param {string} label @param {uPlot.Axis} [more] @returns {uPlot.Axis} */
function axis(label, more) {
  return {
    label, font: chartFont, labelFont: chartFont, labelSize: 20, size: 36, stroke: "#5b6470",
    grid: { stroke: "#e9ecf0", width: 1 }, ticks: { show: false }, ...more,
  };
}

/**
 * @param {Omit<uPlot.Options, "width">} options
 * @param {uPlot.AlignedData} values
 */
function chart(options, values) {
  const box = element("div", "chart");
  const plot = new uPlot({ width: 600, pxAlign: false, cursor: { y: false }, ...options }, values, box);
  charts.push({ box, plot });
  return { box, plot };
}

function fitCharts() {
  charts.forEach(({ box, plot }) => plot.setSize({ width: box.clientWidth, height: plot.height }));
}

/** @param {(value: number) => string} format @returns {uPlot.Series[]} */
function encodeLines(format) {
  return data.encodes.map(({ label }, index) => ({
    label, stroke: colors[index], width: 1.5, spanGaps: true, points: { show: false },
    value: (_, value) => (value === null ? "" : format(value)),
  }));
}

const timeValues = data.timeline.times ?? data.timeline.frames;

/**
 * Options for a chart over time. All such charts share their cursor and zoom.
 * @param {string} label @param {number} height @param {uPlot.Series[]} lines
 * @returns {Omit<uPlot.Options, "width">}
 */
function overTimeOptions(label, height, lines) {
  const { times, frames } = data.timeline;
  /** @type {uPlot.Series} */
  const position = {
    label: " ",
    value: (_plot, _value, _series, index) =>
      index === null ? "" : `Frame ${frames[index]}${times ? ` at ${clock(times[index])}` : ""}`,
  };
  const timeAxis = axis("Time", {
    space: 80,
    incrs: [0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 86400],
    values: (_plot, ticks, _axis, _space, step) => ticks.map((tick) => clock(tick, step < 1 ? 2 : 0)),
  });
  return {
    height, scales: { x: { time: false } }, cursor: { y: false, sync: { key: "time" } },
    axes: [times ? timeAxis : axis("Reference frame"), axis(label)], series: [position, ...lines],
  };
}

function overTimeSection() {
  if (timeValues.length < 2) return null;
  /** @param {"mean" | "lowest"} kind @returns {uPlot.AlignedData} */
  const values = (kind) => [timeValues, ...data.encodes.map(({ overTime }) => overTime[kind])];
  const { box, plot } = chart(overTimeOptions("Score", 320, encodeLines(figure)), values("mean"));
  const { stretch } = data.timeline;
  const choices = ["mean", "lowest"].map((kind) => `Each point: the ${kind} of ${stretch} frames`);
  const kind = menu("What a point shows", choices,
    () => plot.setData(values(kind.selectedIndex === 0 ? "mean" : "lowest")));
  return section("Score over time",
    "Drag to zoom, double-click to zoom out, and click a name to hide its line.",
    stretch > 1 ? element("p", "", kind) : null, box);
}

function distributionSection() {
  if (timeValues.length < 2) return null;
  const { box } = chart({
    height: 280,
    scales: { x: { time: false }, y: { range: [0, 100] } },
    axes: [axis("Score", { space: 80 }), axis("Frames at or below, %")],
    series: [
      { label: " ", value: (_, score) => (score === null ? "" : `Score ${figure(score, 1)}`) },
      ...encodeLines((share) => `${figure(share, 1)}%`),
    ],
  }, [data.scoreSteps, ...data.encodes.map((encode) => encode.percentAtOrBelow)]);
  return section("Distribution",
    "Further right is better, and steeper is steadier. A long foot on the left is a few bad frames.",
    box);
}

/** @param {[number, number][]} points @returns {uPlot.AlignedData} */
function columns(points) {
  return [points.map(([x]) => x), points.map(([, y]) => y)];
}

/** Shades the scores that a BD-rate covers, where there is just one. @param {uPlot} plot */
function shadeOverlap(plot) {
  const range = data.groups.length === 2 ? data.groups[1].bdRate : undefined;
  if (!range) return;
  const [top, bottom] = [range.high, range.low].map((score) => plot.valToPos(score, "y", true));
  plot.ctx.save();
  plot.ctx.fillStyle = "#f3f5f8";
  plot.ctx.fillRect(plot.bbox.left, top, plot.bbox.width, bottom - top);
  plot.ctx.restore();
}

function rateSection() {
  const points = data.encodes.flatMap(({ bitrate, statistics }, index) =>
    bitrate ? [{ index, bitrate, score: statistics.mean }] : []);
  if (points.length < 2) return null;
  const rates = points.map(({ bitrate }) => bitrate);
  const [low, high] = [Math.min(...rates) / 1.12, Math.max(...rates) * 1.12];
  /** @type {uPlot.Series[]} */
  const series = [
    ...data.groups.map((_, index) =>
      ({ stroke: hueColor(index), width: 2, spanGaps: true, points: { show: false } })),
    ...points.map(({ index }) =>
      ({ stroke: colors[index], points: { show: true, size: 10, fill: colors[index] } })),
  ];
  const values = uPlot.join([
    ...data.groups.map(({ curve }) => columns(curve)),
    ...points.map(({ bitrate, score }) => columns([[bitrate, score]])),
  ]);
  const steps = high / low > 30 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const roundRates = [0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6]
    .flatMap((power) => steps.map((step) => step * power))
    .filter((rate) => rate >= low && rate <= high);
  const { box } = chart({
    height: 340, legend: { show: false }, cursor: { show: false },
    scales: { x: { time: false, distr: 3, range: [low, high] } },
    axes: [
      axis("Video bitrate, kb/s (logarithmic)", {
        splits: () => (roundRates.length > 1 ? roundRates : [low, high]),
        filter: (_, ticks) => ticks, values: (_, ticks) => ticks.map((tick) => figure(tick, tick < 10 ? 1 : 0)),
      }),
      axis("Mean score"),
    ],
    series: [{}, ...series],
    hooks: { drawClear: [shadeOverlap] },
  }, values);
  const keys = [
    ...data.groups.map(({ name, bdRate }, index) =>
      keyed(hueColor(index), bdRate ? `${name}: BD-rate ${signed(bdRate.percent, 1)}%` : name)),
    ...points.filter(({ index }) => !data.encodes[index].group).map(({ index }) => encodeName(index)),
  ];
  const shaded = data.groups.length === 2 && data.groups[1].bdRate;
  return section("Rate and quality",
    `Up and to the left is better.${shaded ? " The BD-rate covers the shaded scores." : ""}`,
    box, element("p", "keys", ...keys));
}
