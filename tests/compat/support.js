// Asks MDN's compatibility data whether the oldest browsers that we support have a feature.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16, safari_ios: 16, chrome: 109, chrome_android: 109, firefox: 128, firefox_android: 128 };

/**
 * @typedef {object} Use
 * @property {string} feature Its path in the data, such as "css.types.color.light-dark".
 * @property {number} line
 * @property {string[]} [prefixes] Those that it is written with. "" is none.
 */

/** @param {string} feature */
export const entry = (feature) => feature.split(".").reduce((parent, key) => parent?.[key], data);

/** @param {Use} use @returns {string[]} The browsers that lack it. */
export function lacking({ feature, prefixes = [""] }) {
  const support = entry(feature)?.__compat?.support ?? {};
  const has = (browser) => (statement) =>
    !statement.flags &&
    !statement.alternative_name &&
    prefixes.includes(statement.prefix ?? "") &&
    number(statement.version_added) <= OLDEST[browser] &&
    !(number(statement.version_removed) <= OLDEST[browser]);
  return Object.keys(OLDEST).filter((browser) => support[browser] && ![support[browser]].flat().some(has(browser)));
}

/** @returns {string[]} The paths of a feature's parts. */
export const partsOf = (feature) =>
  Object.keys(entry(feature) ?? {}).flatMap((key) => (key === "__compat" ? [] : `${feature}.${key}`));

/** Each name, with all the features that go by it. @param {string[]} features */
export function byName(features) {
  const index = new Map();
  for (const feature of features) {
    const name = feature.split(".").at(-1);
    index.set(name, [...(index.get(name) ?? []), feature]);
  }
  return index;
}

/** A name may stand for several features. It is given the benefit of the doubt. */
export const likeliest = (features = []) =>
  [...features].sort((a, b) => lacking({ feature: a }).length - lacking({ feature: b }).length)[0];

// "≤37" is a version too. `false` and "preview" are none, and compare as false.
const number = (version) => parseFloat(String(version).replace("≤", ""));
