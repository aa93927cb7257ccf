// What the page answers: verdicts, contradictions, hints, certificates, and a search that is stopped.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { certoku } from "./web-visitor.js";

const EASTER_MONSTER = "fixtures/puzzles/easter-monster.txt";
const read = (file) => readFileSync(file, "utf8");

/** What `certoku check` says of each certificate in the text. */
function checked(certificates, ...args) {
  const folder = mkdtempSync(path.join(tmpdir(), "certoku-web-"));
  try {
    writeFileSync(path.join(folder, "saved"), certificates);
    return certoku("check", path.join(folder, "saved"), "--format", "json", ...args).trim().split("\n").map(JSON.parse);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Fourteen cells of a row have thirteen digits between them. No search by resolution sees that in a day. */
function pigeonholes() {
  const cell = (index) => Array.from({ length: 25 }, (_, digit) => digit + 1).slice(0, index < 14 ? 13 : 25);
  return JSON.stringify({ grid: Array.from({ length: 25 }, (_, row) => Array.from({ length: 25 }, (_, column) => cell(row * 25 + column))) });
}

export async function easter_monster_gets_the_answer_of_the_command_line(visitor) {
  await visitor.ask("Easter Monster");
  assert.match(await visitor.verdict(), /unique[^]*21 givens, has exactly one solution/);
  assert.equal(await visitor.saveShared("Save as text"), certoku("certify", EASTER_MONSTER, "--engine", "native"));
  const [solution] = JSON.parse(certoku("certify", EASTER_MONSTER, "--format", "json")).solutions;
  const drawn = await visitor.report.locator(".grid [data-cell]").allTextContents();
  assert.equal(drawn.join(""), solution);
  const [{ verdict, claim, solutions }] = checked(await visitor.save("Save certificate"), "--puzzle", EASTER_MONSTER);
  assert.deepEqual([verdict, claim, solutions], ["accepted", "unique", [solution]]);
}

export async function a_killer_link(visitor) {
  await visitor.paste(read("web/examples/killer.txt"));
  assert.match(await visitor.verdict(), /unique[^]*cage: 35/);
  assert((await visitor.report.locator(".grid .condition").count()) >= 35);
  const [{ verdict, claim }] = checked(await visitor.save("Save certificate"), "--puzzle", "web/examples/killer.txt");
  assert.deepEqual([verdict, claim], ["accepted", "unique"]);
}

export async function a_broken_puzzle_is_diagnosed(visitor) {
  await visitor.ask("A typo");
  assert.match(await visitor.verdict(), /unsolvable/);
  assert.match(await visitor.report.locator("#steps").innerText(), /possible typos/);
  assert.match(await visitor.saveShared("Save as text"), /If the 7 in r5c9 is a typo, r5c9=1 makes the puzzle unique/);
}

export async function a_faulty_trace(visitor) {
  await visitor.ask("A faulty trace");
  assert.equal(await visitor.kind(), "trace");
  assert.match(await visitor.verdict(), /invalid[^]*first fault on line 29/);
  await visitor.reaches("Step 28");
  assert(await visitor.button("Save certificate").isHidden());
  assert.match(await visitor.saveShared("Save the report"), /^<!DOCTYPE html>[^]*first fault on line 29/);
}

export async function a_certificate_is_accepted_and_a_forged_one_is_not(visitor) {
  const certificate = read("web/examples/certificate.json");
  await visitor.ask("A certificate");
  assert.match(await visitor.notices(), /certificate accepted/);
  assert.match(await visitor.verdict(), /has exactly one solution/);

  await visitor.paste(certificate.replace(/"cases":"[^"]*"/, '"cases":"#0"'));
  assert.match(await visitor.notices(), /certificate rejected/);
  assert.doesNotMatch(await visitor.verdict(), /exactly one solution/);

  await visitor.paste(certificate.slice(0, 200));
  assert.match(await visitor.notices(), /certificate unreadable/);

  await visitor.openSettings();
  await visitor.page.getByLabel("Expected puzzle").fill(read(EASTER_MONSTER));
  await visitor.paste(certificate);
  assert.match(await visitor.notices(), /certificate rejected/);
}

export async function every_stored_certificate_gets_the_verdict_of_the_command_line(visitor) {
  for (const name of ["forged", "format-1", "format-2", "compact"]) {
    const file = `fixtures/certificates/${name}.jsonl`;
    await visitor.openFile(file);
    const rows = (csv) => csv.split("\n").slice(1, -1).map((row) => row.split(",").slice(1, 4).join());
    assert.deepEqual(rows(await visitor.saveShared("Save as CSV")), rows(certoku("check", file, "--format", "csv")));
  }
}

export async function a_candidate_leads_to_a_contradiction_or_not(visitor) {
  await visitor.ask("Easter Monster");
  await visitor.press("Contradiction?");
  // By the keyboard alone: from r1c1 to r6c2, and then its first candidate.
  for (const key of [...Array(5).fill("ArrowDown"), "ArrowRight", "Enter"]) await visitor.page.keyboard.press(key);
  await visitor.asking(() => visitor.page.keyboard.press("Enter"));
  assert.match(await visitor.verdict(), /^refuted[^]*no solution with r6c2=1/);
  const [{ verdict, claim, assumptions }] = checked(await visitor.save("Save certificate"));
  assert.deepEqual([verdict, claim, assumptions], ["accepted", "refuted", ["r6c2=1"]]);

  const suppose = async (literals) => {
    await visitor.press("Contradiction?");
    await visitor.page.getByLabel("Or suppose").fill(literals);
    await visitor.ask("Ask");
  };
  await suppose("r1c2=7, r1c3<>3");
  assert.match(await visitor.verdict(), /^not-refuted/);
  await suppose("r1c2=17");
  assert.match(await visitor.verdict(), /^unreadable[^]*r1c2/);
  await suppose("the middle one");
  assert.match(await visitor.notices(), /Nothing was checked.*a literal such as r6c2=6/);
}

/** Asserts that the hint on the screen is verified, and true of the solution. */
async function assertSoundHint(visitor, solution) {
  assert.match(await visitor.verdict(), /^valid[^]*1 step/);
  const literals = [...(await visitor.notices()).matchAll(/r(\d)c(\d)([=≠])(\d)/g)];
  assert(literals.length > 0);
  for (const [literal, row, column, sign, digit] of literals) {
    assert.equal(solution[(row - 1) * Math.sqrt(solution.length) + (column - 1)] === digit, sign === "=", literal);
  }
}

export async function hint_after_hint(visitor) {
  const puzzle = "fixtures/reports/puzzle.txt";
  const [solution] = JSON.parse(certoku("certify", puzzle, "--format", "json")).solutions;
  const seen = [];
  for (const button of ["A puzzle for hints", "Next hint", "Next hint"]) {
    await visitor.ask(button);
    await assertSoundHint(visitor, solution);
    seen.push(await visitor.notices());
  }
  assert.equal(new Set(seen.map((words) => words.split(":")[1])).size, 3);
  await visitor.ask("Previous hint");
  assert.equal(await visitor.notices(), seen[1]);

  await visitor.open(`#hint=999&text=${read(puzzle).trim()}`);
  assert.match(await visitor.notices(), /There is no hint 999: the grid is full/);
}

export async function hints_and_candidates_have_the_symbols_of_the_input(visitor) {
  await visitor.openSettings();
  await visitor.page.getByLabel("Alphabet").fill("WXYZ");
  await visitor.page.fill("#text", "W..Z.Z..X..Y.Y.W");
  await visitor.ask("Just a hint");
  assert.match(await visitor.notices(), /Hint 1: r1c2=X.*1 is the input’s W, and 4 is its Z/);
  await visitor.press("Contradiction?");
  assert.match(await visitor.page.innerText("#picker"), /Type each digit as its number: 1 is the input’s W/);
  await visitor.press("r1c3, candidates X Y");
  await visitor.ask("r1c3=X");
  assert.match(await visitor.verdict(), /^refuted[^]*r1c3=2 \(symbol X\)/);
}

export async function hints_go_on_where_the_rules_are_stuck(visitor) {
  const [solution] = JSON.parse(certoku("certify", EASTER_MONSTER, "--format", "json")).solutions;
  await visitor.ask("Easter Monster");
  await visitor.ask("Hint");
  await visitor.reaches(/belt|loop/i);
  await assertSoundHint(visitor, solution);
  await visitor.open(`#hint=5&text=${read(EASTER_MONSTER).slice(0, 81)}`);
  assert.match(await visitor.notices(), /a search proved this digit/);
  await assertSoundHint(visitor, solution);

  await visitor.open(`#hint=1&text=1${"0".repeat(15)}`);
  assert.match(await visitor.notices(), /There is no hint 1: the puzzle has several solutions/);
}

export async function hints_solve_a_killer(visitor) {
  const killer = "fixtures/puzzles/setters/killer.iss";
  const [solution] = JSON.parse(certoku("certify", killer, "--format", "json")).solutions;
  await visitor.openFile(killer);
  await visitor.ask("Hint");
  assert.match(await visitor.notices(), /One condition rules out/);
  await assertSoundHint(visitor, solution);
  await visitor.open(new URL(visitor.page.url()).hash.replace("hint=1", "hint=999"));
  assert.match(await visitor.notices(), /the grid is full/);
}

export async function a_stopped_search_ends_its_worker(visitor) {
  const { page } = visitor;
  await page.fill("#text", pigeonholes());
  const [worker] = await Promise.all([page.waitForEvent("worker"), visitor.press("Check")]);
  // Long enough for the module to start, and for varisat to pass the point where splr would join it.
  await page.waitForTimeout(3000);
  await Promise.all([worker.waitForEvent("close"), visitor.ask("Stop")]);
  assert.match(await visitor.notices(), /Stopped. Nothing was decided/);
  assert.equal(await page.locator("iframe").count(), 0);

  await visitor.ask("Easter Monster");
  assert.match(await visitor.verdict(), /unique/);
}

export async function a_stopped_collection_keeps_what_it_had(visitor) {
  await visitor.page.fill("#text", `${JSON.stringify({ puzzle: read(EASTER_MONSTER).slice(0, 81) })}\n${pigeonholes()}`);
  await visitor.press("Check");
  await visitor.page.getByText("So far: 1 unique").waitFor();
  await visitor.ask("Stop");
  assert.match(await visitor.notices(), /Only the first 1 result came in, and nothing is known of the rest/);
  assert.match(await visitor.verdict(), /unique/);
}

export async function a_search_ends_at_the_time_limit(visitor) {
  await visitor.openSettings();
  await visitor.page.getByLabel("Time limit").fill("0.3");
  await visitor.paste(pigeonholes());
  assert.match(await visitor.verdict(), /^undecided[^]*out of time; see the setting “Time limit”/);
}
