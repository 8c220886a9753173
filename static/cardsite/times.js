// Shows times in the reader's own zone, and counts down. Without it they are in UTC, and still.

const { lang } = document.documentElement;
// The browser's own tag has the region, which decides between 13:00 and 1:00 PM.
const regional = navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang;
// A region may also bring digits and a calendar of its own, unlike those on the rest of the page.
const locale = new Intl.Locale(regional, { calendar: "gregory", numberingSystem: "latn" }).toString();
const DAY = 86_400_000;

const midnight = (date) => new Date(date).setHours(0, 0, 0, 0);

function moment(date) {
  const days = Math.round((midnight(date) - midnight(new Date())) / DAY);
  const day = days === 0 || days === -1
    ? new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(days, "day")
    : date.toLocaleDateString(locale, { day: "numeric", month: "short", year: days < -300 ? "numeric" : undefined });
  return `${day[0].toLocaleUpperCase(locale)}${day.slice(1)} ${time(date)}`;
}

const time = (date) => date.toLocaleTimeString(locale, { timeStyle: "short" });

function dayParts(date) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return { weekday: "short", day: "numeric", month: "short", year };
}

const dayOf = (date) => date.toLocaleDateString(locale, dayParts(date));
const appointment = (date) => date.toLocaleString(locale, { ...dayParts(date), hour: "numeric", minute: "2-digit", timeZoneName: "short" });

const two = (number) => String(Math.floor(number)).padStart(2, "0");

// Chromium has no dates in Kyrgyz and would write English ones. Figures are in no language.
const inFigures = {
  day: (date) => `${two(date.getDate())}.${two(date.getMonth() + 1)}.${date.getFullYear()}`,
  time: (date) => `${date.getHours()}:${two(date.getMinutes())}`,
  moment: (date) => `${inFigures.day(date)} ${inFigures.time(date)}`,
  appointment(date) {
    const parts = new Intl.DateTimeFormat("en", { timeZoneName: "short" }).formatToParts(date);
    return `${inFigures.moment(date)} ${parts.find(({ type }) => type === "timeZoneName").value}`;
  },
};
const styles = Intl.DateTimeFormat.supportedLocalesOf(locale).length ? { moment, time, day: dayOf, appointment } : inFigures;

/** Call this again for markup that arrives later. @param {ParentNode} part */
export function showLocalTimes(part) {
  for (const element of part.querySelectorAll("time[data-local]")) {
    element.textContent = styles[element.dataset.local](new Date(element.dateTime));
  }
}

showLocalTimes(document);

for (const element of document.querySelectorAll("[data-countdown]")) {
  // From the server's count, since this device's clock may be wrong.
  const end = Date.now() + 1000 * element.dataset.countdown;
  const timer = setInterval(tick, 1000);
  function tick() {
    const left = Math.round((end - Date.now()) / 1000);
    element.querySelector("[role=timer]").textContent = `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)}`;
    if (left > 0) return;
    clearInterval(timer);
    element.hidden = true;
    element.nextElementSibling.hidden = false;
  }
  tick();
}
