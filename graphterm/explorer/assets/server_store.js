// The live page sends each action to the server, in order, and holds it until it is on disk.

const POLL_MS = { idle: 1000, learning: 150 };

class ServerStore {
  #saved = data.termbase;
  #versions = data.live.versions;
  #outbox = []; // of actions, each a list of changes
  #isBusy = false;
  #timer;
  problem = null;

  constructor(catalogue, { onChange, onRanking, onConflict }) {
    Object.assign(this, { catalogue, onChange, onRanking, onConflict });
  }

  start() {
    this.#sync();
  }

  get summary() {
    if (!this.#outbox.length) return t`Saved in ${data.live.file}`;
    return this.problem ? t`${this.#outbox.length} change(s) not saved` : t`Saving…`;
  }

  get isUnsafeToLeave() {
    return this.#outbox.length > 0;
  }

  isUnsaved = (row) => this.#outbox.some((changes) => changes.some(({ term }) => this.catalogue.rowOf(term) === row));

  termbase() {
    const termbase = new Termbase(this.#saved, this.catalogue);
    for (const change of this.#outbox.flat()) termbase.apply(change);
    return termbase;
  }

  submit(changes) {
    this.#outbox.push(changes);
    this.onChange();
    this.#sync();
  }

  downloaded() {}

  async #sync() {
    if (this.#isBusy) return;
    clearTimeout(this.#timer);
    this.#isBusy = true;
    const [changes, before] = [this.#outbox[0], this.problem];
    const { status, news } = await this.#post(changes ?? []);
    this.#isBusy = false;
    // Any other failure leaves the action where it is, to be sent again.
    const isSettled = status === 200 || Boolean(news.conflict);
    if (changes && isSettled) this.#outbox.shift();
    this.problem = news.conflict ? null : news.problem;
    this.#versions = news.versions ?? this.#versions;
    this.#saved = news.termbase ?? this.#saved;
    const pause = isSettled && this.#outbox.length ? 0 : POLL_MS[news.learning || news.conflict ? "learning" : "idle"];
    this.#timer = setTimeout(() => this.#sync(), pause);
    if (news.conflict) this.onConflict(news.conflict, changes);
    if (news.ranking) this.onRanking(news);
    else if (changes || news.termbase || this.problem !== before) this.onChange();
  }

  async #post(changes) {
    try {
      const response = await fetch("sync", { method: "POST", body: JSON.stringify({ versions: this.#versions, changes }) });
      if (response.status !== 403) return { status: response.status, news: await response.json() };
    } catch {
      // It has stopped; a 403 is from another review that has taken its port.
    }
    return { news: { problem: t`The server has stopped. Run graphterm review again to go on.` } };
  }
}
