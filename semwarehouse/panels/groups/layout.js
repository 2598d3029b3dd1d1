SECTIONS.groups = ({ pairs, examples }, { word }) => {
  const splits = [...new Set(site.groups.map((each) => each.split))];
  const side = (each) => {
    const { split, group, name } = each;
    const within = { word, column: split, value: group };
    const sides = pairs.filter((pair) => pair.split === split).flatMap((pair) => pair.sides);
    const words = new Set(sides.filter((one) => one.group === group).flatMap((one) => one.words));
    const use = examples.find((row) => row.split === split && row.group === group);
    return (
      (hasLines() || words.size > 0 || use?.snippet) &&
      html`<div>
        <h3>${swatch(each)} ${name}</h3>
        ${words.size > 0 && html`<p class="note">More often beside:</p>`}
        ${chips([...words].map((near) => linesLink({ ...within, near }, near)))}
        ${use && quotation(word, use)}
        ${hasLines() && html`<p>${linesLink(within, `Read its lines in “${name}”`)}</p>`}
      </div>`
    );
  };
  const part = (split) => {
    const said = pairs.filter((pair) => pair.split === split).map((pair) => pair.sentence);
    return html`${said.map((sentence) => html`<p>${explained(sentence)}</p>`)}
      <div class="columns">${groupsOf(split).map(side)}</div>`;
  };
  return html`<section class="groups"><h2>Between groups</h2>${splits.map(part)}</section>`;
};
