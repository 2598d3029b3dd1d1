// What the pages are made of. Each file of pages/ adds its own to PAGES.

const PAGES = {};
// The sections of a word's page that have their own layout, by the name of their panel.
const SECTIONS = {};

const GLOSSARY = {
  axis: `A line between two words of your choice, or two lists of words. A word lies nearer the end
    whose company it keeps.`,
  collocates:
    "Words that stand within a few words of this one, more often than chance would have it.",
  concept: "Several words taken as one, so that a result does not rest on a single word.",
  neighbours: `Words that are used in the same way as this one, whether or not they stand beside it.
    They are learnt from this corpus alone.`,
  names: "Words that mostly have a capital letter inside a sentence, such as places and people.",
  paper: `The study by Zhu, Xu and Rudzicz that this method comes from. It compares the word with
    each end afresh in every period, so it also moves when the ends do.`,
  q: `How easily chance could give this result, allowing for how many things were tested. Smaller is
    surer. It says nothing of size.`,
  senses: `Clusters of similar uses, found and labelled by a model. They often match a dictionary’s
    senses, and sometimes only topics.`,
  size: `How far a word’s usual company moved, against the distance between unrelated words. In a
    large corpus most words change slightly.`,
  stability: "How well a word keeps its nearest neighbours: 1 if it keeps them in every period.",
  tracked: `Recorded in the warehouse, so that the test allows for all the axes that you tried, and
    groups are compared.`,
};

// A term that explains itself where it stands.
function term(name, text = name) {
  return html`<span><button type="button" class="term" data-reveals aria-expanded="false"
    >${text}</button><span class="meaning" data-revealed hidden>${GLOSSARY[name]}</span></span>`;
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-reveals]")) return;
  const revealed = target.parentElement.querySelector("[data-revealed]");
  revealed.hidden = !revealed.hidden;
  target.ariaExpanded = String(!revealed.hidden);
});

// A sentence of the library, in which each q explains itself.
function explained(sentence) {
  const quantity = (text) => html`<span class="period">(${term("q")}${text})</span>`;
  const parts = sentence.split(/\(q( [=<] [\d.]+)\)/);
  return parts.map((part, i) => (i % 2 ? quantity(part) : message(part)));
}

// Only the server has the lines.
const hasLines = () => isLive && site.has_text;

function linesLink(params, text) {
  return hasLines()
    ? html`<a href="${href("lines", params)}">${text}</a>`
    : html`<span>${text}</span>`;
}

// For a figure: a click on a dot opens the lines of its period, and of its sense if it has one.
function opensLines(params) {
  return hasLines() && (({ slice, sense }) => href("lines", { ...params, slice, sense }));
}

function wordLink(word, text = word) {
  const hasPage = isLive || vocabulary.numbers.has(word);
  const name = html`<bdi>${text}</bdi>`;
  return hasPage ? html`<a class="word" href="${href("word", { word })}">${name}</a>` : name;
}

function wordList(words) {
  return joined(words.map((word) => wordLink(word)));
}

function axisAddress({ target, from_word, to_word }) {
  return href("axis", { target, from: from_word, to: to_word });
}

function axisLink(triple) {
  const [target, from, to] = [triple.target, triple.from_word, triple.to_word].map(spoken);
  return html`<a href="${axisAddress(triple)}"
    ><b><bdi>${target}</bdi></b> between <bdi>${from}</bdi> and <bdi>${to}</bdi></a>`;
}

function chips(items) {
  return items.length > 0 && html`<p class="chips">${items}</p>`;
}

// Links that each set one parameter of this page. `choices` are pairs of a value and a title.
function switcher(name, choices, current, alsoSet = {}) {
  const link = ([value, title]) =>
    html`<a href="${here({ ...alsoSet, [name]: value })}"
      ${value === current && html`aria-current="true"`}>${title}</a>`;
  return choices.length > 1 && chips(choices.map(link));
}

function caution(...texts) {
  const paragraphs = texts.filter(Boolean).map((text) => html`<p>${message(text)}</p>`);
  return paragraphs.length > 0 && html`<div class="caution">${paragraphs}</div>`;
}

const columnNames = () => site.columns.map((column) => column.name);
const groupsOf = (split) => site.groups.filter((each) => each.split === split);
const groupOf = (split, group) => groupsOf(split).find((each) => each.group === group);

// The colour that a group has in every chart.
function swatch({ colour }) {
  return html`<span class="swatch" style="background: ${colour}"></span>`;
}

// Where a list has only its first rows.
function firstOf({ rows, total }, noun) {
  const said = `These are the ${number(rows.length)} best supported of ${counted(total, noun)}.`;
  return (
    total > rows.length && html`<p class="note">${said} ${!isLive && message(NEEDS_SERVER)}</p>`
  );
}

function badge(text) {
  return text && html`<span class="badge ${text}">${text}</span>`;
}

function probability(value) {
  if (value === null || value === undefined) return "untested";
  return value < 0.001 ? "< 0.001" : number(value, { maximumSignificantDigits: 2 });
}

