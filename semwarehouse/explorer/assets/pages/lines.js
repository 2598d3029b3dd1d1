PAGES.lines = {
  async load(params) {
    const page = await load("lines", params);
    // Without the corpus there are still the word's stored examples.
    return page.refusal ? { ...page, story: await load("word", { word: params.word }) } : page;
  },
  explainsRefusal: true,
  view(page, params) {
    const address = href("word", { word: params.word });
    const story = html`<p><a href="${address}">← The word’s page</a></p>`;
    return html`<h1>Lines with “<bdi>${params.word}</bdi>”</h1>
      ${vocabulary.numbers.has(token(params.word ?? "")) && story}
      ${isLive && linesForm(params)}
      ${
        page.refusal
          ? html`${caution(page.refusal)} ${page.story.sections?.usages && SECTIONS.usages(page.story.sections.usages, page.story)}`
          : concordance(page, params)
      }`;
  },
};

function linesForm({ word, near, slice, since, until, sort, sense, column, value }) {
  const periods = [["", "All"], ...site.slices.map((each) => [each.slice, each.slice])];
  const orders = [
    ["", "Date"],
    ["left", "Words before"],
    ["right", "Words after"],
  ];
  const limit = (text, cleared) =>
    html`<a href="${here({ ...cleared, page: null })}" aria-label="Remove: ${text}">${text} ×</a>`;
  return html`<form class="controls">
      ${field("Word or phrase", "word", word, WORD)} ${field("Near", "near", near, WORD)}
      ${chooser("Period", "slice", periods, slice)}
      ${yearFields(since, until)}
      ${chooser("Sort by", "sort", orders, sort)}
      <button class="main">Find</button>
    </form>
    ${chips(
      [
        sense && limit(`sense ${sense}`, { sense: null }),
        column && limit(`${column}: ${value}`, { column: null, value: null }),
      ].filter(Boolean),
    )}`;
}

function concordance(found, params) {
  const page = pageNumber(params);
  const opened = (row) => {
    const length = found.lengths[found.rows.indexOf(row)];
    return href("passage", { document: row.document_id, place: row.place, length });
  };
  const columns = [
    {
      name: "Period",
      cell: (row) => html`<span class="note">${row.slice}</span>`,
      style: "period",
    },
    { name: "Before", cell: (row) => html`<span>${row.left}</span>`, style: "left" },
    {
      name: "Word",
      cell: (row) => html`<a href="${opened(row)}">${row.match}</a>`,
      style: "match",
    },
    { name: "After", cell: (row) => row.right, style: "right" },
  ];
  const isRightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u.test(params.word);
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
    ${pager(page, found.total, found.size)}
    ${
      found.total > found.size &&
      html`<p class="note">This saves one page.
        <code>semwarehouse concordance</code> writes them all.</p>`
    }`;
}

PAGES.passage = {
  load: (params) => load("passage", params),
  view({ before, match, after, document }, params) {
    const facts = Object.entries(document.rows[0] ?? {}).filter(([, value]) => value !== null);
    return html`<h1>From <bdi>${params.document}</bdi></h1>
      <p class="note">${joined(
        facts.map(([name, value]) => `${name}: ${value}`),
        " · ",
      )}</p>
      <p class="passage" dir="auto">…${before}<mark>${match}</mark>${after}…</p>
      <p class="note">This is the text as it was cleaned for counting.</p>`;
  },
};
