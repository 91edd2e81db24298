// Placing a graph. A node has the width of its `pill`, and a `width` and `height` with its values; it gets its centre
// `x`, `y`. An edge has nodes `from` and `to`, and gets a `path` and a `side`. A graph that mostly flows one way is
// drawn in layers, any other on a ring.

const LAYER_GAP = 76;
const ROW_GAP = 10;
const LABEL = 36; // the level stretch of an edge that its values stand on
const PILL = 24; // the height of the part of a node that edges meet
const MAX_BACKWARD_SHARE = 0.15;

function layOut(nodes, edges) {
  const joining = edges.filter((edge) => edge.from !== edge.to);
  for (const node of nodes) {
    node.incoming = joining.filter((edge) => edge.to === node);
    node.outgoing = joining.filter((edge) => edge.from === node);
  }
  // Values go towards the end where fewer edges meet: -1 for the start, 1 for the end, 0 for the middle.
  for (const edge of edges) edge.side = Math.sign(edge.from.outgoing.length - edge.to.incoming.length);
  const { order, backward } = walk(nodes);
  if (!joining.length) inGrid(nodes);
  else if (backward.size > MAX_BACKWARD_SHARE * joining.length) onRing(order, joining);
  else inLayers(nodes, joining, backward);
  for (const edge of edges.filter((it) => it.from === it.to)) {
    edge.path = `M${edge.from.x + 8},${edge.from.y - PILL / 2} c14,-20 -30,-20 -16,0`;
  }
}

/** Depth first from the inputs: the nodes in the order they are met, and the edges that close a cycle. */
function walk(nodes) {
  const [seen, open, backward] = [new Set(), new Set(), new Set()];
  const visit = (node) => {
    if (seen.has(node)) return;
    seen.add(node);
    open.add(node);
    for (const edge of node.outgoing) open.has(edge.to) ? backward.add(edge) : visit(edge.to);
    open.delete(node);
  };
  [...nodes.filter((node) => !node.incoming.length), ...nodes.filter((node) => node.input), ...nodes].forEach(visit);
  return { order: [...seen], backward };
}

function inGrid(nodes) {
  const columns = Math.ceil(Math.sqrt(2 * nodes.length));
  const [width, height] = ["width", "height"].map((side) => Math.max(...nodes.map((node) => node[side])) + 30);
  nodes.forEach((node, n) => Object.assign(node, { x: (n % columns) * width, y: Math.floor(n / columns) * height }));
}

// Layers ----------------------------------------------------------------------------------------------------------

function inLayers(nodes, edges, backward) {
  const arcs = edges.map((edge) => (backward.has(edge) ? [edge.to, edge.from] : [edge.from, edge.to]));
  assignLayers(nodes, arcs);
  // An edge that skips layers gets a slot in each, so that it passes between the nodes there.
  const chains = arcs.map(([start, end]) => [
    start,
    ...range(start.layer + 1, end.layer).map((layer) => ({ layer, width: 0, height: 20 })),
    end,
  ]);
  const slots = [...new Set([...nodes, ...chains.flat()])];
  for (const slot of slots) Object.assign(slot, { before: [], after: [] });
  for (const chain of chains) {
    chain.slice(1).forEach((slot, n) => {
      slot.before.push(chain[n]);
      chain[n].after.push(slot);
    });
  }
  const depth = Math.max(...nodes.map((node) => node.layer)) + 1;
  const layers = range(0, depth).map((layer) => slots.filter((slot) => slot.layer === layer));
  placeRows(layers);
  let left = 0;
  for (const layer of layers) {
    const reach = Math.max(0, ...layer.map((slot) => slot.width)) / 2;
    for (const slot of layer) Object.assign(slot, { x: left + reach, reach });
    left += 2 * reach + LAYER_GAP;
  }
  edges.forEach((edge, n) => {
    edge.path = backward.has(edge) ? through(chains[n].reverse(), -1, edge.side) : through(chains[n], 1, edge.side);
  });
}

/** Each node goes after all that feed it; one that nothing feeds goes just before its first use. */
function assignLayers(nodes, arcs) {
  for (const node of nodes) node.layer = 0;
  for (let late; (late = arcs.filter(([start, end]) => end.layer <= start.layer)).length;) {
    for (const [start, end] of late) end.layer = Math.max(end.layer, start.layer + 1);
  }
  for (const node of nodes.filter((it) => !it.layer)) {
    const uses = arcs.filter(([start]) => start === node).map(([, end]) => end.layer);
    if (uses.length) node.layer = Math.min(...uses) - 1;
  }
}

/** Sweeps to and fro, moving each slot towards its neighbours in the layer just left behind. */
function placeRows(layers) {
  const mean = (slots) => slots.reduce((sum, slot) => sum + slot.y, 0) / slots.length;
  for (const layer of layers) stack(layer, () => 0);
  for (const side of ["after", "before", "after", "before"]) {
    for (const layer of side === "after" ? layers.toReversed() : layers) {
      stack(layer, (slot) => (slot[side].length ? mean(slot[side]) : slot.y));
    }
  }
}

