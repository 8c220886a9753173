// A new event starts in the browser's time zone, and takes the house rules of the club chosen.

const form = document.getElementById("setup");
const { time_zone: zone, club, starts_at: start } = form.elements;

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isOffered = [...zone.options].some(({ value }) => value === own);
if (isOffered && !start.value && zone.value === "UTC") zone.value = own;

club?.addEventListener("change", () => {
  const rules = JSON.parse(document.getElementById("rules-of-clubs").textContent)[club.value];
  for (const [name, value] of Object.entries(rules ?? {})) form.elements[name].value = String(value);
});

form.querySelector(".errorlist")?.parentElement.scrollIntoView({ block: "center" });
