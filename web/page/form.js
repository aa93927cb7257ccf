// The input and its settings: pasted, typed, dropped, opened, or taken from an example.

import { MAX_INPUT_BYTES, decoded, encoded } from "./bytes.js";
import { byId, messageOf, plural } from "./dom.js";
import { TypingGrid } from "./typing.js";

/** @import { Input, Query } from "./protocol.js" */

/** A text area that holds more is slow to draw. */
const MAX_SHOWN_BYTES = 300_000;

export class InputForm {
  #text = byId("text", HTMLTextAreaElement);
  #controls = /** @type {HTMLInputElement[]} */ ([...byId("settings").querySelectorAll("[name]")]);
  #grid = new TypingGrid((text) => {
    this.#text.value = text;
    this.#edited();
  });
  /** @type {Input | undefined} The exact bytes of a file or a link, until the text is edited. */
  #input;
  #listeners;

  /** @param {{onEdit: () => void, onSubmit: (hint?: number) => void}} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    byId("form").onsubmit = (event) => {
      event.preventDefault();
      listeners.onSubmit();
    };
    byId("form").onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      listeners.onSubmit();
    };
    this.#text.oninput = () => {
      this.#edited();
      this.#showGrid();
    };
    byId("settings").oninput = () => {
      this.#nameSettings();
      listeners.onEdit();
    };
    byId("first-hint").onclick = () => listeners.onSubmit(1);
    byId("clear").onclick = () => {
      this.show();
      listeners.onEdit();
      this.#text.focus();
    };
    byId("show-typing").onclick = () => this.#toggleGrid();
    for (const button of byId("examples").querySelectorAll("button")) {
      button.onclick = () => {
        const text = byId(`example-${button.dataset.example}`).textContent;
        this.show({ input: { name: "", bytes: encoded(text) }, settings: {} });
        listeners.onSubmit(button.dataset.hint ? 1 : undefined);
      };
    }
    this.#takeFiles();
  }

  get settingNames() {
    return this.#controls.map(({ name }) => name);
  }

  /** @returns {Query} */
  get query() {
    this.#input ??= { name: "", bytes: encoded(this.#text.value) };
    return { input: this.#input, settings: this.#settings() };
  }

  /** @param {Query} [query] With none, the form is emptied. */
  show(query) {
    for (const control of this.#controls) {
      const value = query?.settings[control.name] ?? "";
      if (control.type === "checkbox") control.checked = value.toLowerCase().split(",").includes(control.value);
      else control.value = value;
    }
    this.#nameSettings();
    this.#showInput(query?.input);
  }

  /** @param {string} [words] With none, the last problem is taken away. */
  complain(words) {
    byId("problem").hidden = !words;
    byId("problem").textContent = words ?? "";
    if (words) byId("problem").scrollIntoView({ block: "nearest" });
  }

  focus() {
    this.#text.focus();
    scrollTo(0, 0);
  }

  /** Each setting that is set, under its label. */
  describeSettings() {
    return Object.entries(this.#settings()).map(([name, value]) => {
      const control = this.#controls.find((control) => control.name === name);
      const label = control?.closest("label")?.querySelector("b")?.textContent ?? "Variant";
      return value === "yes" || control instanceof HTMLTextAreaElement ? label : `${label}: ${value}`;
    });
  }

  #settings() {
    /** @type {Record<string, string>} */
    const settings = {};
    for (const { name, type, checked, value } of this.#controls) {
      if (type === "checkbox" ? !checked : !value.trim()) continue;
      const own = type === "textarea" ? value : value.trim();
      settings[name] = name in settings ? `${settings[name]},${own}` : own;
    }
    return settings;
  }

  #nameSettings() {
    const set = this.describeSettings();
    byId("settings").children[0].textContent = set.length ? `Settings (${set.join("; ")})` : "Settings";
  }

  /** @param {Input | undefined} input */
  #showInput(input) {
    this.#input = input;
    const text = input && input.bytes.length <= MAX_SHOWN_BYTES ? decoded(input.bytes) : undefined;
    const isHidden = input !== undefined && text === undefined;
    this.#text.value = text ?? "";
    byId("file-line").hidden = !input?.name && !isHidden;
    const words = `${input?.name || "The input"}, ${plural(input?.bytes.length ?? 0, "byte")}`;
    byId("file-line").textContent = isHidden ? `${words}, is read but not shown. Typing here replaces it.` : words;
    this.#showGrid();
    this.complain();
  }

  #edited() {
    this.#input = undefined;
    byId("file-line").hidden = true;
    this.complain();
    this.#listeners.onEdit();
  }

  #showGrid() {
    if (!byId("typing").hidden) this.#grid.show(this.#text.value.slice(0, MAX_SHOWN_BYTES));
  }

  #toggleGrid() {
    const opens = Boolean(byId("typing").hidden);
    byId("typing").hidden = !opens;
    byId("show-typing").ariaExpanded = String(opens);
    this.#showGrid();
    if (opens) this.#grid.focus();
  }

  #takeFiles() {
    const chooser = byId("file", HTMLInputElement);
    byId("open-file").onclick = () => chooser.click();
    chooser.onchange = () => {
      this.#open([...(chooser.files ?? [])]);
      // Otherwise the same file, once mended, could not be opened again.
      chooser.value = "";
    };
    const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.#open([...(event.dataTransfer?.files ?? [])]);
    });
    this.#text.onpaste = (event) => {
      // A spreadsheet copies a picture of its cells along with their text.
      if (event.clipboardData?.types.includes("text/plain") || !event.clipboardData?.files.length) return;
      event.preventDefault();
      this.#open([...event.clipboardData.files]);
    };
  }

  /** @param {File[]} files */
  async #open(files) {
    const [file] = files;
    if (!file) return;
    // An earlier result must not pass for that of a file which is refused.
    this.#listeners.onEdit();
    if (files.length > 1) return this.complain(`None of the ${files.length} files was read. Give one at a time.`);
    if (file.size > MAX_INPUT_BYTES) {
      return this.complain(`${file.name} is over this page’s limit of ${MAX_INPUT_BYTES >> 20} MiB.`);
    }
    try {
      this.#showInput({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    } catch (error) {
      return this.complain(`${file.name} cannot be read. It may be a folder. (${messageOf(error)})`);
    }
    this.#listeners.onSubmit();
  }
}
