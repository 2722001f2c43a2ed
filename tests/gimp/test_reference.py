"""The reference page says what is registered."""

import runpy

from kit import TOP


def test_the_page_is_current():
    maker = runpy.run_path(str(TOP / "build-aux/make-reference.py"))

    assert maker["PAGE"].read_text() == maker["page"](), "run: build-aux/dev docs"
