// What holds over all clips: BD-rates, and the time that each encoder took.

/** Green where `gain` is above 0 and red below, the stronger the nearer to ±1. @param {number} gain */
function tint(gain) {
  return `hsl(${gain > 0 ? 162 : 350} 70% 45% / ${0.08 + 0.3 * Math.min(Math.abs(gain), 1)})`;
}

/** @param {BdRate | undefined} rate */
function rateCell(rate) {
  if (!rate || rate.percent === null) {
    return Object.assign(element("span", "tinted", "–"), { title: rate?.reason ?? "" });
  }
  const partial = rate.clips !== undefined && rate.clips < data.clips.length;
  const cell = element("span", "tinted", `${signed(rate.percent, 1)}%`,
    partial ? element("small", "", ` on ${counted(Number(rate.clips), "clip")}`) : null);
  cell.style.background = tint(-rate.percent / 50);
  if (rate.clip !== null) {
    cell.title = `Over scores ${figure(rate.lowest_score, 1)} to ${figure(rate.highest_score, 1)}`;
  }
  return cell;
}

/** @param {(index: number) => void} showClip */
function bdRatesSection(showClip) {
  const totals = data.bdRates.filter(({ clip }) => clip === null);
  if (totals.length === 0) return null;
  /** @param {number | null} index */
  const labelOf = (index) => (index === null ? null : data.clips[index].label);
  return section("bd-rates", "BD-rate",
    `The change in bitrate against ${totals[0].anchor} at the same score. Below zero is better.`,
    table("rates", [null, ...data.clips.keys()], [
      {
        heading: "Clip",
        cell: (index) =>
          index === null ? "All clips" : button("link", () => showClip(index), labelOf(index)),
      },
      ...totals.map(({ group }) => ({
        heading: keyed(groupColor(group), group),
        cell: (/** @type {number | null} */ index) => rateCell(
          data.bdRates.find((rate) => rate.group === group && rate.clip === labelOf(index))),
      })),
    ]));
}

function encodeTimesSection() {
  const longest = Math.max(...data.encoders.map(({ cpu_seconds }) => cpu_seconds ?? 0));
  if (!(longest > 0)) return null;
  /** @param {Encoder} encoder */
  const bar = ({ group, cpu_seconds }) => {
    const made = element("span", "bar");
    made.style.width = `${(100 * (cpu_seconds ?? 0)) / longest}%`;
    made.style.background = groupColor(group);
    return made;
  };
  return section("times", "Encode time",
    "Summed over each encoder's encodes. Wall time depends on what ran beside them.",
    table("", data.encoders, [
      { heading: "Encoder", cell: ({ group }) => keyed(groupColor(group), group) },
      { heading: "Encodes", cell: ({ encodes }) => figure(encodes, 0) },
      { heading: "Wall s", cell: ({ wall_seconds }) => amount(wall_seconds) },
      { heading: "CPU s", cell: ({ cpu_seconds }) => element("strong", "", amount(cpu_seconds)) },
      { heading: "", cell: bar, className: "extra drawn" },
    ]));
}
