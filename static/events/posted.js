// A page that answers a form takes the place of a plain visit, so Back and a reload send nothing again.

const address = document.getElementById("event")?.dataset.source ?? location.href;
history.replaceState(null, "", address);
