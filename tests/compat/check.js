// Fails if a file uses what one of our oldest browsers lacks. Its arguments are the files.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { usesInCss } from "./css.js";
import { HARMLESS } from "./harmless.js";
import { usesInHtml } from "./html.js";
import { usesInScript } from "./javascript.js";
import { lacking } from "./support.js";

const READERS = { ".css": usesInCss, ".js": usesInScript, ".html": usesInHtml, ".jinja": usesInHtml };

const faults = new Set();
const unneeded = new Set(HARMLESS);

for (const path of process.argv.slice(2)) {
  try {
    for (const use of READERS[extname(path)](readFileSync(path, "utf8"))) check(use, path);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    faults.add(`${path}: the syntax is wrong, or too new: ${error.message}`);
  }
}
unneeded.forEach(({ feature }) => faults.add(`harmless.js: nothing needs the exception for ${feature}`));

console.log([...faults].join("\n") || "Our oldest browsers have all that is used.");
process.exitCode = faults.size ? 1 : 0;

function check(use, path) {
  const browsers = lacking(use);
  if (!browsers.length) return;
  const exception = HARMLESS.find(({ feature, file = "" }) => `${use.feature}.`.startsWith(`${feature}.`) && path.endsWith(file));
  if (exception) unneeded.delete(exception);
  else faults.add(`${path}:${use.line}: ${use.feature} is missing in ${browsers.join(", ")}`);
}
