// Chinese Checker, straight from the statement: points in the plane, and a set of whole positions.
// It shares nothing with the oracle.

const LENGTHS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];

/** Rows are centred, and neighbours in a row are two apart. */
const pointAt = (row, index) => ({ x: 2 * index - 1 - LENGTHS[row - 1], y: row });
const same = (a, b) => a.x === b.x && a.y === b.y;
const isOnBoard = ({ x, y }) => Math.abs(x) < (LENGTHS[y - 1] ?? 0);
const shareAnAxis = (a, b) => a.y === b.y || Math.abs(a.x - b.x) === Math.abs(a.y - b.y);

function isOnSegment(p, a, b) {
  const [ux, uy, vx, vy] = [a.x - p.x, a.y - p.y, b.x - p.x, b.y - p.y];
  return ux * vy === uy * vx && ux * vx + uy * vy <= 0;
}

export function solveNaively(input) {
  const numbers = input.trim().split(/\s+/).map(Number);
  return Array.from({ length: numbers.shift() }, () => {
    const pieces = Array.from({ length: numbers.shift() }, () => pointAt(numbers.shift(), numbers.shift()));
    return `${positionsAfterOneMove(pieces).size}\n`;
  }).join("");
}

function positionsAfterOneMove(pieces) {
  const positions = new Set();
  for (const home of pieces) {
    const others = pieces.filter((piece) => piece !== home);
    const stepFrom = (from) => {
      for (const pivot of others) {
        const to = { x: 2 * pivot.x - from.x, y: 2 * pivot.y - from.y };
        if (!shareAnAxis(from, pivot) || !isOnBoard(to) || same(to, home)) continue;
        if (others.some((piece) => piece !== pivot && isOnSegment(piece, from, to))) continue;
        const position = String([...others, to].map(({ x, y }) => 100 * y + x).sort((a, b) => a - b));
        if (positions.has(position)) continue;
        positions.add(position);
        stepFrom(to);
      }
    };
    stepFrom(home);
  }
  return positions;
}
