// Scenarios for dark screens, small screens and paper.

import assert from "node:assert/strict";

/** How light a colour of the first match is, from 0 to 1. */
async function lightness(page, selector, property) {
  const colour = await page.$eval(selector, (element, name) => getComputedStyle(element)[name], property);
  return colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + Number(part), 0) / (3 * 255);
}

export async function a_dark_screen({ page }) {
  await page.emulateMedia({ colorScheme: "dark" });
  assert((await lightness(page, "body", "backgroundColor")) < 0.15);
  for (const digits of [".grid .pencil", ".grid .given text", ".grid .deduced text"]) {
    assert((await lightness(page, digits, "fill")) > 0.65, digits);
  }
  await page.emulateMedia({ media: "print" });
  assert.equal(await lightness(page, "body", "backgroundColor"), 1);
  assert((await lightness(page, ".grid .given text", "fill")) < 0.15);
}

export async function words_and_grid_on_a_phone(reader) {
  const { page } = reader;
  for (const [width, height] of [[360, 640], [390, 844], [740, 360], [768, 1024]]) {
    await page.setViewportSize({ width, height });
    await page.click("#next-flagged");
    for (const part of [".grid", "#heading h2", "#heading .message", "#next", "#zoom-in"]) {
      assert(await reader.isInSight(part), `${part} at ${width}x${height}`);
    }
    await page.click("#lists");
    await page.click("#row-29");
    assert.match(await reader.heading(), /^Step 29:/);
  }
}

export async function a_large_grid_under_the_keys(reader) {
  const offsets = () => reader.page.$eval("#stage", (stage) => [stage.scrollLeft, stage.scrollTop]);
  await reader.press("+", 3);
  await reader.press("Shift+ArrowLeft", 20);
  await reader.press("Shift+ArrowUp", 20);
  assert.deepEqual(await offsets(), [0, 0]);
  assert(!(await reader.isInSight("[data-cell=r16c16]")));
  await reader.page.focus("#stage");
  await reader.press("ArrowRight", 20);
  await reader.press("ArrowDown", 20);
  assert(await reader.isInSight("[data-cell=r16c16]"));
  assert.match(await reader.heading(), /^Step 1:/);
  await reader.press("0");
  assert(await reader.isInSight(".grid"));
  await reader.press("ArrowDown");
  assert.match(await reader.heading(), /^Step 2:/);
}

export async function a_long_step_on_paper(reader) {
  const { page } = reader;
  await reader.press("+", 3);
  for (const row of ["Home", "ArrowDown", "ArrowDown", "ArrowDown"]) {
    await reader.press(row);
    for (const paper of [{ format: "A4" }, { format: "Letter" }, { format: "A4", landscape: true }]) {
      assert.equal((await page.pdf(paper)).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
    }
    // One sheet is easily had by cutting the rest off. This is what Letter has room for.
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize({ width: 725, height: 965 });
    for (const part of ["h1", ".grid", "#heading", "#facts > :last-child, #facts:not(:has(*))"]) {
      assert(await reader.isInSight(part), `${part} in ${await reader.heading()}`);
    }
    assert((await page.locator(".grid .lines").boundingBox()).width > 420);
    assert.equal(await reader.count("#moves, #steps, #tools"), 0);
    await page.emulateMedia({ media: null });
    await page.setViewportSize({ width: 1366, height: 800 });
    assert(await reader.isInSight("#next"));
  }
}
