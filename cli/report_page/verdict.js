// The answer, in a headline and a few sentences.

/** @typedef {{ headline: string, details: string[] }} Verdict */

/** @param {number} score */
function qualityWords(score) {
  if (score >= 90) return "visually lossless";
  if (score >= 70) return "high quality";
  if (score >= 50) return "medium quality";
  return score >= 30 ? "low quality" : "very low quality";
}

/** @param {number} change In percent. */
function bitsWords(change) {
  if (Math.abs(change) < 0.05) return "as many bits as";
  return `${figure(Math.abs(change), 1)}% ${change < 0 ? "fewer" : "more"} bits than`;
}

/** @returns {Verdict | null} */
function rateVerdict() {
  const rated = data.groups
    .flatMap(({ name, bdRate }) => (bdRate ? [{ name, ...bdRate }] : []))
    .sort((a, b) => a.percent - b.percent);
  if (rated.length === 0) return null;
  const claims = rated.map((group) =>
    `${group.name} needs ${bitsWords(group.percent)} ${data.groups[0].name} for the same score`);
  const details = rated.map(({ low, high, atLow, atHigh }, index) =>
    `${index > 0 ? `${claims[index]}. ` : ""}That is the BD-rate: the average over scores ` +
    `${figure(low, 1)} to ${figure(high, 1)}, which both reach. ` +
    `${atLow * atHigh < 0 ? "The curves cross: the" : "The"} change in bitrate is ` +
    `${signed(atLow, 0)}% at the low end and ${signed(atHigh, 0)}% at the high end.`);
  return { headline: claims[0], details };
}

/** @returns {Verdict | null} */
function contestVerdict() {
  const contest = ranking.length > 1 ? contestOf(ranking[0], ranking[1]) : undefined;
  if (!contest || contest.mean === null) return null;
  const { mean, won, lost, interval } = contest;
  const [best, next] = [data.encodes[contest.first], data.encodes[contest.second]];
  let headline = `${best.label} scores ${figure(Math.abs(mean))} points ` +
    `${mean < 0 ? "lower" : "higher"} than ${next.label}`;
  if (won === 0 && lost === 0) {
    headline = `${best.label} and ${next.label} score the same on every frame`;
  } else if (interval && !isClear(contest)) {
    headline = `No clear difference between ${best.label} and ${next.label}`;
  }
  const cost = best.bitrate && next.bitrate
    ? `, and uses ${bitsWords(100 * (best.bitrate / next.bitrate - 1))} the other` : "";
  const details = [
    `${best.label} is ahead on ${percent(won)} of the frames${cost}.`,
    interval
      ? `The 95% interval of its lead is ${signed(interval[0])} to ${signed(interval[1])} points.`
      : "There are too few frames to say how certain that is.",
  ];
  if (ranking.length > 2) details.unshift(`These are the best two of ${ranking.length} encodes.`);
  return { headline, details };
}

/** @returns {Verdict} */
function scoreVerdict() {
  const { label, frames, statistics: { mean, p5, min } } = data.encodes[ranking[0]];
  const spread = `That is its mean. One frame in twenty is under ${figure(p5, 1)}, ` +
    `and the worst scores ${figure(min, 1)}.`;
  return {
    headline: `${label} scores ${figure(mean, 1)}: ${qualityWords(mean)}`,
    details: frames > 1 ? [spread] : [],
  };
}

function verdictHeader() {
  const { headline, details } = rateVerdict() ?? contestVerdict() ?? scoreVerdict();
  const faults = data.groups.flatMap(({ name, fault }) =>
    fault ? [`There is no BD-rate for ${name}, as ${fault}.`] : []);
  const notes = [...faults, ...data.caveats].map((note) => element("li", "", note));
  const against = data.reference.label ? ` against ${data.reference.label}` : "";
  document.title = headline;
  return element("header", "",
    element("p", "kicker", `SSIMULACRA 2${against}`),
    element("h1", "", headline),
    element("p", "details", details.join(" ")),
    notes.length > 0 ? element("ul", "notes", ...notes) : null);
}
