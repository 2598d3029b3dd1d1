PAGES.corpus = {
  load: () => load("corpus"),
  view: (page, params) => html`<h1>The corpus, and checks on it</h1>
    ${caution(...site.omissions)} ${abridged(page)}
    <div class="columns">${figure(page.size)} ${figure(page.authors)}</div>
    ${listing("Periods", page.slices, [
      { name: "Period", cell: (row) => row.slice, style: "period" },
      figures("Documents", (row) => site.has_text && number(row.documents)),
      figures("Words of text", (row) => site.has_text && number(row.tokens)),
      figures("Words learnt", (row) => number(row.words)),
      { name: "Warning", cell: (row) => row.warning && message(row.warning), style: "wide" },
    ])}
    ${listing(
      "Repeated passages",
      page.repeats,
      [
        { name: "Passage", cell: (row) => row.snippet ?? html`<i>Not quoted</i>`, style: "wide" },
        figures("Documents", (row) => number(row.documents)),
        {
          name: "Periods",
          cell: (row) => `${row.first_slice} to ${row.last_slice}`,
          style: "period",
        },
      ],
      "The most widely repeated text, such as licences, footers and quotations.",
    )}
    ${cloudsPart(page.clouds, params)}
    ${listing(
      "Models",
      page.models,
      [
        ...["model", "trainer", "alignment", "slicing", "seeds"].map((name) => ({
          name,
          cell: (row) => row[name],
        })),
        ...["dimensions", "epochs"].map((name) => figures(name, (row) => number(row[name]))),
      ],
      "A model is one way of learning, from the text, which words are used alike.",
    )}
    ${paperChecks(page)}
    ${
      page.training.length > 0 &&
      html`<section>
      <h2>Training</h2>
      <p>If the held-out curves fall while the training curves rise, the model is fitting noise:
        build it with a larger lambda, or train for fewer epochs.</p>
      ${page.training.map((each) => figure(each))}
    </section>`
    }`,
};

function listing(title, rows, columns, about) {
  return (
    rows.rows.length > 0 &&
    html`<section>
    <h2>${title}</h2>${about && html`<p>${about}</p>`}${table(title, rows, columns)}
  </section>`
  );
}

function cloudsPart(clouds, params) {
  if (!clouds.length) return null;
  const choices = clouds.map(({ name }) => [name, name]);
  const last = clouds.findLast((cloud) => !cloud.is_group);
  const side = (name, label, usual) => {
    const cloud = clouds.find((each) => each.name === params[name]) ?? usual;
    return html`<div><form class="controls">${chooser(label, name, choices, cloud.name)}
      <button>Show</button></form>
      ${figure(cloud.figure)}</div>`;
  };
  return html`<section>
    <h2>The most frequent words</h2>
    <div class="columns">${side("cloud", "Period", clouds[0])} ${side("beside", "Beside", last)}</div>
  </section>`;
}

function paperChecks({ stability, stability_tests, robustness, agreement }) {
  const stable =
    stability &&
    html`<section>
    <h2>Whether the ends hold still</h2>
    <p>The ends of the tracked axes serve best if they have more ${term("stability")} than the words
      that are placed between them.</p>
    ${figure(stability)}
    ${table("Stability", stability_tests, [
      figures("Neighbours (k)", (row) => row.k),
      figures("Targets", (row) => fixed(row.target_mean)),
      figures("Ends", (row) => fixed(row.coordinate_mean)),
      figures("p", (row) => probability(row.p_value)),
    ])}
  </section>`;
  const robust =
    robustness &&
    html`<section>
    <h2>Whether other models agree</h2>
    ${figure(robustness)}
    ${table("Agreement", agreement, [
      { name: "Models", cell: (row) => `${row.model_a} and ${row.model_b}` },
      figures("Axes", (row) => number(row.triples)),
      figures("Same direction", (row) => percent(row.same_sign_share)),
    ])}
  </section>`;
  return html`<div class="columns">${stable} ${robust}</div>`;
}
