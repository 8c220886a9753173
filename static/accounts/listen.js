// On a page with no table, a socket only for notices. It also tells friends that we are online.

import { Socket } from "../games/socket.js";
import { showNotice } from "./notices.js";

new Socket("/notices/", { message: ({ notice }) => notice && showNotice(notice) }, 25_000);
