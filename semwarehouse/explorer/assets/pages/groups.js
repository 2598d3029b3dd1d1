const pairName = (pair) => `“${pair.name_a}” and “${pair.name_b}”`;
const pairKey = (pair) => JSON.stringify([pair.split, pair.group_a, pair.group_b]);
const pairAddress = (pair) => href("groups", { pair: pairKey(pair) });

PAGES.groups = {
  load: () => load("groups"),
  view({ pairs }, params) {
    const pair = params.pair ? pairs.find((each) => pairKey(each) === params.pair) : pairs[0];
    if (!pair)
      return refused({ refusal: "There are no such groups. `--split COLUMN` compares some." });
    const size = (side) => textSize(pair[`documents_${side}`], pair[`tokens_${side}`]);
    const choices = pairs.map((each) => [pairKey(each), pairName(each)]);
    return html`<h1>${pairName(pair)}</h1>
      ${
        pairs.length > 1 &&
        html`<form class="controls">${chooser("Groups", "pair", choices, pairKey(pair))}</form>`
      }
      <p class="lead">${pair.verdict}</p>
      <p class="note">
        “${pair.name_a}” has ${size("a")}; “${pair.name_b}” has ${size("b")}. They are compared
        within each period, allowing for their sizes.
        ${pairs.length > 1 && "Words are tested pair by pair, so a stray word or two may be chance."}
      </p>
      ${differingWords(pair, params)} ${differingAxes(pair)}`;
  },
};

function differingWords(pair, params) {
  const { words, detected } = pair;
  const columns = [
    RANK_COLUMN,
    SORTED_WORD_COLUMN,
    sideColumn(`In “${pair.name_a}”`, "before"),
    sideColumn(`In “${pair.name_b}”`, "after"),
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
    ${filteredList("Words used differently", words, columns, ["word", "size", "names", "uses"], params)}
  </section>`
  );
}

function differingAxes({ axes, differences, cosines, tests }) {
  const columns = [
    { name: "Axis", cell: axisLink },
    { name: "Verdict", cell: (row) => (row.is_detected ? html`<b>${row.verdict}</b>` : row.verdict) },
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
    ${figure(differences)} ${table("Axes by group", axes, columns)}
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
