// The table of a clip's encodes.

/** A box plot, on a scale that all encodes share. @param {Clip} clip @param {number} index */
function spreadBar({ encodes, colors, facts: { scoreSteps } }, index) {
  const [low, high] = [scoreSteps[0], scoreSteps[scoreSteps.length - 1]];
  /** @param {string} className @param {number} from @param {number} to */
  const mark = (className, from, to) => {
    const made = element("span", className);
    made.style.left = `${(100 * (from - low)) / (high - low)}%`;
    made.style.width = `${(100 * (to - from)) / (high - low)}%`;
    return made;
  };
  const { min, p5, p25, p75, p95 } = encodes[index].statistics;
  const bar = element("span", "spread",
    mark("whiskers", p5, p95), mark("quartiles", p25, p75), mark("lowest", min, min));
  bar.style.color = colors[index];
  return bar;
}

/** @param {Clip} clip @param {Viewer | null} viewer */
function encodesSection(clip, viewer) {
  const { encodes } = clip;
  const hull = clip.facts.groups.flatMap((group) => group.hull);
  /** @param {number} index */
  const name = (index) => {
    const { group, height } = encodes[index];
    const made = clip.name(index);
    made.lastElementChild?.append(" ",
      element("small", "extra", group && hull.length > 0 ? `${group}, ${height}p` : group));
    return made;
  };
  /** @param {number} index */
  const worstFrame = (index) => {
    const frame = encodes[index].worstFrame;
    return viewer?.has(frame) ? button("link", () => viewer.visit(frame, index), `${frame}`) : `${frame}`;
  };
  /** @param {keyof Encode["statistics"]} key */
  const statistic = (key) => (/** @type {number} */ index) => figure(encodes[index].statistics[key]);
  /** @type {[boolean, Column<number>][]} */
  const columns = [
    [true, { heading: "Encode", cell: name }],
    [hull.length > 0, { heading: "Hull", cell: (index) => (hull.includes(index) ? "yes" : ""), className: "extra" }],
    [encodes.some(({ bitrate }) => bitrate), { heading: "kb/s", cell: (index) => amount(encodes[index].bitrate) }],
    [encodes.some(({ cpuSeconds }) => cpuSeconds !== null),
      { heading: "CPU s", cell: (index) => amount(encodes[index].cpuSeconds), className: "extra" }],
    [true, { heading: "Frames", cell: (index) => figure(encodes[index].frames, 0), className: "extra" }],
    [true, { heading: "Mean", cell: statistic("mean"), className: "chief" }],
    [true, { heading: "Median", cell: statistic("median"), className: "extra" }],
    [true, { heading: "5th pct", cell: statistic("p5"), className: "extra" }],
    [true, { heading: "Worst", cell: statistic("min") }],
    [true, { heading: "Frame", cell: worstFrame }],
    [true, { heading: "Spread", cell: (index) => spreadBar(clip, index), className: "wide drawn" }],
  ];
  return section("encodes", "Encodes",
    element("span", "", "About 90 is visually lossless, 70 high, 50 medium and 30 low quality.",
      element("span", "wide", " Spread: the worst frame, the middle 90% and the middle half.")),
    table("", [...encodes.keys()], columns.flatMap(([isWanted, column]) => (isWanted ? [column] : []))));
}
