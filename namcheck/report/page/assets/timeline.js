// The states of a run, worked out from the writes in a view. report/view.py describes the data.

const UNREAD = "?";

class Timeline {
  constructor(view) {
    Object.assign(this, view);
    this.last = view.frames.length - 1;
    this.locations.forEach((location, at) => {
      location.marked = at < (view.finding?.locations ?? 0);
      location.history = (location.derived ?? []).map(([frame, value], position, all) => ({
        frame,
        value,
        changed: position > 0 && value !== all[position - 1][1],
      }));
    });
    this.frames.forEach((frame, position) => {
      frame.inputs ??= [];
      frame.writes ??= [];
      frame.firing ??= [];
      for (const write of [...frame.inputs, ...frame.writes]) this.record(write, position);
    });
  }

  record(write, frame) {
    const location = this.locations[write.at];
    Object.assign(write, { location, frame, old: this.value(location, frame), taken: "value" in write });
    write.changed = write.taken && (write.value !== write.old || "difference" in write); // long values are cut short
    if (write.taken) location.history.push(write);
  }

  /** The last write at or before a frame. A monitored value lasts for its own frame only. */
  latest(location, frame) {
    const write = location.history.findLast((it) => it.frame <= frame);
    return location.role === "monitored" && write?.frame !== frame ? undefined : write;
  }

  /** Null where the run does not settle the value. */
  value(location, frame) {
    const write = this.latest(location, frame);
    return write ? write.value : location.first;
  }

  /** The frames in which any of the locations changes, in order. */
  changes(locations) {
    const frames = locations.flatMap((it) => it.history.filter((write) => write.changed).map((write) => write.frame));
    return [...new Set(frames)].sort((a, b) => a - b);
  }

  /** What failed and, if that is one place, the line that last wrote a value behind it. */
  faultExcerpts() {
    const writes = this.locations.filter((it) => it.marked).map((it) => this.latest(it, this.last));
    const newest = writes.filter((write) => write?.by?.length).sort((a, b) => b.frame - a.frame)[0];
    const failed = this.finding?.excerpts ?? [];
    return newest && failed.length < 2 && this.frames[this.last].kind !== "failed"
      ? [...new Set([...failed, newest.by[0].excerpt])]
      : failed;
  }

  title(position) {
    const { kind, step } = this.frames[position];
    if (kind === "start") return step ? `After step ${number(step)}` : "Start";
    if (kind === "inputs") return step ? `Inputs after step ${number(step)}` : "First inputs";
    return `Step ${number(step)}`;
  }

  pass(position) {
    const begun = this.passes.filter((start) => start <= position).length;
    return begun && this.frames[position].kind !== "inputs" ? this.earlierPasses + begun : null;
  }

  /** Where a jump goes: to the next or previous pass or, if there are no passes, by ten steps. */
  jump(position, direction) {
    if (!this.passes.length) return position + 10 * direction;
    return nextOf(this.passes, position, direction) ?? (direction > 0 ? this.last : 0);
  }
}

const nextOf = (frames, position, direction) =>
  direction > 0 ? frames.find((frame) => frame > position) : frames.findLast((frame) => frame < position);

/** Whether something that comes and goes at these frames is there at a frame. */
const isOn = (toggles, frame) => toggles.filter((toggle) => toggle <= frame).length % 2 === 1;
