PAGES.word = {
  async load({ word, encoder, periods, column }) {
    const page = await load("word", { word, encoder, periods });
    if (!(isLive && column && page.word)) return page;
    return { ...page, comparison: await load("comparison", { word: page.word, column }) };
  },
  explainsRefusal: true,
  view(page, params) {
    if (page.refusal || page.members || page.lines) return noSuchWord(page, params.word ?? "");
    const { word } = page;
    const uses = linesLink(
      { word },
      `${hasLines() ? "Read its " : ""}${counted(page.count, "use")}`,
    );
    const section = ([name, data]) => (SECTIONS[name] ?? generalSection)(data, page, params);
    return html`<h1><bdi>${word}</bdi></h1>
      <p class="lead">${page.headline}</p>
      <p class="note">${explained(page.details.join(" "))} ${site.has_text && html`${uses}.`}</p>
      ${caution(...site.omissions)} ${abridged(page)}
      <div class="sections">${Object.entries(page.sections).map(section)}</div>
      ${wordStudies(page, params)}`;
  },
};

// For a panel with no layout of its own.
function generalSection({ title, sentences, figure: drawn, table: found }, { word }) {
  const rows = found.rows.length > 0 && plainTable(`${title}: ${word}`, found, ["word", "time"]);
  return html`<section>
    <h2>${title}</h2>
    ${sentences.map((sentence) => html`<p>${explained(sentence)}</p>`)} ${figure(drawn)}
    ${drawn && rows ? html`<details><summary>The numbers</summary>${rows}</details>` : rows}
  </section>`;
}

function noSuchWord({ refusal = "", members, lines }, typed) {
  const [cause, offered] = refusal.split(/ Did you mean: (.*)\?/s);
  const parts = token(typed)
    .split("_")
    .filter((word) => vocabulary.numbers.has(word));
  const similar =
    members ?? (lines ? parts : [...(offered?.split(", ") ?? []), ...suggestions(typed)]);
  return html`<h1><bdi>${typed}</bdi></h1>
    ${caution(cause)}
    ${
      lines &&
      html`<p class="lead">This is not counted as one word, so it was not tested. You can
        <a href="${href("lines", { word: typed })}">read every line that has it</a>.</p>`
    }
    ${similar.length > 0 && html`<p>${members || lines ? "These words have pages:" : "Did you mean:"}</p>`}
    ${chips([...new Set(similar)].map((word) => wordLink(word)))}
    ${lines && concordance(lines, { word: typed })}`;
}

function highlighted(snippet, spelling) {
  const literal = (part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const other = "[^\\p{L}\\p{N}]";
  const words = spelling
    .split(/(?<=[^_])_(?=[^_])/)
    .map(literal)
    .join(`${other}+`);
  const whole = new RegExp(`(?<=^|${other})(${words})(?=$|${other})`, "iu");
  // Some scripts put no space between words.
  const pattern = whole.test(snippet) ? whole : new RegExp(`(${words})`, "iu");
  return snippet.split(pattern).map((text, i) => (i % 2 ? html`<mark>${text}</mark>` : text));
}

function abridged({ is_abridged }) {
  const said =
    "A report quotes at most a twentieth of its corpus, so this page lacks some quotations.";
  return is_abridged && html`<p class="note abridged">${said}</p>`;
}

function quotation(word, { snippet, spelling, slice, document_id }) {
  return (
    snippet &&
    html`<blockquote dir="auto">…${highlighted(snippet, spelling ?? word)}…
    <cite>${slice} · <bdi>${document_id}</bdi></cite></blockquote>`
  );
}
