// The others' progress, above a racer's board.

import { toast } from "../../games/page.js";
import { refresh } from "../queue.js";
import { follow } from "./follow.js";

follow((strip, news) => {
  // The clock, or another device, may have ended this game.
  if ("ended" in strip.dataset) refresh();
  if (news.length) toast(news.join(" · "));
});
