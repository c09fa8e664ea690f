// Where the user writes: the cells of the selected term, and its corrected boundaries.

const CELL_LABELS = new Map([["translation", t`Translation`], ["definition", t`Definition`], ["note", t`Note`]]);
const FIELD = { bytesToALine: 44, mostLines: 8 }; // a Chinese character is about as wide as its bytes

const linesOf = (text) => text.split("\n").reduce((lines, line) => lines + 1 + Math.floor(new Blob([line]).size / FIELD.bytesToALine), 0);

/** A field for one cell, saved when it is left. `refresh` shows what was changed elsewhere. */
function cellField(row, column, decisions, onEdit) {
  const offered = { translation: row.suggested, definition: row.definition }[column];
  const field = element("textarea", { name: column, rows: 1 });
  let seen; // the cell as it was when the field last showed it
  const fit = () => (field.rows = Math.min(linesOf(field.value), FIELD.mostLines));
  field.refresh = () => {
    if (field.isEdited) return;
    seen = decisions.termbase.cell(row, column);
    field.value = seen || (offered ?? "");
    field.classList.toggle("offered", !seen);
    fit();
  };
  field.oninput = () => {
    field.isEdited = true;
    field.classList.remove("offered");
    fit();
    onEdit();
  };
  field.onblur = () => {
    if (!field.isEdited) return;
    field.isEdited = false;
    decisions.write(decisions.termbase.catalogue.rowOf(row.term), column, field.value.trim(), seen);
    field.refresh();
    onEdit();
  };
  field.refresh();
  return element("label", {}, element("span", {}, CELL_LABELS.get(column) ?? column), field);
}

/** A hidden form for other boundaries, which may replace the term's or make another term. */
function correctionForm({ onCorrect, onAdd }) {
  const input = element("input", { name: "boundaries", ariaLabel: t`The term as it should be` });
  const send = (action) => (event) => {
    event.preventDefault();
    if (tidied(input.value)) action(tidied(input.value));
  };
  const form = element("form.correction", { hidden: true, onsubmit: send(onCorrect) }, input,
    element("button", { name: "replace" }, t`Replace the term`), button(t`Add as another`, send(onAdd), { name: "add" }));
  form.open = (text, isSelection) => {
    form.hidden = false;
    Object.assign(input, { value: text }).focus({ preventScroll: true });
    if (isSelection) input.select(); // so that it can still be copied
  };
  return form;
}