// `problem` says what is wrong with the value, under it.
function field(label, name, value, attributes = html`type="text"`, problem = null) {
  return html`<div class="field">
    <label>${label} <input name="${name}" value="${value}" autocomplete="off" ${attributes}
      ${invalid(name, problem)}></label>
    ${problemNote(name, problem)}
  </div>`;
}

const invalid = (name, problem) =>
  problem && html`aria-invalid="true" aria-describedby="problem-${name}"`;
const problemNote = (name, problem) =>
  problem && html`<p class="problem" id="problem-${name}">${message(problem)}</p>`;

const NUMBER = html`type="number"`;
const WORD = html`type="text" list="words" autocapitalize="none" spellcheck="false"`;

function yearFields(since, until) {
  return [field("From year", "since", since, NUMBER), field("To year", "until", until, NUMBER)];
}

function chooser(label, name, choices, current) {
  const option = ([value, title]) =>
    html`<option value="${value}" ${value === current && html`selected`}>${title}</option>`;
  return html`<label>${label} <select name="${name}">${choices.map(option)}</select></label>`;
}

// A column has a `name`, a `cell` made from a row, and perhaps a `style` and a richer `heading`.
function table(title, { rows, sql, names }, columns, options = {}) {
  const { style = "stacked", rowStyle = () => "", visible = rows } = options;
  const heading = (column) =>
    html`<th scope="col" class="${column.style}" ${column.order && html`aria-sort="${column.order}"`}
      >${column.heading ?? column.name}</th>`;
  const cell = (row) => (column) =>
    html`<td class="${column.style}" data-name="${column.name}">${column.cell(row)}</td>`;
  const line = (row) => html`<tr class="${rowStyle(row)}">${columns.map(cell(row))}</tr>`;
  return html`<div class="table" tabindex="0" role="group" aria-label="${title}">
      <table class="${style}">
        <thead><tr>${columns.map(heading)}</tr></thead>
        <tbody>${visible.map(line)}</tbody>
      </table>
    </div>
    ${tools({ title, rows, sql, names })}`;
}

// Every column of some rows that has a value, as it is.
function plainTable(title, found, without = [], options = {}) {
  const shown = (value) => {
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value !== "number") return value;
    const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : {};
    return number(value, { ...digits, useGrouping: "min2" });
  };
  const column = (name) => ({
    name: name.replaceAll("_", " "),
    cell: (row) => joined([row[name]].flat().map(shown)),
    style: found.rows.some((row) => typeof row[name] === "number") ? "number" : "named",
  });
  const isShown = (name) => !without.includes(name) && found.rows.some((row) => row[name] !== null);
  return table(title, found, Object.keys(found.rows[0]).filter(isShown).map(column), options);
}

const figures = (name, cell) => ({ name, cell, style: "number" });
const Q_COLUMN = { ...figures("q", (row) => probability(row.q_value)), heading: term("q") };
const WORD_COLUMN = { name: "Word", cell: (row) => wordLink(row.word), style: "headword" };
const USES_COLUMN = figures("Uses", (row) => number(row.count));

function pager(page, total, size, address = (to) => here({ page: to })) {
  const link = (to, title) => html`<a href="${address(to)}">${title}</a>`;
  const [earlier, later] = [page > 1, page * size < total];
  return chips(
    [earlier && link(page - 1, "← Previous"), later && link(page + 1, "Next →")].filter(Boolean),
  );
}

function pageNumber(params) {
  return Math.max(1, Math.floor(Number(params.page)) || 1);
}

// Neighbours by period. `marks` gives the class of the words to be marked.
function neighborTable({ word, neighbors }, marks = new Map()) {
  if (!neighbors.rows.length) return caution("No period has enough text to tell its neighbours.");
  const period = ({ slice }) => linesLink({ word, slice }, slice);
  const uses = (row) => [row.is_thin && [badge("few"), " "], number(row.count)];
  const near = (row) =>
    row.neighbors.map((each) => html`<span class="${marks.get(each)}">${wordLink(each)}</span> `);
  const columns = [
    { name: "Period", cell: period, style: "period" },
    ...(site.has_text ? [figures("Uses", uses)] : []),
    { name: "Neighbours, the nearest first", cell: near, style: "near" },
  ];
  const rowStyle = (row) => row.is_thin && "thin";
  return html`${table(`Neighbours of ${word}`, neighbors, columns, { rowStyle })}
    ${
      neighbors.rows.some((row) => row.is_thin) &&
      html`<p class="note">Where a word has few uses, its neighbours are mostly noise.</p>`
    }
    ${
      neighbors.rows.length < site.slices.length &&
      html`<p class="note">${neighbors.rows.length} of ${site.slices.length} periods are shown.
      ${
        isLive &&
        !currentRoute().params.periods &&
        neighbors.rows.length === site.max_periods &&
        html`<a href="${here({ periods: "all" })}">Show all</a>`
      }</p>`
    }`;
}
