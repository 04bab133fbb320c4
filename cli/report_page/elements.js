// Small parts of the page. Names from the data reach it only as text nodes.

/** @typedef {Node | string | null} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} contents
 */
function element(tag, className, ...contents) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...contents);
  return made;
}

/** @param {Element} parent @param {Content[]} contents */
function fill(parent, ...contents) {
  parent.replaceChildren(...contents.filter((content) => content !== null));
}

/** @param {string} className @param {string} title @param {Content} lead @param {Content[]} contents */
function section(className, title, lead, ...contents) {
  return element("section", className,
    element("h2", "", title), element("p", "lead", lead), ...contents);
}

/** @param {string[]} sentences */
function noteList(sentences) {
  const items = sentences.map((sentence) => element("li", "", sentence));
  return items.length > 0 ? element("ul", "notes", ...items) : null;
}

/**
 * @template Row
 * @typedef {object} Column
 * @property {Content} heading
 * @property {(row: Row) => Content} cell
 * @property {string} [className] "extra" is left out on a phone, and "wide" on paper too.
 */

/** @template Row @param {string} className @param {Row[]} rows @param {Column<Row>[]} columns */
function table(className, rows, columns) {
  const head = columns.map((column) => element("th", column.className ?? "", column.heading));
  const body = rows.map((row) => element("tr", "",
    ...columns.map((column) => element("td", column.className ?? "", column.cell(row)))));
  return element("div", "table", element("table", className,
    element("thead", "", element("tr", "", ...head)), element("tbody", "", ...body)));
}

/** @param {string} label @param {string[]} choices @param {(index: number) => void} onChange */
function menu(label, choices, onChange) {
  const made = element("select", "", ...choices.map((choice) => new Option(choice)));
  made.ariaLabel = label;
  made.onchange = () => onChange(made.selectedIndex);
  return made;
}

/** @param {string} className @param {() => void} onClick @param {Content[]} contents */
function button(className, onClick, ...contents) {
  const made = element("button", className, ...contents);
  made.onclick = onClick;
  return made;
}

/** Buttons of which one is pressed. */
class Switch {
  /** @param {string} label @param {Content[]} choices @param {(index: number) => void} onChoice */
  constructor(label, choices, onChoice) {
    this.buttons = choices.map((choice, index) => button("", () => onChoice(index), choice));
    this.box = element("span", "switch", ...this.buttons);
    this.box.role = "group";
    this.box.ariaLabel = label;
  }

  /** @param {number} chosen */
  show(chosen) {
    this.buttons.forEach((each, index) => (each.ariaPressed = String(index === chosen)));
  }
}

/**
 * Lets the keyboard reach a box, and work it.
 * @param {HTMLElement} box @param {string} label @param {Record<string, () => void>} actions By key.
 */
function takeKeys(box, label, actions) {
  box.tabIndex = 0;
  box.role ??= "application";
  box.ariaLabel = label;
  box.onkeydown = (event) => {
    const action = actions[event.key === "=" ? "+" : event.key];
    if (!action || event.target !== box || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
}

/** @param {string} color @param {string} text */
function keyed(color, text) {
  const swatch = element("span", "swatch");
  swatch.style.background = color;
  return element("span", "name", swatch, element("span", "", text));
}
