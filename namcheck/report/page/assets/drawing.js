// The network, with what happens in it in one frame.

const LETTER = 6.7; // the width of a character in a unit's name; page.css sets the fonts
const SMALL_LETTER = 6.1;
const LINE = 13;
const MAX_LINES = 2; // of values under a unit, or on one side of a link
const ROOMY = 24; // with more units, one line must do, except where the violation is
const MIN_SCALE = 0.72; // a drawing that would be smaller scrolls instead
const MAX_SCALE = 1.4;
const HEIGHT_SHARE = 0.55; // of the window, which leaves room for the slider and the panels

class Drawing {
  static count = 0;

  constructor(timeline, viewer) {
    Object.assign(this, { timeline, viewer });
    this.id = `drawing${Drawing.count++}`; // arrowheads cannot be borrowed from a drawing that is hidden
    const { units, links } = timeline.network;
    this.kinds = [...new Set(units.map((unit) => unit.kind))];
    this.nodes = units.map((unit, index) => this.node(unit, index));
    this.edges = links.map((link) => ({ ...link, from: this.nodes[link.from], to: this.nodes[link.to], carried: [] }));
    this.assignToEdges();
    layOut(this.nodes, this.edges);
    this.canvas = svg(
      "svg",
      { role: "group", "aria-label": "The network" },
      svg(
        "defs",
        {},
        ["idle", "active", "marked"].map((style) => arrowhead(`${this.id}-${style}`, style)),
      ),
      this.edges.map((edge) => this.drawEdge(edge)),
      this.nodes.map((node) => this.drawNode(node)),
      this.edges.map((edge) => edge.labels),
    );
    this.scroller = html("div", { class: "canvas" }, this.canvas);
    this.element = html("figure", { class: "network card" }, this.scroller, this.caption());
  }

  node(unit, index) {
    const own = this.timeline.locations.filter((it) => it.arity === 1 && it.units[0] === index);
    const texts = own.flatMap((it) =>
      [it.first, ...it.history.map((write) => write.value)].map((v) => unitLine(it, v)),
    );
    const name = clipped(unit.name, 28);
    const pill = Math.max(36, name.length * LETTER + 18);
    if (unit.owner) texts.push(tieLine(unit));
    const width = texts.reduce((most, text) => Math.max(most, text.length * SMALL_LETTER - LAYER_GAP / 2), pill);
    const roomy = this.timeline.network.units.length <= ROOMY || own.some((it) => it.marked);
    const lines = Math.min(roomy ? MAX_LINES : 1, own.length);
    const partial = this.timeline.network.units.length < this.timeline.network.size; // hidden links take a line
    const height = PILL + 6 + (lines + Boolean(unit.owner) + partial * 0.6) * LINE;
    return { ...unit, index, own, label: name, pill, lines, width, height };
  }

  /** A function of two units belongs on the link between them. What one of them writes travels to the other. */
  assignToEdges() {
    const edge = (from, to) => this.edges.find((it) => it.from.index === from && it.to.index === to);
    const writers = new Map();
    for (const { location, by } of this.timeline.frames.flatMap((frame) => frame.writes)) {
      const side = location.units.indexOf(by[0].unit ?? -1);
      if (side >= 0) writers.set(location.function, side);
    }
    for (const location of this.timeline.locations.filter((it) => it.arity === 2 && it.units.length === 2)) {
      const [sender, receiver] = writers.get(location.function) ? location.units.toReversed() : location.units;
      const along = edge(sender, receiver);
      const against = !along && writers.has(location.function);
      (along ?? edge(receiver, sender))?.carried.push({ location, against });
    }
  }

  drawEdge(edge) {
    edge.labels = svg("g", { class: "values" });
    edge.line = svg("path", { d: edge.path });
    edge.element = svg("g", { "data-link": `${edge.from.name} -> ${edge.to.name}` }, edge.line);
    edge.labels.dataset.link = edge.element.dataset.link;
    const half = edge.line.getTotalLength() / 2;
    edge.middle = edge.line.getPointAtLength(half + edge.side * Math.max(0, half - 27));
    return edge.element;
  }

