// A browser that is too old for our scripts gets the pages as they are without any.
//
// Written in ES5, which they all read. A module that imports this stops here in such a browser.

if (!(window.CSS && CSS.supports("container-type", "size") && CSS.supports("selector(:has(*))"))) {
  [].forEach.call(document.querySelectorAll("noscript"), function (part) {
    part.insertAdjacentHTML("afterend", part.textContent);
  });
  throw new Error("This browser is too old for the scripts, so the plain forms are shown.");
}
