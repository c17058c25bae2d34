import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import beeway
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
MODULES = ["beeway", *(f"beeway.{found.name}" for found in pkgutil.iter_modules(beeway.__path__))]
PAGES = [
    page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```pycon" in page.read_text()
]


def test_docstring_examples_hold():
    results = [
        doctest.testmod(importlib.import_module(name), extraglobs={"beeway": beeway, "np": np})
        for name in MODULES
    ]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual_examples_hold(page):
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0
