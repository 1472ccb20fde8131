// What every local page does: say when its server is gone, and step with the arrow keys.

const POLL_MILLISECONDS = 1000;

async function watchServer() {
  const answered = await fetch("/base.js").then(
    () => true,
    () => false,
  );
  document.getElementById("server-gone")?.toggleAttribute("hidden", answered);
  setTimeout(watchServer, POLL_MILLISECONDS);
}

/** @param {KeyboardEvent} event */
function step(event) {
  const relation = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  const isTyping = document.activeElement?.matches("input, select, textarea");
  const link = document.querySelector(`a[rel=${relation}]`);
  if (link instanceof HTMLElement && !isTyping && !event.altKey) link.click();
}

watchServer();
addEventListener("keydown", step);
document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest" });
