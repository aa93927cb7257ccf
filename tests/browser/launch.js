// Starts the Chromium that is installed, without a window.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";

import { chromium } from "playwright-core";

function findChromium() {
  const setting = process.env.CERTOKU_CHROMIUM;
  const names = setting ? [setting] : ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.resolve(folder, name))).find(existsSync);
  assert(found, "no Chromium found: run .ci/browser, or set CERTOKU_CHROMIUM");
  return found;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    // Chromium cannot start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}
