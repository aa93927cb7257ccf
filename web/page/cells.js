// Lays controls out as a Sudoku grid. The whole grid is one stop for Tab, and the arrow keys move within it.

/** @type {Record<string, [number, number] | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} grid
 * @param {HTMLElement[]} cells In reading order.
 * @param {(number | null)[]} regions A thick line parts cells whose numbers differ.
 */
export function layOutCells(grid, cells, regions) {
  const side = Math.sqrt(cells.length);
  cells.forEach((cell, index) => {
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.classList.toggle("wall-right", (index + 1) % side > 0 && regions[index] !== regions[index + 1]);
    cell.classList.toggle("wall-below", index + side < cells.length && regions[index] !== regions[index + side]);
    cell.onfocus = () => {
      grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      cell.tabIndex = 0;
    };
    cell.onkeydown = (event) => {
      const move = MOVES[event.key];
      if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [row, column] = [Math.floor(index / side) + move[0], (index % side) + move[1]];
      if (column >= 0 && column < side) cells[row * side + column]?.focus();
    };
  });
  grid.style.setProperty("--side", String(side));
  grid.replaceChildren(...cells);
}

/**
 * @param {number} index
 * @param {number} side
 */
export function cellName(index, side) {
  return `r${Math.floor(index / side) + 1}c${(index % side) + 1}`;
}
