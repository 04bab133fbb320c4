// Colours, and what must be drawn again when the theme, the width or the medium changes.

/** Hues that stay apart under the common kinds of colour blindness, the clearest first. */
const hues = [212, 28, 162, 322, 268, 48, 190, 0];

/** @param {number} index @param {number} lightness */
function hueColor(index, lightness = 44) {
  const hue = `${hues[index % hues.length]} ${Math.floor(index / hues.length) % 2 ? 30 : 78}%`;
  return `light-dark(hsl(${hue} ${lightness}%), hsl(${hue} ${lightness + 14}%))`;
}

const paintProbe = document.body.appendChild(element("span", ""));

/** A CSS colour as the present theme has it, for a canvas. @param {string} color */
function paint(color) {
  paintProbe.style.color = color;
  return getComputedStyle(paintProbe).color;
}

/** @type {(() => void)[]} */
const redrawers = [];

function redrawAll() {
  redrawers.forEach((redraw) => redraw());
}

const rootClasses = document.documentElement.classList;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function isPrinting() {
  return rootClasses.contains("printing");
}

function themeButton() {
  return button("theme", () => {
    rootClasses.toggle("other-theme");
    redrawAll();
  }, "Light / dark");
}

prefersDark.addEventListener("change", redrawAll);
addEventListener("resize", redrawAll);
addEventListener("dppxchange", redrawAll); // uPlot's, for a move to a screen of other pixels
// No script runs once the paper is laid out, so the page takes the paper's width beforehand.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    rootClasses.toggle("printing", event === "beforeprint");
    redrawAll();
  });
}
