// Draws a reply. Whatever the server sends goes into the page as textContent, never as markup.

// Indented JSON, as lines of {text, marked, missing}. `marks` are JSON pointers.
function jsonLines(value, marks, pointer = "", indent = "", label = "") {
  const marked = marks.some((mark) => `${pointer}/`.startsWith(`${mark}/`));
  const inside = marks.filter((mark) => mark.startsWith(`${pointer}/`));
  const flat = JSON.stringify(value);
  if (value === null || typeof value !== "object" || (flat.length <= 48 && !inside.length)) {
    return [{ text: indent + label + flat, marked }];
  }
  const isList = Array.isArray(value);
  const deeper = `${indent}  `;
  const missing = inside
    .map((mark) => mark.slice(pointer.length + 1))
    .filter((key) => !key.includes("/") && !(key in value))
    .map((key) => ({ text: deeper, marked: true, missing: `"${key}" is missing` }));
  const members = Object.entries(value).flatMap(([key, item], index, all) => {
    const name = isList ? "" : `${JSON.stringify(key)}: `;
    const lines = jsonLines(item, marks, `${pointer}/${key}`, deeper, name);
    if (index < all.length - 1) lines.at(-1).text += ",";
    return lines;
  });
  return [
    { text: indent + label + (isList ? "[" : "{"), marked },
    ...missing,
    ...members,
    { text: indent + (isList ? "]" : "}"), marked },
  ];
}

function lineElement({ text, marked, missing }) {
  const line = document.createElement(marked ? "mark" : "span");
  line.textContent = missing ? text : `${text}\n`;
  if (missing) line.dataset.missing = missing; // CSS draws it, so a copy of the reply is true
  // A line that wraps goes on under its own start, and not at the margin.
  line.style.setProperty("--hang", `${text.search(/\S|$/) + 1}ch`);
  return line;
}

function drawLines(lines) {
  const view = byId("response");
  view.replaceChildren(...lines.map(lineElement));
  const lastFault = [...view.querySelectorAll("mark:not(mark + mark)")].at(-1);
  view.scrollTop = lastFault ? lastFault.offsetTop - view.clientHeight / 4 : 0;
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
