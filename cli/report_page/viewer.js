// The frame viewer: which frame, which pictures of it, and how they are laid out.

/** @type {Layout[]} */
const layouts = ["wipe", "flip", "side"];
const backdrops = ["checks", "dark", "light"];

/** The sides that a wipe or a flip compares: 0 is A, 1 is B, and null the reference. */
const comparisons = [[0, 1], [null, 0], [null, 1]];

/** @param {number | null} side */
function sideName(side) {
  return side === null ? "Reference" : pairLetters[side];
}

/** @param {ViewedFrame} frame */
function renderingsOf({ reference, encodes }) {
  return [reference, ...encodes.map((encode) => encode?.rendering ?? null)].filter((each) => each !== null);
}

/** @param {ViewedFrame["reasons"][0]} reason @param {(encode: number) => string} nameOf */
function reasonText({ encode, other, rank }, nameOf) {
  const place = ["", "2nd ", "3rd "][rank];
  return other === null ? `${place}worst of ${nameOf(encode)}`
    : `${place}widest gap of ${[encode, other].map(nameOf).sort().join(" and ")}`;
}

function heatLegend() {
  const stops = data.heatScale.map(({ level, color }) => `rgb(${color.join()}) ${100 * level}%`);
  const labels = data.heatScale.filter(({ score }) => score % 20 === 0).map(({ score, level }) => {
    const label = element("span", "", figure(score, 0));
    label.style.left = `${100 * level}%`;
    return label;
  });
  const bar = element("div", "heat", ...labels);
  bar.style.background = `linear-gradient(to right, ${stops.join()})`;
  return element("div", "heat-legend", "A whole frame as bad as this spot would score", bar);
}

class Viewer {
  /** The clip must have frames to view. @param {Clip} clip */
  constructor(clip) {
    const { frames } = clip.facts.viewer;
    this.clip = clip;
    this.frames = [...frames].sort((a, b) => a.frame - b.frame);
    this.frame = frames[0];
    this.comparisons = clip.pair.length > 1 ? comparisons : [[null, 0]];
    this.settings = { layout: 0, comparison: 0, backdrop: 0, showsHeat: false };
    this.stage = new Stage(() => this.showZoom());

    this.tags = this.frames.map(() => element("small", ""));
    this.frameSwitch = new Switch("Frame",
      this.frames.map(({ frame }, index) => element("span", "", `${frame}`, this.tags[index])),
      (index) => this.showFrame(this.frames[index]));
    this.layoutSwitch = new Switch("Layout", ["Wipe", "Flip", "Side by side"], (layout) => this.set({ layout }));
    this.comparisonSwitch = new Switch("Pictures",
      this.comparisons.map((sides) => sides.map(sideName).join(" | ")), (comparison) => this.set({ comparison }));
    this.heatSwitch = new Switch("Heat map", ["Heat map"], () => this.set({ showsHeat: !this.settings.showsHeat }));
    this.zoomSwitch = new Switch("Zoom", ["Fit", ...zoomSteps.map((step) => `${step}×`)],
      (index) => this.stage.zoomTo(zoomSteps[index - 1] ?? 0));
    this.backdropSwitch = new Switch("Behind transparency", ["Checks", "Dark", "Light"],
      (backdrop) => this.set({ backdrop }));
    this.heading = element("p", "frame-name");
    this.heading.ariaLive = "polite";
    this.zoomNote = element("p", "lead zoom-note");
    this.legend = heatLegend();
    this.takeKeys();
    this.centreOnDamage(clip.pair[clip.pair.length - 1]);
    clip.followPair(() => this.draw());

    let wasPrinting = false;
    redrawers.push(() => {
      if (wasPrinting === isPrinting()) this.stage.arrange();
      else this.draw();
      wasPrinting = isPrinting();
    });
  }

