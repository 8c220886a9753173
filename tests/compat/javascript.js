// Finds the features that a script uses. It knows no types, so it goes by their names.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { byName, entry, lacking, likeliest, partsOf } from "./support.js";

// Safari 16.0 reads all of this edition, but for the two things that `featuresOf` looks for.
const EDITION = 2022;

const INTERFACES = [...partsOf("api"), ...partsOf("javascript.builtins")];
// A missing interface is caught where it is named, and so is a static member or one of `navigator`.
const isCommon = (feature) => feature !== "api.Navigator" && !lacking({ feature }).length;
const isStatic = (feature) => feature.startsWith("javascript") && !/prototype|instance/.test(entry(feature).__compat?.spec_url);
const MEMBERS = byName(INTERFACES.filter(isCommon).flatMap(partsOf).filter((feature) => !isStatic(feature)));
const GLOBALS = byName([...INTERFACES, ...partsOf("api.Window")]);

/** @param {string} text @returns {import("./support.js").Use[]} Throws on newer syntax. */
export function usesInScript(text) {
  const nodes = [];
  full(parse(text, { ecmaVersion: EDITION, sourceType: "module", locations: true }), (node) => nodes.push(node));
  const declared = new Set(nodes.flatMap(namesDeclaredBy));
  return nodes.flatMap((node) =>
    featuresOf(node, declared)
      .filter(Boolean)
      .map((feature) => ({ feature, line: node.loc.start.line })),
  );
}

function featuresOf(node, declared) {
  switch (node.type) {
    case "Identifier":
      return declared.has(node.name) ? [] : [likeliest(GLOBALS.get(node.name))];
    case "MemberExpression":
      return node.computed ? [] : [member(node)];
    case "CallExpression":
      return [eventHeardBy(node)];
    case "StaticBlock":
      return ["javascript.classes.static.initialization_blocks"];
    case "Literal":
      if (node.regex) return [/\(\?<[=!]/.test(node.regex.pattern) && "javascript.regular_expressions.lookbehind_assertion"];
      return selectorsIn(String(node.value));
    case "TemplateLiteral":
      return node.quasis.flatMap(({ value }) => selectorsIn(value.raw));
    default:
      return [];
  }
}

function member({ object, property: { name } }) {
  if (object.type === "ThisExpression" || object.property?.name === "dataset") return undefined;
  const owners = { window: "api.Window", document: "api.Document", navigator: "api.Navigator" };
  const owner = owners[object.name] ?? (/^[A-Z]/.test(object.name) && GLOBALS.get(object.name)?.[0]);
  const known = owner && [`${owner}.${name}_static`, `${owner}.${name}`].find(entry);
  return known || likeliest(MEMBERS.get(name));
}

function eventHeardBy({ callee, arguments: [type] }) {
  const isListening = (callee.property ?? callee).name === "addEventListener";
  return isListening && likeliest(MEMBERS.get(`${type.value}_event`));
}

/** Any string may be a selector, and one unknown part makes `querySelector` throw. */
const selectorsIn = (text) => [...text.matchAll(/:([a-z][a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);

function namesDeclaredBy(node) {
  const patterns = [node.id, node.local, node.param, ...(node.params ?? [])];
  return patterns.flatMap(namesIn);
}

function namesIn(pattern) {
  if (!pattern) return [];
  const inner = pattern.elements ?? pattern.properties ?? [pattern.value, pattern.left, pattern.argument];
  return pattern.name ? [pattern.name] : inner.flatMap(namesIn);
}
