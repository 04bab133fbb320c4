// The worst frames, each as reference, encode and heat map.

const pictureNames = ["Reference", "Encode", "Heat map"];

/** @param {string} source @param {string} description */
function image(source, description) {
  return Object.assign(new Image(), { src: source, alt: description, draggable: false });
}

/** @param {WorstFrame} worst @param {number} kind */
function pictureColumn({ detail: [x, y, width, height], pictures }, kind) {
  const name = pictureNames[kind];
  const marker = element("span", "marker");
  const whole = data.reference;
  Object.assign(marker.style, {
    left: `${(100 * x) / whole.width}%`, width: `${(100 * width) / whole.width}%`,
    top: `${(100 * y) / whole.height}%`, height: `${(100 * height) / whole.height}%`,
  });
  const detail = image(pictures[kind].detail, `${name}: the part that loses most`);
  detail.className = "detail";
  if (name === "Encode") {
    detail.classList.add("flicker");
    detail.onpointerdown = () => (detail.src = pictures[0].detail);
    detail.onpointerup = detail.onpointerleave = () => (detail.src = pictures[kind].detail);
  }
  return element("figure", "", element("figcaption", "", name),
    element("div", "overview", image(pictures[kind].overview, name), marker), detail);
}

/** @param {WorstFrame} worst */
function worstFrameCard(worst) {
  const time = worst.time === null ? "" : ` at ${clock(worst.time)}`;
  const columns = worst.pictures.map((_, kind) => pictureColumn(worst, kind));
  return element("article", "",
    element("h3", "", encodeName(worst.encode),
      element("span", "where", `frame ${worst.frame}${time} scores `),
      figure(worst.score)),
    columns.length > 0 ? element("div", "pictures", ...columns) : null);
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

function worstFramesSection() {
  const shown = data.worstFrames.some(({ pictures }) => pictures.length > 0);
  const lead = "The heat map shows where the points are lost. Under each picture is its marked part, " +
    "stored losslessly; press the encode's to see the reference in its place.";
  const fault = data.pictureFault ? ` Pictures are missing: ${data.pictureFault}.` : "";
  return section("Worst frames", (shown ? lead : "") + fault, shown ? heatLegend() : null,
    ...data.worstFrames.map(worstFrameCard));
}
