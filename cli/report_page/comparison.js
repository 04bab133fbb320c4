// The table of encodes, and any two of them head to head.

/** A box plot, on a scale that all encodes share. @param {number} index */
function spreadBar(index) {
  const [low, high] = [data.scoreSteps[0], data.scoreSteps[data.scoreSteps.length - 1]];
  /** @param {string} className @param {number} from @param {number} to */
  const mark = (className, from, to) => {
    const made = element("span", className);
    made.style.left = `${(100 * (from - low)) / (high - low)}%`;
    made.style.width = `${(100 * (to - from)) / (high - low)}%`;
    return made;
  };
  const { min, p5, p25, p75, p95 } = data.encodes[index].statistics;
  const bar = element("span", "spread",
    mark("whiskers", p5, p95), mark("quartiles", p25, p75), mark("lowest", min, min));
  bar.style.color = colors[index];
  return bar;
}

function encodesSection() {
  const grouped = data.groups.length > 0;
  const rows = data.encodes.map(({ group, bitrate, frames, statistics }, index) => [
    element("span", "", encodeName(index), grouped ? element("span", "group", group) : null),
    kilobits(bitrate), figure(frames, 0), element("strong", "", figure(statistics.mean)),
    ...[statistics.median, statistics.p5, statistics.min].map((score) => figure(score)),
    spreadBar(index),
  ]);
  return section("Encodes",
    "About 90 is visually lossless, 70 high, 50 medium and 30 low quality. " +
    "Spread: the worst frame, the middle 90% and the middle half.",
    table(["Encode", "kb/s", "Frames", "Mean", "Median", "5th pct", "Worst", "Spread"], rows, ""));
}

/** @param {Contest} contest */
function intervalText({ interval }) {
  return interval ? `${signed(interval[0])} to ${signed(interval[1])}` : "too few frames";
}

/** @param {Contest | undefined} contest */
function contestFigures(contest) {
  if (!contest) return [element("p", "lead", "Choose two different encodes.")];
  const plural = contest.frames === 1 ? "" : "s";
  return [
    [signed(contest.mean), `mean difference on ${figure(contest.frames, 0)} frame${plural}`],
    [intervalText(contest), "95% interval"],
    [percent(contest.won), `of frames won, ${percent(contest.lost)} lost`],
  ].map(([value, label]) => element("p", "", element("strong", "", value), label));
}

/** @param {(first: number, second: number) => void} choose */
function contestMatrix(choose) {
  const largest = Math.max(...data.contests.map(({ mean }) => Math.abs(mean ?? 0)));
  /** @param {number} first @param {number} second */
  const cell = (first, second) => {
    const contest = contestOf(first, second);
    if (!contest || contest.mean === null) return null;
    const button = element("button", isClear(contest) ? "" : "unclear", signed(contest.mean));
    if (isClear(contest)) {
      const strength = 0.08 + (0.3 * Math.abs(contest.mean)) / largest;
      button.style.background = `hsl(${contest.mean > 0 ? 162 : 350} 70% 45% / ${strength})`;
    }
    button.title = `95% interval: ${intervalText(contest)}; ${percent(contest.won)} of frames won`;
    button.onclick = () => choose(first, second);
    return button;
  };
  const rows = ranking.map((first, place) => [
    element("span", "", element("span", "place", `${place + 1}`), encodeName(first)),
    ...ranking.map((second) => cell(first, second)),
  ]);
  const headings = ranking.map((index, place) => keyed(colors[index], `${place + 1}`));
  return element("div", "",
    table(["Row minus column", ...headings], rows, "matrix"),
    element("p", "lead", "Click a pair to chart it. Grey figures are not clearly different from 0."));
}

/** Of two encoders, the encodes nearest in bitrate make the fairest pair. */
function firstPair() {
  /** @param {Contest} contest */
  const distance = ({ first, second }) => {
    const [a, b] = [data.encodes[first], data.encodes[second]];
    const rivals = a.group !== b.group && a.bitrate && b.bitrate;
    return rivals ? Math.abs(Math.log(Number(a.bitrate) / Number(b.bitrate))) : Infinity;
  };
  const nearest = data.contests.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return distance(nearest) < Infinity
    ? ranking.filter((index) => index === nearest.first || index === nearest.second) : ranking;
}

function headToHeadSection() {
  if (data.contests.length === 0) return null;
  const { box, plot } = chart({
    ...overTimeOptions("Difference in score", 220, [{
      label: "Difference", stroke: "#394452", fill: "#39445218", width: 1.25, spanGaps: true,
      fillTo: 0, points: { show: false }, value: (_, gap) => (gap === null ? "" : signed(gap)),
    }]),
    scales: {
      x: { time: false },
      y: { range: (_, low, high) => uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.1, true) },
    },
  }, [[], []]);
  const labels = data.encodes.map(({ label }) => label);
  const menus = ["First encode", "Second encode"].map((label) =>
    menu(label, labels, () => choose(menus[0].selectedIndex, menus[1].selectedIndex)));
  const figures = element("div", "figures");

  /** @param {number} first @param {number} second */
  function choose(first, second) {
    [menus[0].selectedIndex, menus[1].selectedIndex] = [first, second];
    figures.replaceChildren(...contestFigures(contestOf(first, second)));
    const gaps = data.encodes[first].overTime.mean.map((score, point) => {
      const other = data.encodes[second].overTime.mean[point];
      return score === null || other === null ? null : score - other;
    });
    plot.setData([timeValues, gaps]);
  }

  const [first, second] = firstPair();
  choose(first, second);
  return section("Head to head",
    "Two encodes on the same frames. Above zero, the first is better.",
    element("p", "choice", menus[0], "minus", menus[1]), figures,
    timeValues.length > 1 ? box : null, ranking.length > 2 ? contestMatrix(choose) : null);
}
