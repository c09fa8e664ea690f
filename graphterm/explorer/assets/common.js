// Text from the corpus enters the page only through `element`, and so never as markup.

const $ = (selector) => document.querySelector(selector);

/** `element("p.note", {title: "…"}, "text", child)`; false and null children are left out. */
function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

const button = (text, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, text);

function swatch(colour) {
  const dot = element("i.swatch");
  dot.style.background = colour ?? "transparent";
  return dot;
}

const count = (number) => number.toLocaleString("en");

function figure(number) {
  if (number == null) return "–";
  const size = Math.abs(number);
  if (size >= 1000 || Number.isInteger(number)) return count(Math.round(number));
  return size < 0.001 ? number.toExponential(1) : number.toPrecision(3);
}

/** The page's data, which is JSON, gzipped, in base 64. */
async function loadData() {
  const packed = atob($("#data").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let place = 0; place < packed.length; place++) bytes[place] = packed.charCodeAt(place);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const data = await loadData();
