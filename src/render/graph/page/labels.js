const MOST_LABELS = 46;
const HEIGHT = 17;
/** Of an average character, on the wide side. */
const WIDTH = 6.9;
/** A label may cover a dot, but no node larger than this. */
const COVERABLE = 9;

/**
 * Chooses which of the nodes get a label, and on which side, so that no label covers another or a large node. Earlier
 * nodes choose first. `place` gives a node's position and radius on the screen.
 */
export function placeLabels(nodes, place, { width, height }) {
  const visible = nodes
    .map((node) => ({ node, ...place(node) }))
    .filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height);
  const taken = visible.filter(({ r }) => r > COVERABLE).map(({ x, y, r }) => ({ x, y, w: 1.8 * r, h: 1.8 * r }));
  const sides = new Map();
  for (const { node, x, y, r } of visible.slice(0, 2 * MOST_LABELS)) {
    const [w, h] = [node.label.length * WIDTH + 6, HEIGHT];
    const [dx, dy] = [r + 4 + w / 2, r + 4 + h / 2];
    const boxes = [
      { side: "right", x: x + dx, y, w, h },
      { side: "left", x: x - dx, y, w, h },
      { side: "above", x, y: y - dy, w, h },
      { side: "below", x, y: y + dy, w, h },
    ];
    const box = boxes.find(
      (box) => box.x > w / 2 && box.x < width - w / 2 && !taken.some((other) => overlap(box, other)),
    );
    if (!box) continue;
    taken.push(box);
    if (sides.set(node, box.side).size === MOST_LABELS) break;
  }
  return sides;
}

function overlap(a, b) {
  return Math.abs(a.x - b.x) < (a.w + b.w) / 2 && Math.abs(a.y - b.y) < (a.h + b.h) / 2;
}
