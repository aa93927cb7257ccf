// Scenarios for finding what is wrong: the list of failures, and the mark that each kind of flaw gets.

import assert from "node:assert/strict";

export async function the_list_of_failures(reader) {
  const entries = await reader.texts("#failure-list button");
  assert.deepEqual(entries.map((entry) => entry.split(" ")[0]), ["unsolvable", "multiple", "unreadable"]);
  assert.match(entries[0], /Change r1c[12] from 3 to \d/);
  assert.match(entries[2], /No such file/);
  await reader.page.click("#failure-list >> text=multiple");
  assert.equal(await reader.heading(), "suggested clues");
  const [, clue] = entries[1].match(/Add (r\dc\d=\d)/);
  assert((await reader.marked("suggested")).includes(clue));
  await reader.press("r");
  assert.match(await reader.text("#failure-list [aria-current=true]"), /^unreadable/);
  await reader.press("r");
  assert.equal(await reader.heading(), "possible typos");
}

export async function long_names_in_a_collection(reader) {
  const { page } = reader;
  /** Whether the last characters of each name, which give its line, are where they can be seen. */
  const showEnds = (selector) =>
    page.$$eval(selector, (names) =>
      names.map((name) => {
        const [text, end] = [name.querySelector("bdi").firstChild, new Range()];
        end.setStart(text, text.length - 6);
        end.setEnd(text, text.length);
        const [inner, outer] = [end, name].map((each) => each.getBoundingClientRect());
        return name.scrollWidth > name.clientWidth && inner.left >= outer.left && inner.right <= outer.right + 1;
      }),
    );
  assert.deepEqual(await showEnds("#failure-list .name"), [true, true]);
  await page.setViewportSize({ width: 390, height: 750 });
  assert.deepEqual(await showEnds("section:not([hidden]) .name"), [true]);
  assert(await reader.isInSight("section:not([hidden]) p"));
  assert.equal(await reader.text("#lists"), "List (2 ✗)");
}

export async function a_tridagon_and_its_chain(reader) {
  assert.match(await reader.text("h1"), /^stopped/);
  await reader.press("ArrowDown");
  assert.equal(await reader.text(".row[aria-selected=true] .concluded"), "r4c3=9 or r6c2=3");
  await reader.press("ArrowDown");
  assert((await reader.texts(".chip")).includes("d. OR: n9r4c3 n3r6c2 → ∅"));
  assert.deepEqual([await reader.count(".grid .group"), await reader.count(".grid .alternatives")], [0, 1]);
  assert.deepEqual(await reader.coveredByLabels(), []);
  // A digit in a key would be taken for one of the step's.
  assert.deepEqual([...new Set(await reader.texts("#facts .sample text"))], ["n"]);
}

export async function flaws_of_chains(reader) {
  assert.deepEqual(await reader.texts("#moves :is(.fails, .open, .note)"), ["Faults: 1", "Notes: 1"]);
  assert.match(await reader.text(".departure"), /a link is broken: n5r6c3/);
  assert.deepEqual(await reader.marked("loose"), ["r2c8=5", "r6c3=5"]);
  await reader.page.click("#views >> text=As written");
  assert.equal(await reader.count(".grid .arrow.broken"), 1);
  assert.deepEqual(await reader.coveredByLabels(), []);
  await reader.page.click("#next-note");
  const [, digit, cell] = (await reader.text(".message.note")).match(/also has n(\d)(r\dc\d)/);
  assert((await reader.marked("overlooked")).includes(`${cell}=${digit}`));
  await reader.press("ArrowDown");
  assert.deepEqual(await reader.marked("ruled-out"), ["r9c4<>6"]);
  assert((await reader.texts(".chip")).includes("d. n6r9c4 by n6r2c4"));
  await reader.press("n");
  assert.match(await reader.heading(), /^Step 28:/);
}

export async function two_notes_on_one_row(reader) {
  assert.match(await reader.text("section p"), /; 2 notes/);
  assert.equal(await reader.text("#next-note"), "Notes: 2");
  await reader.press("o");
  assert.equal(await reader.count(".message.note"), 2);
}

export async function a_false_link_in_a_post(reader) {
  assert.equal(await reader.count(".grid .arrow.broken"), 3);
  assert((await reader.marked("overlooked")).includes("r5c4=9"));
  assert.deepEqual(await reader.coveredByLabels(), []);
}

export async function a_misprinted_solution(reader) {
  await reader.press("n");
  assert.match(await reader.heading(), /closing claim false/);
  assert.match((await reader.grids())[0], /^538/);
  assert.deepEqual(await reader.marked("conflicting"), ["r1c2=3", "r1c3=8", "r5c3=8", "r6c2=3"]);
  await reader.press("v");
  assert.match((await reader.grids())[0], /^583/);
  assert.equal(await reader.count(".grid .differing"), 2);
}

export async function flaws_of_states_and_claims(reader) {
  const chips = () => reader.texts(".chip");
  assert.deepEqual(await reader.marked("unproved"), ["r3c3=1"]);
  await reader.press("ArrowDown");
  assert.deepEqual(await reader.marked("overlooked"), ["r1c2=1", "r1c2=2"]);
  await reader.press("ArrowDown");
  assert.equal((await reader.page.getAttribute(".grid .unfilled .area", "d")).match(/M/g).length, 7);
  await reader.press("u");
  assert.match(await reader.heading(), /guess assumed/);
  assert.match(await reader.text("#facts"), /Claims to remove/);
  assert.deepEqual(await reader.marked("unproved"), ["r1c2<>2"]);
  await reader.press("o");
  assert.equal(await reader.heading(), "printed grid");
  assert.deepEqual(await reader.marked("still-shown"), ["r1c2=2"]);
  assert.deepEqual(await reader.marked("lacking"), ["r4c2=1"]);
  await reader.press("n");
  assert.equal((await chips())[0], "n4r2c2: ruled out by r2c1=4");
  assert.equal(await reader.count(".grid .arrow.cause"), 1);
  await reader.press("n");
  assert.deepEqual(await reader.marked("gone"), ["r1c2=2"]);
  assert.equal((await chips())[0], "n2r1c2: removed by step 4");
}

export async function a_grid_in_its_own_symbols(reader) {
  assert.deepEqual(await reader.grids(), ["CC.DD...BD.C...B"]);
  const [, cell, symbol] = (await reader.text(".message")).match(/^Change (r1c[12]) from C to ([AB])/);
  assert((await reader.marked("suggested")).includes(`${cell}=${symbol}`));
  assert((await reader.texts(".chip")).includes(`${cell}=${symbol}`));
  assert.match(await reader.text("section"), /digit 1 is the input's A/);
}
