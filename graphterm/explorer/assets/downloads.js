// The termbase, the two lists and the glossary as files. A server writes the glossary itself.

const LIST_NAMES = { [ACCEPTED]: "accept.txt", [REJECTED]: "reject.txt" };

class Downloads {
  constructor(decisions, rowsInOrder) {
    Object.assign(this, { decisions, rowsInOrder });
    const formats = Object.keys(data.live?.formats ?? WRITERS);
    $("#format").append(...formats.map((format) => element("option", { selected: format === "xlsx" }, format)));
    $("#download-glossary").onclick = () => this.#glossary($("#format").value, $("#accepted-only").checked);
    $("#download-termbase").onclick = () => this.termbase();
    for (const status in LIST_NAMES) $(`#download-${status}`).onclick = () => this.#list(status);
  }

  termbase() {
    const { headings, entries } = this.decisions.termbase;
    const rows = entries.map((entry) => [...headings.keys()].map((column) => entry[column] ?? ""));
    saveFile("terms.csv", delimited([[...headings.values()], ...rows], ","));
    this.decisions.store.downloaded();
  }

  #list(status) {
    const { termbase, store } = this.decisions;
    // In a list, a parted "Dough" would be read as "dough": only the termbase can tell them apart.
    const isAmbiguous = (row) => new Query(row.term).isOneOf([folded(termbase.cell(row, "parted_from"))]);
    const rows = termbase.rows.filter((row) => termbase.status(row) === status && !isAmbiguous(row));
    saveFile(LIST_NAMES[status], BYTE_ORDER_MARK + rows.map(({ term }) => `${term}\n`).join(""));
    store.downloaded(status);
  }

  async #glossary(format, acceptedOnly) {
    if (!data.live) return saveFile(`glossary.${format}`, WRITERS[format](this.#records(acceptedOnly)));
    notify("download");
    try {
      const response = await fetch(`glossary?format=${format}&only=${acceptedOnly ? "accepted" : ""}`);
      if (!response.ok) throw new Error((await response.json()).problem);
      saveFile(data.live.formats[format], await response.blob());
    } catch (error) {
      notify("download", t`The glossary could not be written: ${error.message}`, button(t`Close`, () => notify("download")));
    }
  }

  /** The glossary's columns, and a record for each of its rows. */
  #records(acceptedOnly) {
    const { termbase, columns: own } = this.decisions;
    const isKept = (row) => termbase.status(row) === ACCEPTED || (!acceptedOnly && !termbase.status(row));
    const records = this.rowsInOrder().filter(isKept).map((row) => ({
      ...Object.fromEntries(own.map((column) => [column, termbase.cell(row, column) || (row[column] ?? "")])),
      term: row.term, score: row.score ?? "", frequency: row.frequency ?? "", documents: row.documents ?? "",
      variants: row.variants.filter((variant) => !termbase.catalogue.parted.has(variant)).join("|"),
      example: tidied(tellingFirst(row.contexts ?? [])[0]?.slice(1).join("") ?? ""),
      language: row.language, status: termbase.status(row),
    }));
    const columns = [...new Set(["term", "score", "frequency", "documents", "variants", "example", "language", "status", ...own])];
    return { columns, records, table: [columns, ...records.map((record) => columns.map((column) => record[column]))] };
  }
}

function saveFile(name, content) {
  element("a", { href: URL.createObjectURL(new Blob([content])), download: name }).click();
}
