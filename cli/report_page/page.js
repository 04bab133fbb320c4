// Puts the page together.

/** Of more clips, the rest are drawn when they are unfolded. */
const mostOpenClips = 4;

/** How the clip was read and scored. @param {Clip} clip */
function methodSection({ facts, encodes, bdRates }) {
  const options = Object.entries(facts.options).map(([key, value]) => `${key}=${value}`);
  const terms = [["Reference", facts.label ? `${facts.label}: ${facts.description}` : facts.description]];
  for (const description of new Set(encodes.map((encode) => encode.description))) {
    const alike = encodes.filter((encode) => encode.description === description);
    const names = alike.length > 3 ? counted(alike.length, "encode") : alike.map(({ label }) => label).join(", ");
    if (description !== facts.description) terms.push(["Read otherwise", `${names}: ${description}`]);
  }
  terms.push(["Scored with", `ssimulacra2-vk ${data.version} (${facts.scoredOn}), ${options.join(", ")}`]);
  if (encodes.some(({ bitrate }) => bitrate)) {
    terms.push(["Bitrates", "Bytes of video alone, without audio or container."]);
  }
  if (facts.contests.some(({ interval }) => interval)) {
    terms.push(["Intervals", "A block bootstrap over the frames, since neighbours are correlated. " +
      "They say nothing of footage unlike this."]);
  }
  if (bdRates.length > 0) {
    terms.push(["BD-rate", "The mean gap in log bitrate between PCHIP curves, at equal mean score."]);
  }
  return section("method", "Method", "Encodes that are not listed here are read as the reference is.",
    element("dl", "", ...terms.flatMap(([term, text]) => [element("dt", "", term), element("dd", "", text)])));
}

/** @param {Clip} clip */
function clipSections(clip) {
  const viewer = clip.facts.viewer.frames.length > 0 ? new Viewer(clip) : null;
  /** @type {Chart[]} */
  const linked = [];
  return [
    rateSection(clip), encodesSection(clip, viewer), viewerSection(clip, viewer), overTimeSection(clip, linked),
    headToHeadSection(clip, linked), distributionSection(clip), methodSection(clip),
  ];
}

/** @param {string} subject @param {Verdict} verdict */
function pageHeader(subject, { headline, details }) {
  document.title = headline;
  return element("header", "",
    element("p", "kicker", element("span", "", `SSIMULACRA 2${subject}`), themeButton()),
    element("h1", "", headline), element("p", "details", details.join(" ")));
}

/** @param {Clip} clip */
function pageOfOneClip(clip) {
  const [rate, ...rest] = clipSections(clip);
  return [pageHeader(clip.facts.label ? ` against ${clip.facts.label}` : "", clipVerdict(clip)),
    clipNotes(clip), rate, encodeTimesSection(), ...rest];
}

/** @param {Clip} clip @param {number} index */
function foldedClip(clip, index) {
  const { headline, details } = clipVerdict(clip);
  const fold = element("details", "clip",
    element("summary", "", element("h1", "", clip.facts.label), element("span", "", headline)));
  const draw = () => {
    if (!fold.open || fold.childElementCount > 1) return;
    fold.append(element("div", "",
      element("p", "lead", details.join(" ")), clipNotes(clip), ...clipSections(clip)));
  };
  fold.open = index < mostOpenClips;
  fold.ontoggle = () => {
    draw();
    redrawAll();
  };
  draw();
  return fold;
}

/** @param {Clip[]} clips */
function pageOfClips(clips) {
  const folds = clips.map(foldedClip);
  /** @param {number} index */
  const showClip = (index) => {
    folds[index].open = true;
    folds[index].querySelector("summary")?.focus();
    requestAnimationFrame(() => folds[index].scrollIntoView());
  };
  return [pageHeader(` on ${clips.length} clips`, totalVerdict()),
    bdRatesSection(showClip), encodeTimesSection(), ...folds];
}

const clips = data.clips.map((facts) => new Clip(facts));
fill(document.getElementsByTagName("main")[0], ...(clips.length > 1 ? pageOfClips(clips) : pageOfOneClip(clips[0])));
redrawAll();
