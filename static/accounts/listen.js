// On a page with no table, a socket only for notices. It also tells friends that we are online.

import { Socket } from "../games/socket.js";
import { showNotice } from "./notices.js";
import { fetchSummons, followSocket } from "./summons.js";

function message({ notice, summons }) {
  if (notice) showNotice(notice);
  if (summons) fetchSummons(summons);
}

new Socket("/notices/", { message, state: followSocket }, 25_000);
