SECTIONS.groups = ({ pairs: groups }, { word }) => {
  const side =
    (column) =>
    ({ group, name, words }) => {
      const within = { word, column, value: group };
      return html`<div>
      <h3>${linesLink(within, name)}</h3>
      ${words.length > 0 && html`<p class="note">More often beside:</p>`}
      ${chips(words.map((near) => linesLink({ ...within, near }, near)))}
    </div>`;
    };
  const pair = ({ split, sentence, sides }) =>
    html`<p>${explained(sentence)}</p><div class="columns">${sides.map(side(split))}</div>`;
  return (
    groups.length > 0 &&
    html`<section class="groups"><h2>Between groups</h2>${groups.map(pair)}</section>`
  );
};
