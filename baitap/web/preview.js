// Reload when a file is saved, and mark the questions that are broken or not in use.

/** @typedef {{revision: string, marks: Record<string, string>}} News */

const POLL_MILLISECONDS = 150;
const revision = document.querySelector("meta[name=revision]")?.getAttribute("content");
let shownMarks = "";

/** @param {News["marks"]} marks */
function showMarks(marks) {
  if (JSON.stringify(marks) === shownMarks) return;
  shownMarks = JSON.stringify(marks);
  const byId = new Map(Object.entries(marks));
  for (const link of document.querySelectorAll("nav [data-mark]")) {
    link.setAttribute("data-mark", byId.get(link.textContent ?? "") ?? "");
  }
}

async function watchFiles() {
  /** @type {News | null} */
  const news = await fetch("/news")
    .then((response) => response.json())
    .catch(() => null);
  if (news && news.revision !== revision) {
    location.reload();
    return;
  }
  if (news) showMarks(news.marks);
  setTimeout(watchFiles, POLL_MILLISECONDS);
}

watchFiles();
