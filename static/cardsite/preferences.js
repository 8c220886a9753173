// Applies a setting as it changes and saves it alone. One that cannot be saved goes back.

const PATIENCE = 8000;

const form = document.querySelector("[data-preferences]");
const page = document.documentElement;

/** What the server is known to have, for each setting that was touched. */
const saved = new Map();
// One at a time, so that the last change wins and a stranger becomes only one guest.
let saving = Promise.resolve();

form?.addEventListener("change", ({ target }) => {
  const { name } = target;
  if (!saved.has(name)) saved.set(name, page.getAttribute(`data-${name}`));
  show(name, target.type === "checkbox" ? String(target.checked) : target.value);
  form.querySelector(".unsaved")?.remove();
  saving = saving.then(() => save(target));
});

async function save(control) {
  const { name } = control;
  const value = page.getAttribute(`data-${name}`);
  const body = new URLSearchParams(new FormData(form));
  body.set("only", name);
  const options = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
  const answer = await fetch(form.action, { ...options, signal: AbortSignal.timeout(PATIENCE) }).catch(() => {});
  if (answer?.status === 204) return saved.set(name, value);
  show(name, saved.get(name));
  const line = { className: "notice bad unsaved", textContent: form.dataset.unsaved };
  const notice = Object.assign(document.createElement("p"), line);
  notice.setAttribute("role", "alert");
  form.querySelector(".unsaved")?.remove();
  control.closest(".switch, fieldset").after(notice);
  notice.scrollIntoView({ block: "nearest" });
}

function show(name, value) {
  page.setAttribute(`data-${name}`, value);
  const control = form.elements[name];
  if (control.type === "checkbox") control.checked = value === "true";
  else control.forEach((radio) => (radio.checked = radio.value === value));
}
