// The page's data, and the one way that its text enters the document: as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const unpacked = new Map();

async function unpack(chunk) {
  const bytes = Uint8Array.from(atob(chunk), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

async function record(pack, number) {
  const chunk = pack.chunks[Math.floor(number / pack.size)];
  if (!unpacked.has(chunk)) unpacked.set(chunk, unpack(chunk));
  return (await unpacked.get(chunk))[number % pack.size];
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Returns a test of whether this is still the newest request to fill the element.
const requests = new WeakMap();
function claim(holder) {
  const request = {};
  requests.set(holder, request);
  return () => requests.get(holder) === request;
}
