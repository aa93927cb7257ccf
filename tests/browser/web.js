// Tests the page of web/ in headless Chromium. `.ci/web` builds it and runs this, from the repository's root.
// Any console message, and any request but that for the page itself, fails a test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./launch.js";
import * as addresses from "./web-addresses.js";
import * as inputs from "./web-inputs.js";
import * as questions from "./web-questions.js";
import { Visitor } from "./web-visitor.js";

const PAGE = path.join(process.env.CARGO_TARGET_DIR ?? "target", "web/index.html");

const browser = await launchChromium();
after(() => browser.close());

async function visit(url, scenario) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 800 }, offline: url.startsWith("file:") });
  try {
    const [complaints, requests] = [[], new Set()];
    context.setDefaultTimeout(30_000);
    context.on("console", (message) => complaints.push(message.text()));
    context.on("weberror", (error) => complaints.push(error.error().stack));
    context.on("request", (request) => requests.add(request.url()));
    const visitor = new Visitor(await context.newPage(), url);
    await visitor.open();
    await scenario(visitor, complaints);
    assert.deepEqual(complaints, []);
    assert.deepEqual([...requests].filter((request) => !request.startsWith("blob:")), [url]);
  } finally {
    await context.close();
  }
}

describe("opened as a file", { concurrency: 2 }, () => {
  for (const [name, scenario] of Object.entries({ ...questions, ...inputs, ...addresses })) {
    test(name.replaceAll("_", " "), () => visit(pathToFileURL(PAGE).href, scenario));
  }
});

test("from a static host it asks for nothing more, and its policy forbids that", async (context) => {
  const served = [];
  const server = createServer((request, response) => {
    served.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(PAGE));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  await visit(`http://127.0.0.1:${server.address().port}/some/folder/`, async (visitor, complaints) => {
    await visitor.ask("A killer link");
    assert.match(await visitor.verdict(), /unique/);
    await assert.rejects(visitor.page.evaluate(() => fetch("more")));
    const refusals = complaints.splice(0);
    assert(refusals.length > 0 && refusals.every((words) => /Content Security Policy/.test(words)), refusals.join());
  });
  assert.deepEqual(served, ["/some/folder/"]);
});