  drawNode(node) {
    const half = node.pill / 2;
    const kind = this.kinds.indexOf(node.kind);
    const select = () => this.viewer.select(node.index);
    const stub = (side, text) =>
      svg(
        "text",
        {
          class: "stub",
          x: side * (half - 14),
          y: node.upward ? PILL / 2 + 12 : -PILL / 2 - 5,
          "text-anchor": side < 0 ? "end" : "start",
        },
        text,
      );
    node.values = svg("g", { class: "values" });
    node.element = svg(
      "g",
      {
        "data-unit": node.name,
        transform: `translate(${node.x},${node.y})`,
        role: "button",
        tabindex: 0,
        click: select,
        keydown: (event) => event.key === "Enter" && select(),
      },
      svg("title", {}, `${node.name}: ${node.kind}${node.input ? ", input" : ""}${node.output ? ", output" : ""}`),
      node.input && svg("path", { class: "port", d: `M${-half - 11},-4 l8,4 l-8,4 z` }),
      node.output && svg("circle", { class: "port", cx: half + 7, r: 3.5 }),
      svg("rect", {
        class: "halo",
        x: -half - 3.5,
        y: -PILL / 2 - 3.5,
        width: node.pill + 7,
        height: PILL + 7,
        rx: corner(kind) + 3,
      }),
      svg("rect", {
        class: `kind${kind % 4}`,
        x: -half,
        y: -PILL / 2,
        width: node.pill,
        height: PILL,
        rx: corner(kind),
      }),
      svg("text", { class: "name", y: 4 }, node.label),
      node.hiddenSources > 0 && stub(-1, `+${number(node.hiddenSources)} in`),
      node.hiddenDests > 0 && stub(1, `+${number(node.hiddenDests)} out`),
      node.values,
    );
    return node.element;
  }

  caption() {
    const { network, finding } = this.timeline;
    const key = (style, text) => html("span", { class: "key" }, html("i", { class: style }), text);
    const carried = this.edges.flatMap((edge) => edge.carried).filter(isMessage);
    const functions = (against) => [
      ...new Set(carried.filter((it) => it.against === against).map((it) => it.location.function)),
    ];
    const hidden = network.size - this.nodes.length;
    return html(
      "figcaption",
      {},
      hidden > 0 &&
        html(
          "strong",
          { class: "hidden-units" },
          `${number(this.nodes.length)} of ${number(network.size)} units are drawn, ${number(hidden)} hidden; “+n in” and “+n out” count hidden links`,
        ),
      this.kinds.map((kind, n) => key(`kind${n % 4}`, kind)),
      key("fires", "fires"),
      finding?.units.length > 0 && key("marked", finding.kind),
      this.nodes.some((node) => node.input) && html("span", {}, "▶ input"),
      this.nodes.some((node) => node.output) && html("span", {}, "● output"),
      functions(false).length > 0 && html("span", {}, `above a link: ${functions(false).join(", ")}`),
      functions(true).length > 0 && html("span", {}, `below, against it: ${functions(true).join(", ")}`),
    );
  }

  /** Needs the drawing to be on the page, to measure it. */
  fit() {
    const box = this.canvas.getBBox(); // of all but the values, which come and go
    const xs = this.nodes.flatMap((node) => [-1, 1].map((side) => node.x + side * (node.width / 2 + LAYER_GAP / 4)));
    const ys = this.nodes.map((node) => node.y + (node.upward ? -1 : 1) * (node.height - PILL / 2));
    const extent = (values) => [Math.min(...values) - 10, Math.max(...values) - Math.min(...values) + 20];
    const [left, width] = extent([box.x, box.x + box.width, ...xs]);
    const [top, height] = extent([box.y, box.y + box.height, ...ys]);
    const scale = clamp((HEIGHT_SHARE * innerHeight) / height, MIN_SCALE, MAX_SCALE);
    set(this.canvas, {
      viewBox: `${left} ${top} ${width} ${height}`,
      style: { minWidth: `${width * MIN_SCALE}px`, maxWidth: `${width * scale}px` },
    });
    this.element.style.flexBasis = `${Math.max(400, width * Math.min(scale, 0.8))}px`;
  }

