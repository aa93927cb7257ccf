// Scenarios for the report's address: links, reload, Back, and a frame.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const SHOWN_VIEW = "#views [aria-pressed=true]";

export async function links_reload_and_back(reader) {
  const { page } = reader;
  const [file, hash] = [page.url(), () => new URL(page.url()).hash];
  await reader.press("v");
  assert.equal(hash(), "#step28-view2");
  await page.reload();
  assert.equal(await reader.text(SHOWN_VIEW), "Mend");
  await page.click("#next");
  assert.equal(hash(), "#step29");
  await reader.press("Home");
  assert.equal(hash(), "#row1");
  await page.goBack();
  assert.match(await reader.heading(), /^Step 29:/);
  await page.goBack();
  assert.equal(await reader.text(SHOWN_VIEW), "Mend");
  await page.goBack();
  assert.deepEqual([hash(), await reader.text(SHOWN_VIEW)], ["", "Counter-example"]);
  await page.goForward();
  assert.equal(await reader.text(SHOWN_VIEW), "Mend");

  const linked = await page.context().newPage();
  await linked.goto(`${file}#step33`);
  assert.match(await linked.textContent("#heading h2"), /^Step 33:/);
  await linked.close();
  for (const stale of ["step9999", "result7-view9", "row0", "%zz<b>"]) {
    await page.goto(`${file}#step2`);
    await page.goto(`${file}#${stale}`);
    assert.match(await reader.heading(), /^Step 28:/, stale);
  }

  // A key that is held down makes one entry. However fast it goes, the address catches up.
  for (let count = 0; count < 40; count++) await page.keyboard.down("ArrowDown");
  await page.keyboard.up("ArrowDown");
  await page.waitForURL(/#step68$/);
  await page.goBack();
  assert.match(await reader.heading(), /^Step 28:/);
}

export async function back_through_a_collection(reader) {
  const { page } = reader;
  const shown = async () => [await page.inputValue("#results"), await reader.text("h1"), await reader.grids()];
  const visited = [await shown()];
  for (const index of [0, 4, 2]) {
    await page.selectOption("#results", { index });
    visited.push(await shown());
  }
  await page.reload();
  assert.deepEqual(await shown(), visited[3]);
  // The browser restores a menu on its own when it comes back from another page.
  await page.goto("about:blank");
  for (const expected of visited.toReversed()) {
    await page.goBack();
    assert.deepEqual(await shown(), expected);
  }
}

export async function a_report_in_a_frame({ page }) {
  const report = readFileSync(new URL(page.url()), "utf8");
  await page.goto("about:blank");
  const entries = await page.evaluate((srcdoc) => {
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
    const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", width: 1200, height: 700, srcdoc });
    document.body.append(frame);
    return history.length;
  }, report);
  const frame = page.frameLocator("iframe");
  await page.waitForFunction(() => window.heard.length === 1);
  await page.evaluate(() => frames[0].postMessage({ certoku: "go", place: "step33" }, "*"));
  await frame.getByText("Step 33:").waitFor();
  await frame.locator("#next").click();
  await page.waitForFunction(() => window.heard.length === 2);
  assert.deepEqual(await page.evaluate(() => window.heard), [{ certoku: "ready" }, { certoku: "place", place: "step34" }]);
  assert.equal(await page.evaluate(() => history.length), entries);
  assert.equal(page.frames()[1].url(), "about:srcdoc");
}
