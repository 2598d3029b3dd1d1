// Fills a chart's specification with a figure's rows and labels, and draws it.

const WIDEST = 640;
const PANEL_WIDTH = 265;
const EMBEDDING = { actions: false, renderer: "svg" };
const NOT_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
const drawn = new Map();

function specification({ template, labels, rows }) {
  const filled = new Map(Object.entries(labels).map(([name, text]) => [`{${name}}`, text]));
  const spec = JSON.parse(JSON.stringify(template), (_, value) => filled.get(value) ?? value);
  return { ...spec, data: { values: structuredClone(rows) } };
}

// On the page the title is a caption, which can wrap, and the chart takes its column's width.
function fitted(figure, width) {
  const { title, ...spec } = specification(figure);
  if (spec.facet) return { ...spec, columns: Math.max(1, Math.floor(width / PANEL_WIDTH)) };
  if (spec.usermeta?.rigid) return spec;
  const widest = spec.width === spec.height ? spec.width * 1.2 : WIDEST;
  const autosize = { type: "fit-x", contains: "padding" };
  const narrowest = spec.usermeta?.narrowest ?? 0;
  return { ...spec, width: Math.max(Math.min(width, widest), narrowest), autosize };
}

async function save(figure) {
  const embedded = await vegaEmbed(element("div"), specification(figure), EMBEDDING);
  const svg = (await embedded.view.toSVG()).replace(NOT_XML, "\ufffd");
  embedded.finalize();
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.download = `${figure.labels.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}

async function draw(holder, pending) {
  const isNewest = claim(holder);
  const figure = await pending;
  const chart = element("div", "chart");
  const width = holder.clientWidth;
  const embedded = await vegaEmbed(chart, fitted(figure, width || WIDEST), EMBEDDING);
  if (!isNewest()) return embedded.finalize();
  const button = element("button", "save", "Save SVG");
  button.addEventListener("click", () => save(figure));
  const { title, subtitle } = figure.labels;
  const caption = element("figcaption", "", button, element("b", "", title), subtitle.join(" "));
  erase(holder);
  holder.append(caption, chart);
  drawn.set(holder, { figure, width, embedded });
}

function erase(holder) {
  claim(holder);
  drawn.get(holder)?.embedded.finalize();
  drawn.delete(holder);
  holder.replaceChildren();
}

async function storedFigure(number) {
  const { kind, labels, columns } = await record(data.figures, Number(number));
  const names = Object.keys(columns);
  const row = (_, index) => Object.fromEntries(names.map((name) => [name, columns[name][index]]));
  return { template: data.templates[kind], labels, rows: columns[names[0]].map(row) };
}

function drawStored(holder, number) {
  holder.hidden = !number;
  return number ? draw(holder, storedFigure(number)) : erase(holder);
}

function drawVisible() {
  const holders = [...document.querySelectorAll("figure[data-figure]")];
  const waiting = holders.filter((holder) => !drawn.has(holder) && !holder.closest("[hidden]"));
  return Promise.all(waiting.map((holder) => drawStored(holder, holder.dataset.figure)));
}

function refit() {
  for (const [holder, { figure, width }] of drawn) {
    if (holder.clientWidth && holder.clientWidth !== width) draw(holder, figure);
  }
}

let refitting;
addEventListener("resize", () => {
  clearTimeout(refitting);
  refitting = setTimeout(refit, 200);
});
