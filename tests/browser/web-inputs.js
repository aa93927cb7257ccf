// How input reaches the page, and what the page takes it for.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";

import { certoku } from "./web-visitor.js";

const read = (file) => readFileSync(file, "utf8");
const EASTER_MONSTER = read("fixtures/puzzles/easter-monster.txt").slice(0, 81);

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\w\.\w+$/.test(name));
  assert(names.length > 0);
  return names.sort().map((name) => `${folder}/${name}`);
}

/** Each file must be taken for this kind, and get the verdicts that the command gives. */
async function assertReadAs(visitor, kind, command, files) {
  for (const file of files) {
    await visitor.openFile(file);
    const results = certoku(command, file, "--format", "json").trim().split("\n").map(JSON.parse);
    const verdicts = [...new Set(results.map(({ verdict }) => verdict))].join(", ");
    assert.deepEqual([await visitor.kind(), (await visitor.page.title()).split(" - ")[0]], [kind, verdicts], file);
  }
}

export async function every_form_of_puzzle_is_taken_for_one(visitor) {
  await assertReadAs(visitor, "puzzle", "certify", filesIn("fixtures/puzzles"));
}

export async function every_notation_is_taken_for_a_trace(visitor) {
  const faulty = ["no-start.txt", "truncated.json", "later-format.json"].map((name) => `fixtures/bad/traces/${name}`);
  await assertReadAs(visitor, "trace", "verify", [...filesIn("fixtures/traces"), ...faulty]);
}

export async function the_reader_can_overrule_the_guess_and_is_told_what_that_skips(visitor) {
  await visitor.ask("A forum post");
  assert.match(await visitor.verdict(), /^valid/);
  await visitor.asking(() => visitor.page.selectOption("#kind", "puzzle"));
  assert.match(await visitor.verdict(), /^unique/);
  assert.match(await visitor.notices(), /solving steps. They were not checked/);
  assert.match(await visitor.saveShared("Save as text"), /They were not checked/);

  await visitor.paste(`${EASTER_MONSTER}\nThe corner plainly has to be a seven, and the rest follows.`);
  assert.match(await visitor.notices(), /No solving step was recognised/);

  await visitor.paste(`${EASTER_MONSTER}\nso 8 goes in A2`);
  assert.match(await visitor.notices(), /No solving step was recognised/);
  await visitor.paste(`${EASTER_MONSTER} ED=11.6/11.6/2.6`);
  assert.equal(await visitor.notices(), "");

  await visitor.paste(`Here is my proof:\n${read("web/examples/certificate.json")}`);
  assert.equal(await visitor.kind(), "certificate");

  for (const lost of ["format", "claim"]) {
    await visitor.paste(JSON.stringify({ ...JSON.parse(read("web/examples/certificate.json")), [lost]: undefined }));
    assert.equal(await visitor.kind(), "certificate");
    assert.match(await visitor.verdict(), new RegExp(`^unreadable[^]*${lost}`));
  }
}

export async function dropped_files_are_taken_as_bytes(visitor) {
  for (const name of ["workbook.xlsx", "line-utf16.txt"]) {
    await visitor.drop({ [name]: readFileSync(`fixtures/puzzles/forms/${name}`) });
    assert.match(await visitor.verdict(), new RegExp(`^unique ${name}`));
  }

  await visitor.drop({ one: Buffer.from(EASTER_MONSTER), two: Buffer.from(EASTER_MONSTER) });
  assert.match(await visitor.page.innerText("#problem"), /None of the 2 files was read/);
  assert(await visitor.page.isHidden("#result"));
}

export async function a_file_that_windows_saved_is_read_the_same(visitor) {
  const samples = [
    ["web/examples/typo.txt", "puzzle", /^unsolvable/],
    ["fixtures/traces/eureka/post.txt", "trace", /^valid/],
    ["web/examples/certificate.json", "certificate", /^unique/],
  ];
  for (const [file, kind, verdict] of samples) {
    const text = `\ufeff${read(file).replaceAll("\n", "\r\n")}`;
    for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
      await visitor.drop({ "saved.txt": bytes });
      assert.equal(await visitor.kind(), kind);
      assert.match(await visitor.verdict(), verdict);
      assert.equal(await visitor.page.inputValue("#text"), read(file));
    }
  }
}

