PAGES.axis = {
  async load({ target, from, to, since, until, periods }) {
    const isAsked = isLive ? target || from || to : target && from && to;
    const asked = { target, from, to, since, until, periods };
    const page = await (isAsked ? load("axis", asked) : load("axes"));
    const suggested = isLive && target && !page.members ? await load("ends", { word: target }) : {};
    return { suggested, ...page };
  },
  explainsRefusal: true,
  view(page, params) {
    const [target, from, to] = [page.target, page.from_word, page.to_word].map(
      (t) => t && spoken(t),
    );
    const { word, ends = [] } = page.suggested;
    const title = target ? `“${target}” between “${from}” and “${to}”` : "Place a word on an axis";
    return html`<h1>${title}</h1>
      ${
        !target &&
        html`<p>An ${term("axis")} has two ends. Each is a word, or a ${term("concept")}
        such as <i>oil, coal, fuel</i>. Good ends are frequent, and kept their own meaning.</p>`
      }
      ${isLive && axisForm(params, page.problems)}
      ${ends.length > 0 && html`<p class="note">Suggested ends:</p>${endChips(word, ends)}`}
      ${!page.problems && caution(page.refusal)}
      ${target ? axisResult(page, params) : page.tracked && trackedAxes(page, params)}`;
  },
};

function axisForm({ target, from, to, since, until }, problems = {}) {
  const term = (label, name, value) =>
    field(label, name, value && spoken(value), WORD, problems[name]);
  return html`<form class="controls" data-page="axis">
    ${term("Word", "target", target)} ${term("One end", "from", from)} ${term("Other end", "to", to)}
    ${site.has_text && yearFields(since, until)}
    <button class="main">Show</button>
  </form>`;
}

function endChips(target, ends) {
  const chip = ([from, to]) =>
    html`<a href="${href("axis", { target, from, to })}">${spoken(from)} → ${spoken(to)}</a>`;
  return chips(ends.map(chip));
}

function axisResult(page, params) {
  const { positions } = page;
  const titles = { tested: "As tested", paper: "The paper’s measure (untested)" };
  const views = Object.entries(titles).filter(([name]) => positions[name]);
  const view = views.find(([name]) => name === params.view)?.[0] ?? views[0]?.[0];
  const hasYears = params.since || params.until;
  const opens = opensLines({ word: spoken(page.target) });
  const verdict = html`<p class="lead verdict">
    ${isLive && hasYears && page.since && `In the periods ${page.since} to ${page.until}: `}${explained(page.verdict)}</p>`;
  const isAside = view === "paper" && positions.tested;
  const note = page.note && (view !== "tested" || !page.is_tested) && `Note: ${page.note}.`;
  // The verdict is of the tested picture, so it is not set over the other one.
  return html`${switcher("view", views, view)}
    ${!isAside && verdict}
    ${
      view === "paper" &&
      html`<p>The picture has the measure of ${term("paper", "the paper")}, which is untested.</p>`
    }
    ${caution(...site.omissions, note)}
    ${!isLive && hasYears && caution(`This is for all the years. ${NEEDS_SERVER}`)}
    ${figure(positions[view], opens)}
    ${site.has_text && (page.track || (isLive && hasYears)) && exploratory(page)}
    ${view === "tested" ? positionNumbers(page) : figure(page.paths)}
    ${axisGroups(page)} ${axisNeighbors(page)}`;
}

function exploratory({ track }) {
  return html`<div class="caution exploratory"><p>
    <b>This is exploratory.</b>
    Try enough ${track ? "axes" : "spans of years"} and one will move by chance.
    ${
      track &&
      html`Before you cite it, have it ${term("tracked")}, and those that failed too:
      <code>${track}</code>`
    }
  </p></div>`;
}

