"""The explorers in a real JupyterLab, worked by keyboard. `page` fails on any outside request."""

import shutil

import nbformat
from playwright.sync_api import expect

from cluster_lessons.resources import NOTEBOOKS
from cluster_lessons.views import explore

expect.set_options(timeout=30_000)


def write(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def finish(page):
    """Wait for the last cell, so that the kernel is free and the page has stopped scrolling."""
    page.wait_for_function(
        """() => [...jupyterapp.shell.currentWidget.content.model.cells]
            .filter(cell => cell.type === 'code').at(-1).executionCount"""
    )


def reveal(page, call):
    """Scroll to the cell that holds `call`, and return its explorer."""
    page.evaluate(
        """call => {
            const notebook = jupyterapp.shell.currentWidget.content;
            return notebook.scrollToItem(notebook.widgets.findIndex(cell =>
                cell.model.type === 'code' && cell.model.sharedModel.source.includes(call)));
        }""",
        call,
    )
    return page.locator(".jp-CodeCell", has_text=call).first.locator(".widget-vbox")


def test_a_lesson_runs_and_its_explorer_follows_the_keyboard(lab, tmp_path):
    shutil.copy(NOTEBOOKS / "03_linkage_methods.ipynb", tmp_path)
    page = lab("03_linkage_methods.ipynb")
    finish(page)
    explorer = reveal(page, "cl.explore.linkage(")
    sentence, picture = explorer.locator("[data-part=sentence]"), explorer.locator(".cl-explorer")
    expect(sentence).to_contain_text("starts as a cluster of its own")
    size, slider = picture.bounding_box(), explorer.get_by_role("slider")

    for key, step in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        slider.press(key)
        expect(sentence).to_contain_text(f"Step {step}:")
        expect(explorer.locator("[data-part=links] polyline")).to_have_count(step)
    expect(explorer.locator("[data-part=arithmetic]")).to_contain_text("min(")

    page.keyboard.press("Tab")  # the slider's number
    page.keyboard.press("Tab")  # the menu of methods
    page.keyboard.press("ArrowDown")
    expect(explorer.locator("[data-part=arithmetic]")).to_contain_text("max(")

    explorer.get_by_role("button", name="Next").press("Space")
    expect(sentence).to_contain_text("Step 2:")
    explorer.locator(".widget-play button").first.press("Space")
    expect(sentence).to_contain_text("The tree is complete")
    assert picture.bounding_box()["height"] == size["height"]

    assert size["width"] > 600
    page.set_viewport_size({"width": 900, "height": 720})
    page.wait_for_function(
        "box => box.getBoundingClientRect().right <= 900", arg=picture.element_handle()
    )


def test_every_slider_answers_an_arrow_key_in_the_dark_theme(lab, page, tmp_path):
    table = (
        "import cluster_lessons as cl\ncl.setup('zh')\n"
        "table = cl.load('urban_consumption').rename({'上海': '$a$ <b>'})"
    )
    calls = [f"cl.explore.{name}(table)" for name in explore.__all__]
    write(tmp_path / "all.ipynb", table, *calls)
    page.set_viewport_size({"width": 1366, "height": 635})
    page = lab("all.ipynb")
    finish(page)
    page.evaluate(
        "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")

    for call in calls:
        explorer = reveal(page, call)
        picture = explorer.locator(".cl-explorer")
        expect(picture).to_contain_text("$a$ <b>")
        expect(picture.locator("text").first).to_have_css("fill", "rgb(255, 255, 255)")
        window = page.locator(".jp-Notebook").bounding_box()
        assert explorer.bounding_box()["height"] <= window["height"], call
        for slider in explorer.get_by_role("slider").all():
            before = picture.inner_html()
            slider.press("ArrowRight")
            page.wait_for_function(
                "([box, old]) => box.querySelector('.cl-explorer').innerHTML !== old",
                arg=[explorer.element_handle(), before],
            )
        assert picture.locator("mjx-container, b").count() == 0


def test_a_table_of_ones_own_by_keys_and_mouse_then_saved_and_reopened(lab, page, tmp_path):
    towns = (
        "import cluster_lessons as cl, numpy as np, pandas as pd\n"
        "names = [f'Xinjiang Ili Kazakh Autonomous Prefecture town {n}' for n in range(200)]\n"
        "table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), names)"
    )
    towns += "\ntable.columns = [f'Income of rural households in the year {n}' for n in range(3)]"
    calls = ["distances(table)", "cut(table, k=9)", "grouping(table)", "kmeans(table, 10)"]
    write(tmp_path / "towns.ipynb", towns, *(f"cl.explore.{call}" for call in calls))
    page.set_viewport_size({"width": 1366, "height": 635})
    finish(lab("towns.ipynb"))
    expect(page.locator(".cl-stand-in:visible")).to_have_count(0)

    window = page.locator(".jp-Notebook").bounding_box()
    for call in calls:
        assert reveal(page, call).bounding_box()["height"] <= window["height"], call

    explorer = reveal(page, "explore.distances")
    menu = explorer.locator("select").first
    assert len(set(menu.locator("option").all_text_contents())) == 200
    explorer.get_by_text("From", exact=True).click()
    for key in ("x", "d", "d", "m", "Home", "ArrowDown"):  # cut, delete, and turn into Markdown
        page.keyboard.press(key)
    expect(explorer.locator("[data-part=sentence]")).to_contain_text("town 1 is")
    menu.hover()
    expect(menu).to_have_attribute("title", "Xinjiang Ili Kazakh Autonomous Prefecture town 1")
    assert page.evaluate("jupyterapp.shell.currentWidget.content.model.cells.length") == 5
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)

    explorer = reveal(page, "explore.cut")
    explorer.get_by_text("All members").click()
    assert explorer.locator("ol").inner_text().count("Prefecture town") == 200
    for label in ("Settings", "Theme", "JupyterLab Dark"):
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(
            label, exact=True
        ).click()
    expect(explorer.locator("[fill='#332288']").first).to_have_css("fill", "rgb(154, 140, 242)")

    explorer.locator("select").click()
    page.keyboard.press("Escape")
    page.keyboard.press("Control+s")  # shortcuts with Ctrl still reach JupyterLab
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    page.locator(".lm-MenuBar-itemLabel", has_text="Kernel").click()
    page.get_by_text("Restart Kernel…").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(
        page.locator(".jp-icon-widget-disconnected, .jupyter-widgets-disconnected")
    ).not_to_have_count(0)
    page.reload()
    expect(page.locator(".cl-stand-in img").first).to_be_visible()
    expect(page.get_by_text("Run this cell").first).to_be_visible()
    error = page.get_by_text("model not found").first  # JupyterLab has given up on the widget
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    assert page.locator(".cl-stand-in img").first.evaluate("image => image.naturalWidth") > 0

    page.locator(".lm-MenuBar-itemLabel", has_text="Run").click()
    page.get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".cl-explorer:visible")).not_to_have_count(0)
    expect(page.locator(".cl-stand-in:visible")).to_have_count(0)
