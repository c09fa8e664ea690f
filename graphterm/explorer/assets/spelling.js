// When two strings look like the same term.

const [traditional, simplified] = data.traditional.map((characters) => [...characters]);
const SIMPLIFIED = new Map(traditional.map((character, place) => [character, simplified[place]]));
const LOOSE_HYPHEN = /(?<!\d)[-‐-–]|[-‐-–](?!\d)/g; // 1-2型 is not 12型
// A plural's ending, and what its singular may end in.
const PLURALS = [["ies", "y"], ["ices", "ix"], ["ices", "ex"], ["ves", "f"], ["ves", "fe"], ["es", "is"], ["es", ""], ["s", ""]];

/** Text without case, width, spaces, hyphens or Traditional characters. */
function folded(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(LOOSE_HYPHEN, "");
  return plain.replace(/\p{Script=Han}/gu, (character) => SIMPLIFIED.get(character) ?? character);
}

const tidied = (text) => text.trim().replace(/\s+/g, " ");
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** What a user typed, which also finds the singular of each word. It tests `folded` spellings. */
class Query {
  constructor(text) {
    const pattern = text.split(/\s+/).map(folded).map((word) => {
      const singulars = PLURALS
        .filter(([plural]) => word.endsWith(plural) && word.length > plural.length + 1)
        .map(([plural, singular]) => word.slice(0, -plural.length) + singular);
      return `(?:${[word, ...singulars].map(literally).join("|")})`;
    }).join("");
    [this.part, this.whole] = [new RegExp(pattern), new RegExp(`^${pattern}$`)];
  }

  isIn = (spellings) => spellings.some((spelling) => this.part.test(spelling));
  isOneOf = (spellings) => spellings.some((spelling) => this.whole.test(spelling));
}
