const COLLOCATE_SIDES = { lost: ["Lost", "before"], gained: ["Gained", "after"] };

SECTIONS.collocates = (listed, { word }) => {
  const hasChanges = listed.has_changes;
  const chip = ({ collocate, slice }) => linesLink({ word, near: collocate, slice }, collocate);
  const side = (key) => {
    const rows = listed.rows.filter((row) => (row.direction ?? row.slice) === key);
    const [title, style] = hasChanges ? COLLOCATE_SIDES[key] : [`In ${key}`, ""];
    return (
      rows.length > 0 && html`<h3>${title}</h3><div class="${style}">${chips(rows.map(chip))}</div>`
    );
  };
  const keys = hasChanges
    ? Object.keys(COLLOCATE_SIDES)
    : [...new Set(listed.rows.map((row) => row.slice))];
  const noChange = listed.is_tested
    ? html`No ${term("collocates")} came or went by more than chance explains.`
    : html`Its ${term("collocates")} were not tested for change. That needs a ranked word with
      frequent companions.`;
  return html`<section class="half">
    <h2>Words beside it</h2>
    <p>
      ${
        hasChanges
          ? html`The ${term("collocates")} that it lost and gained.`
          : html`${noChange} ${keys.length > 0 && "These are its strongest."}`
      }
      ${hasLines() && keys.length > 0 && "Choose one to read those lines."}
    </p>
    ${keys.map(side)} ${keys.length > 0 && tools({ ...listed, title: `Collocates of ${word}` })}
  </section>`;
};
