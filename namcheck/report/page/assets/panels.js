// What one frame changes, and the source that did it.

const MAX_ROWS = 100;

class Changes {
  constructor(timeline, viewer) {
    Object.assign(this, { timeline, viewer });
    this.heading = html("h3");
    this.body = html("div", { class: "scroll" });
    this.element = html("div", { class: "changes card" }, this.heading, this.body);
  }

  /** Returns the excerpt to show first: that of the first row which has one. */
  show(position, selected) {
    const frame = this.timeline.frames[position];
    const concerns = (write) =>
      selected === null || write.location.units.includes(selected) || write.by.some((it) => it.unit === selected);
    const urgency = (write) => 4 * write.location.marked + 2 * write.changed + (write.location.arity > 0);
    const writes = frame.writes.filter(concerns).sort((a, b) => urgency(b) - urgency(a));
    const inputs = frame.inputs.filter(concerns);
    const rows = (list) => list.slice(0, MAX_ROWS).map((write) => this.writeRow(write));
    const groups = [
      group("values concerned", position === this.timeline.last ? this.causeRows(frame) : []),
      group("given to the step", [...rows(inputs), ...drawRows(frame)]),
      group(frame.kind === "failed" ? "would be written" : "written", rows(writes)),
    ].filter(Boolean);
    const hidden = [inputs, writes].reduce((sum, list) => sum + list.slice(MAX_ROWS).length, frame.hiddenWrites ?? 0);
    fill(this.heading, "Changes", this.viewer.selectionChip());
    fill(
      this.body,
      frame.kind === "failed" && html("p", { class: "alert" }, "This step fails, so it changes nothing."),
      html("table", {}, html("colgroup", {}, html("col"), html("col"), html("col")), groups),
      !groups.length && !hidden && html("p", { class: "aside" }, nothing(frame, selected)),
      hidden > 0 && html("p", { class: "aside" }, `${counted(hidden, "more location")} not shown`),
    );
    return [...writes, ...inputs].find((write) => write.by.length)?.by[0].excerpt;
  }

  /** The marked values that the last frame leaves alone, each with the way to the step that wrote it. */
  causeRows(frame) {
    const { timeline, viewer } = this;
    const written = new Set([...frame.inputs, ...frame.writes].map((write) => write.location));
    const causes = timeline.locations.filter((location) => location.marked && !written.has(location));
    return causes.map((location) => {
      const write = timeline.latest(location, timeline.last);
      const since = timeline.title(write?.frame ?? 0).toLowerCase();
      const jump = html("button", { class: "place", click: () => viewer.goToWrite(write) }, `written in ${since}`);
      const origin = location.derived
        ? "derived"
        : write
          ? jump
          : timeline.frames[0].step
            ? `as ${since}`
            : "as at the start";
      return row(
        "marked cause",
        location.name,
        html("b", {}, timeline.value(location, timeline.last) ?? UNREAD),
        origin,
      );
    });
  }

  writeRow(write) {
    const { location, by, taken, changed } = write;
    const place = (excerpt) =>
      html(
        "button",
        { class: "place", click: () => this.viewer.source.show([excerpt]) },
        this.timeline.excerpts[excerpt].place,
      );
    const writer = ({ excerpt, actors, value }) =>
      html(
        "div",
        {},
        by.length > 1 && html("b", {}, `${value} `),
        actors && html("span", {}, `by ${actors}`),
        actors && " ",
        place(excerpt),
      );
    const others = write.writers && `and ${number(write.writers - by.length)} more`;
    const style = [location.marked && write.frame === this.timeline.last && "marked", taken && !changed && "same"];
    return row(style, location.name, change(write), [by.map(writer), others]);
  }
}

function change({ location, by, taken, changed, old, value, difference }) {
  const outcomes = taken ? [value ?? UNREAD] : [...new Set(by.map((it) => it.value))];
  const [before, ...after] = distinctly([old ?? UNREAD, ...outcomes]);
  const outcome = html("b", { title: outcomes.join(" or ") }, difference ?? after.join(" or "));
  if (difference || location.role === "monitored") return outcome;
  return taken && !changed
    ? [outcome, " (as before)"]
    : [html("span", { class: "old", title: old }, before), " → ", outcome];
}

/** Rounds long numbers, unless that would make different ones look alike. */
function distinctly(texts) {
  const rounded = texts.map((text) => (Number.isFinite(numeric(text)) ? brief(text, 13) : text));
  return new Set(rounded).size === new Set(texts).size ? rounded : texts;
}

const breakable = (name) => name.split(/(?<=\()/).map((part) => [part, html("wbr")]);
const row = (style, name, value, origin) =>
  html(
    "tr",
    { class: style, "data-location": name },
    html("td", {}, breakable(name)),
    html("td", { class: "change" }, value),
    html("td", { class: "writers" }, origin),
  );
const group = (title, rows) =>
  rows.length > 0 && html("tbody", {}, html("tr", {}, html("th", { colspan: 3 }, title)), rows);
const drawRows = ({ draws, drawCount }) =>
  draws
    ? [row(null, "random()", draws.join(", "), drawCount > draws.length && `of ${counted(drawCount, "draw")}`)]
    : [];

function nothing(frame, selected) {
  if (frame.kind === "start") return "The state table has the first values.";
  return selected === null ? "Nothing is written." : "Nothing is written by or for this unit.";
}

class SourcePanel {
  constructor(timeline) {
    this.timeline = timeline;
    this.body = html("div", { class: "scroll" });
    this.element = html("div", { class: "source card" }, html("h3", {}, "Source"), this.body);
  }

  show(excerpts) {
    const shown = excerpts
      .filter((it) => it !== undefined)
      .map((excerpt) => this.excerpt(excerpt, excerpts.length > 1));
    fill(this.body, shown.length ? shown : html("p", { class: "aside" }, "No rule writes here."));
  }

  /** With `tight`, there is only one line of context on each side. */
  excerpt(index, tight) {
    const { place, lines } = this.timeline.excerpts[index];
    const line = ([position, before, within, after]) =>
      html(
        "div",
        { class: ["line", within && "spanned"], "data-line": position },
        html("code", {}, before, within !== "" && html("mark", {}, within), after),
      );
    const wanted = (_, n) => !tight || lines.slice(Math.max(0, n - 1), n + 2).some(([, , within]) => within);
    const marked = this.timeline.finding?.excerpts.includes(index);
    return html(
      "div",
      { class: ["excerpt", marked && "marked"] },
      html("h4", {}, place),
      lines.filter(wanted).map(line),
    );
  }
}
