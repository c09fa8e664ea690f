// The page speaks Chinese or English, by the browser's language. Its texts are written in English,
// and chinese.json translates them. There, {0} and {1} stand for the values in a text.

const inChinese = navigator.language.toLowerCase().startsWith("zh");
const chinese = new Map(inChinese ? Object.entries(data.chinese) : []);

const translated = (text) => chinese.get(text) ?? text;

/** t`${3} term(s)` is "3 terms", or its Chinese. */
function t(pieces, ...values) {
  const text = translated(pieces.reduce((whole, piece, place) => `${whole}{${place - 1}}${piece}`));
  let last;
  return text.replace(/\{(\d)\}|\(s\)/g, (_, place) => {
    if (place === undefined) return last === 1 ? "" : "s";
    last = values[place];
    return typeof last === "number" ? count(last) : last;
  });
}

/** Translate the fixed markup, before any of the user's text is in it. */
function translateMarkup(root) {
  for (const node of root.querySelectorAll(":not(script)")) {
    for (const { name, value } of node.attributes) {
      if (["title", "placeholder", "aria-label"].includes(name)) node.setAttribute(name, translated(value));
    }
    for (const child of node.childNodes) {
      if (child instanceof Text) child.data = child.data.replace(/\S(.*\S)?/, translated);
    }
    if (node instanceof HTMLTemplateElement) translateMarkup(node.content);
  }
}

document.documentElement.lang = inChinese ? "zh-Hans" : "en";
translateMarkup(document.body);
