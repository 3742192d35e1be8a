// Mayan, straight from the statement: a grid, every legal move, no pruning. It shares nothing with the oracle.

export function solveNaively(input, { directions = [1, -1], swapsEqual = true, stopsEarly = false } = {}) {
  const [[n], ...columns] = input
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));

  function search(grid, movesLeft) {
    const isEmpty = grid.every((column) => column[0] === 0);
    if (isEmpty && (movesLeft === 0 || stopsEarly)) return "";
    for (let x = 0; x < 5 && movesLeft > 0; x++) {
      for (let y = 0; y < 7 && grid[x][y] !== 0; y++) {
        for (const g of directions) {
          if (!grid[x + g] || (!swapsEqual && grid[x + g][y] === grid[x][y])) continue;
          const next = grid.map((column) => [...column]);
          [next[x][y], next[x + g][y]] = [next[x + g][y], next[x][y]];
          const rest = search(settle(next), movesLeft - 1);
          if (rest !== undefined) return `${x} ${y} ${g}\n${rest}`;
        }
      }
    }
    return undefined;
  }

  return search(columns.map(fall), n) ?? "-1\n";
}

function fall(column) {
  const blocks = column.filter((colour) => colour !== 0);
  while (blocks.length < 7) blocks.push(0);
  return blocks;
}

function settle(loose) {
  const grid = loose.map(fall);
  const doomed = [];
  for (let x = 0; x < 5; x++) {
    for (let y = 0; y < 7 && grid[x][y] !== 0; y++) {
      if (runLength(grid, x, y, 1, 0) >= 3 || runLength(grid, x, y, 0, 1) >= 3) doomed.push([x, y]);
    }
  }
  for (const [x, y] of doomed) grid[x][y] = 0;
  return doomed.length === 0 ? grid : settle(grid);
}

function runLength(grid, x, y, dx, dy) {
  const isAlike = (i, j) => i >= 0 && i < 5 && j >= 0 && j < 7 && grid[i][j] === grid[x][y];
  let [ahead, behind] = [1, 1];
  while (isAlike(x + ahead * dx, y + ahead * dy)) ahead++;
  while (isAlike(x - behind * dx, y - behind * dy)) behind++;
  return ahead + behind - 1;
}
