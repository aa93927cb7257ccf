// Shows one result that has a grid: its list, its stage, and the buttons that depend on it.

import { byId } from "./dom.js";
import { Geometry } from "./geometry.js";
import { FLAGS, StepList } from "./list.js";
import { itemAt } from "./place.js";
import { Stage } from "./stage.js";

/** @import { Result } from "./data.js" */
/** @import { Place } from "./place.js" */

export class Viewer {
  #items;

  /** @param {Result} result */
  constructor(result) {
    const geometry = new Geometry(result.board);
    this.#items = result.items;
    this.stage = new Stage(result, geometry);
    this.list = new StepList(result.items, geometry, (index) => {
      byId("fold-all").textContent = this.list.hasFolds ? "Unfold all" : "Fold all";
      this.stage.show(index);
    });
    byId("fold-all").hidden = !this.list.hasHypotheses;
    for (const { id, label, fits } of Object.values(FLAGS)) {
      const rows = result.items.filter(fits);
      // A row may have several notes, and the summary above counts each.
      const count = id === FLAGS.note.id ? rows.flatMap(({ notes }) => notes).length : rows.length;
      byId(id).hidden = count === 0;
      byId(id).textContent = `${label}: ${count}`;
    }
  }

  /** @returns {Place} */
  get place() {
    const [index, view] = [this.list.selected, this.stage.viewIndex];
    const step = this.#items[index].number;
    return { step, row: step ? undefined : index + 1, view: view > 0 ? view + 1 : undefined };
  }

  /** @param {Place} place */
  go(place) {
    this.list.select(itemAt(this.#items, place));
    this.stage.showView((place.view ?? 1) - 1);
  }
}
