// Where a page's data comes from: the server, or else the report's own compressed chunks.

const stored = JSON.parse(document.getElementById("data").textContent);
const isLive = !stored.packs;
const unpacked = new Map();
let site = stored.site;
let vocabulary = { words: [], numbers: new Map() };

async function unpack(chunk) {
  const bytes = Uint8Array.from(atob(chunk), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

async function record(name, place = 0) {
  const { size, chunks } = stored.packs[name];
  const chunk = chunks[Math.floor(place / size)];
  if (!unpacked.has(chunk)) unpacked.set(chunk, unpack(chunk));
  return (await unpacked.get(chunk))[place % size];
}

function queryString(params) {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given).toString();
}

async function fetched(name, params, signal) {
  const response = await fetch(`page/${name}?${queryString(params)}`, { signal }).catch(() => {
    if (signal?.aborted) throw new Error("The query was stopped.");
    throw new Error("The explorer has stopped. Start `semwarehouse serve` again, and reload.");
  });
  if (response.status >= 500) throw new Error("The explorer failed. Its terminal says why.");
  if (!response.headers.get("Content-Type")?.includes("json")) {
    throw new Error("The explorer refused this address, which may be too long.");
  }
  const answer = await response.json();
  site = answer.site ?? site;
  return answer.page;
}

// The data of a page, which has `refusal` if it cannot be given.
async function load(name, params = {}) {
  const { model } = currentRoute().params;
  if (!isLive) {
    if (!vocabulary.words.length) vocabulary = indexed(await record("words"));
    return STORED[name]?.(params) ?? record(name);
  }
  const page = await fetched(name, { ...params, model });
  if (vocabulary.edition !== site.edition) vocabulary = indexed(await fetched("words", { model }));
  return page;
}

// `places` are those of the words' pages in a report.
function indexed({ words = [], places }) {
  const numbers = new Map(words.map((word, i) => [word, places?.[i] ?? i]));
  return { words, numbers, edition: site.edition };
}

function token(typed) {
  return vocabulary.numbers.has(typed) ? typed : foldTerm(typed, site.settings);
}

const NEEDS_SERVER = "A report has a part of the warehouse. `semwarehouse serve` opens all of it.";

// How a report finds the pages that take parameters.
const STORED = {
  overview: () => stored.overview,
  word({ word = "" }) {
    const place = vocabulary.numbers.get(token(word));
    if (place !== undefined) return record("word", place);
    return { refusal: `“${word}” is not in this report. ${NEEDS_SERVER}` };
  },
  async axis({ target, from, to }) {
    const { tracked } = await load("axes");
    const concept = (typed) =>
      typed
        .split(/[|,]/)
        .filter((word) => word.trim())
        .map(token)
        .sort()
        .join("|");
    const same = (typed, term) => typed === term || concept(typed) === concept(term);
    const place = tracked.rows.findIndex(
      (row) => same(target, row.target) && same(from, row.from_word) && same(to, row.to_word),
    );
    if (place >= 0) return record("axis", place);
    return { refusal: `This axis is not in this report. ${NEEDS_SERVER}` };
  },
  lines: () => ({ refusal: NEEDS_SERVER }),
  passage: () => ({ refusal: NEEDS_SERVER }),
  studies: () => ({ refusal: NEEDS_SERVER }),
};
