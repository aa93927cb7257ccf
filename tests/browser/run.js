// Opens a report from a file in headless Chromium, and runs one scenario on it.
// Any console error or warning, and any request but that for the file itself, fails the run.
//
// Usage: node run.js SCENARIO PAGE < EXPECTED.json

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./launch.js";
import { Reader } from "./reader.js";
import * as scenarios from "./scenarios.js";

const [name, file] = process.argv.slice(2);
assert(name in scenarios, `there is no scenario ${name}`);
const expected = await json(process.stdin);
const url = pathToFileURL(file).href;

const browser = await launchChromium();
try {
  const context = await browser.newContext({ viewport: { width: 1366, height: 800 }, offline: true });
  const [complaints, requests] = [[], []];
  context.on("console", (message) => complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(error.error().stack));
  context.on("request", (request) => requests.push(request.url()));
  const page = await context.newPage();
  await page.goto(url);
  assert.deepEqual(complaints, []);
  await scenarios[name](new Reader(page), expected);
  assert.deepEqual(complaints, []);
  assert.deepEqual([...new Set(requests.map((request) => request.split("#")[0]))], [url]);
  console.log(`${name} passed`);
} finally {
  await browser.close();
}
