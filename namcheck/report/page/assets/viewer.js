// The viewer of one run, and the page's choice among its results.

class Viewer {
  constructor(section, view) {
    this.timeline = new Timeline(view);
    this.position = this.timeline.last;
    this.selected = null; // the unit that the panels are narrowed to
    this.slider = new Slider(this.timeline, this);
    this.drawing = view.network && new Drawing(this.timeline, this);
    this.changes = new Changes(this.timeline, this);
    this.source = new SourcePanel(this.timeline);
    this.table = new StateTable(this.timeline, this);
    const panels = html("div", { class: "panels" }, this.changes.element, this.source.element);
    const parts = this.drawing
      ? [html("div", { class: "stage" }, this.drawing.element, panels), this.table.element]
      : [this.table.element, panels];
    this.element = html("div", { class: ["viewer", view.finding?.kind] }, this.slider.element, parts);
    section.append(this.element);
    this.drawing?.fit();
    this.show();
  }

  /** The frames in which what is watched changes: the filtered rows, or else the values behind the violation. */
  watchedChanges() {
    const marked = this.timeline.locations.filter((location) => location.marked);
    const narrowed = this.selected !== null || this.table.filter.value.trim();
    return this.timeline.changes(narrowed ? this.table.matching(this.selected) : marked);
  }

  show() {
    const { position, selected, timeline } = this;
    this.slider.mark(this.watchedChanges());
    this.slider.show(position);
    this.table.show(position, selected);
    const excerpt = this.changes.show(position, selected);
    const atFault = position === timeline.last ? timeline.faultExcerpts() : [];
    this.source.show(atFault.length ? atFault : [excerpt]);
    this.drawing?.show(position, selected);
  }

  go(position) {
    this.position = clamp(position ?? this.position, 0, this.timeline.last);
    this.show();
  }

  goToWrite({ frame, by }) {
    this.go(frame);
    if (by?.length) this.source.show([...new Set(by.map((writer) => writer.excerpt))]);
  }

  select(unit) {
    this.selected = unit === this.selected ? null : unit;
    this.show();
  }

  selectionChip() {
    const unit = this.timeline.network?.units[this.selected];
    return (
      unit &&
      html(
        "button",
        { class: "chip", title: "Show all units (Escape)", click: () => this.select(null) },
        `${unit.name} ✕`,
      )
    );
  }

  /** Returns whether the key means something here. */
  press(key, shifted = false) {
    const { position, timeline } = this;
    const move = (direction) => this.go(shifted ? timeline.jump(position, direction) : position + direction);
    const action = {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      PageUp: () => this.go(timeline.jump(position, -1)),
      PageDown: () => this.go(timeline.jump(position, 1)),
      Home: () => this.go(0),
      End: () => this.go(timeline.last),
      p: () => this.go(nextOf(this.watchedChanges(), position, -1)),
      n: () => this.go(nextOf(this.watchedChanges(), position, 1)),
      Escape: () => this.select(null),
    }[key];
    action?.();
    return Boolean(action);
  }
}

function start() {
  const buttons = [...document.querySelectorAll(".verdicts button")];
  const sectionOf = (button) => document.getElementById(button.getAttribute("aria-controls"));
  const viewers = new Map();
  let viewer = null;
  const open = (chosen) => {
    for (const button of buttons) {
      button.setAttribute("aria-expanded", button === chosen);
      sectionOf(button).hidden = button !== chosen;
    }
    const section = sectionOf(chosen);
    const data = section.querySelector("script");
    if (data && !viewers.has(section)) viewers.set(section, new Viewer(section, JSON.parse(data.textContent)));
    viewer = viewers.get(section);
  };
  for (const button of buttons) button.addEventListener("click", () => open(button));
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.type === "search") return;
    if (viewer?.press(event.key, event.shiftKey)) event.preventDefault();
  });
  // An address that ends in #NAME opens at that property.
  const named = buttons.find(
    (button) => `#${encodeURIComponent(sectionOf(button).dataset.property)}` === location.hash,
  );
  if (buttons.length) open(named ?? buttons[0]);
}

start();