  takeKeys() {
    const { stage } = this;
    const reach = 60;
    /** @param {number} step */
    const turn = (step) =>
      this.showFrame(this.frames[clamp(this.frames.indexOf(this.frame) + step, 0, this.frames.length - 1)]);
    takeKeys(stage.box, "Frame viewer. Its keys are listed below it.", {
      ArrowLeft: () => stage.pan(-reach, 0), ArrowRight: () => stage.pan(reach, 0),
      ArrowUp: () => stage.pan(0, -reach), ArrowDown: () => stage.pan(0, reach),
      "+": () => stage.zoomIn(), "-": () => stage.zoomOut(), 0: () => stage.zoomTo(0),
      " ": () => (stage.layout === "flip" ? stage.flip() : this.set({ layout: layouts.indexOf("flip") })),
      w: () => this.set({ layout: layouts.indexOf("wipe") }),
      s: () => this.set({ layout: layouts.indexOf("side") }),
      h: () => this.set({ showsHeat: !this.settings.showsHeat }),
      ",": () => turn(-1), ".": () => turn(1),
      ...Object.fromEntries(this.comparisons.map((_, comparison) => [comparison + 1, () => this.set({ comparison })])),
    });
  }

  /** @param {Partial<Viewer["settings"]>} changes */
  set(changes) {
    Object.assign(this.settings, changes);
    this.draw();
  }

  /** @param {number} encode */
  centreOnDamage(encode) {
    const [left, top, width, height] = renderingsOf(this.frame)[0].area;
    this.stage.centre = this.frame.encodes[encode]?.rendering?.hottest ?? [left + width / 2, top + height / 2];
  }

  /** @param {ViewedFrame} frame */
  showFrame(frame, encode = this.clip.pair[this.clip.pair.length - 1]) {
    this.frame = frame;
    this.centreOnDamage(encode);
    this.draw();
  }

  /** @param {number} number */
  has(number) {
    return this.frames.some(({ frame }) => frame === number);
  }

  /** Brings a frame of an encode into view. @param {number} number @param {number} encode */
  visit(number, encode) {
    const { pair } = this.clip;
    if (!pair.includes(encode)) this.clip.choose([pair[0], encode]);
    this.settings.comparison = 0;
    this.showFrame(this.frames.find(({ frame }) => frame === number) ?? this.frame, encode);
    this.stage.box.scrollIntoView({ block: "center" });
    this.stage.box.focus();
  }

  /** @param {number | null} side @param {boolean} asHeat @returns {Pane} */
  pane(side, asHeat) {
    const { frame, clip } = this;
    const scored = side === null ? null : frame.encodes[clip.pair[side]];
    const rendering = side === null ? frame.reference : scored?.rendering;
    const isHeat = asHeat && side !== null;
    const url = isHeat ? rendering?.heatMap : rendering?.picture;
    const own = scored && scored.frame !== frame.frame ? element("small", "", `its frame ${scored.frame}`) : null;
    const caption = side === null ? [element("b", "", "Reference")]
      : [element("b", "", sideName(side)), clip.name(clip.pair[side]), own, element("b", "", figure(scored?.score))];
    if (side !== null && !scored) return { caption, isHeat, content: "Not scored on this frame" };
    if (!rendering || !url) return { caption, isHeat, content: isHeat ? "No heat map" : "No picture" };
    const description = `${sideName(side)}, frame ${frame.frame}${isHeat ? ": heat map" : ""}`;
    return { caption, isHeat, content: { url, area: rendering.area, description } };
  }

  /** @param {Layout} layout @param {boolean} showsHeat */
  panes(layout, showsHeat) {
    if (layout !== "side") {
      return this.comparisons[this.settings.comparison].map((side) => this.pane(side, showsHeat));
    }
    const sides = [...this.clip.pair.keys()];
    return [...[null, ...sides].map((side) => this.pane(side, false)),
      ...(showsHeat ? sides.map((side) => this.pane(side, true)) : [])];
  }

