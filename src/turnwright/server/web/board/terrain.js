// The ground, painted in square patches, and only those in the frame. From far off, the overview stands in.

import { paletteOf } from "../art/looks.js";
import { colourOf } from "../art/teams.js";
import { clamp, s } from "../dom.js";
import { keyOf } from "./geometry.js";
import { Overview } from "./overview.js";

/** @import { Look } from "../art/looks.js" */
/** @import { Scene } from "../battle/scene.js" */
/** @import { Geometry } from "./geometry.js" */

const PATCH = 12;
const MOST_PATCHES = 30;
const PAINTING_MS = 5; // a frame; what is left waits for the next
const UNEXPLORED = " ";

/** A steady number from 0 to 1 for a cell, so that tufts and ripples stay put. @param {Cell} cell */
function noise([x, y], salt = 0) {
  const wave = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export class Ground {
  // A patch has a part in each layer, so that what it spills over a neighbour is never painted out.
  #layers = ["slab", "ground", "low", "high", "fog"].map((name) => s(`g.layer-${name}`));
  element = s("g", {}, this.#layers);
  /** @type {Map<number, { state: string, parts: SVGElement[] }>} */
  #patches = new Map();
  /** @type {Point[]} */
  #shown = [];
  #painting = 0;

  /** @param {Geometry} geometry @param {Scene} scene @param {MapView} map */
  constructor(geometry, scene, map) {
    this.geometry = geometry;
    this.scene = scene;
    this.palette = paletteOf(map.terrain);
    this.overview = new Overview(geometry, this.palette);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    this.overview.draw(scene);
    this.#paint(true);
  }

  /** @param {Point[]} shown the corners of the frame */
  frame(shown) {
    this.#shown = shown;
    this.#paint(false);
  }

  /** @param {boolean} changed */
  #paint(changed) {
    cancelAnimationFrame(this.#painting);
    const wanted = this.#wanted();
    for (const [key, { state, parts }] of this.#patches) {
      const corner = wanted.get(key);
      if (corner && (!changed || state === this.#stateOf(corner))) continue;
      for (const part of parts) part.remove();
      this.#patches.delete(key);
    }
    const until = performance.now() + PAINTING_MS;
    for (const [key, corner] of wanted) {
      if (this.#patches.has(key)) continue;
      if (!changed && performance.now() > until) {
        this.#painting = requestAnimationFrame(() => this.#paint(false));
        break;
      }
      const parts = this.#patch(corner).map((drawn, layer) => this.#layers[layer].appendChild(s("g", {}, drawn)));
      this.#patches.set(key, { state: this.#stateOf(corner), parts });
    }
    this.overview.element.hidden = wanted.size > 0 && this.#patches.size === wanted.size;
  }

  /** The first cell of each patch to paint. */
  #wanted() {
    /** @type {Map<number, Cell>} */
    const corners = new Map();
    if (!this.#shown.length) return corners;
    const { width, height } = this.geometry;
    const [[left, top], [right, bottom]] = this.#shown.map((point) => this.geometry.cellAt(point));
    if ((Math.min(right - left, width) * Math.min(bottom - top, height)) / PATCH ** 2 > MOST_PATCHES) return corners;
    const first = (/** @type {number} */ at) => Math.floor(Math.max(0, at - 2) / PATCH) * PATCH;
    for (let y = first(top); y < Math.min(bottom + 3, height); y += PATCH) {
      for (let x = first(left); x < Math.min(right + 3, width); x += PATCH) corners.set(keyOf([x, y]), [x, y]);
    }
    return corners;
  }

  /** @param {Cell} corner */
  #cells([left, top], rim = 0) {
    /** @type {Cell[]} */
    const cells = [];
    const within = (/** @type {number} */ at, /** @type {number} */ side) => clamp(at, 0, side);
    for (let y = within(top - rim, top); y < within(top + PATCH + rim, this.geometry.height); y++) {
      for (let x = within(left - rim, left); x < within(left + PATCH + rim, this.geometry.width); x++)
        cells.push([x, y]);
    }
    return cells;
  }

  /** All that a patch's picture depends on. @param {Cell} corner */
  #stateOf(corner) {
    const { scene } = this;
    const states = this.#cells(corner, 1).map((cell) => [scene.symbol(cell), +scene.sees(cell), scene.holder(cell)]);
    return states.join();
  }

  /** What a patch adds to each layer. @param {Cell} corner */
  #patch(corner) {
    const { geometry, scene, palette } = this;
    const cells = this.#cells(corner);
    const lookAt = (/** @type {Cell} */ cell) => palette.looks.get(scene.symbol(cell));
    /** The cells that pass a test, as a region that runs on over the map's edge.
     * @param {(cell: Cell) => boolean} test */
    const where = (test, round = 0.3) =>
      geometry.region(cells.filter(test), round, (cell) => !geometry.holds(cell) || test(cell));
    const all = geometry.region(cells, 0, (cell) => geometry.holds(cell));
    const ground = [s("path", { d: all.area, fill: palette.ground.tint })];
    const low = [];
    const high = [];
    for (const look of new Set(cells.map(lookAt))) {
      if (!look) continue;
      const { area, border } = where((cell) => lookAt(cell) === look, look.raised ? 0.12 : 0.3);
      if (look.fill && look !== palette.ground) ground.push(s("path", { d: area, fill: look.tint }));
      if (look.edge && border) low.push(s("path.shore", { d: border, stroke: look.edge }));
      if (look.raised) {
        low.push(s("path.wall-side", { d: area }));
        high.push(s("path.wall-top", { d: area, fill: look.tint }), s("path.wall-top.wall-edge", { d: border }));
      }
      high.push(
        ...this.#marks(
          look,
          cells.filter((cell) => lookAt(cell) === look),
        ),
      );
    }
    ground.push(
      s("path.dapple", { d: where((cell) => noise(cell, 3) < 0.4, 0).area }),
      s("path.grid", { d: all.area }),
    );
    for (const team of new Set(cells.map((cell) => scene.holder(cell)))) {
      if (!team) continue;
      const { area, border } = where((cell) => scene.holder(cell) === team);
      const paint = { "--team": colourOf(scene.side(team)) };
      low.push(s("g.claim", paint, s("path.area", { d: area }), s("path.border", { d: border })));
    }
    const fog = [
      s("path.unseen", { d: where((cell) => !scene.sees(cell)).area }),
      s("path.unexplored", { d: where((cell) => scene.symbol(cell) === UNEXPLORED).area }),
    ];
    return [[s("path.slab", { d: all.area }), s("path.slab-edge", { d: all.border })], ground, low, high, fog];
  }

  /** @param {Look} look @param {Cell[]} cells */
  #marks({ marks, share = 1, jitter = 0 }, cells) {
    const starts = cells
      .filter((cell) => noise(cell) < share)
      .map((cell) =>
        this.geometry.centre(cell).map((at, axis) => Math.round(at + (noise(cell, axis + 1) * 2 - 1) * jitter)),
      );
    return marks.map(({ d, paint, width }) =>
      s("path", {
        d: starts.map((start) => `M${start}${d}`).join(""),
        ...(width ? { fill: "none", stroke: paint, "stroke-width": width } : { fill: paint }),
      }),
    );
  }
}
