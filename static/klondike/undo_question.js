// Asks before the undo that would make a ranked game assisted. The server says which that is.

const dialog = document.getElementById("undo-question");

/** @returns {Promise<"on" | "casual" | "">} How the player agreed to the undo, if they did. */
export function askAboutUndo() {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue), { once: true });
  });
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter.value === "casual") document.getElementById("again").elements.ranked.value = "off";
  dialog.close(event.submitter.value);
});