function positionNumbers({ positions, from_word, to_word, test_sql }) {
  const interval = (row) =>
    `${fixed(row.tested_position_low)} to ${fixed(row.tested_position_high)}`;
  const columns = [
    { name: "Period", cell: (row) => row.slice, style: "period" },
    figures("Position", (row) => fixed(row.tested_position)),
    figures("95% interval", (row) => row.tested_position_low !== null && interval(row)),
    figures("Documents", (row) => number(row.documents)),
  ];
  return html`<p class="note">
      A dot is the word’s average company in one period:
      +0.5 is that of “${spoken(from_word)}”, and −0.5 that of “${spoken(to_word)}”.
      The line is the slope that was tested, and is dashed where
      chance could explain it. The band also includes the doubt about where the two ends lie, which
      moves all the dots together, so a move can be sure although the band is wide.
    </p>
    <details>
      <summary>The numbers, and the test’s query</summary>
      ${table("Positions", positions.numbers, columns)}<pre>${test_sql}</pre>
    </details>`;
}

function axisGroups({ splits, track }) {
  if (!site.groups.length) return null;
  const split = ({ split, figure: drawn, findings, is_tested }) => html`
    <p>${
      findings.join(" ") ||
      (is_tested
        ? `By ${split}, no difference was detected.`
        : `By ${split}, there is too little data to test.`)
    }</p>
    ${figure(drawn)}`;
  return html`<section>
    <h2>By group</h2>
    ${track ? html`<p>Groups are compared once the axis is ${term("tracked")}.</p>` : splits.map(split)}
  </section>`;
}

function axisNeighbors({ members, circles, from_word, to_word }) {
  const marks = new Map(circles);
  const part = (member) => html`<h3>${wordLink(member.word)}</h3>
    ${member.neighbors.refusal ? caution(member.neighbors.refusal) : neighborTable(member, marks)}`;
  return html`<section>
    <h2>The neighbours that explain it</h2>
    <p>The word’s ${term("neighbours")} in each period. Those that are also neighbours of
      <b class="before">${spoken(from_word)}</b> (dotted) or of <b class="after">${spoken(to_word)}</b>
      (underlined) are marked.</p>
    ${members.map(part)}
  </section>`;
}

function trackedAxes({ tracked, figure: drawn, candidates }, params) {
  const matches = matcher(params.word);
  const rows = tracked.rows.filter((row) => [row.target, row.from_word, row.to_word].some(matches));
  const page = pageNumber(params);
  const visible = rows.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE);
  const columns = [
    {
      name: "Axis",
      cell: (row) => html`${axisLink(row)} <small class="quiet">${row.category}</small>`,
    },
    {
      name: "Verdict",
      cell: (row) => (row.is_detected ? html`<b>${spoken(row.verdict)}</b>` : spoken(row.verdict)),
    },
    figures("Tested slope", (row) => number(row.tested_slope, { maximumSignificantDigits: 2 })),
    Q_COLUMN,
  ];
  const suggestion = ({ word, from_word, to_word }) => {
    const text = `${word}: ${from_word} → ${to_word}`;
    const address = axisAddress({ target: word, from_word, to_word });
    return isLive ? html`<a href="${address}">${text}</a>` : wordLink(word, text);
  };
  return html`${
    candidates.length > 0 &&
    html`<section>
      <h2>Some to try</h2>
      <p>These ends were chosen from the same data, so a move between them is a lead and no proof.</p>
      ${chips(candidates.map(suggestion))}
    </section>`
  }
    <section>
      <h2>Tracked axes</h2>
      ${
        tracked.rows.length
          ? html`<p>A verdict of “no detectable shift” does not prove that there was none.</p>
            <form class="controls">${FILTERS.word.control(params.word)}<button>Filter</button></form>
            ${firstOf(tracked, "tracked triple")}
            ${table("Tracked axes", { ...tracked, rows }, columns, { visible })}
            ${pager(page, rows.length, ROWS_PER_PAGE)} ${figure(drawn)}`
          : html`<p>None is ${term("tracked")} yet. <code>semwarehouse track</code> adds one.</p>`
      }
    </section>`;
}