  show(position, selected) {
    const { frames, finding, last } = this.timeline;
    const frame = frames[position];
    const written = new Set([...frame.inputs, ...frame.writes].map((write) => write.location));
    const state = (location) => ({
      location,
      value: this.timeline.value(location, position),
      written: written.has(location) && frame.kind !== "failed",
      marked: location.marked && position === last,
    });
    for (const node of this.nodes) {
      const suspect = finding?.units.includes(node.index);
      const classes = [
        "unit",
        frame.firing.includes(node.index) && "fires",
        suspect && (position === last ? "marked" : "suspect"),
        isOn(node.reserve, position) && "reserve",
        node.index === selected && "selected",
      ];
      set(node.element, { class: classes, "aria-pressed": node.index === selected });
      this.showUnitValues(node, node.own.map(state));
    }
    for (const edge of this.edges) {
      const states = edge.carried.map(({ location, against }) => ({ ...state(location), against }));
      this.showEdge(edge, states, isOn(edge.present, position));
    }
    this.reveal(this.nodes[(position === last ? finding?.units[0] : undefined) ?? frame.firing[0]]);
  }

  showUnitValues(node, states) {
    const urgency = (it) => 8 * it.marked + 4 * it.written + 2 * it.location.free + Number.isFinite(numeric(it.value));
    const shown = states.filter(isWorthShowing).sort((a, b) => urgency(b) - urgency(a));
    const lines = shown
      .slice(0, node.lines)
      .map((it) => [tone(it), unitLine(it.location, it.value), svg("title", {}, equation(it))]);
    if (node.owner) lines.push(["tie", tieLine(node)]);
    const top = node.upward ? -PILL / 2 - 9 - lines.length * LINE : PILL / 2 + 3;
    fill(
      node.values,
      lines.map(([style, ...content], n) => svg("text", { class: style, y: top + (n + 1) * LINE }, content)),
    );
  }

  showEdge(edge, states, present) {
    const active = states.filter((it) => it.written);
    const style = states.some((it) => it.marked) ? "marked" : active.length ? "active" : "idle";
    const reversed = active.length > 0 && active.every((it) => it.against);
    edge.element.setAttribute("class", `link ${style}${present ? "" : " absent"}`);
    edge.line.setAttribute("marker-end", reversed ? "none" : `url(#${this.id}-${style})`);
    edge.line.setAttribute("marker-start", reversed ? `url(#${this.id}-${style})` : "none");
    const label = (against) => {
      const shown = states.filter((it) => it.against === against && isMessage(it) && isWorthShowing(it));
      const distinct = [...new Map(shown.map((it) => [it.value, it])).values()].slice(0, MAX_LINES);
      const top = edge.middle.y + (against ? 12 : 7 - 11 * distinct.length);
      return distinct.map((it, n) => {
        const title = svg("title", {}, shown.map(equation).join("\n"));
        return svg("text", { class: tone(it), x: edge.middle.x, y: top + 11 * n }, brief(it.value ?? UNREAD, 7), title);
      });
    };
    fill(edge.labels, label(false), label(true));
  }

  /** Scrolls a drawing that is too large for its box, but never the page. */
  reveal(node) {
    if (!node) return;
    const [box, unit] = [this.scroller, node.element].map((it) => it.getBoundingClientRect());
    if (unit.left < box.left || unit.right > box.right)
      this.scroller.scrollLeft += unit.left - box.left - box.width / 2;
    if (unit.top < box.top || unit.bottom > box.bottom) this.scroller.scrollTop += unit.top - box.top - box.height / 2;
  }
}

const corner = (kind) => [3, 12, 7, 0][kind % 4];
const unitLine = (location, value) => `${clipped(location.function, 22)} ${brief(value ?? UNREAD, 8)}`;
const tieLine = (unit) => `tied to ${clipped(unit.owner, 20)}`;
const equation = ({ location, value }) => `${location.name} = ${value ?? UNREAD}`;
const tone = ({ marked, written }) => (marked ? "marked" : written ? "written" : "kept");
const isMessage = ({ location }) => location.role !== "ghost";
const isWorthShowing = ({ marked, written, value }) =>
  marked || written || ![null, "undef", "[]", "{}"].includes(value);

function arrowhead(id, style) {
  const size = {
    viewBox: "0 0 8 8",
    refX: 7.5,
    refY: 4,
    markerWidth: 8,
    markerHeight: 8,
    markerUnits: "userSpaceOnUse",
  };
  return svg(
    "marker",
    { id, class: style, orient: "auto-start-reverse", ...size },
    svg("path", { d: "M0,0.5 L8,4 L0,7.5 z" }),
  );
}