  describeFrames() {
    const { pair, encodes } = this.clip;
    this.frames.forEach(({ reasons }, index) => {
      const own = reasons.filter(({ encode, other, rank }) =>
        rank === 0 && pair.includes(encode) && pair.includes(other ?? encode));
      fill(this.tags[index],
        own.map((reason) => reasonText(reason, (encode) => sideName(pair.indexOf(encode)))).join(", "));
    });
    const { frame, time, reasons } = this.frame;
    const told = reasons.slice(0, 3).map((reason) => reasonText(reason, (encode) => encodes[encode].label));
    if (reasons.length > told.length) told.push(`and ${reasons.length - told.length} more`);
    fill(this.heading, element("b", "", framesName(frame, frame, time)), " ", element("small", "", told.join("; ")));
  }

  draw() {
    const { settings, frame } = this;
    // Paper cannot wipe or flip.
    const layout = isPrinting() ? "side" : layouts[settings.layout];
    const showsHeat = isPrinting() || settings.showsHeat;
    const renderings = renderingsOf(frame);
    this.describeFrames();
    this.frameSwitch.show(this.frames.indexOf(frame));
    this.layoutSwitch.show(settings.layout);
    this.comparisonSwitch.show(settings.comparison);
    this.comparisonSwitch.box.hidden = layout === "side" || this.comparisons.length < 2;
    this.heatSwitch.show(settings.showsHeat ? 0 : -1);
    this.backdropSwitch.show(settings.backdrop);
    this.backdropSwitch.box.hidden = !renderings.some(({ hasAlpha }) => hasAlpha);
    this.legend.hidden = !showsHeat;
    this.stage.box.dataset.backdrop = backdrops[settings.backdrop];
    this.stage.box.style.setProperty("--columns", `${this.clip.pair.length + 1}`);
    this.stage.show(this.panes(layout, showsHeat), layout, renderings[0].area);
  }

  showZoom() {
    const { zoom, scale, layout } = this.stage;
    this.zoomSwitch.show(zoomSteps.indexOf(zoom) + 1);
    fill(this.zoomNote, layout === "flip" ? "Click the picture, or press Space, to flip. " : null,
      scale < 1 ? `Shrunk to ${percent(scale)}, which hides fine artefacts: zoom to 1× to judge them.`
        : scale === 1 ? "Pixel for pixel." : `Enlarged ${scale} times, with no smoothing.`);
  }

  parts() {
    const switches = [this.layoutSwitch, this.comparisonSwitch, this.heatSwitch, this.zoomSwitch, this.backdropSwitch];
    return [
      this.clip.pairPicker(),
      this.frames.length > 1 ? element("div", "controls frames", this.frameSwitch.box) : null,
      element("div", "controls", ...switches.map(({ box }) => box)),
      element("div", "whole", this.heading, this.stage.box, this.legend), this.zoomNote,
      element("p", "lead hint keyboard", "Keys on the picture: Space flips, W wipes, S sets side by side, " +
        "H shows the heat map, 1 2 3 choose the pictures, + − 0 zoom, arrows pan, comma and full stop change the frame."),
    ];
  }
}

/** @param {Clip} clip @param {Viewer | null} viewer */
function viewerSection(clip, viewer) {
  const { leftOut, notes, isHdr } = clip.facts.viewer;
  if (!viewer) return section("viewer", "Frames", "There are no pictures.", noteList(notes));
  const lead = [
    "The frames that were scored, at the reference's size, stored losslessly in 8-bit RGB.",
    isHdr ? "HDR is tone-mapped, which flattens artefacts in the highlights; the heat map has them in full." : "",
    leftOut > 0 ? `To keep the report small, it leaves out ${counted(leftOut, "more frame")} of interest.` : "",
  ];
  return section("viewer", "Frames", lead.filter(Boolean).join(" "), noteList(notes), ...viewer.parts());
}
