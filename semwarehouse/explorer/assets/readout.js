// A chart's values without a mouse: a touch reads the nearest mark, and the arrow keys each in turn.

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
let pointer = "mouse";

// Vega leaves each mark's item, with its row and its tooltip, on the element that draws it.
function marksOf(holder) {
  const marks = [...holder.querySelectorAll(".role-mark > *")];
  return marks.filter((mark) => mark.__data__?.tooltip);
}

function addressOf(holder, mark) {
  const { opens } = exhibits[holder.dataset.chart];
  return opens && opens(mark.__data__.datum);
}

function readOut(holder, mark) {
  holder.querySelector(".chosen")?.classList.remove("chosen");
  mark.classList.add("chosen");
  const values = Object.entries(mark.__data__.tooltip).map(([name, value]) => `${name}: ${value}`);
  const address = addressOf(holder, mark);
  fill(
    holder.parentElement.querySelector(".readout"),
    html`${values.join(" · ")} ${address && html`<a href="${address}">Open</a>`}`,
  );
}

function nearestMark(holder, { clientX, clientY }) {
  const distance = (mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const outside = (at, from, to) => Math.max(from - at, 0, at - to);
    return Math.hypot(outside(clientX, left, right), outside(clientY, top, bottom));
  };
  return marksOf(holder).sort((a, b) => distance(a) - distance(b))[0];
}

document.addEventListener("pointerdown", (event) => (pointer = event.pointerType));

document.addEventListener("click", (event) => {
  const holder = event.target.closest("[data-chart]");
  const mark = holder && nearestMark(holder, event);
  if (!mark) return;
  const address = pointer === "mouse" && mark === event.target && addressOf(holder, mark);
  if (address) location.hash = address;
  else readOut(holder, mark);
});

document.addEventListener("keydown", (event) => {
  const holder = event.target;
  if (!holder.matches("[data-chart]") || event.altKey || event.metaKey) return;
  const marks = marksOf(holder);
  const at = marks.findIndex((mark) => mark.matches(".chosen"));
  if (event.key === "Enter") holder.parentElement.querySelector(".readout a")?.click();
  if (!Object.hasOwn(STEPS, event.key) || !marks.length) return;
  event.preventDefault();
  readOut(holder, marks[at < 0 ? 0 : (at + STEPS[event.key] + marks.length) % marks.length]);
});
