// The state table: a row for each location, and a column for each of the frames around the current one.

const COLUMNS = 7;
const TABLE_ROWS = 80;

class StateTable {
  constructor(timeline, viewer) {
    Object.assign(this, { timeline, viewer });
    this.filter = html("input", { type: "search", placeholder: "Filter by name", "aria-label": "Filter by name" });
    this.filter.addEventListener("input", () => viewer.show());
    this.chip = html("span");
    this.body = html("div", { class: "scroll" });
    this.element = html(
      "div",
      { class: "state card" },
      html("h3", {}, "State after each step", this.chip, this.filter),
      this.body,
    );
  }

  matching(selected) {
    const wanted = this.filter.value.trim().toLowerCase();
    return this.timeline.locations.filter(
      (it) => it.name.toLowerCase().includes(wanted) && (selected === null || it.units.includes(selected)),
    );
  }

  show(position, selected) {
    const { last, hiddenLocations } = this.timeline;
    const first = clamp(position - (COLUMNS >> 1), 0, Math.max(0, last + 1 - COLUMNS));
    const frames = range(first, Math.min(first + COLUMNS, last + 1));
    const rows = this.matching(selected);
    const heading = (frame) =>
      html(
        "th",
        { class: frame === position && "now" },
        html("button", { tabindex: -1, click: () => this.viewer.go(frame) }, this.timeline.title(frame)),
      );
    fill(this.chip, this.viewer.selectionChip());
    fill(
      this.body,
      html(
        "table",
        {},
        html("thead", {}, html("tr", {}, html("th"), html("th", { class: "trend" }, "whole run"), frames.map(heading))),
        html(
          "tbody",
          {},
          rows.slice(0, TABLE_ROWS).map((location) => this.row(location, frames, position)),
        ),
      ),
      !rows.length && html("p", { class: "aside" }, "No location matches."),
      rows.length > TABLE_ROWS &&
        html("p", { class: "aside" }, `${counted(rows.length - TABLE_ROWS, "more row")}: filter by name to find them`),
      hiddenLocations > 0 &&
        html(
          "p",
          { class: "aside" },
          `The run uses ${counted(hiddenLocations, "more location")}, which this page leaves out.`,
        ),
    );
  }

  row(location, frames, position) {
    const cell = (frame) => {
      const [value, write] = [this.timeline.value(location, frame), this.timeline.latest(location, frame)];
      const changed =
        frame > 0 &&
        (value !== this.timeline.value(location, frame - 1) || (write?.frame === frame && write.difference));
      const title = `${value ?? "not read"}${write?.by ? `\nwritten in: ${this.timeline.title(write.frame)}` : ""}`;
      const click = () => this.viewer.goToWrite(write ?? { frame });
      const text = value === null ? (location.role === "monitored" ? "" : UNREAD) : brief(value, 40);
      return html("td", { class: [frame === position && "now", changed && "changed"], title, click }, text);
    };
    location.trend ??= this.trend(location);
    return html(
      "tr",
      { class: location.marked && "marked", "data-location": location.name },
      html("th", { scope: "row", title: `${location.name}: ${location.role}` }, location.name),
      html("td", { class: "trend" }, location.trend),
      frames.map(cell),
    );
  }

  /** A small plot of a number or a truth value that varies. */
  trend(location) {
    const points = [{ frame: 0, value: location.first }, ...location.history]
      .map(({ frame, value }) => [frame, numeric(value)])
      .filter(([, value]) => Number.isFinite(value));
    const [low, high] = [Math.min, Math.max].map((end) => end(...points.map(([, value]) => value)));
    if (!(low < high)) return false;
    const x = (frame) => (1 + (78 * frame) / (this.timeline.last + 1)).toFixed(2);
    const y = (value) => (14 - (13 * (value - low)) / (high - low)).toFixed(1);
    const steps = points.map(([frame, value], n) => (n ? `H${x(frame)}V${y(value)}` : `M${x(frame)},${y(value)}`));
    return svg(
      "svg",
      { width: 80, height: 15 },
      svg("title", {}, `from ${low} to ${high}`),
      svg("path", { d: `${steps.join("")}H79` }),
    );
  }
}
