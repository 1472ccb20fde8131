"""Finding one's way, layout, accessibility, and what the site loads."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.exporters.html.quiz_course import build_site, question


def test_filters_narrow_the_list_and_the_way_through_it(student):
    student.open().page.get_by_label("Difficulty").select_option("advanced")
    assert student.text(".title") == "Primes"
    student.page.get_by_label("Kind").select_option("exercise")
    assert "No question matches" in student.text()
    student.page.get_by_label("Difficulty").select_option("")
    assert student.text(".title") == "Edge Essay Trip"
    student.page.get_by_label("Kind").select_option("choice")
    student.follow("Truth")
    student.follow("Next")
    assert "Wide" in student.text("h1")


def test_bad_links_and_missing_data_get_a_message(new_student, site, tmp_path):
    shutil.copytree(site, tmp_path / "html", ignore=shutil.ignore_patterns("data"))
    student = new_student((tmp_path / "html").as_uri())
    assert "not in the course" in student.open("q/%E0%A4").text()
    assert "could not be loaded" in student.open("q/trip").text()
    shutil.copytree(site / "en/data", tmp_path / "html/en/data")
    student.follow("Reload")
    assert student.text("h1") == "Trip"


def test_authors_text_stays_text(student):
    student.open("q/wide")
    assert student.text("h1") == "</script><b>Wide</b>"
    assert '<script>window.broken = 1</script> a<b ]]> {{Front}} "q" &amp;' in student.text()
    assert student.choose("<img src=x") == "right"
    assert student.page.evaluate("window.broken") is None
    picture = student.page.get_by_alt_text('A "red" <strip>')
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") == 900


def test_wide_things_wrap_or_scroll_in_their_own_box(student):
    for width in (360, 320):
        student.page.set_viewport_size({"width": width, "height": 740})
        student.open("q/wide").open_panels()
        assert student.sticking_out() == []
    first_sum = student.page.locator(".display").first
    assert "scrolls" not in first_sum.get_attribute("class")
    terms = "+".join(f"{n}x{n}" for n in range(1, 25))
    assert first_sum.text_content() == f"{terms}=y"


def test_a_screen_reader_gets_mathml_with_whole_numbers(student):
    student.open("q/wide")
    assert student.page.locator("math msup > mn:first-child").text_content() == "4\u00a0096,5"
    tree = student.page.context.new_cdp_session(student.page).send("Accessibility.getFullAXTree")
    roles = {node["role"]["value"] for node in tree["nodes"] if not node["ignored"]}
    assert {"MathMLMath", "MathMLFraction"} <= roles
    options = [node["name"]["value"] for node in tree["nodes"] if node["role"]["value"] == "radio"]
    assert any(name.endswith("+ 23 x_23 + 24 x_24)/3") for name in options)


def test_the_keyboard_is_enough(student):
    def tab_to(selector):
        for _ in range(30):
            student.page.keyboard.press("Tab")
            if student.page.locator(selector).and_(student.page.locator(":focus")).count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    keyboard = student.open().page.keyboard
    tab_to(".chapter a:has-text('Truth')")
    student.go(lambda: keyboard.press("Enter"))
    for key in ("Tab", "Space", "ArrowDown", "ArrowDown", "Enter"):
        keyboard.press(key)
    assert student.text(".notice") == "Correct"
    tab_to(".next")
    student.go(lambda: keyboard.press("Enter"))
    tab_to(".entry input")
    keyboard.type("0.3\n")
    assert student.text(".notice") == "Correct"


def test_the_theme_follows_the_device_until_one_is_chosen(student):
    def is_dark():
        colour = student.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").partition(",")[0]) < 128

    student.page.emulate_media(color_scheme="dark")
    student.open()
    assert is_dark()
    student.page.get_by_label("Dark theme").click()
    student.open("", "vi")
    assert not is_dark()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(student, scheme):
    def audit():
        assert student.sticking_out() == []
        results = Axe().run(student.page, options={"resultTypes": ["violations"], "preload": False})
        assert not results.violations_count, results.generate_report()

    student.page.emulate_media(color_scheme=scheme)
    student.open("q/trip").open_panels()
    for position, entry in enumerate(["300", "30000", "72", "x"]):
        student.type(entry, position)
    audit()
    student.open("q/wide")
    student.choose("24")
    audit()
    for address in ("", "test"):
        student.open(address)
        audit()
    student.follow("Start the test")
    student.pick("Hue")
    audit()
    student.press("Hand in")
    audit()
    student.follow("Hand in")
    audit()


def test_it_works_under_a_sub_path_and_asks_nothing_of_other_places(new_student, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        student = new_student(f"http://127.0.0.1:{server.server_port}/out/html")
        asked, statuses = [], set()
        student.page.on("request", lambda request: asked.append(request.url))
        student.page.on("response", lambda response: statuses.add(response.status))
        student.open("q/wide").follow("Tiếng Việt")
        student.page.wait_for_load_state()
        server.shutdown()
    assert statuses == {200}
    assert all(url.startswith(f"{student.root}/") for url in asked)


def test_a_course_may_have_one_language_or_a_third(new_student, tmp_path):
    french = {"bank/locales/fr.toml": '[quiz]\ncheck = "Vérifier"\n[numbers]\ndecimal_sign = ","\n'}
    site = build_site(tmp_path, "--variants=1", languages=["en", "fr"], changes=french)
    student = new_student(site.as_uri())
    student.open("q/edge").follow("FR")
    assert student.type("0.3") == "right"
    assert "Vérifier" in student.text() and "Read as 0,3 m" in student.text()
    build_site(tmp_path, "--variants=1", languages=["en"])
    assert student.open().page.locator("[hreflang]").count() == 0


def test_many_variants_are_spread_over_small_files(new_student, site, tmp_path):
    large = build_site(tmp_path, "--variants=200", "--lang=en")
    assert max(path.stat().st_size for path in large.glob("en/data/*")) < 101_000
    student = new_student(large.as_uri())
    assert "Variant trip.P200." in student.open("q/trip/200").text()
    assert (large / "en/index.html").stat().st_size <= (site / "en/index.html").stat().st_size


def test_the_same_course_gives_the_same_bytes(site, tmp_path):
    def contents(root):
        return {path.relative_to(root): path.read_bytes() for path in root.rglob("*.*")}

    assert contents(build_site(tmp_path, "--variants=3")) == contents(site)


def test_the_scripts_add_no_global_name(student):
    student.page.add_init_script("window.before = Object.getOwnPropertyNames(window)")
    student.open("q/trip")
    added = "Object.getOwnPropertyNames(window).filter((name) => !before.includes(name))"
    assert [name for name in student.page.evaluate(added) if "playwright" not in name] == ["before"]
    assert student.page.evaluate("[typeof course, typeof Rational]") == ["undefined"] * 2


def test_a_solution_opens_on_the_screen(student):
    student.page.set_viewport_size({"width": 360, "height": 500})
    button = student.open("q/trip").page.get_by_role("button", name="Solution").first
    button.evaluate("button => button.scrollIntoView({ block: 'end' })")
    button.click()
    panel = student.page.locator(".solution").bounding_box()
    assert (
        0
        < panel["y"]
        < panel["y"] + panel["height"]
        <= student.page.locator(".bar").bounding_box()["y"]
    )


def test_the_givens_include_a_table_of_an_earlier_part_with_its_columns_apart(
    new_student, tmp_path
):
    table = "| n | m |\n|--:|--:|\n| 192 | 439 |"
    body = f"Data.\n\n## Part one\n\n{table}\n\n- [=] 1\n\n## Part two\n\nAdd.\n\n- [=] 631\n"
    changes = {"data.md": question("", "Data", body, ["en"])}
    site = build_site(tmp_path, "--only=data", languages=["en"], changes=changes)
    student = new_student(site.as_uri())
    student.open("q/data").press("Givens")
    assert student.text("dialog td") == "192 439"
    rule = "cell => getComputedStyle(cell).borderLeftWidth"
    assert student.page.locator("dialog td").last.evaluate(rule) == "1px"


def test_the_front_page_leads_into_each_language(student, site, tmp_path):
    student.page.goto((site / "index.html").as_uri())
    assert student.text("a") == "Test English Test Tiếng Việt"
    student.press("Tiếng Việt")
    student.page.wait_for_selector("text=Đã trả lời 0/7")
    student.page.goto((build_site(tmp_path, "--only=edge", "--lang=en") / "index.html").as_uri())
    student.page.wait_for_selector("text=Answered 0/1")
