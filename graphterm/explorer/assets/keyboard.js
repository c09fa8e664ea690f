// The keys. Outside a field they are commands; inside one, only those that leave it.

function listenToKeys(commands, { onSearchEnter, onSearchEscape }) {
  addEventListener("keydown", (event) => {
    const { target, shiftKey } = event;
    const key = event.key.toLowerCase();
    if (event.isComposing || event.keyCode === 229 || $("dialog[open]")) return; // an input method's keys
    if (target === $("#search")) {
      if (!["enter", "arrowdown", "escape"].includes(key)) return;
      $("#list").focus();
      (key === "escape" ? onSearchEscape : onSearchEnter)();
    } else if (target.matches?.("input, textarea")) {
      if (key !== "escape" && !(key === "enter" && !shiftKey && target.matches("textarea"))) return;
      if (target.form) target.form.hidden = true;
      $("#list").focus();
    } else {
      const isShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && !["y", "z"].includes(key));
      const isHeldVerdict = event.repeat && ["a", "r", "enter"].includes(key); // would judge terms unread
      if (isHeldVerdict) return event.preventDefault();
      if (isShortcut || !Object.hasOwn(commands, key) || (target.matches?.("select") && key.length > 1)) return;
      commands[key](event);
    }
    event.preventDefault();
  });
}
