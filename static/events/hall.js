// The hall's screen follows the event, and turns its own pages.

import { follow } from "./follow.js";

const PAGE_SHOWN_FOR = 10_000;

const look = follow();
setInterval(() => look(document.getElementById("event").dataset.next), PAGE_SHOWN_FOR);
