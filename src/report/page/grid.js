// Draws one grid as SVG: its houses once, and its digits and marks for each view.

import { ConditionLayer } from "./conditions/layer.js";
import { refill, svg } from "./dom.js";
import { range } from "./geometry.js";
import { Overlay } from "./overlay.js";
import { CELL_SIZE, digitText, region, through } from "./shapes.js";
import { Spots } from "./spots.js";

/** @import { Candidate, Cell, House, View } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Layout } from "./shapes.js" */

/** @typedef {{cells: Cell[], candidates: Candidate[]}} Pointed What the reader points at beside the grid. */

export class Grid {
  #under = svg("g");
  #halos = svg("g");
  #over = svg("g");
  #pointed = svg("g");
  /** @type {Spots | undefined} */
  #spots;
  #cells;
  #conditions;
  #layout;

  /** @param {Layout} layout */
  constructor(layout) {
    const { geometry, margin, room } = layout;
    this.#layout = layout;
    this.#cells = range(geometry.cellCount).map((cell) => ({
      node: svg("g", { "data-cell": geometry.cellName(cell) }),
      content: "",
    }));
    this.#conditions = geometry.conditions.length > 0 ? new ConditionLayer(layout) : undefined;
    const [left, top, extent] = [-margin - room.left, -margin - room.top, layout.extent + 8];
    this.node = svg("svg", { class: "grid", role: "img", viewBox: `${left} ${top} ${extent} ${extent}` }, [
      svg("g", {}, extraHouses(layout)),
      this.#conditions?.tints ?? "",
      this.#under,
      this.#conditions?.under ?? "",
      ...frame(layout),
      this.#conditions?.over ?? "",
      this.#halos,
      svg("g", {}, this.#cells.map(({ node }) => node)),
      this.#over,
      this.#pointed,
    ]);
    this.node.classList.toggle("conditioned", this.#conditions !== undefined);
  }

  /**
   * @param {Replay} state
   * @param {View} view
   * @param {number[] | undefined} fullGrid Drawn in place of the pencil marks.
   */
  draw(state, view, fullGrid) {
    const { geometry } = this.#layout;
    const spots = (this.#spots = new Spots(this.#layout, state, view, fullGrid));
    const overlay = new Overlay(this.#layout, state, view, spots);
    this.#cells.forEach((drawn, cell) => {
      const [placed, live] = [spots.filling(cell), spots.open(cell)];
      const origins = placed.map((candidate) => state.origin(candidate));
      const isEmptied = !view.hidesPencilMarks && placed.length + live.length === 0;
      // A step changes few cells, and laying out text is what takes the time.
      const content = `${placed}/${origins}/${live}/${isEmptied}/${spots.slots(cell)}/${placed.map((each) => spots.of(each).radius)}`;
      if (content === drawn.content) return;
      drawn.content = content;
      refill(drawn.node, [
        ...placed.map((each, index) => svg("g", { class: origins[index] }, [digitText(spots.of(each), geometry.symbol(each))])),
        ...(live.length > 0 ? [this.#pencilMarks(cell, live, spots.slots(cell))] : []),
        ...(isEmptied ? [svg("g", { class: "nothing" }, [digitText(this.#layout.centre(cell), "∅")])] : []),
      ]);
    });
    this.node.classList.toggle("chained", view.links !== undefined);
    this.#conditions?.draw(view);
    refill(this.#under, overlay.under);
    refill(this.#halos, overlay.halos);
    refill(this.#over, overlay.over);
    this.point({ cells: [], candidates: [] });
  }

  /** @param {Pointed} pointed */
  point({ cells, candidates }) {
    const spots = candidates.flatMap((candidate) => this.#spots?.of(candidate) ?? []);
    refill(this.#pointed, [
      region(this.#layout, cells, "pointed", 1),
      ...spots.map(({ x, y, radius }) => svg("circle", { class: "pointed", cx: x, cy: y, r: radius + 4 })),
    ]);
  }

  /**
   * One element for the whole cell, with a place for each character: a large grid has very many marks.
   *
   * @param {Cell} cell
   * @param {Candidate[]} live
   * @param {number} slots
   */
  #pencilMarks(cell, live, slots) {
    const { geometry, packsMarks, markFill } = this.#layout;
    if (live.length > this.#layout.maxMarks) {
      const digits = live.map((candidate) => geometry.symbol(candidate)).join(" ");
      const count = digitText({ ...this.#layout.centre(cell), radius: 13 }, `(${live.length})`);
      return svg("g", { class: "crowded" }, [svg("title", {}, [digits]), count]);
    }
    const size = this.#layout.pencil(cell, 0, slots).radius * markFill;
    const characters = live.flatMap((candidate, index) => {
      const { x, y } = this.#layout.pencil(cell, packsMarks ? index : geometry.digit(candidate), slots);
      return [...geometry.symbol(candidate)].map((character, place, all) => ({
        character,
        x: x + (place - (all.length - 1) / 2) * size * 0.48,
        y: y + size * 0.36,
      }));
    });
    const [x, y] = [characters.map(({ x }) => x).join(" "), characters.map(({ y }) => y).join(" ")];
    const text = characters.map(({ character }) => character).join("");
    return svg("text", { class: "pencil", "font-size": size, x, y }, [text]);
  }
}

/**
 * The lines between the cells, the borders of the boxes, and the names of the rows and columns.
 *
 * @param {Layout} layout
 */
function frame(layout) {
  const { geometry, size, margin, room } = layout;
  const lines = range(geometry.side).map((line) => `M0 ${line * CELL_SIZE}H${size}M${line * CELL_SIZE} 0V${size}`);
  const borders = geometry.boxes.map((box) => layout.outline(box.cells, 0));
  const names = range(geometry.side).flatMap((line) => {
    const along = (line + 0.5) * CELL_SIZE;
    return [
      svg("text", { x: -room.left - margin / 2 - 1, y: along, dy: "0.36em" }, [`r${line + 1}`]),
      svg("text", { x: along, y: -room.top - margin / 2, dy: "0.36em" }, [`c${line + 1}`]),
    ];
  });
  return [
    svg("path", { class: "lines", d: lines.join("") }),
    svg("path", { class: "borders", d: `M0 0H${size}V${size}H0z${borders.join("")}` }),
    svg("g", { class: "names", "font-size": CELL_SIZE * 0.25 }, names),
  ];
}

/**
 * Draws each family of further houses that can be drawn whole: windows as regions, and diagonals as
 * lines. Scattered ones would cover the grid. They show when they are cited or pointed at.
 *
 * @param {Layout} layout
 */
function extraHouses(layout) {
  const { geometry } = layout;
  /** @type {Map<string, House[]>} */
  const families = new Map();
  for (const house of geometry.extraHouses) {
    const prefix = house.name.replace(/\d+$/, "");
    families.set(prefix, [...(families.get(prefix) ?? []), house]);
  }
  return [...families.values()].flatMap((family) => {
    if (family.every(({ cells }) => isConnected(geometry, cells))) {
      const isPartition = family.length === geometry.side && geometry.boxes.length === 0;
      return family.map(({ cells }) =>
        isPartition
          ? svg("path", { class: "borders", d: layout.outline(cells, 0) })
          : region(layout, cells, "extra", 4),
      );
    }
    if (family.every(({ cells }) => isDiagonal(geometry, cells))) {
      return family.flatMap(({ cells }) => [
        svg("path", { class: "extra-cells", d: layout.area(cells) }),
        svg("path", { class: "extra-line", d: through(cells.map((cell) => layout.centre(cell))) }),
      ]);
    }
    return [];
  });
}

/**
 * @param {Geometry} geometry
 * @param {Cell} one
 * @param {Cell} other
 */
function distances(geometry, one, other) {
  return [geometry.row(one) - geometry.row(other), geometry.column(one) - geometry.column(other)].map(Math.abs);
}

/**
 * @param {Geometry} geometry
 * @param {Cell[]} cells
 */
function isConnected(geometry, cells) {
  const reached = new Set(cells.slice(0, 1));
  // A set's loop also visits what is added on the way.
  for (const from of reached) {
    for (const cell of cells) {
      const [rows, columns] = distances(geometry, from, cell);
      if (rows + columns === 1) reached.add(cell);
    }
  }
  return reached.size === cells.length;
}

/**
 * @param {Geometry} geometry
 * @param {Cell[]} cells In reading order.
 */
function isDiagonal(geometry, cells) {
  return cells.slice(1).every((cell, index) => distances(geometry, cell, cells[index]).every((far) => far === 1));
}
