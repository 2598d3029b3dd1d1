SECTIONS.triples = ({ axes, ends }, { word }) => {
  const item = (row) => html`<li>${axisLink(row)}: ${spoken(row.verdict)}</li>`;
  return (
    (isLive || axes.length > 0) &&
    html`<section>
    <h2>On an axis</h2>
    ${axes.length > 0 && html`<ul>${axes.map(item)}</ul>`}
    ${
      isLive &&
      html`<p><a href="${href("axis", { target: word })}">Place it between two words of your choice</a
      >${ends.length ? ", or try these:" : "."}</p>${endChips(word, ends)}`
    }
  </section>`
  );
};
