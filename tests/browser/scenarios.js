// What a reader does with each page of `tests/corpus/browser.rs`, and what they must then see.

import assert from "node:assert/strict";

export * from "./flaws.js";
export * from "./places.js";
export * from "./screens.js";

export async function a_valid_trace(reader, { puzzle, solution, steps }) {
  assert.match(await reader.text("h1"), /^solved .*puzzle.txt/);
  const first = await reader.state();
  assert.deepEqual(await reader.grids(), [puzzle]);
  for (const [index, { rule, conclusions, pattern }] of steps.entries()) {
    assert.equal(await reader.heading(), `Step ${index + 1}: ${rule} justified`);
    const [placed, removed] = await Promise.all([reader.marked("placed"), reader.marked("removed")]);
    assert.deepEqual([...placed, ...removed], conclusions.toSorted());
    if (pattern?.chain) {
      const { links } = pattern.chain;
      const rights = links.flatMap(({ right }) => right).map((name) => name.replace(/n(.)(.*)/, "$2=$1"));
      assert.deepEqual(await reader.marked("right"), rights.toSorted());
      assert.equal(await reader.count(".grid .arrow.strong"), rights.length);
      assert.equal(await reader.count(".grid .arrow.weak"), links.length);
    }
    if (pattern?.chain) assert.deepEqual(await reader.coveredByLabels(), []);
    await reader.press(index % 2 ? "ArrowDown" : "ArrowRight");
  }
  await reader.press("End");
  assert.deepEqual(await reader.grids(), [solution]);
  await reader.press("Home");
  await reader.press("ArrowUp");
  assert.equal(await reader.heading(), "start");
  assert.equal(await reader.state(), first);
  await reader.press("PageDown");
  await reader.press("ArrowLeft");
  assert.match(await reader.heading(), /^Step 19:/);
  await reader.page.click("summary");
  assert((await reader.count("#legend .key")) > 20);
}

export async function a_faulty_trace(reader) {
  assert.match(await reader.text("h1"), /^invalid/);
  assert.equal(await reader.heading(), "Step 15: whip[3] unjustified");
  assert.match(await reader.text(".row[aria-selected=true]"), /unjustified/);
  assert.match(await reader.text(".source"), /^line 19.*whip\[3\]/);
  assert.deepEqual(await reader.marked("removed"), ["r2c3<>3"]);
  assert((await reader.marked("chosen")).includes("r2c3=3"));
  await reader.press("v");
  assert.equal(await reader.text("#views [aria-pressed=true]"), "Mend");
  assert((await reader.count(".grid .mark.mend")) > 0);
  await reader.press("n");
  assert.equal(await reader.heading(), "Step 20: whip[4] false");
  await reader.page.click("#views >> text=Solution");
  assert.match((await reader.grids())[0], /^\d{81}$/);
  assert.deepEqual(await reader.marked("chosen"), ["r2c4=9"]);
  await reader.page.click("#next-flagged");
  assert.match(await reader.heading(), /^Step 15:/);
}

export async function a_trace_in_sudorules_notation(reader) {
  assert.equal(await reader.heading(), "Step 28: whip[2] unjustified");
  assert.equal(await reader.text(".source code"), "whip[2]: r2c8{n3 n5} - r6c3{n5 .} ==> r2c3≠3");
  await reader.press("ArrowDown", 5);
  assert.deepEqual(await reader.marked("right"), ["r2c8=3", "r2c9=5", "r7c9=6"]);
  assert.deepEqual(await reader.texts(".link-label"), ["a", "b", "c", "d ∅"]);
}

export async function hypotheses(reader) {
  const selectedRow = ".row[aria-selected=true]";
  await reader.page.click(".row[aria-expanded] .rule");
  assert.equal((await reader.marked("supposed")).length, 1);
  const before = await reader.grids();
  await reader.press("ArrowDown", 2);
  assert.equal(await reader.count(".grid .hypothetical"), 2);
  await reader.press("Enter");
  assert.match(await reader.text(`${selectedRow}[aria-expanded=false]`), /^hypothesis.*\+\d+$/);
  await reader.press("ArrowDown");
  assert.match(await reader.heading(), /retraction/);
  assert.equal(await reader.count(".grid .emptied"), 1);
  await reader.press("ArrowDown");
  assert.deepEqual(await reader.grids(), before);
  await reader.page.click(".row[aria-expanded=false] .fold");
  await reader.press("ArrowDown");
  assert.equal(await reader.count(`${selectedRow}[aria-level="2"]`), 1);
}

export async function a_long_and_deep_trace(reader) {
  assert.equal(await reader.heading(), "Step 1: slip false");
  assert.equal(await reader.text("#heading .aside"), "Under 4096 hypotheses.");
  await reader.page.click("#fold-all");
  assert.match(await reader.text(".row[aria-selected=true]"), /\+8191, 1 ✗$/);
  await reader.press("ArrowDown", 2);
  assert.match(await reader.heading(), /^Step 2: again/);
  assert.deepEqual(await reader.grids(), ["3..44...24.3...2"]);
  await reader.press("End");
  await reader.press("ArrowUp");
  assert.match(await reader.text(".row[aria-selected=true]"), /^2001/);
  await reader.press("n");
  assert.equal(await reader.heading(), "Step 1: slip false");
  // What keeps it quick: the page does not grow with the trace.
  assert((await reader.page.evaluate(() => document.querySelectorAll("*").length)) < 1500);
}

