// The chosen pair of encodes on the same frames.

/** @param {Contest} contest */
function intervalText({ interval }) {
  return interval ? `${signed(interval[0])} to ${signed(interval[1])}` : "too few frames";
}

/** @param {Clip} clip @returns {[value: string, label: string][]} */
function contestFigures(clip) {
  const [first, second] = clip.pair;
  const contest = clip.contest(first, second);
  if (!contest) {
    const gap = clip.encodes[first].statistics.mean - clip.encodes[second].statistics.mean;
    return [[signed(gap), first === second ? "as both are the same encode"
      : "difference of the means; among so many, only neighbours in bitrate have an interval"]];
  }
  return [
    [signed(contest.mean), `mean difference on ${counted(contest.frames, "frame")}`],
    [intervalText(contest), "95% interval"],
    [percent(contest.won), `of frames won, ${percent(contest.lost)} lost`],
  ];
}

/** Only where every pair has a contest. @param {Clip} clip */
function contestMatrix(clip) {
  const { ranking, colors, facts: { contests } } = clip;
  if (ranking.length < 3 || contests.length < (ranking.length * (ranking.length - 1)) / 2) return null;
  const largest = Math.max(...contests.map(({ mean }) => Math.abs(mean ?? 0)));
  /** @param {number} first @param {number} second */
  const cell = (first, second) => {
    const contest = clip.contest(first, second);
    if (!contest || contest.mean === null) return null;
    const made = button(isClear(contest) ? "tinted" : "tinted unclear",
      () => clip.choose([first, second]), signed(contest.mean));
    if (isClear(contest)) made.style.background = tint(contest.mean / largest);
    made.title = `95% interval: ${intervalText(contest)}; ${percent(contest.won)} of frames won`;
    return made;
  };
  return element("div", ranking.length > 3 ? "whole extra" : "whole",
    table("matrix", ranking, [
      {
        heading: "Row minus column",
        cell: (first) => element("span", "name", element("small", "", `${ranking.indexOf(first) + 1}`), clip.name(first)),
      },
      ...ranking.map((second, place) => ({
        heading: keyed(colors[second], `${place + 1}`),
        cell: (/** @type {number} */ first) => cell(first, second),
      })),
    ]),
    element("p", "lead", "Grey figures are not clearly different from 0.",
      element("span", "hint", " Click one to choose its pair.")));
}

/** @param {Clip} clip @returns {Line} */
function differenceLine({ pair, encodes }) {
  const [first, second] = pair.map((index) => lineOverTime(encodes[index], "mean"));
  return withWholeGaps(first.map((score, point) => {
    const other = second[point];
    if (score === null || other === null) return null;
    return score === undefined || other === undefined ? undefined : score - other;
  }));
}

/** @param {Clip} clip @param {Chart[]} linked */
function differenceChart(clip, linked) {
  const { timeline } = clip.facts;
  const reading = readout();
  /** @returns {uPlot.AlignedData} */
  const values = () => [timeline.times ?? timeline.frames, differenceLine(clip)];
  const ink = () => paint("var(--soft)");
  const chart = new Chart({
    label: "Difference in score over time", values: values(), linked,
    options: {
      height: 220, axes: [timeAxis(timeline), axis("A minus B")],
      scales: {
        x: { time: false },
        y: { range: (_, low, high) => uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.1, true) },
      },
      series: [{}, {
        stroke: ink, fill: () => paint("var(--faint)"), width: 1.25, fillTo: 0, points: { ...lonePoints, fill: ink },
      }],
    },
    onPoint: (index) => fill(reading,
      index === null ? null : `${pointName(timeline, index)}: ${signed(chart.plot.data[1][index])}`),
  });
  clip.followPair(() => chart.setValues(values()));
  return element("div", "whole", chart.box, reading);
}

/** @param {Clip} clip @param {Chart[]} linked */
function headToHeadSection(clip, linked) {
  if (clip.pair.length < 2) return null;
  const figures = element("div", "figures");
  clip.followPair(() => fill(figures, ...contestFigures(clip).map(([value, label]) =>
    element("p", "", element("strong", "", value), label))));
  return section("head-to-head", "Head to head", "A minus B on the same frames. Above zero, A is better.",
    clip.pairPicker(), figures,
    clip.facts.timeline.frames.length > 1 ? differenceChart(clip, linked) : null, contestMatrix(clip));
}
