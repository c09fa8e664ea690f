// The glossary's formats, for a page that has no server to write them.

const BYTE_ORDER_MARK = "\ufeff"; // without it, a spreadsheet guesses the encoding

const WRITERS = {
  csv: ({ table }) => delimited(table, ","),
  tsv: ({ table }) => delimited(table, "\t"),
  xlsx: ({ table }) => workbook(table),
  json: ({ columns, records }) => `[\n${records.map((record) => JSON.stringify(record, columns)).join(",\n")}\n]\n`,
  tbx: ({ records }) => termbaseExchange(records),
  txt: ({ records }) => records.map(({ term }) => `${term}\n`).join(""),
};

function delimited(table, separator) {
  const cell = (value) => {
    // The apostrophe stops a spreadsheet from running the cell as a formula.
    const text = /^'*[=+\-@]/.test(value) && !/^-\d+([.,]\d+)?$/.test(value) ? `'${value}` : `${value}`;
    return /[",;\t\r\n]|^ /.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return BYTE_ORDER_MARK + table.map((row) => `${row.map(cell).join(separator)}\r\n`).join("");
}

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, " ");

function termbaseExchange(records) {
  const tag = (name, text, type) => (text ? `<${name}${type ? ` type="${type}"` : ""}>${escaped(text)}</${name}>` : "");
  const terms = (cell, note = "") => cell.split("|").filter(Boolean).map((term) => `<tig>${tag("term", term)}${note}</tig>`).join("");
  const entries = records.map(({ term, variants, example, language, status, definition, translation, note }, place) => {
    const verdict = tag("termNote", status && "preferredTerm-admn-sts", "administrativeStatus");
    const other = translation && `<langSet xml:lang="${language === "zh" ? "en" : "zh"}">${terms(translation)}</langSet>`;
    return `<termEntry id="t${place + 1}">${tag("descrip", definition, "definition")}${tag("note", note)}` +
      `<langSet xml:lang="${language}"><tig>${tag("term", term)}${verdict}${tag("descrip", example, "context")}</tig>` +
      `${terms(variants, tag("termNote", "variant", "termType"))}</langSet>${other}</termEntry>\n`;
  });
  return `${XML_DECLARATION}<martif type="TBX-Basic" xml:lang="${records[0]?.language ?? "en"}"><martifHeader>` +
    "<fileDesc><sourceDesc><p>Terms extracted by graphterm</p></sourceDesc></fileDesc>" +
    '<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc></martifHeader>' +
    `<text><body>\n${entries.join("")}</body></text></martif>\n`;
}

/** The fewest parts that make an XLSX file. An inline string is never a formula. */
function workbook(table) {
  const schemas = "http://schemas.openxmlformats.org";
  const [main, relations] = [`${schemas}/spreadsheetml/2006/main`, `${schemas}/officeDocument/2006/relationships`];
  const cell = (value) => (typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`);
  const link = (type, target) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  const part = (name, type) => `<Override PartName="/xl/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `${part("workbook", "sheet.main")}${part("sheet", "worksheet")}</Types>`,
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": link("worksheet", "sheet.xml"),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${relations}"><sheets><sheet name="terms" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/sheet.xml": `<worksheet xmlns="${main}"><sheetData>${table.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  });
}

/** An uncompressed ZIP archive of XML files. */
function zip(files) {
  const [shorts, longs] = [(...values) => new Uint16Array(values), (...values) => new Uint32Array(values)];
  const [entries, directory] = [[], []];
  for (const [name, xml] of Object.entries(files)) {
    const bytes = new TextEncoder().encode(XML_DECLARATION + xml);
    // Version, flags, method, time, date (1980-01-01); checksum, sizes; lengths of name and extras.
    const shared = [shorts(20, 0, 0, 0, 33), longs(crc32(bytes), bytes.length, bytes.length), shorts(name.length, 0)];
    directory.push(longs(0x02014b50), shorts(20), ...shared, shorts(0, 0, 0), longs(0, new Blob(entries).size), name);
    entries.push(longs(0x04034b50), ...shared, name, bytes);
  }
  const [number, sizes] = [Object.keys(files).length, [directory, entries].map((parts) => new Blob(parts).size)];
  return new Blob([...entries, ...directory, longs(0x06054b50), shorts(0, 0, number, number), longs(...sizes), shorts(0)]);
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc;
}
