// The address is the whole state: `#/word?word=deep`. Links and forms change it, and the page follows.

const main = document.querySelector("main");
// For each entry of the history: how far it was scrolled, and which control had the focus.
const visits = new Map();
let shown = {};
let newest;

function currentRoute() {
  const [, name, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { name: name || "overview", params: Object.fromEntries(new URLSearchParams(query)) };
}

function href(name, params = {}) {
  const query = queryString({ model: currentRoute().params.model, ...params });
  return `#/${name}${query && "?"}${query}`;
}

// This page, with some parameters changed.
function here(changes) {
  const { name, params } = currentRoute();
  return href(name, { ...params, ...changes });
}

function navigation(current) {
  const tabs = { overview: "Overview", rankings: "Rankings", axis: "Axes" };
  if (site.groups.length) tabs.groups = "Groups";
  if (isLive) tabs.studies = "Studies";
  tabs.corpus = "Corpus";
  if (isLive) tabs.sql = "SQL";
  const mark = (name) => name === current && html`aria-current="page"`;
  return Object.entries(tabs).map(
    ([name, title]) => html`<a href="${href(name)}" ${mark(name)}>${title}</a>`,
  );
}

// A page may have `load`, for its data, and `shown`, for what it does once it can be seen.
async function pageOf({ name, params }) {
  try {
    if (!Object.hasOwn(PAGES, name)) throw new Error("There is no such page.");
    const page = PAGES[name];
    const data = await page.load(params);
    if (data.refusal && !page.explainsRefusal) return { view: () => refused(data) };
    return { view: () => page.view(data, params), shown: () => page.shown?.(params) };
  } catch (error) {
    return { view: () => refused({ refusal: error.message }) };
  }
}

function refused({ refusal }) {
  return html`<h1>This page cannot be shown</h1>
    ${caution(refusal)}
    <p><a href="#/overview">Go to the overview</a></p>`;
}

const controls = () => [
  ...main.querySelectorAll("a, button, input, select, textarea, summary, [data-chart]"),
];

// Back gives the focus to the control that had it. Within a page it stays with its control, and
// on a new page it goes to the heading.
function refocus(visit, previous) {
  const key = ({ tagName, name, dataset, textContent }) =>
    `${tagName} ${name || dataset.chart || textContent}`;
  const same = previous && controls().find((control) => key(control) === key(previous));
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  (controls()[visit?.focus] ?? same ?? heading).focus({ preventScroll: true });
}

async function show() {
  const route = (newest = currentRoute());
  const focus = controls().indexOf(document.activeElement);
  if (shown.entry) visits.set(shown.entry, { top: scrollY, focus });
  main.ariaBusy = "true";
  const page = await pageOf(route);
  if (route !== newest) return;
  const subject = JSON.stringify([route.name, route.params.page, ...subjectOf(route)]);
  const [previous, isSamePage, top] = [document.activeElement, subject === shown.subject, scrollY];
  if (!history.state) history.replaceState(Math.random(), "");
  const visit = visits.get(history.state);
  forgetExhibits();
  fill(main, page.view());
  fill(document.querySelector(".bar nav"), navigation(route.name));
  document.title = `${main.querySelector("h1").textContent} · ${site.name}`;
  if (shown.entry) refocus(visit, isSamePage ? previous : null);
  shown = { subject, entry: history.state };
  const scroll = () => scrollTo(0, visit?.top ?? (isSamePage ? top : 0));
  scroll();
  await Promise.all([drawFigures(), page.shown?.()]);
  if (route !== newest) return;
  if (isSamePage || visit) scroll();
  main.ariaBusy = "false";
}

function subjectOf({ name, params }) {
  return ["word", "lines", "axis"].includes(name)
    ? [params.word, params.target, params.from, params.to]
    : [];
}

// A form names a page, or else changes the parameters of this one. The page may `amend` its fields.
function submit(form) {
  const { name, params } = currentRoute();
  const { page } = form.dataset;
  const typed = Object.fromEntries(new FormData(form));
  const fields = PAGES[page ?? name].amend?.(typed, params) ?? typed;
  const address = page ? href(page, fields) : here({ ...fields, page: null });
  if (form.role === "search") form.reset();
  if (address === location.hash) show();
  else location.hash = address;
}

// A choice from a list applies at once, but not while the keys only pass through its options.
let isBrowsingList = false;

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("select[name]") && !isBrowsingList) submit(target.form);
});
document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, target } = event;
  const isList = target.matches("select[name]");
  isBrowsingList = isList && key !== "Enter" && key !== " " && !event.altKey;
  if (key !== "Enter" || !target.form || !(isList || ctrlKey || metaKey)) return;
  event.preventDefault();
  submit(target.form);
});
for (const type of ["keyup", "pointerdown"]) {
  document.addEventListener(type, () => (isBrowsingList = false));
}
document.querySelector(".skip").addEventListener("click", () => refocus());
addEventListener("hashchange", show);
history.scrollRestoration = "manual";
show();
