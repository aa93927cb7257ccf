// Says what the chosen item is, and what was found of it.

import { html } from "./dom.js";

/** @import { Item } from "./data.js" */

/** @param {Item} item */
export function heading({ number, title = "", verdict, tone, line, source, message, departures = [], notes = [], depth }) {
  const parts = [
    html("h2", {}, [
      number ? `Step ${number}: ` : "",
      html("bdi", {}, [title]),
      " ",
      verdict ? html("span", { class: `verdict ${tone}` }, [verdict]) : "",
    ]),
  ];
  if (message) parts.push(html("p", { class: `message ${tone ?? ""}` }, [message]));
  for (const departure of departures) parts.push(html("p", { class: "departure fails" }, [`As written, ${departure}`]));
  for (const note of notes) parts.push(html("p", { class: "message note" }, [`Note: ${note}`]));
  if (source || line) {
    const place = line ? html("span", { class: "line" }, [`line ${line}`]) : "";
    parts.push(html("p", { class: "source" }, [place, html("code", {}, [source ?? ""])]));
  }
  if (depth) parts.push(html("p", { class: "aside" }, [`Under ${depth} ${depth > 1 ? "hypotheses" : "hypothesis"}.`]));
  return parts;
}
