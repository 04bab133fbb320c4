// The data, and small helpers. Names from the data reach the page only as text nodes.

/** @type {ReportData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @typedef {Node | string | null} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} contents
 */
function element(tag, className, ...contents) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...contents.filter((content) => content !== null));
  return made;
}

/** @param {string} title @param {string} lead @param {Content[]} contents */
function section(title, lead, ...contents) {
  return element("section", "", element("h2", "", title), element("p", "lead", lead), ...contents);
}

/** @param {Content[]} headings @param {Content[][]} rows @param {string} className */
function table(headings, rows, className) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = rows.map((row) => element("tr", "", ...row.map((cell) => element("td", "", cell))));
  const parts = [element("thead", "", head), element("tbody", "", ...body)];
  return element("div", "scrolling", element("table", className, ...parts));
}

/** @param {string} label @param {string[]} choices @param {() => void} onChange */
function menu(label, choices, onChange) {
  const made = element("select", "", ...choices.map((choice) => new Option(choice)));
  made.ariaLabel = label;
  made.onchange = onChange;
  return made;
}

/** @param {number | null} value */
function figure(value, digits = 2) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value === null ? "–" : value.toLocaleString("en-US", options).replace("-", "−");
}

/** @param {number | null} value */
function signed(value, digits = 2) {
  return (value !== null && value > 0 ? "+" : "") + figure(value, digits);
}

/** @param {number | null} share From 0 to 1. Only none and all read as 0% and 100%. */
function percent(share) {
  if (share === null) return "–";
  if (share > 0 && share < 0.005) return "under 1%";
  return share < 1 && share >= 0.995 ? "over 99%" : `${figure(100 * share, 0)}%`;
}

/** @param {number | null} bitrate */
function kilobits(bitrate) {
  return figure(bitrate, bitrate !== null && bitrate < 100 ? 1 : 0);
}

/** @param {number} seconds */
function clock(seconds, digits = 2) {
  const rounded = Math.abs(Number(seconds.toFixed(digits)));
  const hours = Math.floor(rounded / 3600);
  const minutes = String(Math.floor(rounded / 60) % 60);
  const rest = (rounded % 60).toFixed(digits).padStart(digits > 0 ? digits + 3 : 2, "0");
  const start = hours > 0 ? `${hours}:${minutes.padStart(2, "0")}` : minutes;
  return `${seconds < 0 ? "−" : ""}${start}:${rest}`;
}

/** Hues that stay apart under the common kinds of colour blindness, the clearest first. */
const hues = [212, 28, 162, 322, 268, 48, 190, 0];

/** @param {number} index @param {number} lightness */
function hueColor(index, lightness = 44) {
  const round = Math.floor(index / hues.length);
  return `hsl(${hues[index % hues.length]} ${round % 2 ? 30 : 78}% ${lightness}%)`;
}

/** The encodes of a group share a hue, and are darker the higher they score. */
const colors = data.encodes.map((encode) => {
  const group = data.groups.findIndex(({ name }) => name === encode.group);
  const kin = data.encodes.filter((other) => other.group === encode.group);
  if (group < 0) return hueColor(data.groups.length + kin.indexOf(encode));
  const rank = kin.filter((other) => other.statistics.mean > encode.statistics.mean).length;
  return hueColor(group, kin.length > 1 ? 30 + (40 * rank) / (kin.length - 1) : 44);
});

/** @param {string} color @param {string} text */
function keyed(color, text) {
  const swatch = element("span", "swatch");
  swatch.style.background = color;
  return element("span", "name", swatch, text);
}

/** @param {number} index */
function encodeName(index) {
  const name = keyed(colors[index], data.encodes[index].label);
  name.title = data.encodes[index].description;
  return name;
}

/**
 * The contest of two encodes, seen from the side of the first.
 * @param {number} first @param {number} second
 * @returns {Contest | undefined}
 */
function contestOf(first, second) {
  const [low, high] = [Math.min(first, second), Math.max(first, second)];
  const found = data.contests.find((one) => one.first === low && one.second === high);
  if (!found || first === low) return found;
  const { frames, mean, won, lost, interval } = found;
  return {
    first, second, frames, mean: mean && -mean, won: lost, lost: won,
    interval: interval && [-interval[1], -interval[0]],
  };
}

/** @param {Contest} contest */
function isClear({ interval }) {
  return interval !== null && (interval[0] > 0 || interval[1] < 0);
}

/** Indices of the encodes, the highest mean first. */
const ranking = [...data.encodes.keys()].sort(
  (a, b) => data.encodes[b].statistics.mean - data.encodes[a].statistics.mean);
