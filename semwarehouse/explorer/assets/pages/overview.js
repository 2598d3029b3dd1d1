PAGES.overview = {
  load: () => load("overview"),
  view: (page) => html`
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
      ${mostChanged(page)}
      <p class="note">${message(page.findings.slice(1).join(" "))}</p>
    </section>
    ${newWords(page.new_words)}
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
  const [first, last] = [site.slices[0], site.slices.at(-1)];
  const periods = `${counted(totals.slices, "period")} from ${first.first_year} to ${last.last_year}`;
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

function corpusFacts({ median_tokens, language }, columns) {
  const column = ({ name, values }) => html`<bdi>${name}</bdi> (${counted(values, "value")})`;
  return html`<p>
    A typical document has
    ${counted(median_tokens, "word")}. ${language && `The language is “${language}”.`}
    ${columns.length > 0 && html`The documents are described by ${joined(columns.map(column))}.`}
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

// Names and one source's habits are not changes of the language, so they are only listed.
function mostChanged({ changed, drivers }) {
  const part = ([driver, { title, about, isOfTheWord }]) => {
    const rows = changed.rows.filter((row) => (row.driver ?? "general") === driver);
    if (!rows.length) return null;
    const columns = [
      WORD_COLUMN,
      ...(driver === "general" ? [] : [{ name: "Which", cell: driverDetail }]),
      sideColumn("From", "before"),
      sideColumn("To", "after"),
      ...(site.has_text ? [WHEN_COLUMN, { ...SIZE_COLUMN, heading: term("size", "Size") }] : []),
    ];
    const chip = (row) =>
      wordLink(row.word, html`${row.word} <small class="quiet">${row.driver_detail}</small>`);
    const all = href("rankings", { driver, size: "moderate" });
    return html`<div class="driver-${driver}">
      ${
        rows[0].driver &&
        html`<h3>${title}</h3><p class="note">${about}
          ${drivers[driver] > rows.length && html`<a href="${all}">See all ${number(drivers[driver])}</a>`}</p>`
      }
      ${isOfTheWord ? table(title, { ...changed, rows }, columns) : chips(rows.map(chip))}
    </div>`;
  };
  return html`${Object.entries(DRIVERS).map(part)}
    <p><a href="${href("rankings")}">See the whole ranking</a></p>`;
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
