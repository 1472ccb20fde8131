// Reload when a file is saved.

const POLL_MILLISECONDS = 150;
const shown = document.querySelector("meta[name=revision]")?.getAttribute("content");

async function watchFiles() {
  const current = await fetch("/revision").then(
    (response) => response.text(),
    () => shown,
  );
  if (current === shown) setTimeout(watchFiles, POLL_MILLISECONDS);
  else location.reload();
}

watchFiles();
