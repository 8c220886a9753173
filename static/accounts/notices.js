// Shows an invitation or a friend's request over whichever page is open.

const SHOWN_FOR = 60_000;

document.addEventListener("keydown", ({ key }) => key === "Escape" && document.getElementById("notices")?.replaceChildren());

/** @param {{text: string, label: string, url: string}} notice */
export function showNotice({ text, label, url }) {
  const area = document.getElementById("notices");
  if (!area || !text) return;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const card = make("p");
  const close = make("button", { className: "button quiet", textContent: area.dataset.close });
  close.onclick = () => card.remove();
  card.append(make("span", { textContent: text }), make("a", { className: "button primary", href: url, textContent: label }), close);
  area.replaceChildren(card);
  setTimeout(() => card.remove(), SHOWN_FOR);
}
