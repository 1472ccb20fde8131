"""Drives the quiz as a student does."""

from baitap.exporters.html.linking import linked

PHONE = {"width": 360, "height": 740}

# Whatever is wider than the screen and not inside a box that the keyboard can scroll.
STICKING_OUT = """async () => {
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { clientWidth, scrollWidth } = document.documentElement;
  const wide = [...document.querySelectorAll("math, table, img, pre, button, .prose")]
    .filter((node) => node.getBoundingClientRect().right > clientWidth)
    .filter((node) => !node.parentNode.closest(".scrolls[tabindex]"));
  return scrollWidth > clientWidth ? ["the page"] : wide.map((node) => node.textContent);
}"""


class Student:
    def __init__(self, page, root):
        self.page, self.root, self.errors = page, root, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def open(self, address="", language="en"):
        """Go to an address; the page loads only if it is not there already."""
        page = f"{self.root}/{language}/index.html"
        if self.page.url == f"{page}#/{address}":
            return self
        if self.page.url.startswith(page):
            self.go(lambda: self.page.evaluate("to => { location.hash = `#/${to}` }", address))
        else:
            self.page.goto(f"{page}#/{address}")
            self.page.wait_for_selector("main:not([aria-busy]) h1")
        return self

    def reload(self):
        self.go(self.page.reload)
        return self

    def go(self, action):
        """Do something that brings another view, and wait for it."""
        self.page.evaluate("document.querySelector('h1').dataset.old = ''")
        action()
        self.page.wait_for_selector("main:not([aria-busy]) h1:not([data-old])")

    def follow(self, words):
        self.go(lambda: self.press(words))

    def press(self, words, position=-1):
        self.page.locator("a, button").filter(has_text=words).nth(position).click()

    def text(self, selector="main"):
        return " ".join(" ".join(self.page.locator(selector).all_inner_texts()).split())

    def options(self):
        return self.page.locator(".option label .prose").all_inner_texts()

    def ticked(self):
        return sorted(self.page.locator(".option:has(:checked) label .prose").all_inner_texts())

    def entries(self):
        return self.page.locator(".entry input").evaluate_all("all => all.map((box) => box.value)")

    def statuses(self):
        return self.page.locator(".field").evaluate_all("all => all.map((f) => f.dataset.status)")

    def pick(self, *options):
        for option in options:
            self.page.locator(".option label").filter(has_text=option).click()

    def choose(self, *options):
        self.pick(*options)
        self.press("Check")
        return self.page.locator(".field").get_attribute("data-status")

    def type(self, entry, position=0):
        """Enter a number and check it. Returns the status."""
        field = self.page.locator(".field:has(.entry)").nth(position)
        field.locator("input").fill(entry)
        self.page.keyboard.press("Enter")
        return field.get_attribute("data-status")

    def start_test(self, **settings):
        self.open("test")
        for name, value in settings.items():
            self.page.fill(f"[name={name}]", str(value))
        self.follow("Start the test")

    def hand_in(self):
        self.press("Hand in")
        self.follow("Hand in")

    def states(self):
        """The state of each question on the contents page, by title."""
        rows = self.page.locator(".chapter a").evaluate_all(
            "rows => rows.map((row) => [row.querySelector('.title').innerText, row.dataset.state])"
        )
        return {title: state for title, state in rows if state != "new"}

    def call(self, module, script, argument):
        """Run `script(exports, argument)` with the exports of one of the quiz's modules."""
        return self.page.evaluate(f"argument => ({script})({linked(module)}, argument)", argument)

    def open_panels(self):
        self.page.locator("[aria-expanded=false]").evaluate_all("all => all.map((b) => b.click())")

    def sticking_out(self):
        return self.page.evaluate(STICKING_OUT)
