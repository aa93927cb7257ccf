// The page's address: links, reload and Back.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";

const EASTER_MONSTER = readFileSync("fixtures/puzzles/easter-monster.txt", "utf8").slice(0, 81);

async function reload(visitor) {
  await visitor.page.reload();
  await visitor.answered();
}

const back = (visitor) => visitor.asking(() => visitor.page.goBack());

export async function a_link_and_a_reload_return_to_the_step(visitor) {
  await visitor.ask("A faulty trace");
  const text = await visitor.page.inputValue("#text");
  await visitor.report.locator("#next").press("Enter");
  await visitor.reaches("Step 29");
  await visitor.addressHas("step29");
  await reload(visitor);
  await visitor.reaches("Step 29");
  assert.equal(await visitor.page.inputValue("#text"), text);

  await visitor.press("Share");
  await visitor.open(new URL(await visitor.page.inputValue("#link")).hash);
  await visitor.reaches("Step 29");
  assert.match(await visitor.verdict(), /^invalid/);
}

export async function a_link_carries_the_settings_and_the_bytes(visitor) {
  const { page } = visitor;
  await visitor.openSettings();
  await page.getByLabel("x", { exact: true }).check();
  await visitor.openFile("fixtures/puzzles/forms/workbook.ods");
  const verdict = await visitor.verdict();
  assert.match(verdict, /^unsolvable workbook.ods/);
  await visitor.open(new URL(page.url()).hash);
  assert.equal(await visitor.verdict(), verdict);
  assert.match(await visitor.notices(), /Settings: Variant: x/);
}

export async function back_and_forward_return_to_each_question_at_its_place(visitor) {
  const { page } = visitor;
  await visitor.ask("A faulty trace");
  await visitor.report.locator("#previous").press("Enter");
  await visitor.addressHas("step27");
  await visitor.paste(readFileSync("fixtures/reports/puzzle.txt", "utf8"));
  await visitor.ask("Hint");
  const hint = await visitor.notices();
  await visitor.ask("Next hint");

  await back(visitor);
  assert.equal(await visitor.notices(), hint);
  await reload(visitor);
  assert.equal(await visitor.notices(), hint);
  await back(visitor);
  assert.match(await visitor.verdict(), /^unique/);
  await back(visitor);
  await visitor.reaches("Step 27");
  assert.match(await page.inputValue("#text"), /whip/);

  await page.goBack();
  await page.locator("#result").waitFor({ state: "hidden" });
  assert.equal(await page.inputValue("#text"), "");
  await visitor.asking(() => page.goForward());
  await visitor.reaches("Step 27");
}

export async function an_address_that_is_damaged_is_refused(visitor) {
  await visitor.ask("A faulty trace");
  const { hash } = new URL(visitor.page.url());
  const refusals = [
    [hash.slice(0, -40), /cut short or damaged/],
    ["#variant=x", /no input/],
    [`#varient=x&text=${EASTER_MONSTER}`, /knows no “varient”/],
    [`#variant=x&variant=latin&text=${EASTER_MONSTER}`, /“variant” twice/],
    [`#hint=0&text=${EASTER_MONSTER}`, /“hint” must be a number from 1/],
  ];
  for (const [damaged, words] of refusals) {
    await visitor.open(damaged);
    assert.match(await visitor.page.innerText("#problem"), words);
    assert(await visitor.page.isHidden("#result"));
  }
  await visitor.open(`#variant=knight&text=${EASTER_MONSTER}`);
  assert.match(await visitor.notices(), /Nothing was checked.*none named "knight"/);
}

export async function an_input_too_large_for_an_address_says_so(visitor) {
  const padding = randomBytes(80_000).toString("hex").replace(/\d/g, (digit) => "ghijklmnop"[digit]);
  await visitor.openFile({ name: "big.txt", mimeType: "text/plain", buffer: Buffer.from(`${EASTER_MONSTER}\n# ${padding}`) });
  assert.match(await visitor.notices(), /too large for the address/);
  await visitor.ask("A typo");
  await back(visitor);
  assert.match(await visitor.verdict(), /^unique big.txt/);
  await reload(visitor);
  assert.match(await visitor.page.innerText("#problem"), /big.txt was too large for an address/);
}
