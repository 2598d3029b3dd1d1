PAGES.overview = {
  load: () => load("overview"),
  view: (page, params) => html`
    <h1>How words changed in “${site.name}”</h1>
    ${corpusSentence(page)}
    ${caution(...site.omissions)} ${adjustments(page)}
    ${
      page.warnings.length > 0 &&
      html`<p>Read the ${counted(page.warnings.length, "warning")}
        under “What to distrust” before you cite anything.</p>`
    }
    <section>
      <h2>What changed most</h2>
      <p>${message(page.findings[0])}
        ${page.changed.rows.length > 0 && "Choose a word to see how it changed."}</p>
      ${mostChanged(page, params)}
      <p class="note">${message(page.findings.slice(1).join(" "))}</p>
    </section>
    ${newWords(page.new_words.filter((row) => !(params.names && row.is_name)))}
    <div class="columns">${trackedSummary(page.axes)} ${groupSummary(page.pairs)}</div>
    <section>
      <h2>What to distrust</h2>
      ${
        page.warnings.length > 0 &&
        html`<div class="caution warnings">
        <ul>${page.warnings.map((warning) => html`<li>${message(warning)}</li>`)}</ul>
      </div>`
      }
      <p>
        A word’s meaning is judged here by the words round it. New topics, writers or sources change
        those too, so read a word’s uses before you cite it. Of the results called findings, a few
        in a hundred are expected to be chance; each has its ${term("q", "q-value")}.
      </p>
    </section>`,
};

function corpusSentence({ totals, columns, models }) {
  const periods = `${counted(totals.slices, "period")} from ${totals.first} to ${totals.last}`;
  const size = textSize(totals.documents, totals.tokens);
  const choices = models.toSorted().map((model) => [model, `Model ${model}`]);
  return html`<p class="lead">${site.has_text ? size : "Word vectors"}, in ${periods}.</p>
    ${site.has_text && corpusFacts(totals, columns)}
    ${
      isLive
        ? switcher("model", choices, site.model)
        : models.length > 1 && html`<p class="note">Model ${site.model}.</p>`
    }`;
}

function corpusFacts({ first_year, last_year, median_tokens, language }, columns) {
  const column = ({ name, values }) => html`<bdi>${name}</bdi> (${counted(values, "value")})`;
  return html`<p>
    The documents date from ${first_year} to ${last_year}, and a typical one has
    ${counted(median_tokens, "word")}. ${language && `Their language is “${language}”.`}
    ${columns.length > 0 && html`They are described by ${joined(columns.map(column))}.`}
  </p>`;
}

function adjustments({ adjustments: reasons }) {
  return (
    site.has_text &&
    html`<section class="adjustments">
      <h2>What the build allowed for</h2>
      ${
        reasons.length
          ? html`<ul>${reasons.map((reason) => html`<li>${message(reason)}</li>`)}</ul>`
          : html`<p>It made no adjustment of its own.</p>`
      }
    </section>`
  );
}

function mostChanged({ changed, listed }, { names }) {
  const all = html`<a href="${href("rankings", { names })}">See the whole ranking</a>`;
  if (!changed.rows.length) return html`<p>${all}</p>`;
  const rows = changed.rows.filter((row) => !(names && row.is_name)).slice(0, listed);
  const hasSizes = rows.some((row) => row.size);
  const columns = [
    WORD_COLUMN,
    sideColumn("From", "before"),
    sideColumn("To", "after"),
    ...(site.has_text ? [WHEN_COLUMN] : []),
    ...(hasSizes ? [{ ...SIZE_COLUMN, heading: term("size", "Size") }] : []),
  ];
  const choices = [
    ["", "All words"],
    ["without", "Without names"],
  ];
  return html`${changed.rows.some((row) => row.is_name) && switcher("names", choices, names ?? "")}
    ${table("What changed most", { ...changed, rows }, columns)}
    <p>${all}</p>`;
}

function newWords(rows) {
  const chip = ({ word, slice }) =>
    wordLink(word, html`${word} <small class="quiet">${slice}</small>`);
  return (
    rows.length > 0 &&
    html`<section>
    <h2>New words</h2>
    <p>Absent or very rare at first, and then taken up by many documents.</p>
    ${chips(rows.map(chip))}
    <p><a href="${href("rankings", { list: "frequency" })}">See all that rose, fell or vanished</a></p>
  </section>`
  );
}

function trackedSummary({ tracked, tested, detected, rows }) {
  const item = (row) => html`<li>${axisLink(row)}: ${spoken(row.verdict)}</li>`;
  const found = tested
    ? html`A move was detected on ${detected ? number(detected) : "none"} of the
        ${number(tested)} that could be tested.`
    : "None could be tested.";
  return html`<section>
    <h2>Your own questions</h2>
    <p>
      Choose a word and two ends, and see where on that ${term("axis")} it lies over time.
      ${
        tracked > 0 &&
        html`${number(tracked)} ${tracked === 1 ? "is" : "are"} ${term("tracked")}. ${found}`
      }
    </p>
    ${rows.length > 0 && html`<ul class="findings">${rows.map(item)}</ul>`}
    <p><a href="${href("axis")}">${isLive ? "Try an axis" : "See the axes"}</a></p>
  </section>`;
}

function groupSummary(pairs) {
  const most = 4;
  const item = (pair) =>
    html`<p><a href="${pairAddress(pair)}">${pairName(pair)}</a>. ${pair.verdict}</p>`;
  return (
    pairs.length > 0 &&
    html`<section>
    <h2>Whether groups differ</h2>
    ${pairs.slice(0, most).map(item)}
    ${pairs.length > most && html`<p><a href="${href("groups")}">See all ${pairs.length} pairs</a></p>`}
  </section>`
  );
}