/** Puts slots as near to their wishes as they can be without overlap: those that collide move as one block. */
function stack(layer, wish) {
  for (const slot of layer) slot.wish = Math.round(wish(slot));
  layer.sort((a, b) => a.wish - b.wish);
  const blocks = [];
  let offset = 0;
  for (const slot of layer) {
    slot.offset = offset;
    offset += slot.height + ROW_GAP;
    const block = { slots: [slot], shift: slot.wish - slot.offset };
    while (blocks.at(-1)?.shift > block.shift) {
      block.slots.unshift(...blocks.pop().slots);
      block.shift = block.slots.reduce((sum, it) => sum + it.wish - it.offset, 0) / block.slots.length;
    }
    blocks.push(block);
  }
  for (const { slots, shift } of blocks) for (const slot of slots) slot.y = shift + slot.offset;
}

/** An edge that runs backwards is set a little higher, to keep it off its twin. */
function through(chain, direction, side) {
  const point = (slot, offset) => `${slot.x + direction * offset},${slot.y - (direction < 0 ? 7 : 0)}`;
  const hops = chain.slice(1).map((next, n) => {
    const lead = side < 0 && n === 0 ? LABEL : 0;
    const tail = side > 0 && n === chain.length - 2 ? LABEL : 0;
    const [leave, arrive, bend] = [chain[n].reach + lead, -next.reach - tail, 0.45 * (LAYER_GAP - lead - tail)];
    return `L${point(chain[n], leave)} C${point(chain[n], leave + bend)} ${point(next, arrive - bend)} ${point(next, arrive)}`;
  });
  const [start, end] = [chain[0], chain.at(-1)];
  return `M${point(start, start.pill / 2)} ${hops.join(" ")} L${point(end, -end.pill / 2)}`;
}

// The ring --------------------------------------------------------------------------------------------------------

/** A node that only relays from one hub to another lies on the way between them, and keeps to its right. */
function onRing(nodes, edges) {
  const relays = (node) => node.incoming.length === 1 && node.outgoing.length === 1;
  const ends = (node) => [node.incoming[0].from, node.outgoing[0].to];
  const between = nodes.filter((node) => relays(node) && !ends(node).some(relays));
  const hubs = nodes.filter((node) => !between.includes(node));
  const area = nodes.reduce((sum, node) => sum + (node.width + LAYER_GAP) * (node.height + 40), 0);
  const radius = Math.sqrt(area) * (between.length ? 0.58 : 0.4);
  hubs.forEach((hub, n) => {
    const angle = (2 * Math.PI * n) / hubs.length - (hubs.length % 2 ? Math.PI / 2 : Math.PI);
    Object.assign(hub, { x: 1.5 * radius * Math.cos(angle), y: radius * Math.sin(angle) });
  });
  for (const node of between) {
    const [start, end] = ends(node);
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const aside = 40 / (Math.hypot(dx, dy) || 1);
    const along = hubs.length > 3 ? 0.36 : 0.5; // chords cross in their middles
    Object.assign(node, { x: start.x + along * dx - 2 * aside * dy, y: start.y + along * dy + aside * dx });
  }
  separate(nodes);
  for (const node of nodes) {
    const neighbours = [...node.incoming.map((edge) => edge.from), ...node.outgoing.map((edge) => edge.to)];
    node.upward = neighbours.reduce((sum, it) => sum + it.y - node.y, 0) > 1; // its values keep clear of its edges
  }
  for (const edge of edges) {
    edge.side = 0;
    const bow = edge.to.outgoing.some((other) => other.to === edge.from) ? 0.15 : 0;
    const [{ x, y }, to] = [edge.from, edge.to];
    const middle = { x: (x + to.x) / 2 - bow * (to.y - y), y: (y + to.y) / 2 + bow * (to.x - x) };
    edge.path = `M${rim(edge.from, middle)} Q${middle.x},${middle.y} ${rim(to, middle)}`;
  }
}

/** Pushes overlapping nodes apart, along the axis on which they overlap least. */
function separate(nodes) {
  const pairs = nodes.flatMap((a, n) => nodes.slice(n + 1).map((b) => [a, b]));
  for (let round = 0, moved = true; moved && round < 300; round++) {
    moved = false;
    for (const [a, b] of pairs) {
      const x = (a.width + b.width) / 2 + 16 - Math.abs(a.x - b.x);
      const y = a.height + b.height - PILL + ROW_GAP - Math.abs(a.y - b.y);
      if (x <= 0 || y <= 0) continue;
      const axis = x < y ? "x" : "y";
      const push = (Math.min(x, y) / 2 + 1) * (a[axis] < b[axis] ? 1 : -1);
      a[axis] -= push;
      b[axis] += push;
      moved = true;
    }
  }
}

/** Where the line from a node's centre to a point leaves the node. */
function rim(node, toward) {
  const [dx, dy] = [toward.x - node.x, toward.y - node.y];
  const share = Math.min((node.pill / 2 + 2) / Math.abs(dx), (PILL / 2 + 2) / Math.abs(dy));
  return `${node.x + share * dx},${node.y + share * dy}`;
}