export async function relations_and_an_adopted_grid(reader) {
  assert.match(await reader.heading(), /fresh start assumed/);
  await reader.press("ArrowUp", 2);
  assert.deepEqual(await reader.marked("relation"), ["r1c2=1", "r1c2=2"]);
  await reader.press("ArrowUp");
  assert.deepEqual(await reader.marked("supposed"), ["r1c2<>2"]);
  await reader.press("ArrowUp");
  assert.deepEqual(await reader.marked("lemma"), ["r1c2=1", "r1c2=2"]);
  // The last hypothesis is never closed, and must leave no mark on the end.
  await reader.press("End");
  assert.deepEqual(await reader.grids(), ["12.........4...."]);
  await reader.press("Home");
  assert.deepEqual(await reader.grids(), ["3..44...24.3...2"]);
}

export async function hostile_text(reader, { rule, name }) {
  assert((await reader.text("h1")).includes(name));
  assert.equal(await reader.heading(), `Step 1: ${rule} assumed`);
  assert((await reader.text(".source")).includes(rule));
  assert((await reader.texts(".row .rule")).includes(rule));
  await reader.press("ArrowDown");
  assert((await reader.text(".message")).includes(rule));
  assert((await reader.page.textContent("option")).includes(name));
  assert.equal(await reader.page.evaluate(() => window.planted), undefined);
  assert.equal(await reader.page.locator("img, [onload], [onerror]").count(), 0);
}

export async function broken_puzzles(reader) {
  assert.equal(await reader.text("#overview p"), "4 results 1 multiple 1 unreadable 1 unsolvable 1 unique");
  assert.match(await reader.text("h1"), /^unsolvable/);
  assert.equal(await reader.heading(), "possible typos");
  await reader.press("ArrowLeft");
  assert.deepEqual(await reader.marked("clashing"), ["r1c1=3", "r1c2=3"]);
  await reader.page.focus("#results");
  await reader.press("ArrowDown");
  await reader.press("ArrowLeft");
  const [one, other] = await reader.grids();
  const differences = [...one].filter((digit, cell) => digit !== other[cell]).length;
  assert(differences >= 4);
  assert.equal(await reader.count(".grid .differing"), 2 * differences);
  await reader.press("ArrowRight");
  assert.equal(await reader.heading(), "suggested clues");
  assert((await reader.marked("suggested")).length > 0);
  await reader.press("ArrowDown");
  assert.match(await reader.text("section"), /^unreadable missing.txt\s+No such file/);
  assert.equal(await reader.count(".grid"), 0);
}

export async function a_refutation_on_a_jigsaw(reader) {
  assert.match(await reader.text("h1"), /^not-refuted/);
  assert.deepEqual(await reader.marked("supposed"), ["r2c3=1"]);
  assert((await reader.marked("chosen")).some((name) => /^r(.)c\1=2$/.test(name)));
  assert.equal(await reader.count(".grid .extra-line"), 2);
  // Two regions meet between r2c2 and r2c3, where two boxes would not.
  const hasBorder = (column, row) =>
    reader.page.$eval(
      ".grid .borders",
      (borders, [x, y]) => {
        const cell = borders.getBBox().width / 6;
        return borders.isPointInStroke(new DOMPoint(x * cell, y * cell));
      },
      [column, row],
    );
  assert.deepEqual([await hasBorder(2, 1.5), await hasBorder(2, 0.5)], [true, false]);
  await reader.page.hover(".chip >> text='x2'");
  assert.equal((await reader.page.getAttribute(".grid .pointed .area", "d")).match(/M/g).length, 6);
}

export async function a_grid_with_too_many_marks(reader) {
  assert.deepEqual(await reader.marked("supposed"), ["r1c1=36"]);
  assert.equal(await reader.text("[data-cell=r36c36] text"), "(36)");
}

export async function a_large_grid_on_a_phone(reader) {
  const { page } = reader;
  const width = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().width);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.click("#next");
  assert.match(await reader.heading(), /^Step 2:/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert((await width(".grid .lines")) / 16 >= 31, "the cells are too small to read");
  for (let step = 0; step < 6; step++) {
    await page.click("#next");
    const { x, width } = await page.locator(".grid .mark.placed").boundingBox();
    assert(x >= 0 && x + width <= 360, "the conclusion is out of sight");
  }
  await page.click("#zoom-fit");
  assert((await width(".grid")) <= 360);
}

export async function cages_that_a_step_cites(reader) {
  assert.equal(await reader.heading(), "Step 2: bulb unjustified");
  assert.deepEqual(await reader.conditions("stressed"), ["cage1"]);
  assert.deepEqual(await reader.conditions("dimmed"), ["thermo1", "white-dot1"]);
  await reader.page.click("#views >> text=Mend");
  assert.deepEqual(await reader.conditions("stressed"), ["cage1", "thermo1"]);
  await reader.press("Home");
  assert.deepEqual(await reader.conditions("dimmed"), []);
  assert.equal(await reader.text("#conditions h3"), "Conditions in force: 3");
}

export async function conditions_that_clash(reader) {
  assert.equal(await reader.heading(), "clashing conditions");
  assert.equal(await reader.text(".message"), "There is no solution with cage1 and cage2, even with no other clue.");
  assert.deepEqual(await reader.conditions("stressed"), ["cage1", "cage2"]);
  assert.deepEqual(await reader.texts(".grid .is-cage text"), ["3", "4"]);
}

export async function a_refutation_by_a_cage(reader) {
  assert.match(await reader.text(".message"), /the 1 condition cited/);
  assert.deepEqual(await reader.conditions("stressed"), ["cage11"]);
  assert.equal((await reader.conditions("dimmed")).length, 15);
}
