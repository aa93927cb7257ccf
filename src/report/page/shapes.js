// Where things stand in the drawing, and the paths that outline them.

import { svg } from "./dom.js";

/** @import { Cell } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {radius: number}} Spot Where a digit stands, and how far a mark round it reaches. */
/** @typedef {keyof typeof SHAPES} Shape */
/**
 * What is kept free: along the edges of each cell, and on each side of the grid.
 *
 * @typedef {{padding: number, top: number, left: number, bottom: number, right: number}} Room
 */

/** The room for one pencil mark of a 9x9 grid. Every other length is drawn to suit it. */
export const PITCH = 20;
const PADDING = 3;
export const CELL_SIZE = 3 * PITCH + 2 * PADDING;
/** How much larger a mark is that must show round another. */
export const HALO = 1.38;

/** The measures of one grid's drawing. */
export class Layout {
  /**
   * @param {Geometry} geometry
   * @param {Room} room
   */
  constructor(geometry, room = { padding: PADDING, top: 0, left: 0, bottom: 0, right: 0 }) {
    this.room = room;
    this.geometry = geometry;
    /** Up to 9x9 each digit has its own place in a cell. Past that it would be too small to read. */
    this.packsMarks = geometry.side > 9;
    /** A cell with more shows only their count. An empty 64x64 grid has more marks than a browser can draw. */
    this.maxMarks = geometry.side > 25 ? 16 : geometry.side;
    this.size = geometry.side * CELL_SIZE;
    /** The room for the names of the rows and the columns. */
    this.margin = CELL_SIZE * (geometry.side > 9 ? 0.55 : 0.4);
    /** The side of the whole drawing, which is square. */
    this.extent = this.margin + this.size + Math.max(room.left + room.right, room.top + room.bottom);
    /** How large pencil marks are, against those of a grid with no conditions. */
    this.markScale = (CELL_SIZE - 2 * room.padding) / (3 * PITCH);
    /** The size of their type, against their radius. Marks that have less room fill more of it. */
    this.markFill = this.packsMarks ? 1.5 : Math.min(1.6 / this.markScale, 1.95);
  }

  /** @param {Cell} cell */
  corner(cell) {
    return { x: this.geometry.column(cell) * CELL_SIZE, y: this.geometry.row(cell) * CELL_SIZE };
  }

  /**
   * @param {Cell} cell
   * @returns {Spot}
   */
  centre(cell) {
    const { x, y } = this.corner(cell);
    return { x: x + CELL_SIZE / 2, y: y + CELL_SIZE / 2, radius: CELL_SIZE * 0.38 };
  }

  /**
   * Clashing steps can place several digits in one cell. They then share it.
   *
   * @param {Cell} cell
   * @param {number} index
   * @param {number} count
   * @returns {Spot}
   */
  share(cell, index, count) {
    const { x, y, radius } = this.centre(cell);
    return { x: x + ((index + 0.5) / count - 0.5) * CELL_SIZE, y, radius: radius / (count > 1 ? count * 0.9 : 1) };
  }

  /**
   * Where one of a cell's pencil marks stands.
   *
   * @param {Cell} cell
   * @param {number} slot Its place among the marks, from 0.
   * @param {number} slots How many the cell must have room for.
   * @returns {Spot}
   */
  pencil(cell, slot, slots) {
    const { x, y } = this.corner(cell);
    const columns = Math.max(2, Math.ceil(Math.sqrt(slots)));
    const { padding } = this.room;
    const pitch = (CELL_SIZE - 2 * padding) / columns;
    const spareRows = this.packsMarks ? 0 : columns - Math.ceil(slots / columns);
    return {
      x: x + padding + ((slot % columns) + 0.5) * pitch,
      y: y + padding + ((Math.floor(slot / columns) % columns) + 0.5 + spareRows / 2) * pitch,
      radius: Math.min(pitch, 1.4 * PITCH) * 0.47,
    };
  }

  /**
   * The path round some cells, drawn this far inside them.
   *
   * @param {Cell[]} cells
   * @param {number} inset
   */
  outline(cells, inset) {
    const { geometry } = this;
    const members = new Set(cells.map((cell) => `${geometry.column(cell)} ${geometry.row(cell)}`));
    const half = CELL_SIZE / 2;
    let path = "";
    for (const cell of cells) {
      const { x, y } = this.centre(cell);
      /** @type {(dx: number, dy: number) => boolean} */
      const has = (dx, dy) => members.has(`${geometry.column(cell) + dx} ${geometry.row(cell) + dy}`);
      for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) {
        if (has(dx, dy)) continue;
        // An edge stops short at an outer corner, and runs on at an inner one.
        const ends = [[dy, dx], [-dy, -dx]].map(([ax, ay]) => {
          const beyond = has(ax + dx, ay + dy) ? inset : 0;
          const reach = half + (has(ax, ay) ? beyond : -inset);
          return `${x + dx * (half - inset) + ax * reach} ${y + dy * (half - inset) + ay * reach}`;
        });
        path += `M${ends.join("L")}`;
      }
    }
    return path;
  }

  /**
   * The path that fills some cells.
   *
   * @param {Cell[]} cells
   */
  area(cells) {
    const corners = cells.map((cell) => this.corner(cell));
    return corners.map(({ x, y }) => `M${x} ${y}h${CELL_SIZE}v${CELL_SIZE}h${-CELL_SIZE}z`).join("");
  }
}

