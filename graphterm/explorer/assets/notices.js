// What the page tells or asks the user, above the list.

const notices = new Map();

/** Show a notice in place of the last on its topic; with no content, take that away. */
function notify(topic, ...content) {
  const notice = element("p", {}, ...content);
  if (notices.get(topic)?.textContent === notice.textContent) return; // a click may be under way
  notices.get(topic)?.remove();
  notices.set(topic, notice);
  if (content.length) $("#notices").append(notice);
}

const examplesOf = (records) => [...new Set(records.map(({ term }) => term))].slice(0, 3).join(t`, `);

/** The server refused an action, because one of its cells was changed elsewhere. */
function tellOfConflict({ term, column, found }, changes, store) {
  const topic = `conflict ${column} ${term}`;
  const isSameCell = (change) => change.term === term && column in change.cells;
  const mine = changes.find(isSameCell)?.cells[column] ?? "";
  const overruling = changes.map((change) => (isSameCell(change) ? { ...change, expected: { [column]: found } } : change));
  const [theirs, ours] = [found, mine].map((text) => (column === "status" ? translated(text) : text));
  notify(topic, t`The ${translated(column)} of ${term} was changed elsewhere to “${theirs}”, so yours is not saved: “${ours}”`,
    button(t`Save mine`, () => (notify(topic), store.submit(overruling))), button(t`Keep the other`, () => notify(topic)));
}

/** Offer the browser's work that this page does not show. Help has all of it, answered or not. */
function offerStoredWork(store, decisions) {
  const { termbase } = decisions;
  const rowOf = ({ term }) => termbase.catalogue.rowOf(term);
  const isNew = (record) => record.value && !termbase.cell(rowOf(record), record.column);
  const answer = (text, action) => button(text, () => (action(), offerStoredWork(store, decisions)));
  const carry = ({ corpus, records }) => answer(t`Carry them over`, () => {
    decisions.adopt(records.filter((record) => !decisions.termbase.cell(rowOf(record), record.column)));
    store.answer(corpus);
  });
  const say = ({ records }) => t`This browser has ${records.length} decision(s) from an earlier page, such as on ${examplesOf(records)}.`;

  const others = store.others()
    .map((other) => ({ ...other, listed: other.records.filter((record) => !rowOf(record).isBare).length, records: other.records.filter(isNew) }))
    .filter(({ records }) => records.length)
    .sort((a, b) => b.wasHere - a.wasHere || b.listed - a.listed);
  $("#others").replaceChildren(...others.map((other) => element("p", {}, say(other), " ", carry(other))));
  const likeliest = others.find(({ isAnswered, wasHere, listed }) => !isAnswered && (wasHere || listed));
  notify("earlier", ...likeliest ? [say(likeliest), carry(likeliest), answer(t`Not for these documents`, () => store.answer(likeliest.corpus))] : []);

  const deleted = store.deleted();
  const clearing = deleted.map(({ term, column }) => ({ term, cells: { [column]: "" } }));
  notify("deleted", ...deleted.length ? [
    t`The files that this page was given lack ${deleted.length} decision(s) that you downloaded, such as on ${examplesOf(deleted)}.`,
    answer(t`Leave them out`, () => store.submit(clearing)), answer(t`Bring them back`, () => decisions.adopt(deleted)),
  ] : []);
}
