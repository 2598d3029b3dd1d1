// The one way that text enters a page: whatever a template is given is escaped, unless it is itself
// the result of a template.

class Markup {
  constructor(text) {
    this.text = text;
  }
}

function html(strings, ...values) {
  return new Markup(strings.reduce((text, next, i) => text + escaped(values[i - 1]) + next));
}

// Null, undefined and false are nothing, so that `${condition && html`…`}` leaves a part out.
function escaped(value) {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(escaped).join("");
  if (value === null || value === undefined || value === false) return "";
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function fill(element, markup) {
  element.innerHTML = escaped(markup);
}

function joined(items, separator = ", ") {
  return items.flatMap((item, i) => (i ? [separator, item] : [item]));
}

function number(value, options) {
  return value?.toLocaleString("en", options).replace("-", "−");
}

const percent = (share) => number(share, { style: "percent" });
const fixed = (value, digits = 2) =>
  number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const textSize = (documents, words) =>
  `${counted(documents, "document")} and ${counted(words, "word")}`;
const members = (term) => term.split("|");
const spoken = (term) => members(term).join(", ");

// A message of the library, which sets commands between backticks. A reader of the pages types no
// flags, so each is named as the setting that it is.
function message(text) {
  const setting = (_, article, name) =>
    `${article ?? "the "}“${name.replaceAll("-", " ")}” setting`;
  const plain = (part) =>
    part.replace(/(?<=^|[\s(])([Aa] \w+er |[Aa]n?(?:other)? )?--([a-z][a-z-]*)/g, setting);
  const isCommand = (part) => /^`[^-]/.test(part) && !part.includes(" --");
  return text
    .split(/(`[^`]+`)/)
    .map((part) =>
      isCommand(part) ? html`<code>${part.slice(1, -1)}</code>` : plain(part.replaceAll("`", "")),
    );
}
