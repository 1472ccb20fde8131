// Starts the site, and shows the view that the address names after its #.
"use strict";

let latestRender = 0;
let homeScroll = 0;

function route() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return ["q"]; // a mangled link names no question
  }
}

function viewOf([section, ...rest]) {
  if (section === "test") return mockView(...rest);
  if (section === "retry-after" || (section === "retry" && !rest[0])) return retryView(...rest);
  if (section === "q" || section === "retry") return questionView(section, ...rest);
  return homeView();
}

/** As a view's result, it leaves the page as it is until the new address is shown. */
function redirect(address) {
  location.replace(address);
  return null;
}

function messageView(key, ...actions) {
  const back = link("primary", "#/", say("quiz.contents"));
  return el(
    "div",
    { class: "card message" },
    el("h1", {}, say(key)),
    el("div", { class: "actions" }, actions, back),
  );
}

async function currentView() {
  try {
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

async function render({ moveFocus = true } = {}) {
  const main = document.getElementById("main");
  const ticket = ++latestRender;
  if (isHome()) homeScroll = scrollY;
  main.setAttribute("aria-busy", "true");
  const view = await currentView();
  if (ticket !== latestRender || !view) return;
  fill(main, view).removeAttribute("aria-busy");
  const heading = main.querySelector("h1");
  document.title = isHome() ? course.title : `${heading.textContent} · ${course.title}`;
  document.body.classList.toggle("at-home", isHome());
  for (const other of document.querySelectorAll(".masthead [hreflang]")) other.hash = location.hash;
  heading.tabIndex = -1;
  if (moveFocus) heading.focus({ preventScroll: true });
  scrollTo(0, isHome() ? homeScroll : 0);
}

addEventListener("DOMContentLoaded", () => {
  history.scrollRestoration = "manual";
  document.getElementById("home-link").prepend(icon("back"));
  startTheme(document.getElementById("theme"));
  keepFitted(document.getElementById("main"));
  addEventListener("hashchange", () => render());
  addEventListener("pageshow", ({ persisted }) => persisted && render());
  addEventListener("storage", ({ key }) => {
    if (isHome() && key?.startsWith(store.prefix)) render({ moveFocus: false });
  });
  render({ moveFocus: false });
});
