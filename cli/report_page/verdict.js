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

/**
 * @param {BdRate[]} rates @param {(rate: BdRate) => string} explain The best of them.
 * @returns {Verdict | null}
 */
function rateVerdict(rates, explain) {
  const rated = rates.filter(({ percent }) => percent !== null)
    .sort((a, b) => Number(a.percent) - Number(b.percent));
  if (rated.length === 0) return null;
  const [best, ...others] = rated.map(({ group, anchor, percent }) =>
    `${group} needs ${bitsWords(Number(percent))} ${anchor}`);
  return {
    headline: `${best} for the same score`,
    details: [explain(rated[0]), ...others.map((claim) => `${claim}.`)],
  };
}

/** @param {Clip} clip @param {BdRate} rate */
function clipRateWords(clip, { group, lowest_score, highest_score }) {
  const [atLow, atHigh] = clip.facts.groups.find(({ name }) => name === group)?.percentAtEnds ?? [];
  return `That is the BD-rate: the average over scores ${figure(lowest_score, 1)} to ` +
    `${figure(highest_score, 1)}, which both reach. ` +
    `${Number(atLow) * Number(atHigh) < 0 ? "The curves cross: the" : "The"} change in bitrate is ` +
    `${signed(atLow, 0)}% at the low end and ${signed(atHigh, 0)}% at the high end.`;
}

/** @param {BdRate} total */
function totalRateWords({ group, clips = 0 }) {
  const each = data.bdRates.flatMap((rate) =>
    rate.clip !== null && rate.group === group && rate.percent !== null ? [rate.percent] : []);
  const all = data.clips.length;
  const range = `, where it runs from ${signed(Math.min(...each), 1)}% to ${signed(Math.max(...each), 1)}%`;
  return `That is the mean BD-rate over ${clips < all ? `${clips} of the ` : ""}${all} clips` +
    `${clips > 1 ? range : ""}.`;
}

/** @param {Clip} clip @returns {Verdict | null} */
function contestVerdict(clip) {
  const { ranking, encodes } = clip;
  const contest = clip.contest(ranking[0], ranking[1]);
  if (!contest || contest.mean === null) return null;
  const { mean, won, lost, interval } = contest;
  const [best, next] = [encodes[contest.first], encodes[contest.second]];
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

/** @param {Clip} clip @returns {Verdict} */
function scoreVerdict({ encodes, ranking }) {
  const { label, frames, statistics: { mean, p5, min } } = encodes[ranking[0]];
  const details = ranking.length > 1 ? [`It is the best of ${ranking.length} encodes.`] : [];
  if (frames > 1) {
    details.push(`That is its mean. One frame in twenty is under ${figure(p5, 1)}, ` +
      `and the worst scores ${figure(min, 1)}.`);
  }
  return { headline: `${label} scores ${figure(mean, 1)}: ${qualityWords(mean)}`, details };
}

/** @param {Clip} clip */
function clipVerdict(clip) {
  return rateVerdict(clip.bdRates, (rate) => clipRateWords(clip, rate)) ??
    contestVerdict(clip) ?? scoreVerdict(clip);
}

/** @returns {Verdict} */
function totalVerdict() {
  return rateVerdict(data.bdRates.filter(({ clip }) => clip === null), totalRateWords) ??
    { headline: `Encodes of ${data.clips.length} clips`, details: ["No clip has a BD-rate."] };
}

/** What a clip's figures leave out. A long list is folded. @param {Clip} clip */
function clipNotes({ bdRates, facts }) {
  const notes = [
    ...bdRates.flatMap(({ group, reason }) =>
      reason ? [`There is no BD-rate for ${group}, as ${reason}.`] : []),
    ...facts.caveats,
  ];
  const shown = notes.length > 5 ? 3 : notes.length;
  const rest = noteList(notes.slice(shown));
  return element("div", "", noteList(notes.slice(0, shown)),
    rest && element("details", "more", element("summary", "", `${notes.length - shown} more notes`), rest));
}
