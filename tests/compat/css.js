// Finds the features that a style sheet uses, apart from those that have a fallback.

import { generate, parse, walk } from "css-tree";
import { byName, entry, lacking, likeliest, partsOf } from "./support.js";

const TYPES = partsOf("css.types");
const FUNCTIONS = byName([...TYPES, ...TYPES.flatMap(partsOf)]);
const PREFIX = /^-(webkit|moz)-/;

/** @param {string} text @returns {import("./support.js").Use[]} */
export function usesInCss(text) {
  const uses = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    // What stands under `@supports` is the fallback, or has one.
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Declaration") {
      uses.push(...usesInDeclaration(node, this.block.children.toArray()));
      return walk.skip;
    }
    // A nested rule that starts with no "&" is left unparsed.
    const isNested = this.rule && this.rule !== node && ["Rule", "Atrule", "Raw"].includes(node.type);
    uses.push(...at(node, isNested ? ["css.selectors.nesting"] : featuresOf(node)));
  });
  return uses;
}

function usesInDeclaration(declaration, neighbours) {
  const name = declaration.property.replace(PREFIX, "");
  const namesakes = neighbours.filter((each) => each.property?.replace(PREFIX, "") === name);
  const prefixes = namesakes.map((each) => each.property.match(PREFIX)?.[0] ?? "");
  const isStandard = Boolean(entry(`css.properties.${name}`));
  const feature = `css.properties.${isStandard ? name : declaration.property}`;
  const uses = [{ feature, line: declaration.loc.start.line, prefixes: isStandard ? prefixes : [""] }];

  // A browser skips a value that it does not know, and keeps the one before it. But a value
  // with a variable is not read until it is too late for that.
  const isSound = (each) => !usesInValue(each).some((use) => lacking(use).length);
  const isReadLate = name.startsWith("--") || generate(declaration.value).includes("var(");
  const hasFallback = !isReadLate && namesakes.slice(0, namesakes.indexOf(declaration)).some(isSound);
  return hasFallback ? uses : [...uses, ...usesInValue(declaration)];
}

function usesInValue({ property, value }) {
  const uses = [];
  walk(value, function (node) {
    // `place-items` and its like are listed under their longhands.
    const keyword = `css.properties.${property.replace(/^place-/, "align-")}.${node.name}`;
    const features = {
      Identifier: () => [node.name === "from" && this.function ? "css.types.color.rgb.relative_syntax" : keyword],
      Function: () => [keyword, likeliest(FUNCTIONS.get(node.name))],
      Dimension: () => [`css.types.length.${unitName(node.unit)}`],
      Operator: () => [property === "content" && node.value === "/" && "css.properties.content.alt_text"],
    };
    uses.push(...at(node, features[node.type]?.() ?? []));
  });
  return uses;
}

function featuresOf(node) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return node.kind === "media" ? ["css.at-rules.media.range_syntax"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    default:
      return [];
  }
}

function unitName(unit) {
  if (unit.startsWith("cq")) return "container_query_length_units";
  const size = { dv: "dynamic", lv: "large", sv: "small" }[unit.slice(0, 2)];
  return size ? `viewport_percentage_units_${size}` : unit;
}

const at = (node, features) => features.filter(Boolean).map((feature) => ({ feature, line: node.loc.start.line }));
