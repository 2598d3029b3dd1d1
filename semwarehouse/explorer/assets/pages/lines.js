const ORDERS = [
  ["time", "Date"],
  ["left", "Words before"],
  ["right", "Words after"],
];

PAGES.lines = {
  load: (params) => load("lines", params),
  explainsRefusal: true,
  // A sense is one word's, and a value one column's.
  amend: (fields, { word = "", column = "" }) => ({
    ...fields,
    ...(token(fields.word) !== token(word) && { sense: null }),
    ...(fields.column !== column && { value: null }),
  }),
  view(page, params) {
    const { word = "" } = params;
    const story = html`<p><a href="${href("word", { word })}">← The word’s page</a></p>`;
    const stored = page.stored?.rows?.length > 0 && SECTIONS.usages(page.stored, page.stored);
    return html`<h1>${word ? html`Lines with “<bdi>${spoken(word)}</bdi>”` : "Lines"}</h1>
      ${vocabulary.numbers.has(token(word)) && story}
      ${isLive && linesForm(page, params)}
      ${page.refusal ? [caution(page.refusal), stored] : concordance(page, params)}`;
  },
};

function linesForm(page, { word, near, slice, since, until, sort, sense, column, value }) {
  const all = (title, names) => [["", title], ...names.map((name) => [name, name])];
  const values = new Set([...(page.values ?? []).map((each) => each.value), value].filter(Boolean));
  const orders = sense ? [["", "Confidence"], ...ORDERS] : [["", "Date"], ...ORDERS.slice(1)];
  const senseName = `Sense ${sense}${page.sense ? `: ${page.sense}` : ""}`;
  const without = here({ sense: null, page: null });
  return html`<form class="controls">
      ${field("Word or phrase", "word", word, WORD)} ${field("Near", "near", near, WORD)}
      ${chooser(
        "Period",
        "slice",
        all(
          "All",
          site.slices.map((each) => each.slice),
        ),
        slice,
      )}
      ${yearFields(since, until)}
      ${site.columns.length > 0 && chooser("Column", "column", all("Any", columnNames()), column)}
      ${values.size > 0 && chooser("Value", "value", all("Any", [...values]), value)}
      ${chooser("Sort by", "sort", orders, sort)}
      <button class="main">Find</button>
    </form>
    ${sense && chips([html`<a href="${without}" aria-label="Remove: ${senseName}">${senseName} ×</a>`])}`;
}

// `params` are those of the page of lines that has these.
function concordance(found, params) {
  const page = pageNumber(params);
  const use = (row) => found.uses[found.rows.indexOf(row)];
  const opened = (row) => {
    const [start, end] = use(row).span.filter((at) => at >= 0);
    const place = { document: row.document_id, place: row.place, length: use(row).tokens };
    return href("passage", { ...place, start, end, lines: queryString(params) });
  };
  const source = (row) =>
    html`<span title="${row.document_id}">${use(row).year} · <bdi>${row.document_id}</bdi></span>`;
  const columns = [
    { name: "Year and document", cell: source, style: "source" },
    { name: "Before", cell: (row) => html`<span>${row.left}</span>`, style: "left" },
    {
      name: "Word",
      cell: (row) => html`<a href="${opened(row)}">${row.match}</a>`,
      style: "match",
    },
    { name: "After", cell: (row) => row.right, style: "right" },
    ...(params.sense ? [figures("Confidence", (row) => percent(row.confidence))] : []),
  ];
  const around = found.rows.map((row) => row.left + row.right).join("");
  const isRightToLeft = (around.match(RIGHT_TO_LEFT)?.length ?? 0) > around.length / 3;
  const style = `stacked lines ${isRightToLeft ? "right-to-left" : ""}`;
  const first = (page - 1) * found.size + 1;
  return html`<p class="note" role="status">
      ${counted(found.total, "line")}.
      ${
        found.rows.length > 0 &&
        `These are ${number(first)} to ${number(first + found.rows.length - 1)}.
          Choose a line’s word to read its passage.`
      }
    </p>
    ${found.rows.length > 0 && table(`Lines with ${params.word}`, found, columns, { style })}
    ${pager(page, found.total, found.size, (to) => href("lines", { ...params, page: to }))}
    ${
      found.total > found.size &&
      html`<p class="note">This saves one page.
        <code>semwarehouse concordance</code> writes them all.</p>`
    }`;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;

PAGES.passage = {
  load: ({ lines, ...params }) => load("passage", params),
  view({ before, match, after, document }, params) {
    const facts = Object.entries(document.rows[0] ?? {}).filter(([, value]) => value !== null);
    const lines = Object.fromEntries(new URLSearchParams(params.lines ?? { word: match }));
    return html`<h1>From <bdi>${params.document}</bdi></h1>
      <p class="way-back"><a href="${href("lines", lines)}">← Back to the lines</a></p>
      <p class="note">${facts.map(([name, value]) => `${name}: ${value}`).join(" · ")}</p>
      <p class="passage" dir="auto">…${before}<mark>${match}</mark>${after}…</p>
      <p class="note">This is the text as it was cleaned for counting.</p>`;
  },
  shown() {
    const mark = main.querySelector(".passage mark");
    if (mark.getBoundingClientRect().bottom > innerHeight) mark.scrollIntoView({ block: "center" });
  },
};
