// Works the page as a visitor would, and tells what is on the screen.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";

/** What the command line prints, whatever its verdict. */
export function certoku(...args) {
  const binary = process.env.CERTOKU_BINARY;
  assert(binary, "set CERTOKU_BINARY to the command line, with which the page is compared");
  try {
    return execFileSync(binary, args, { encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    assert([1, 2, 3].includes(error.status), error);
    return error.stdout;
  }
}

export class Visitor {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** The report's frame. */
  get report() {
    return this.page.frameLocator("iframe");
  }

  /** Loads the page afresh, as from a link. */
  async open(hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.url + hash);
    if (hash) await this.answered();
  }

  /** Waits for a result with its report drawn, or for a complaint about the input. */
  async answered() {
    await this.page.waitForFunction(
      () =>
        document.querySelector("#problem:not([hidden])") ||
        (document.querySelector("#result[aria-busy='false']:not([hidden])") && !document.querySelector("iframe.loading")),
    );
  }

  /** Does something that asks a question, and waits for that question's answer. */
  async asking(action) {
    await this.page.evaluate(() => (document.querySelector("#result").ariaBusy = null));
    await action();
    await this.answered();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** By the keyboard. Just after a scroll, Chromium may send a click to the frame that was there before. */
  press(name) {
    return this.button(name).press("Enter");
  }

  openSettings() {
    return this.page.locator("#settings summary").press("Enter");
  }

  ask(name) {
    return this.asking(() => this.press(name));
  }

  async paste(text) {
    await this.page.fill("#text", text);
    await this.ask("Check");
  }

  openFile(file) {
    return this.asking(() => this.page.setInputFiles("#file", file));
  }

  /** @param {Record<string, Buffer>} files */
  drop(files) {
    const listed = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
    return this.asking(() =>
      this.page.evaluate((listed) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of listed) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }, listed),
    );
  }

  /** The text of the file that a button saves. */
  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path(), "utf8");
  }

  /** The same for a button under Share. */
  async saveShared(name) {
    await this.press("Share");
    const text = await this.save(name);
    await this.page.keyboard.press("Escape");
    return text;
  }

  kind() {
    return this.page.inputValue("#kind");
  }

  notices() {
    return this.page.innerText("#notices");
  }

  /** The verdict and the sentences of the result that the report shows. */
  verdict() {
    return this.report.locator("section:visible").innerText();
  }

  /** Waits until the report shows this step or finding. */
  async reaches(heading) {
    await this.report.locator("#heading h2", { hasText: heading }).waitFor();
  }

  /** Waits until the address has this part. */
  async addressHas(part) {
    await this.page.waitForFunction((part) => location.hash.includes(part), part);
  }
}
