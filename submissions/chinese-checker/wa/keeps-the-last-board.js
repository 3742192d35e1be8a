// Wrong: it never clears the set of pieces, so those of earlier boards stay in the way.
import { readFileSync } from "node:fs";

const numbers = readFileSync(0, "utf8").trim().split(/\s+/).map(Number).values();
const next = () => numbers.next().value;
const lengths = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
const cell = (row, index) => 64 * row + 2 * index - lengths[row - 1];
const star = new Set(lengths.flatMap((length, r) => Array.from({ length }, (_, i) => cell(r + 1, i + 1))));
const pieces = new Set(); // the mistake
const isFree = (at) => star.has(at) && !pieces.has(at);

function movesOf(piece) {
  const reached = new Set([piece]);
  pieces.delete(piece);
  for (const from of reached) {
    for (const step of [2, -2, 63, -63, 65, -65]) {
      let pivot = from + step;
      while (isFree(pivot)) pivot += step;
      let to = pivot + step;
      while (isFree(to) && to !== 2 * pivot - from) to += step;
      if (pieces.has(pivot) && isFree(to)) reached.add(to);
    }
  }
  pieces.add(piece);
  return reached.size - 1;
}

for (let boards = next(); boards > 0; boards--) {
  const own = Array.from({ length: next() }, () => cell(next(), next()));
  for (const piece of own) pieces.add(piece);
  console.log(own.reduce((sum, piece) => sum + movesOf(piece), 0));
}
