SECTIONS.senses = (senses, { word }, { encoder }) => {
  if (senses.why_not) return html`<section><h2>Senses</h2><p>${senses.why_not}</p></section>`;
  if (!senses.rows.length && !senses.command) return null;
  // The concordance knows the warehouse's own senses, and not an encoder's.
  const isOwn = (encoder ?? "corpus") === "corpus";
  const title = ({ sense, name, label }) =>
    isOwn ? linesLink({ word, sense }, name ?? label) : (name ?? label);
  const item = (sense) => html`<li style="--sense: ${sense.colour}">
    <b>${sense.sense}. ${title(sense)}</b>
    <p class="note">${sense.trend}</p>
    ${quotation(word, sense)}
  </li>`;
  const list = html`<ul class="senses">${senses.rows.map(item)}</ul>`;
  const opens = isOwn && opensLines({ word });
  const encoders = senses.encoders.map((name) => [name, `Found by ${name}`]);
  const said = senses.command
    ? html`Its ${term("senses")} are not stored. To store them: <code>${senses.command}</code>`
    : senses.figure
      ? html`Its uses fall into ${senses.rows.length} ${term("senses")}.
          ${isOwn && hasLines() && "Choose one to read its lines."}`
      : html`Its uses do not fall into separate ${term("senses")}.`;
  return html`<section>
    <h2>Senses</h2>
    <p>${said}</p>
    ${switcher("encoder", encoders, encoder ?? "corpus")}
    ${senses.figure && html`<div class="columns">${figure(senses.figure, opens)} ${list}</div>`}
  </section>`;
};
