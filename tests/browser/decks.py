"""What every deck and page must pass, live or exported."""

import re

SIZES = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
RAW_LATEX = re.compile(r"\\[a-zA-Z]{2,}|\$[^$\n]+\$|[\ue000\ue001]")

_EVERY_SLIDE = """async () => {
    const slides = [];
    for (let index = 0; index < Reveal.getTotalSlides(); index++) {
        Reveal.slide(index, 0, -1);
        const slide = Reveal.getCurrentSlide();
        const given = [...slide.querySelectorAll(".content details")].some(answer => answer.open);
        while (Reveal.nextFragment());
        await Promise.all([...slide.querySelectorAll("img")].map(i => i.decode().catch(() => {})));
        const room = slide.getBoundingClientRect();
        const outside = box => box.width && (box.left < room.left - 1 || box.top < room.top - 1
            || box.right > Math.min(room.right, innerWidth) + 1
            || box.bottom > Math.min(room.bottom, innerHeight) + 1);
        const content = slide.querySelector(".content");
        slides.push({
            heading: slide.querySelector("h1, h2, h3")?.innerText,
            given,
            folded: content.querySelectorAll("details:not([open])").length,
            overflowing: [...content.querySelectorAll(":not(svg *, math, math *, .noUi-origin)")]
                .filter(part => outside(part.getBoundingClientRect())
                    || part.matches("pre") && part.scrollWidth > part.clientWidth + 1)
                .map(part => part.outerHTML.slice(0, 80)),
            broken: [...content.querySelectorAll("img")]
                .filter(image => image.complete && !image.naturalWidth || !image.alt).length,
            figures: content.querySelectorAll(".figure").length,
            pictures: content.querySelectorAll(".figure img").length,
            scale: Number(content.style.scale),
            text: content.innerText,
        });
    }
    return slides;
}"""


def watch(page, home):
    """Block requests that leave `home`. The list gathers those, and every failure in the page."""
    troubles = []

    def refuse(route):
        troubles.append(f"outside request: {route.request.url}")
        route.abort()

    page.context.route(re.compile(f"^(?!{re.escape(home)})"), refuse)
    page.context.on("weberror", lambda failure: troubles.append(str(failure.error)))
    page.context.on(
        "console", lambda said: said.type == "error" and troubles.append((said.text, said.location))
    )
    return troubles


def settle(page):
    """Wait for fonts and pictures, and for the slides to be fitted to them."""
    page.wait_for_selector(".reveal.ready", timeout=120_000)
    page.evaluate("""async () => {
        await document.fonts.ready;
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    }""")


def check_every_slide(page, smallest_scale=0.85):
    """Page through the deck at both sizes, with its answers opened. Returns what it saw."""
    for size in SIZES:
        page.set_viewport_size(size)
        settle(page)
        assert page.evaluate("Reveal.getScale()") == size["width"] / 1280
        slides = page.evaluate(_EVERY_SLIDE)
        for slide in slides:
            assert not (slide["given"] or slide["folded"] or slide["broken"]), slide
            assert slide["overflowing"] == [], slide
            assert slide["pictures"] == slide["figures"], slide
            assert slide["scale"] >= smallest_scale, slide
            assert not re.search(r"model not found|Loading widget|A still\.", slide["text"]), slide
    check_prose(page)
    return slides


def check_prose(page):
    """No formula is left as LaTeX, in notes and folded answers either."""
    assert page.locator(".unread-maths").all_text_contents() == []
    prose = page.evaluate("""() => {
        const copy = document.querySelector("main").cloneNode(true);
        copy.querySelectorAll("pre, code, script, style").forEach(part => part.remove());
        return copy.textContent;
    }""")
    assert RAW_LATEX.findall(prose) == []


def slide_number(page):
    return page.evaluate("Reveal.getIndices().h")


def speaker_view(page):
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    return opening.value
