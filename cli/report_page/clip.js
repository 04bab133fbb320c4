// The data, and one clip's part of it with the pair of encodes that the reader has chosen.

/** @type {ReportData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

const groupNames = [...new Set(data.clips.flatMap(({ groups }) => groups.map(({ name }) => name)))];

/** @param {string} name @param {number} [lightness] */
function groupColor(name, lightness) {
  return hueColor(groupNames.indexOf(name), lightness);
}

/** The encodes of a group share a hue, and are darker the higher they score. @param {Encode[]} encodes */
function encodeColors(encodes) {
  return encodes.map((encode) => {
    const kin = encodes.filter((other) => other.group === encode.group);
    if (!encode.group) return hueColor(groupNames.length + kin.indexOf(encode));
    const rank = kin.filter((other) => other.statistics.mean > encode.statistics.mean).length;
    return groupColor(encode.group, kin.length > 1 ? 30 + (38 * rank) / (kin.length - 1) : 44);
  });
}

/** @param {Contest} contest */
function isClear({ interval }) {
  return interval !== null && (interval[0] > 0 || interval[1] < 0);
}

const pairLetters = ["A", "B"];

class Clip {
  /** @param {ClipData} facts */
  constructor(facts) {
    const { encodes, contests } = facts;
    this.facts = facts;
    this.encodes = encodes;
    this.colors = encodeColors(encodes);
    this.bdRates = data.bdRates.filter(({ clip }) => clip === facts.label);
    /** Indices of the encodes, the highest mean first. */
    this.ranking = [...encodes.keys()].sort(
      (a, b) => encodes[b].statistics.mean - encodes[a].statistics.mean);
    /** The encodes called A and B; only A where the clip has no other. */
    this.pair = contests.length === 0 ? [0]
      : this.ranking.filter((index) => index === contests[0].first || index === contests[0].second);
    /** @type {(() => void)[]} */
    this.pairListeners = [];
  }

  /** @param {number[]} pair */
  choose(pair) {
    this.pair = pair;
    this.pairListeners.forEach((listener) => listener());
  }

  /** Calls it now, and whenever the pair changes. @param {() => void} listener */
  followPair(listener) {
    this.pairListeners.push(listener);
    listener();
  }

  pairPicker() {
    if (this.pair.length < 2) return null;
    const labels = this.encodes.map(({ label }) => label);
    const menus = pairLetters.map((letter) => menu(`Encode ${letter}`, labels,
      () => this.choose(menus.map(({ selectedIndex }) => selectedIndex))));
    this.followPair(() => menus.forEach((each, side) => (each.selectedIndex = this.pair[side])));
    return element("div", "pair",
      ...menus.map((each, side) => element("label", "", element("b", "", pairLetters[side]), each)));
  }

  /** @param {number} index */
  name(index) {
    const name = keyed(this.colors[index], this.encodes[index].label);
    name.title = `${this.encodes[index].label}: ${this.encodes[index].description}`;
    return name;
  }

  /**
   * The contest of two encodes, seen from the side of the first.
   * @param {number} first @param {number} second
   * @returns {Contest | undefined}
   */
  contest(first, second) {
    const [low, high] = [Math.min(first, second), Math.max(first, second)];
    const found = this.facts.contests.find((one) => one.first === low && one.second === high);
    if (!found || first === low) return found;
    const { frames, mean, won, lost, interval } = found;
    return {
      first, second, frames, mean: mean && -mean, won: lost, lost: won,
      interval: interval && [-interval[1], -interval[0]],
    };
  }
}
