// The search box, and the story of the word that it opens.

const SUGGESTIONS = 10;
const PHRASE_JOINT = /(?<=[^_])_(?=[^_])/;
const lexicon = data.lexicon;
const story = document.getElementById("story");
const frequencyHolder = element("figure");
const vocabulary = record(lexicon.words, 0).then((words) => ({
  words,
  numbers: new Map(words.map((word, number) => [word, number])),
}));

// As the tokenizer would have it.
function folded(typed) {
  const lower = typed.normalize("NFKC").toLowerCase().replaceAll("’", "'");
  return lower.trim().replace(/[\s-]+/g, "_");
}

async function lookUp(typed) {
  const { words, numbers } = await vocabulary;
  const spellings = [typed, typed.trim().replace(/\s+/g, "_"), folded(typed)];
  const number = spellings.map((word) => numbers.get(word)).find((found) => found !== undefined);
  if (number === undefined) return null;
  return { word: words[number], ...(await record(lexicon.entries, number)) };
}

async function wordsLike(typed) {
  const { words } = await vocabulary;
  const part = folded(typed);
  const place = (word) => word.toLowerCase().indexOf(part);
  const found = words.filter((word) => place(word) >= 0);
  const closeness = (word) => (place(word) ? 2 : Number(word.length > part.length));
  return found.sort((a, b) => closeness(a) - closeness(b)).slice(0, SUGGESTIONS);
}

function wordButton(word, className = "") {
  return element("button", `word ${className}`, word);
}

// `marks` gives the class of each coordinate word.
async function neighborTable(entry, marks) {
  if (!entry?.neighbors) return [];
  const { words } = await vocabulary;
  const rows = entry.neighbors.map(({ slice, nearest }) => {
    const buttons = nearest.flatMap((n) => [wordButton(words[n], marks.get(words[n])), " "]);
    return element("tr", "", element("th", "slice", slice), element("td", "", ...buttons));
  });
  const notes = ["The nearest first."];
  if (marks.size) notes.push("Coordinate words are marked; bold means a shift toward it holds.");
  if (rows.length < lexicon.slices.length) {
    notes.push(`${rows.length} of ${lexicon.slices.length} slices are shown.`);
  }
  return [
    element("h3", "", `Neighbours of “${entry.word}”`),
    element("p", "note", notes.join(" ")),
    element("table", "neighbors", element("tbody", "", ...rows)),
  ];
}

function highlighted(snippet, word) {
  const literal = (part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const parts = word.split(PHRASE_JOINT).map(literal);
  const other = "[^\\p{L}\\p{N}]";
  const pattern = new RegExp(`(?<=^|${other})(${parts.join(`${other}+`)})(?=$|${other})`, "iu");
  return snippet.split(pattern).map((text, i) => (i % 2 ? element("mark", "", text) : text));
}

function snippetColumns(entry) {
  const halves = [false, true]
    .map((late) => (entry.snippets ?? []).filter((use) => use.is_late === late))
    .filter((uses) => uses.length);
  const titles = halves.length > 1 ? ["Early uses", "Late uses"] : ["Uses"];
  const quote = ({ snippet, slice, document_id }) => {
    const source = element("cite", "", `${slice} · ${document_id}`);
    return element("blockquote", "", "…", ...highlighted(snippet, entry.word), "…", source);
  };
  const column = (uses, i) => element("div", "", element("h3", "", titles[i]), ...uses.map(quote));
  return element("div", "pair", ...halves.map(column));
}

function frequencyFigure({ word, per_million }) {
  return {
    template: lexicon.frequency,
    labels: { title: `Frequency of “${word}”`, subtitle: [] },
    rows: lexicon.slices.map((slice, i) => ({ ...slice, word, per_million: per_million[i] })),
  };
}

async function storyParts(entry) {
  const triples = tripleRows.filter((row) => members(row.dataset.target).includes(entry.word));
  const tripleItem = (row) =>
    element("li", "", row.querySelector("a").cloneNode(true), ` (${row.cells[1].textContent})`);
  const count = `${entry.count.toLocaleString("en")} occurrence${entry.count === 1 ? "" : "s"}.`;
  return [
    element("p", "", `${count} ${entry.story ?? "It is not among the ranked words."}`),
    element("ul", "", ...triples.slice(0, SUGGESTIONS).map(tripleItem)),
    frequencyHolder,
    ...(await neighborTable(entry, coordinateMarks(triples))),
    snippetColumns(entry),
  ];
}

async function absenceParts(typed) {
  const similar = (await wordsLike(typed)).flatMap((word) => [wordButton(word), " "]);
  const advice = [element("code", "", "semwarehouse word"), " opens any word of the corpus."];
  return [
    element("p", "", "This word is not in the report. ", ...advice),
    element("p", "chips", ...similar),
  ];
}

async function openWord(typed) {
  const isNewest = claim(story);
  const entry = await lookUp(typed);
  const parts = await (entry ? storyParts(entry) : absenceParts(typed));
  if (!isNewest()) return;
  erase(frequencyHolder);
  document.getElementById("story-word").textContent = entry?.word ?? typed;
  document.getElementById("story-body").replaceChildren(...parts);
  // Not modal, so that the search box and the page's other words stay in reach.
  story.show();
  story.scrollTop = 0;
  if (entry) await draw(frequencyHolder, frequencyFigure(entry));
}

const searchBox = document.querySelector("#search input");

searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (searchBox.value.trim()) openWord(searchBox.value);
});

searchBox.addEventListener("input", async (event) => {
  const wasPicked = (event.inputType ?? "insertReplacementText") === "insertReplacementText";
  const words = searchBox.value.trim() ? await wordsLike(searchBox.value) : [];
  searchBox.list.replaceChildren(...words.map((word) => new Option("", word)));
  if (wasPicked && words.includes(searchBox.value)) openWord(searchBox.value);
});

addEventListener("keydown", (event) => event.key === "Escape" && story.close());