export async function a_collection_shows_every_puzzle(visitor) {
  await visitor.paste(`${read("fixtures/puzzles/collection.txt")}${EASTER_MONSTER.slice(1)}\n`);
  const overview = await visitor.report.locator("#overview").innerText();
  for (const count of ["4 results", "1 unique", "1 multiple", "1 unsolvable", "1 unreadable"]) {
    assert(overview.includes(count), overview);
  }
  assert.equal((await visitor.save("Save certificates")).trim().split("\n").length, 3);
  await visitor.page.fill("#only", "4");
  await visitor.ask("Open");
  assert.match(await visitor.verdict(), /^unreadable input:4[^]*80/);
  await visitor.page.fill("#only", "5");
  await visitor.ask("Open");
  assert.match(await visitor.notices(), /there is no number 5: the input has only 4/);

  await visitor.paste(`${EASTER_MONSTER}\n`.repeat(600));
  assert.match(await visitor.report.locator("#overview").innerText(), /600 unique[^]*Only 500 are shown/);
  assert.equal((await visitor.saveShared("Save as CSV")).match(/,unique,/g).length, 600);
}

export async function what_is_unread_is_shown_whatever_the_question(visitor) {
  await visitor.paste(`${EASTER_MONSTER}\ncage 12: r1c2 r1c3 r1c4`);
  assert.match(await visitor.notices(), /Line 2: unread.*cage 12/);
  await visitor.open(`#assume=r1c2=3${new URL(visitor.page.url()).hash.replace("#", "&")}`);
  assert.match(await visitor.notices(), /Line 2: unread.*cage 12/);
}

export async function an_error_names_the_setting_that_mends_it(visitor) {
  const { page } = visitor;
  await visitor.openFile("fixtures/bad/puzzles/rows-or-boxes.txt");
  assert.match(await visitor.verdict(), /^unreadable rows-or-boxes.txt:1[^]*the setting “Order of cells: boxes”/);
  await visitor.openSettings();
  await page.getByLabel("Order of cells").selectOption("boxes");
  assert(await page.isHidden("#result"));
  await visitor.ask("Check");
  assert.doesNotMatch(await visitor.verdict(), /unreadable/);

  await page.locator("[name=box]").fill("square");
  await visitor.ask("Check");
  assert.match(await visitor.notices(), /Nothing was checked: the setting “Box”/);
}

export async function a_setting_that_has_no_bearing_is_named(visitor) {
  await visitor.openSettings();
  await visitor.page.getByLabel("Expected puzzle").fill(EASTER_MONSTER);
  await visitor.paste(read("fixtures/traces/eureka/post.txt"));
  assert.match(await visitor.notices(), /Not used for this kind of input: “Expected puzzle”/);
}

export async function text_with_no_puzzle_is_told_what_one_looks_like(visitor) {
  await visitor.paste("hello there");
  assert.match(await visitor.verdict(), /^unreadable/);
  assert.match(await visitor.notices(), /a line of 81 cells/);
}

export async function typing_into_the_grid(visitor) {
  const { page } = visitor;
  await visitor.press("Type into a grid");
  await page.selectOption("#typing-side", "4");
  await page.getByLabel("r1c1").focus();
  // The x and the 7 are no digits of this grid.
  await page.keyboard.type("1. 4x7.4002..3.3.1");
  assert.equal(await page.inputValue("#text"), "1 . . 4\n. 4 . .\n2 . . 3\n. 3 . 1\n");
  await visitor.asking(() => page.keyboard.press("Control+Enter"));
  assert.match(await visitor.verdict(), /^unique/);

  await page.selectOption("#typing-side", "16");
  await page.getByLabel("r1c1", { exact: true }).focus();
  await page.keyboard.type("161 29");
  assert.match(await page.inputValue("#text"), /^16 {2}1 {2}2 {2}9 {2}\./);
  assert(await page.isHidden("#result"));
}

export async function markup_in_the_input_stays_text(visitor) {
  const markup = "</script><img src=x onerror=console.log(1)>";
  await visitor.drop({ [markup]: Buffer.from(`${EASTER_MONSTER}\n</script><marquee> r1c2 r1c3 r1c4`) });
  assert.match(await visitor.verdict(), /<img src=x/);
  assert((await visitor.page.innerText("#file-line")).includes(markup));
  for (const frame of visitor.page.frames()) assert.equal(await frame.locator("img, marquee").count(), 0);
}

export async function a_step_prints_on_one_sheet(visitor) {
  await visitor.ask("A faulty trace");
  const printed = await visitor.page.pdf({ format: "A4" });
  assert.equal(printed.toString("latin1").match(/\/Type \/Page\b/g).length, 1);
}

export async function nothing_is_wider_than_a_phone(visitor) {
  await visitor.page.setViewportSize({ width: 360, height: 700 });
  await visitor.openSettings();
  await visitor.press("Type into a grid");
  await visitor.ask("A killer link");
  assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 360);
}
