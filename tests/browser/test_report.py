"""The report of an analysis, laid out for paper."""

import numpy as np
import pandas as pd
import pytest

import cluster_lessons as cl

A4 = {"width": 718, "height": 1047}  # less margins of 1 cm


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_nothing_is_lost_on_paper(page, tmp_path, lang):
    names = [f"{'Autonomous' * 12}{row}" for row in range(60)]
    columns = [f"农村居民人均可支配收入（元）{year}" for year in range(2018, 2021)]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)) * 1e9, names, columns)
    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    page.goto(cl.analyze(table, k=12, lang=lang).save(tmp_path).as_uri())
    lost = page.evaluate(
        """() => [...document.querySelectorAll('body *')].filter(part => {
            const box = part.getBoundingClientRect();
            const cut = getComputedStyle(part).overflowY !== 'visible'
                && part.scrollHeight > part.clientHeight;
            return cut || box.right > innerWidth
                || (part.tagName === 'FIGURE' && box.height > innerHeight - 80);
        }).map(part => part.tagName)"""
    )
    assert lost == []
    assert page.locator(".members span").count() == 60
