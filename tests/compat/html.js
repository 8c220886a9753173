// Finds the elements and attributes that a template uses.

import { entry } from "./support.js";

const TEMPLATE_CODE = /\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/gs;
const TAG = /<([a-z][a-z\d]*)((?:[^>"']|"[^"]*"|'[^']*')*)>/g;
const ATTRIBUTE = /([a-z-]+)(?:="([^"]*)"|='[^']*')?/g;

/** @param {string} text @returns {import("./support.js").Use[]} */
export function usesInHtml(text) {
  const html = text.replace(TEMPLATE_CODE, (code) => code.replace(/./g, " "));
  return [...html.matchAll(TAG)].flatMap(({ 1: tag, 2: attributes, index }) => {
    const element = `html.elements.${tag}`;
    const features = [...attributes.matchAll(ATTRIBUTE)].flatMap(([, name, value]) => {
      const attribute = entry(`${element}.${name}`) ? `${element}.${name}` : `html.global_attributes.${name}`;
      return [attribute, `${attribute}.${value}`, `${attribute}_${value}`, `${element}.${name}_${value}`];
    });
    const line = html.slice(0, index).split("\n").length;
    return [element, ...features].map((feature) => ({ feature, line }));
  });
}
