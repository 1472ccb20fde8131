// Reload when a file is saved. The server holds each request until then.
async function watch() {
  const shown = document.documentElement.dataset.revision;
  try {
    const current = await (await fetch(`/revision?shown=${shown}`)).text();
    if (current === shown) watch();
    else location.reload();
  } catch {
    setTimeout(watch, 1000);
  }
}
watch();

document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
addEventListener("keydown", (event) => {
  const relation = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (relation && !event.altKey) document.querySelector(`[rel=${relation}]`)?.click();
});
