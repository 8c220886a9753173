// What every page does: open its sheets, send a form only once, share a link.

import "./old_browsers.js";
import "./preferences.js";
import "./sheets.js";
import "./token.js";

// A double click on "New deal" would otherwise deal twice, and give the first game up.
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - submittedAt < 1500) event.preventDefault();
  else submittedAt = event.timeStamp;
});
addEventListener("pageshow", () => (submittedAt = -Infinity));

// htmx would show any error page, and redraw a polled part that has not changed.
const lastPolled = new WeakMap();
document.addEventListener("htmx:before:swap", (event) => {
  const { target, response, text } = event.detail.ctx;
  if (!response) return;
  // A proxy's error page is HTML too, but does not carry the mark.
  const isWanted = "swapRefusals" in target.dataset ? text.includes("data-swap-refusals") : response.status < 400;
  if (!isWanted || lastPolled.get(target) === text) event.preventDefault();
  else if ("swapChanges" in target.dataset) lastPolled.set(target, text);
});

document.documentElement.toggleAttribute("data-can-share", "share" in navigator);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy ?? button.dataset.share);
  if (button.dataset.share) {
    // Closing the share sheet without choosing is reported as an error.
    return navigator.share({ [field.type === "url" ? "url" : "text"]: field.value }).catch(() => {});
  }
  field.select();
  // The clipboard API is missing on plain HTTP, which is how a home network is served.
  await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
  button.querySelector("span").textContent = button.dataset.done;
});
