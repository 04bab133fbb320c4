// Puts the page together.

function methodSection() {
  const { label, description } = data.reference;
  const options = Object.entries(data.options).map(([key, value]) => `${key}=${value}`);
  const unlike = data.encodes.filter((encode) => encode.description !== description);
  const facts = [
    ["Reference", label ? `${label}: ${description}` : description],
    ...unlike.map((encode) => ["Encode", `${encode.label}: ${encode.description}`]),
    ["Scored with", `ssimulacra2-vk ${data.version} (${data.scoredOn}), ${options.join(", ")}`],
  ];
  if (data.encodes.some(({ bitrate }) => bitrate)) {
    facts.push(["Bitrates", "Bytes of video alone, without audio or container."]);
  }
  if (data.contests.some(({ interval }) => interval)) {
    facts.push(["Intervals", "A block bootstrap over the frames, since neighbours are correlated. " +
      "They say nothing of footage unlike this."]);
  }
  if (data.groups.some(({ bdRate }) => bdRate)) {
    facts.push(["BD-rate", "The mean gap in log bitrate between PCHIP curves, at equal mean score."]);
  }
  return section("Method", "Encodes that are not listed here are read as the reference is.",
    element("dl", "", ...facts.flatMap(([term, text]) =>
      [element("dt", "", term), element("dd", "", text)])));
}

const parts = [
  verdictHeader(), rateSection(), encodesSection(), overTimeSection(), headToHeadSection(),
  distributionSection(), worstFramesSection(), methodSection(),
];
document.querySelector("main")?.replaceChildren(...parts.filter((part) => part !== null));
fitCharts();
addEventListener("resize", fitCharts);
