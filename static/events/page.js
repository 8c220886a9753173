// An event's page: it follows the event, and turns to another round or group without a reload.

import { showNotice } from "../accounts/notices.js";
import { follow } from "./follow.js";

const look = follow({ notice: showNotice });

function showCurrentTabs() {
  for (const tab of document.querySelectorAll(".draw .tabs [aria-current]")) {
    const [own, row] = [tab, tab.parentElement].map((element) => element.getBoundingClientRect());
    tab.parentElement.scrollBy(own.left + own.width / 2 - row.left - row.width / 2, 0);
  }
}

document.addEventListener("click", async (click) => {
  const tab = click.target.closest(".draw .tabs a");
  if (!tab || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  const { href, pathname, search } = tab;
  if (!(await look(pathname + search))) return location.assign(href);
  history.replaceState(null, "", pathname + search);
  showCurrentTabs();
});

showCurrentTabs();
