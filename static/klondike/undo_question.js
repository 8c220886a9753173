// Asks before the undo that would make a ranked game assisted. The server says which that is.

const dialog = document.getElementById("undo-question");

/** @returns {Promise<boolean>} Whether the player wants the undo anyway. */
export function askAboutUndo() {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "on"), { once: true });
  });
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  dialog.close(event.submitter.value);
});
