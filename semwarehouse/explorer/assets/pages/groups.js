const pairName = (pair) => `“${pair.name_a}” and “${pair.name_b}”`;
const pairKey = (pair) => JSON.stringify([pair.split, pair.group_a, pair.group_b]);
const pairAddress = (pair) => href("groups", { pair: pairKey(pair) });

PAGES.groups = {
  load: () => load("groups"),
  view({ pairs }, params) {
    const pair = params.pair ? pairs.find((each) => pairKey(each) === params.pair) : pairs[0];
    if (!pair) return refused({ refusal: "There are no such groups." });
    const size = (side) => textSize(pair[`documents_${side}`], pair[`tokens_${side}`]);
    const choices = pairs.map((each) => [pairKey(each), pairName(each)]);
    return html`<h1>${pairName(pair)}</h1>
      ${
        pairs.length > 1 &&
        html`<form class="controls">
          ${chooser("Groups", "pair", choices, pairKey(pair))} <button>Show</button>
        </form>`
      }
      <p class="lead">${pair.verdict}</p>
      <p class="note">
        “${pair.name_a}” has ${size("a")}; “${pair.name_b}” has ${size("b")}. They are compared
        within each period, allowing for their sizes.
        ${pairs.length > 1 && "Words are tested pair by pair, so a stray word or two may be chance."}
      </p>
      ${differingWords(pair, params)} ${nearestMisses(pair)} ${differingAxes(pair)}`;
  },
};

function groupColumn(pair, side) {
  const group = groupOf(pair.split, pair[`group_${side}`]);
  const name = `In “${group.name}”`;
  const cell = (row) => wordList(row[side === "a" ? "before" : "after"]);
  return { name, heading: html`${swatch(group)} ${name}`, cell, style: "named" };
}

function differingWords(pair, params) {
  const { detected } = pair;
  const words = { ...pair.words, rows: pair.words.rows.filter((row) => row.is_detected) };
  const columns = [
    RANK_COLUMN,
    SORTED_WORD_COLUMN,
    groupColumn(pair, "a"),
    groupColumn(pair, "b"),
    DRIVER_COLUMN,
    SIZE_COLUMN,
    SORTED_USES_COLUMN,
    Q_COLUMN,
  ];
  return (
    words.rows.length > 0 &&
    html`<section>
    <h2>Words that they use differently</h2>
    <p>Each with the words that stand beside it more in one group than in the other.
      ${detected > words.rows.length && `The view split_rankings has all ${number(detected)}.`}</p>
    ${filteredList("Words used differently", words, columns, ["word", "size", "driver", "names", "uses"], params)}
  </section>`
  );
}

function nearestMisses({ words }) {
  const rows = words.rows.filter((row) => !row.is_detected);
  const verdict = { name: "Verdict", cell: () => badge("not detected") };
  return (
    rows.length > 0 &&
    html`<section class="misses">
      <h2>The nearest misses</h2>
      <p>No difference was detected in these words: they only came closest. Some words always do,
        by chance. Read their lines for ideas, and do not cite them as findings.</p>
      ${table("Nearest misses", { ...words, rows }, [WORD_COLUMN, verdict, USES_COLUMN, Q_COLUMN])}
    </section>`
  );
}

function differingAxes({ axes, differences, cosines, tests }) {
  const columns = [
    { name: "Axis", cell: axisLink },
    {
      name: "Verdict",
      cell: (row) => (row.is_detected ? html`<b>${row.verdict}</b>` : spoken(row.verdict)),
    },
    Q_COLUMN,
    figures("q of differing trends", (row) => probability(row.trend_q_value)),
  ];
  const measures = { cosine_from: "first end", cosine_to: "second end", ratio: "their ratio" };
  const testColumns = [
    { name: "Likeness to", cell: (row) => measures[row.measure] },
    figures("Axes", (row) => number(row.pairs)),
    figures("Wilcoxon p", (row) => probability(row.p_value)),
  ];
  return (
    axes &&
    html`<section>
    <h2>Along the tracked axes</h2>
    ${figure(differences)} ${firstOf(axes, "tracked triple")} ${table("Axes by group", axes, columns)}
    <details>
      <summary>As the paper compares them</summary>
      ${figure(cosines)}
      ${
        tests.rows.length > 0 &&
        html`${table("The paper’s tests", tests, testColumns)}
        <p class="note">${tests.rows[0].note}</p>`
      }
    </details>
  </section>`
  );
}
