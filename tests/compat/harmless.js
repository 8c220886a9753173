// What we use though one of our browsers lacks it, and why that does no harm.
// A feature's parts are excused with it, and only in `file` if that is given.

export const HARMLESS = [
  { feature: "css.properties.cursor", why: "An iPhone has no cursor." },
  { feature: "css.properties.resize", why: "We only turn it off." },
  { feature: "css.properties.text-wrap", why: "The lines of a heading are less even." },
  { feature: "css.properties.font-family.ui-monospace", why: "`monospace` follows it." },
  { feature: "css.properties.text-size-adjust", why: "It turns off a habit of phones." },
  { feature: "css.properties.-webkit-tap-highlight-color", why: "It turns off a habit of phones." },
  { feature: "css.properties.-webkit-touch-callout", why: "It turns off a habit of iPhones." },
  { feature: "css.selectors.-webkit-progress-bar", why: "Firefox has no such part to hide." },
  { feature: "css.selectors.-webkit-progress-value", why: "`::-moz-progress-bar` stands beside it." },
  { feature: "css.selectors.-moz-progress-bar", why: "`::-webkit-progress-value` stands beside it." },

  { feature: "html.elements.meta.name", why: "The viewport and the theme's colour are for phones." },
  { feature: "html.elements.link.rel", why: "Icons and the manifest are only offered." },
  { feature: "html.global_attributes.autocapitalize", why: "It is for keyboards on a screen." },
  { feature: "html.global_attributes.autofocus", why: "A question's first button is its harmless one anyway." },

  { feature: "api.Navigator.share", file: "cardsite/site.js", why: "Its button shows only where it exists." },
  { feature: "api.Element.contextmenu_event", file: "klondike/pointer.js", why: "We only turn the menu off." },
  { feature: "api.Window.beforeunload_event", file: "klondike/main.js", why: "The page itself says when a move is unsaved." },

  { feature: "api.Document.moveBefore", file: "htmx-4.js", why: "htmx looks for it first." },
  { feature: "api.Document.parseHTMLUnsafe_static", file: "htmx-4.js", why: "htmx looks for it first." },
  { feature: "api.Document.startViewTransition", file: "htmx-4.js", why: "htmx looks for it first." },
  { feature: "api.IntersectionObserver.delay", file: "htmx-4.js", why: "It is htmx's own `delay`." },
  { feature: "api.HTMLInputElement.capture", file: "htmx-4.js", why: "It is htmx's own `capture`." },
  { feature: "api.CSSStyleSheet.replaceSync", file: "htmx-4.js", why: "We turn `includeIndicatorCSS` off." },
  { feature: "api.Document.adoptedStyleSheets", file: "htmx-4.js", why: "We turn `includeIndicatorCSS` off." },
  { feature: "api.Window.navigation", file: "htmx-4.js", why: "We turn `history` off." },
];
