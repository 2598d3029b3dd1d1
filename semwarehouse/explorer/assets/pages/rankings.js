const WHEN_COLUMN = { name: "When", cell: (row) => row.when, key: (row) => row.time };
const perMillion = (value) => number(value, { maximumSignificantDigits: 3 });

const RANKINGS = {
  changes: {
    title: "Changes of use",
    about: () => html`The words whose company changed most. The ${term("size")} says how much, and
      ${term("q")} how surely. Choosing periods keeps the changes that came in them, and leaves out
      gradual ones.
      ${term("names", "Names")} can be left out.
      ${isLive && "Past the first words, a word’s own page may also find its senses, and tell by those."}`,
    columns: () => [
      RANK_COLUMN,
      SORTED_WORD_COLUMN,
      sideColumn("From", "before"),
      sideColumn("To", "after"),
      ...(site.has_text
        ? [WHEN_COLUMN, DRIVER_COLUMN, SIZE_COLUMN, SORTED_USES_COLUMN, Q_COLUMN]
        : []),
    ],
    filters: ["word", "size", "driver", "names", "uses", "since", "until"],
  },
  steps: {
    title: "Sudden changes",
    about: () =>
      "Where a word’s company shifted from one period to the next, as it does at an event.",
    columns: () => [
      RANK_COLUMN,
      SORTED_WORD_COLUMN,
      { ...WHEN_COLUMN, cell: (row) => `${row.previous_slice} → ${row.slice}` },
      figures("Step", (row) => fixed(row.step, 3)),
      SORTED_USES_COLUMN,
      Q_COLUMN,
    ],
    filters: ["word", "names", "uses", "since", "until"],
  },
  frequency: {
    title: "Changes of frequency",
    about: () => `New, rising, falling and vanished words, with their uses per million words. One
      document that repeats a word makes no trend. Choosing periods keeps the words that came or went
      in them.`,
    columns: () => [
      RANK_COLUMN,
      SORTED_WORD_COLUMN,
      { name: "Trend", cell: (row) => badge(row.verdict), key: (row) => row.verdict },
      { ...WHEN_COLUMN, cell: (row) => row.slice },
      figures("At first", (row) => perMillion(row.first_per_million)),
      figures("At last", (row) => perMillion(row.last_per_million)),
      SORTED_USES_COLUMN,
      Q_COLUMN,
    ],
    filters: ["word", "trend", "names", "uses", "since", "until"],
  },
};

PAGES.rankings = {
  load: () => load("rankings"),
  view(page, params) {
    const name = Object.hasOwn(RANKINGS, params.list) ? params.list : "changes";
    const { title, about, columns, filters } = RANKINGS[name];
    const lists = Object.entries(RANKINGS)
      .filter(([each]) => each === name || page[each].rows.length)
      .map(([each, list]) => [each, list.title]);
    return html`<h1>${title}</h1>
      ${switcher("list", lists, name, { page: null, sort: null, reverse: null })}
      ${site.has_text && html`<p>${about()}</p>`}
      ${caution(...site.omissions)}
      ${filteredList(title, page[name], columns(), site.has_text ? filters : ["word"], params)}
      ${figure(page.figures[name], (row) => href("word", { word: row.word }))}`;
  },
};
