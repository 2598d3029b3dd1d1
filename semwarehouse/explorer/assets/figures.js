// Draws the figures, and gives each figure and table its query, its CSV and its SVG.

const WIDEST = 1060;
// Below this width a chart uses its narrow drawing, and its labels take more lines.
const NARROW = 520;
const PANEL_WIDTH = 265;
const EMBEDDING = { actions: false, renderer: "svg" };
const FITTING = [{ op: "add", path: "/autosize", value: { type: "fit-x", contains: "padding" } }];
const NOT_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
// As in tabular.py: a spreadsheet runs a cell that starts so, unless the cell is just a number.
const FORMULA = /^(?!-?[0-9]+(\.[0-9]+)?$)(\s*[=+\-@]|[\t\r])/;

// The figures and tables of the page now shown. Their markup refers to them by place.
let exhibits = [];

function tools(exhibit) {
  const opened = href("sql", { query: exhibit.sql });
  return html`<div class="tools" data-exhibit="${exhibits.push(exhibit) - 1}">
    ${exhibit.sql && html`<button type="button" data-reveals aria-expanded="false">Query</button>`}
    <button type="button" data-saves="csv">Save CSV</button>
    ${exhibit.templates && html`<button type="button" data-saves="svg">Save SVG</button>`}
    <div data-revealed hidden>
      <pre>${exhibit.sql}</pre>
      ${isLive && html`<a href="${opened}">Open in the SQL console</a>`}
    </div>
  </div>`;
}

// `opens` gives the address that a click on a dot leads to, from the dot's row.
function figure(packed, opens) {
  if (!packed) return null;
  const { columns, labels, kind, ...rest } = { templates: site.templates[packed.kind], ...packed };
  const names = Object.keys(columns);
  const row = (_, i) => Object.fromEntries(names.map((name) => [name, columns[name][i]]));
  const exhibit = { ...rest, labels, opens, title: labels.title, rows: columns[names[0]].map(row) };
  return html`<figure ${opens && html`data-opens`}>
    <figcaption><b>${labels.title}</b> ${message(packed.caption ?? labels.subtitle)}</figcaption>
    <div class="chart" data-chart="${exhibits.length}" tabindex="0" role="group"
      aria-label="Chart: ${labels.title}. The arrow keys read its values."></div>
    <p class="readout" aria-live="polite"></p>
    ${tools(exhibit)}
  </figure>`;
}

function wrapped(text, width) {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, "gsu")) ?? [];
}

// `adapted` may change any part of the template, given its key and its value.
function specification({ labels, rows }, template, adapted = (_, value) => value) {
  const lines = { title: wrapped(labels.title, 64), subtitle: wrapped(labels.subtitle, 84) };
  const entries = Object.entries({ ...labels, ...lines });
  const filled = new Map(entries.map(([name, text]) => [`{${name}}`, text]));
  const text = JSON.stringify(template);
  const spec = JSON.parse(text, (key, value) => filled.get(value) ?? adapted(key, value));
  return { ...spec, data: { values: structuredClone(rows) } };
}

function narrowed(key, part) {
  const broken = (text, pattern, by) => `split(replace(${text}, ${pattern}, '${by}'), '\\n')`;
  if (key === "legend" && part) {
    const labelExpr = part.labelExpr ?? broken("datum.label", "/^(?=.{39})(.{1,38}) /", "$1\\n");
    return {
      ...part,
      direction: "vertical",
      columns: 1,
      labelLimit: 280,
      rowPadding: 5,
      labelExpr,
    };
  }
  if (key === "axis" && part?.values) {
    const labelExpr = broken(part.labelExpr, "/^(.{4})-(.{4})$/", "$1\\n–$2");
    return { ...part, labelExpr, labelFontSize: 10, labelSeparation: 0 };
  }
  if (key === "axis" && part?.labelLimit) return { ...part, labelLimit: 120 };
  if (key === "mark" && /circle|point/.test(part.type) && part.size > 40) {
    return { ...part, size: Math.max(part.size, 100) };
  }
  return part;
}

// On the page the title is a caption, which can wrap, and the chart takes its column's width.
function fitted(exhibit, width) {
  const { wide, narrow = wide } = exhibit.templates;
  const labels = { ...exhibit.labels, x: wrapped(exhibit.labels.x, 30) };
  const { title, ...spec } =
    width < NARROW
      ? specification({ ...exhibit, labels }, narrow, narrowed)
      : specification(exhibit, wide);
  spec.background = "transparent";
  if (spec.facet) return { ...spec, columns: Math.max(1, Math.floor(width / PANEL_WIDTH)) };
  if (spec.usermeta?.rigid) return spec;
  const widest = spec.width === spec.height ? spec.width * 1.2 : WIDEST;
  return { ...spec, width: Math.min(width, widest) };
}

async function draw(holder) {
  const exhibit = exhibits[holder.dataset.chart];
  const width = holder.clientWidth;
  if (!width || width === exhibit.width) return;
  exhibit.width = width;
  exhibit.embedded?.finalize();
  const spec = fitted(exhibit, width);
  holder.classList.toggle("rigid", Boolean(spec.usermeta?.rigid));
  // Asked of Vega, since Vega-Lite would warn of a chart whose rows set its height.
  const patch = spec.facet || spec.usermeta?.rigid ? [] : FITTING;
  exhibit.embedded = await vegaEmbed(holder, spec, { ...EMBEDDING, patch });
  // To a screen reader the caption and the readout say what is drawn.
  holder.querySelector("svg").ariaHidden = "true";
}

function drawFigures() {
  return Promise.all([...document.querySelectorAll("[data-chart]")].map(draw));
}

function forgetExhibits() {
  for (const exhibit of exhibits) exhibit.embedded?.finalize();
  exhibits = [];
}

async function svgOf(exhibit) {
  const embedded = await vegaEmbed(
    document.createElement("div"),
    specification(exhibit, exhibit.templates.wide),
    EMBEDDING,
  );
  const svg = await embedded.view.toSVG();
  embedded.finalize();
  return new Blob([svg.replace(NOT_XML, "\ufffd")], { type: "image/svg+xml" });
}

// `rows` are objects, or else lists under `names`.
function csvOf({ rows, names = Object.keys(rows[0] ?? {}) }) {
  const cell = (value) => {
    const text = Array.isArray(value) ? JSON.stringify(value) : String(value ?? "");
    const defused = typeof value === "string" && FORMULA.test(text) ? `'${text}` : text;
    return /[",\r\n]/.test(defused) ? `"${defused.replaceAll('"', '""')}"` : defused;
  };
  const lines = [names, ...rows.map(Object.values)].map((row) => `${row.map(cell).join(",")}\n`);
  return new Blob(lines, { type: "text/csv" });
}

async function save(exhibit, format) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(format === "svg" ? await svgOf(exhibit) : csvOf(exhibit));
  link.download = `${exhibit.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}.${format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

document.addEventListener("click", ({ target }) => {
  const format = target.dataset?.saves;
  if (format) save(exhibits[target.parentElement.dataset.exhibit], format);
});

// A figure inside closed details has no width until they open.
document.addEventListener("toggle", drawFigures, true);

let refitting;
addEventListener("resize", () => {
  clearTimeout(refitting);
  refitting = setTimeout(drawFigures, 200);
});
