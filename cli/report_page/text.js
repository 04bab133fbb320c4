// Numbers as text.

/** @param {number | null | undefined} value */
function figure(value, digits = 2) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value?.toLocaleString("en-US", options).replace("-", "−") ?? "–";
}

/** @param {number | null | undefined} value */
function signed(value, digits = 2) {
  return (Number(value) > 0 ? "+" : "") + figure(value, digits);
}

/** @param {number | null} share From 0 to 1. Only none and all read as 0% and 100%. */
function percent(share) {
  if (share === null) return "–";
  if (share > 0 && share < 0.005) return "under 1%";
  return share < 1 && share >= 0.995 ? "over 99%" : `${figure(100 * share, 0)}%`;
}

/** A bitrate or a duration. @param {number | null} value */
function amount(value) {
  return figure(value, value !== null && value < 100 ? 1 : 0);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${figure(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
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

/** @param {number} first @param {number} last @param {number | null | undefined} time */
function framesName(first, last, time) {
  const frames = first === last ? `Frame ${first}` : `Frames ${first} to ${last}`;
  return typeof time === "number" ? `${frames} at ${clock(time)}` : frames;
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
