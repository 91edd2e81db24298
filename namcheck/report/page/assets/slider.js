// The slider, over a track that shows the passes, the loop and the violation.

const MAX_PASS_BANDS = 24;
const MAX_NOTCHES = 60;

class Slider {
  constructor(timeline, viewer) {
    this.timeline = timeline;
    this.input = html("input", { type: "range", min: 0, max: timeline.last, "aria-label": "Step" });
    this.input.addEventListener("input", () => viewer.go(this.input.valueAsNumber));
    this.status = html("p", { class: "status", "aria-live": "polite" });
    const button = (text, label, key) =>
      html("button", { title: `${label} (${key})`, "aria-label": label, click: () => viewer.press(key) }, text);
    const jump = timeline.passes.length ? "pass" : "ten steps";
    const hint = (keys, text) =>
      html(
        "span",
        {},
        keys.map((key) => html("kbd", {}, key)),
        text,
      );
    this.element = html(
      "div",
      { class: "slider" },
      html(
        "div",
        { class: "buttons" },
        button("⇤", "First", "Home"),
        button("«", `Previous ${jump}`, "PageUp"),
        button("‹", "Previous step", "ArrowLeft"),
        button("›", "Next step", "ArrowRight"),
        button("»", `Next ${jump}`, "PageDown"),
        button("⇥", "Last", "End"),
      ),
      this.status,
      html(
        "p",
        { class: "hints" },
        hint(["←", "→"], "step"),
        hint(["PgUp", "PgDn"], jump),
        hint(["Home", "End"], "ends"),
        hint(["p", "n"], "change ◆"),
      ),
      html("div", { class: "track" }, (this.marks = html("div", { class: "marks" })), this.input),
    );
  }

  /** Draws the track, with a tick at each of the frames in `changes` unless they would crowd it. */
  mark(changes) {
    const { passes, earlierPasses, loop, finding, last } = this.timeline;
    const at = (frame) => (last ? (100 * frame) / last : 100);
    const band = (style, start, end, text) =>
      html("span", { class: style, style: { left: `${at(start)}%`, width: `${at(end) - at(start)}%` } }, text);
    const point = (style, frame, text) => html("span", { class: style, style: { left: `${at(frame)}%` } }, text);
    const pass = (start, n) =>
      band("pass", n ? start - 0.5 : 0, n + 1 in passes ? passes[n + 1] - 0.5 : last, `pass ${earlierPasses + n + 1}`);
    fill(
      this.marks,
      passes.length <= MAX_PASS_BANDS && passes.map(pass),
      last <= MAX_NOTCHES && range(0, last).map((frame) => point("notch", frame)),
      loop !== null && band("loop", loop, last, "↺ repeats for ever"),
      changes.length <= MAX_NOTCHES && changes.map((frame) => point("tick", frame)),
      finding && point("finding", last, finding.kind === "reached" ? "✓" : "✗"),
    );
  }

  show(position) {
    const { frames, finding, loop, last } = this.timeline;
    const [title, pass, firing] = [
      this.timeline.title(position),
      this.timeline.pass(position),
      frames[position].firingCount,
    ];
    const drawn = frames[position].firing.length;
    const verdict =
      loop === null ? finding?.kind : `the state of ${loop ? `step ${number(frames[loop].step)}` : "the start"} again`;
    this.input.value = position;
    this.input.setAttribute("aria-valuetext", title);
    fill(
      this.status,
      html("b", {}, title),
      ["step", "failed"].includes(frames[position].kind) && ` of ${number(frames[last].step)}`,
      pass && ` · pass ${number(pass)}`,
      firing &&
        ` · ${counted(firing, "unit")} ${firing === 1 ? "fires" : "fire"}${drawn < firing ? `, ${drawn} drawn` : ""}`,
      position === 0 && frames[0].step > 0 && " · earlier steps are not shown",
      position === last && finding && html("span", { class: "badge" }, verdict),
    );
  }
}
