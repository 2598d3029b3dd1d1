// The choosers of a triple, of a pair of groups and of a word cloud; then the first drawing.

const tripleRows = [...document.querySelectorAll("#triples tbody tr")];
const triplePanel = document.getElementById("triple");
const pairChooser = document.getElementById("pair");

function members(term) {
  return term ? term.split("|") : [];
}

function coordinateMarks(rows) {
  const marks = new Map();
  for (const end of ["from", "to", "toward"]) {
    for (const word of rows.flatMap((row) => members(row.dataset[end]))) {
      marks.set(word, `${marks.get(word) ?? "marked"} ${end}`);
    }
  }
  return marks;
}

async function showTriple(number) {
  const isNewest = claim(triplePanel);
  const row = tripleRows[number];
  const part = (name) => triplePanel.querySelector(`[data-part=${name}]`);
  const { target, note, positions, paths } = row.dataset;
  triplePanel.querySelector("select").selectedIndex = number;
  part("note").textContent = note && `Note: ${note}.`;
  const drawings = [drawStored(part("positions"), positions), drawStored(part("paths"), paths)];
  const table = async (word) => neighborTable(await lookUp(word), coordinateMarks([row]));
  const tables = await Promise.all(members(target).map(table));
  if (isNewest()) part("neighbors").replaceChildren(...tables.flat());
  await Promise.all(drawings);
}

function startTriples() {
  const chooser = triplePanel.querySelector("select");
  for (const row of tripleRows) {
    const triple = row.querySelector("a").textContent;
    chooser.append(new Option(`${triple} (${row.cells[1].textContent})`));
  }
  chooser.addEventListener("change", () => showTriple(chooser.selectedIndex));
  document.getElementById("triple-filter").addEventListener("input", ({ target }) => {
    const part = target.value.trim().toLowerCase();
    for (const row of tripleRows) row.hidden = !row.textContent.toLowerCase().includes(part);
  });
  return showTriple(Math.max(0, tripleRows.findIndex((row) => row.dataset.positions)));
}

function showPair(number) {
  pairChooser.selectedIndex = number;
  document.querySelectorAll("[data-pair]").forEach((panel, i) => (panel.hidden = i !== number));
  refit();
  return drawVisible();
}

function startCloud(panel) {
  const chooser = panel.querySelector("select");
  const show = () => drawStored(panel.querySelector("figure"), chooser.value);
  chooser.addEventListener("change", show);
  return show();
}

pairChooser?.addEventListener("change", () => showPair(pairChooser.selectedIndex));

document.addEventListener("click", ({ target }) => {
  const word = target.closest("button.word");
  const link = target.closest("a[href]");
  if (word) openWord(word.textContent);
  if (link) story.close();
  if (link?.dataset.showTriple) showTriple(Number(link.dataset.showTriple));
  if (link?.dataset.showPair) showPair(Number(link.dataset.showPair));
});

Promise.all([
  triplePanel && startTriples(),
  ...[...document.querySelectorAll("[data-cloud]")].map(startCloud),
  drawVisible(),
]).then(() => document.body.classList.add("drawn"));
