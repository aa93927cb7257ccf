// Says why a candidate is gone.

/** @import { Candidate, Literal } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Replay } from "./replay.js" */

/**
 * @param {Geometry} geometry
 * @param {Replay} state
 * @param {Literal[]} concluded Those of the step, which may itself have taken the candidate away.
 * @param {Candidate} candidate
 * @returns {{words: string, placed?: Candidate}} With the placed digit that rules it out, if one does.
 */
export function whyGone(geometry, state, concluded, candidate) {
  const isOwnDoing = state.isAlive(candidate);
  const cell = geometry.cell(candidate);
  const seen = [cell, ...geometry.housesByCell[cell].flatMap((house) => house.cells)];
  const placements = isOwnDoing
    ? concluded.filter((literal) => literal > 0).map((literal) => literal - 1)
    : seen.flatMap((peer) => state.placed(peer));
  const placed = placements.find((each) => geometry.linked(each, candidate));
  if (placed !== undefined) return { words: `ruled out by ${geometry.literalName(placed + 1)}`, placed };
  if (isOwnDoing) return { words: "removed by this step" };
  const remover = state.remover(candidate);
  if (!remover) return { words: "not there at the start" };
  return { words: `removed by ${remover.number ? `step ${remover.number}` : `the ${remover.title}`}` };
}
