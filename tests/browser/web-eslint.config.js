// The report's rules, for the scripts of web/ too.

import globals from "globals";

import report from "./eslint.config.js";

const forReport = (rules) => rules.files?.some((pattern) => pattern.startsWith("src/report/page/"));

export default [
  ...report.map((rules) => (forReport(rules) ? { ...rules, files: ["web/page/*.js"] } : rules)),
  { files: ["web/page/worker.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
];
