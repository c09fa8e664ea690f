/** A button for each community. `onPick` gets a community's number, or null when it is let go. */
class Legend {
  constructor(container, map, communities, onPick = () => {}) {
    this.chosen = null;
    this.buttons = communities.map(({ name, colour, members }, number) => {
      const onclick = () => {
        this.mark(this.chosen === number ? null : number);
        onPick(this.chosen);
        map.highlight(this.chosen === null ? [] : members);
        map.frame(this.chosen === null ? map.bySize : members);
      };
      return element("button", { onclick, title: plural(members.length, "term") }, swatch(colour), name);
    });
    container.append(...this.buttons);
    this.mark(null);
  }

  mark(chosen) {
    this.chosen = chosen;
    this.buttons.forEach((button, number) => button.setAttribute("aria-pressed", number === chosen));
  }
}
