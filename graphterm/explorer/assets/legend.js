/** A button for each community, under its leading term. `onPick` gets its number, or null. */
class Legend {
  constructor(container, map, communities, onPick) {
    this.chosen = null;
    this.buttons = communities.map(({ name, colour, members }, number) => {
      const onclick = () => {
        this.mark(this.chosen === number ? null : number);
        onPick(this.chosen);
        map.highlight(this.chosen === null ? [] : members);
        map.frame(this.chosen === null ? map.bySize : members);
      };
      const title = `${name} (${t`${members.length} term(s)`})`;
      return element("button", { onclick, title }, swatch(colour), translated(name.split(" · ")[0]));
    });
    container.append(...this.buttons);
    this.mark(null);
  }

  mark(chosen) {
    this.chosen = chosen;
    this.buttons.forEach((one, number) => one.setAttribute("aria-pressed", number === chosen));
  }
}
