// Starts the site, and shows the view that the address names after its #.

import { course, LoadError, say } from "./course.js";
import { button, fill, find, icon } from "./page/dom.js";
import { keepFitted } from "./page/fitting.js";
import { messageView } from "./page/navigation.js";
import { startTheme } from "./page/theme.js";
import { settleMockTest } from "./progress/mock-test.js";
import { store } from "./progress/store.js";
import { homeView } from "./views/home-view.js";
import { mockView } from "./views/mock-view.js";
import { questionView } from "./views/question-view.js";
import { nextInRound, startRound } from "./views/retry.js";

/** @import { Content } from "./types.js" */

let latestRender = 0;
let homeScroll = 0;

function route() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return ["q"]; // a mangled link names no question
  }
}

/**
 * @param {string[]} route
 * @returns {Content | Promise<Content>}
 */
function viewOf([section, ...rest]) {
  if (section === "test") return mockView(rest[0]);
  if (section === "retry" && !rest[0]) return startRound();
  if (section === "retry-after") return nextInRound(rest[0]);
  if (section === "q" || section === "retry") return questionView(section, rest[0], rest[1]);
  return homeView();
}

async function currentView() {
  try {
    await settleMockTest();
    return await viewOf(route());
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    return messageView(
      "quiz.not_loaded",
      button("", () => location.reload(), say("quiz.reload")),
    );
  }
}

function isHome() {
  return document.querySelector("main .filters") !== null;
}

/** @param {{moveFocus?: boolean}} [options] */
async function render({ moveFocus = true } = {}) {
  const main = find(document, "main");
  const ticket = ++latestRender;
  if (isHome()) homeScroll = scrollY;
  main.setAttribute("aria-busy", "true");
  const view = await currentView();
  if (ticket !== latestRender || !view) return;
  fill(main, view).removeAttribute("aria-busy");
  const heading = find(main, "h1");
  document.title = isHome() ? course.title : `${heading.textContent} · ${course.title}`;
  document.body.classList.toggle("at-home", isHome());
  for (const other of document.links) if (other.hreflang) other.hash = location.hash;
  heading.tabIndex = -1;
  if (moveFocus) heading.focus({ preventScroll: true });
  scrollTo(0, isHome() ? homeScroll : 0);
}

addEventListener("DOMContentLoaded", () => {
  history.scrollRestoration = "manual";
  find(document, "#home-link").prepend(icon("back"));
  startTheme(find(document, "#theme"));
  keepFitted(find(document, "main"));
  addEventListener("hashchange", () => render());
  addEventListener("pageshow", ({ persisted }) => persisted && render());
  addEventListener("storage", ({ key }) => {
    if (isHome() && key?.startsWith(store.prefix)) render({ moveFocus: false });
  });
  render({ moveFocus: false });
});
