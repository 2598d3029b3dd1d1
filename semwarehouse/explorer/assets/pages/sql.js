const VIEWS_QUERY = `select view_name, comment
from duckdb_views()
where schema_name = 'main' and not internal
order by view_name`;

// What came of the last queries, so that Back runs none again.
const MAX_OUTCOMES = 20;
const outcomes = new Map();
let running;

PAGES.sql = {
  load: () => (isLive ? {} : { refusal: NEEDS_SERVER }),
  view: (_, { query = VIEWS_QUERY }) => html`<h1>SQL</h1>
    <p>One query at a time, in DuckDB’s SQL. It can read the warehouse, and change nothing.
      <code>describe drift_rankings</code> lists a view’s columns.</p>
    <form data-page="sql">
      <label>Query <textarea name="query" rows="${Math.min(query.split("\n").length + 2, 20)}"
        spellcheck="false" autocapitalize="none">${query}</textarea></label>
      <button class="main">Run</button>
      <button type="button" class="stop" hidden>Stop</button>
      <span class="note">Ctrl-Enter runs it too.</span>
    </form>
    <div class="outcome"></div>`,
  // Run always runs.
  amend(fields) {
    outcomes.delete(fields.query || VIEWS_QUERY);
    return fields;
  },
  // Only the result is filled in, so what is typed meanwhile stays.
  async shown({ query = VIEWS_QUERY }) {
    const [place, stop] = [".outcome", ".stop"].map((part) => main.querySelector(part));
    running?.abort();
    if (!outcomes.has(query)) {
      const { signal } = (running = new AbortController());
      const failed = (error) => ({ refusal: error.message });
      outcomes.set(query, fetched("sql", { query }, signal).catch(failed));
      if (outcomes.size > MAX_OUTCOMES) outcomes.delete(outcomes.keys().next().value);
      fill(place, html`<p class="note" role="status">Running…</p>`);
      stop.hidden = false;
      stop.onclick = () => running.abort();
    }
    const outcome = await outcomes.get(query);
    if (document.activeElement === stop) stop.form.elements.query.focus();
    stop.hidden = true;
    if (place.isConnected) fill(place, queryOutcome(outcome));
  },
};

addEventListener("hashchange", () => running?.abort());

function queryOutcome(outcome) {
  if (outcome.refusal) return html`<pre role="alert">${outcome.refusal}</pre>`;
  const column = (name, i) => ({ name, cell: (row) => String(row[i] ?? "") });
  return html`<p class="note" role="status">
      ${outcome.is_cut && "The first"} ${counted(outcome.rows.length, "row")}.
      ${outcome.is_cut && html`<code>semwarehouse query</code> gives them all.`}
    </p>
    ${table("Result", outcome, outcome.names.map(column), { style: "result" })}`;
}
