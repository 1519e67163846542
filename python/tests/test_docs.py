import doctest
import pydoc
import re
from pathlib import Path

import pytest

import slidebase

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_hold(page):
    text, names = (ROOT / page).read_text(), {}
    blocks = re.findall(r"```(python|pycon)\n(.*?)```", text, re.DOTALL)
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
    for name in [name for name in names if name.startswith("test_")]:
        names[name]()


@pytest.mark.parametrize(
    "module", [slidebase, slidebase._puzzle, slidebase._judging, slidebase._many_boards]
)
def test_the_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > 0
    assert failed == 0


def test_the_research_guide_trains_a_policy(capsys):
    text = (ROOT / "docs/guides/research.md").read_text()
    (code,) = [
        code for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL) if ".step(" in code
    ]
    exec(code, {})
    learned, chance, distance = map(float, re.findall(r"[\d.]+", capsys.readouterr().out))
    assert learned > 75 > 55 > chance
    assert distance < 11


def test_help_has_short_lines_and_every_keyword():
    text = pydoc.render_doc(slidebase.Puzzle, renderer=pydoc.plaintext)
    assert max(map(len, text.splitlines())) <= 110
    assert "sweep_boards=None" in text
