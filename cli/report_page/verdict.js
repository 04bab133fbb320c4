// The verdict, with a few sentences that back it.

/** @typedef {{ headline: string, details: string[] }} Verdict */

/** @param {string[]} sentences @param {string[]} backing Of the first. @returns {Verdict} */
function backed([headline, ...others], backing) {
  return { headline, details: [...backing, ...others.map((sentence) => `${sentence}.`)] };
}

/** @param {BdRate[]} rates @returns {BdRate | undefined} */
function bestRate(rates) {
  return rates.filter(({ percent }) => percent !== null)
    .sort((a, b) => Number(a.percent) - Number(b.percent))[0];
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
  const range = `, which run from ${signed(Math.min(...each), 1)}% to ${signed(Math.max(...each), 1)}%`;
  return `That is the mean of the clips' BD-rates${clips > 1 ? range : ""}.`;
}

/** @param {Clip} clip */
function contestWords(clip) {
  const { ranking, encodes } = clip;
  const words = ranking.length > 2 ? [`These are the best two of ${ranking.length} encodes.`] : [];
  const contest = clip.contest(ranking[0], ranking[1]);
  if (!contest || contest.mean === null) return words;
  const { first, won, interval } = contest;
  return [...words, `${encodes[first].label} is ahead on ${percent(won)} of the frames.`,
    interval
      ? `The 95% interval of its lead is ${signed(interval[0])} to ${signed(interval[1])} points.`
      : "There are too few frames to say how certain that is."];
}

/** @param {Clip} clip */
function scoreWords({ encodes: [{ frames, statistics: { p5, min } }] }) {
  return frames < 2 ? [] : [`That is its mean. One frame in twenty is under ${figure(p5, 1)}, ` +
    `and the worst scores ${figure(min, 1)}.`];
}

/** @param {Clip} clip */
function clipVerdict(clip) {
  const rate = bestRate(clip.bdRates);
  if (rate) return backed(clip.facts.verdict, [clipRateWords(clip, rate)]);
  return backed(clip.facts.verdict, (clip.encodes.length > 1 ? contestWords : scoreWords)(clip));
}

function totalVerdict() {
  const rate = bestRate(data.bdRates.filter(({ clip }) => clip === null));
  return backed(data.verdict, rate ? [totalRateWords(rate)] : []);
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