/**
 * Some cells, shaded and outlined.
 *
 * @param {Layout} layout
 * @param {Cell[]} cells
 * @param {string} name
 * @param {number} inset
 */
export function region(layout, cells, name, inset) {
  if (cells.length === 0) return svg("g");
  return svg("g", { class: `region ${name}` }, [
    svg("path", { class: "area", d: layout.area(cells) }),
    svg("path", { class: "edge", d: layout.outline(cells, inset) }),
  ]);
}

/** @param {Point[]} points */
export function through(points) {
  return `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
}

/**
 * @param {number[]} reaches How far out each corner lies, clockwise from the top.
 * @returns {(spot: Spot) => string}
 */
function polygon(reaches) {
  return ({ x, y, radius }) => {
    const corners = reaches.map((reach, index) => {
      const angle = (2 * Math.PI * index) / reaches.length;
      return { x: x + reach * radius * Math.sin(angle), y: y - reach * radius * Math.cos(angle) };
    });
    return `${through(corners)}z`;
  };
}

/** Each kind of mark has a shape or a fill of its own, so that none is told by colour alone. */
const SHAPES = {
  /** @param {Spot} spot */
  circle: ({ x, y, radius: r }) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
  /** @param {Spot} spot */
  square: ({ x, y, radius: r }) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`,
  diamond: polygon(Array(4).fill(1.4)),
  pentagon: polygon(Array(5).fill(1.22)),
  hexagon: polygon(Array(6).fill(1.18)),
  burst: polygon(Array(12).fill([1.24, 0.98]).flat()),
};

/**
 * How far a shape reaches from its middle, against its radius.
 *
 * @param {Shape} shape
 */
export function reachOf(shape) {
  return shape === "circle" || shape === "square" ? 1 : 1.25;
}

/**
 * A mark with its digit. A struck one says that the candidate is false.
 *
 * @param {{shape: Shape, name: string, isHalo?: boolean}} mark
 * @param {Spot} spot
 * @param {string} text
 * @param {boolean} isStruck
 */
export function marked({ shape, name, isHalo }, spot, text, isStruck) {
  const { x, y, radius } = spot;
  const reach = radius * 0.95;
  const strike = svg("path", { class: "strike", d: `M${x - reach} ${y + reach}L${x + reach} ${y - reach}` });
  const outline = SHAPES[shape]({ x, y, radius: isHalo ? radius + (HALO - 1) * Math.min(radius, PITCH / 2) : radius });
  const parts = [svg("path", { d: outline }), isStruck ? strike : "", digitText(spot, text)];
  return svg("g", { class: `mark ${name}` }, parts);
}

/**
 * @param {Spot} spot
 * @param {string} text
 */
export function digitText({ x, y, radius }, text) {
  return svg("text", { x, y, dy: "0.36em", "font-size": radius * (text.length > 1 ? 1.36 : 1.7) }, [text]);
}

/**
 * A bowed arrow between two marks, and the places for its label, with the best first. The bow keeps it off the marks between.
 * Without its `vital` points it could not be followed: its head, and its middle if it is short.
 *
 * @param {Spot} from
 * @param {Spot} to
 * @param {string} name
 * @param {Point} towards It bows to this side.
 */
export function arrow(from, to, name, towards) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  // Neighbouring marks leave no room between them, so a short arrow loops out further.
  const bow = length < 1.6 * PITCH ? 1.6 * PITCH : Math.min(0.9 * PITCH + length / 16, 2 * PITCH);
  const side = Math.sign((towards.x - from.x) * dy - (towards.y - from.y) * dx) || 1;
  const outward = { x: (side * dy) / length, y: (-side * dx) / length };
  const control = { x: from.x + dx / 2 + outward.x * bow, y: from.y + dy / 2 + outward.y * bow };
  /** @type {(spot: Spot, distance: number, aside?: number) => Point} */
  const off = ({ x, y }, distance, aside = 0) => {
    const angle = Math.atan2(control.y - y, control.x - x);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { x: x + distance * cos - aside * sin, y: y + distance * sin + aside * cos };
  };
  const [start, end] = [off(from, from.radius), off(to, to.radius + 6)];
  const head = [off(to, to.radius + 0.5), off(to, to.radius + 8, 3.6), off(to, to.radius + 8, -3.6)];
  const node = svg("g", { class: `arrow ${name}` }, [
    svg("path", { d: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}` }),
    svg("path", { class: "head", d: `${through(head)}z` }),
  ]);
  // A label would hide the whole of a short arrow, so there it stands beside.
  const [clearance, shares] = length < 3 * PITCH ? [7, [0.5]] : [0, [0.5, 0.44, 0.56, 0.38, 0.62, 0.3, 0.7, 0.22, 0.78]];
  const along = shares.map((share) => {
    const [early, middle, late] = [(1 - share) ** 2, 2 * share * (1 - share), share ** 2];
    return {
      x: early * start.x + middle * control.x + late * end.x + outward.x * clearance,
      y: early * start.y + middle * control.y + late * end.y + outward.y * clearance,
    };
  });
  const apex = { x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 };
  return { node, along, vital: length < 3 * PITCH ? [apex, end] : [end] };
}
