// Counts down the time that a match has left to turn up. The page may be patched at any moment.

const ends = new WeakMap();
const two = (number) => String(Math.floor(number)).padStart(2, "0");

function tick() {
  for (const timer of document.querySelectorAll(".hold-ups [data-seconds-left]")) {
    // From the server's count, since this device's clock may be wrong.
    const told = `${timer.dateTime} ${timer.dataset.secondsLeft}`;
    if (ends.get(timer)?.told !== told) ends.set(timer, { told, at: Date.now() + 1000 * timer.dataset.secondsLeft });
    const left = Math.max(0, Math.round((ends.get(timer).at - Date.now()) / 1000));
    const minutes = left < 3600 ? Math.floor(left / 60) : `${Math.floor(left / 3600)}:${two((left / 60) % 60)}`;
    timer.textContent = `${minutes}:${two(left % 60)}`;
  }
}

tick();
setInterval(tick, 1000);
