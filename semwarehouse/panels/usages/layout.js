SECTIONS.usages = (examples, { word }) => {
  const halves = [false, true]
    .map((isLate) => examples.rows.filter((use) => use.snippet && use.is_late === isLate))
    .filter((uses) => uses.length);
  const titles = ["Early uses", "Late uses"];
  const half = (uses, i) =>
    html`<div>${halves.length > 1 && html`<h3>${titles[i]}</h3>`}
      ${uses.map((use) => quotation(word, use))}</div>`;
  return (
    (halves.length > 0 || examples.refusal) &&
    html`<section>
    <h2>Examples</h2>
    ${caution(examples.refusal)}
    <div class="columns">${halves.map(half)}</div>
  </section>`
  );
};
