"""The reference page says what is registered."""

import runpy

from kit import TOP


def test_the_page_is_current():
    maker = runpy.run_path(str(TOP / "build-aux/make-reference.py"))

    assert maker["PAGE"].read_text() == maker["page"](), "run: build-aux/dev docs"


def test_the_page_has_the_default_that_gimp_loses():
    assert "| `key-color` | color | `#ff00ff` |" in (TOP / "docs/reference.md").read_text()
