"""The template has every string of the sources, and each catalog translates all of them."""

import gettext
import re
import shutil
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]
PO = TOP / "po"
TEMPLATE = "sprite-outline.pot"
LANGUAGES = (PO / "LINGUAS").read_text().split()
REMEDY = "run: build-aux/dev tool build-aux/update-po"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def strings(template):
    """Each entry without its comments, so that moving a string to another file changes none."""
    entries = run("msgcat", "--no-wrap", template).split("\n\n")[1:]
    return {re.sub(r"(?m)^#.*\n", "", entry).strip() for entry in entries}


def test_the_template_is_up_to_date(tmp_path):
    fresh = shutil.copytree(PO, tmp_path / "po")
    run(TOP / "build-aux/update-po", fresh)
    assert strings(PO / TEMPLATE) == strings(fresh / TEMPLATE), REMEDY


def test_every_file_with_strings_is_listed():
    translated = re.compile(r"\b(N?C?_|\w*gettext\w*)\s*\(\s*\"")
    sources = [
        path for path in TOP.glob("plug-in/**/*.[ch]") if translated.search(path.read_text())
    ]
    wanted = {*sources, *TOP.glob("data/presets/*.preset")}
    listed = {TOP / line for line in (PO / "POTFILES").read_text().splitlines()}
    assert wanted - listed == set(), REMEDY
    assert all(path.exists() for path in listed), REMEDY


def test_every_catalog_is_built():
    assert sorted(path.stem for path in PO.glob("*.po")) == sorted(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_string_is_missing_or_fuzzy(language):
    run("msgcmp", PO / f"{language}.po", PO / TEMPLATE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_formats_and_mnemonics_are_kept(language, tmp_path):
    compiled = tmp_path / "catalog.mo"
    run("msgfmt", "--check", "--check-accelerators=_", "-o", compiled, PO / f"{language}.po")
    with compiled.open("rb") as file:
        assert gettext.GNUTranslations(file).gettext("Sprite Outline") != "Sprite Outline"
