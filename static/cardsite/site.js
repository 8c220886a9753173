// What every page does: apply settings as they change, and send a form only once.

document.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-preferences]")) return;
  const value = target.type === "checkbox" ? target.checked : target.value;
  document.documentElement.setAttribute(`data-${target.name}`, value);
});

// A double click on "New deal" would otherwise deal twice, and give the first game up.
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - submittedAt < 1500) event.preventDefault();
  else submittedAt = event.timeStamp;
});
addEventListener("pageshow", () => (submittedAt = -Infinity));
