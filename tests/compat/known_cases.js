// The check must refuse what is known to break, also after its data or parsers are updated.

import assert from "node:assert/strict";
import { usesInCss } from "./css.js";
import { usesInHtml } from "./html.js";
import { usesInScript } from "./javascript.js";
import { lacking } from "./support.js";

const CASES = [
  {
    read: usesInCss,
    refused: [
      "a { color: light-dark(red, blue) }",
      "a { --ink: red; --ink: color-mix(in srgb, red, blue) }",
      "a { color: red; color: light-dark(var(--ink), blue) }",
      "a { color: rgb(from red r g b) }",
      "a { &:hover { color: red } }",
      "a { b { color: red } }",
      "a { color: red; .b { color: red } }",
      "a { @media print { color: red } }",
      "@media (width < 40rem) { a { color: red } }",
      "@media (scripting: none) { a { color: red } }",
      "@starting-style { a { color: red } }",
      "a:dir(rtl) { color: red }",
      "a { height: 2lh }",
      "a { field-sizing: content }",
      "a { user-select: none }",
      "a { place-content: safe center }",
      'a { content: "x" / "" }',
    ],
    accepted: [
      "@media (max-width: 40rem) { a:has(b) { height: 100dvh; width: 1cqi } }",
      "a { color: red; color: light-dark(red, blue) }",
      "a { -webkit-user-select: none; user-select: none }",
      "@supports (field-sizing: content) { a { field-sizing: content } }",
    ],
  },
  {
    read: usesInScript,
    refused: [
      "card.checkVisibility()",
      "sheet?.showPopover()",
      'sheet.matches(":popover-open")',
      "Object.groupBy(cards, suit)",
      "Promise.withResolvers()",
      "AbortSignal.any([])",
      "hand.union(pack)",
      "requestIdleCallback(think)",
      "navigator.vibrate(9)",
      'list.addEventListener("scrollend", stop)',
      "/(?<=a)b/",
    ],
    accepted: ["cards.at(-1)", "Promise.any([])", "const navigation = 1; show(navigation)"],
  },
  {
    read: usesInHtml,
    refused: ["<div {% if a > b %}popover{% endif %}>", '<button commandfor="menu">', "<search>"],
    accepted: ['<dialog open aria-label="popover">'],
  },
];

for (const { read, refused, accepted } of CASES) {
  const passes = (text) => read(text).every((use) => !lacking(use).length);
  assert.deepEqual([...refused, ...accepted].filter(passes), accepted);
}
