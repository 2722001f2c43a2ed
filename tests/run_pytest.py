"""Starts pytest in the Python of a running GIMP."""

import sys

import pytest

# Capturing only Python's streams leaves GLib's warnings in the log, where tests/run looks for them.
sys.exit(int(pytest.main(["--capture=sys", *sys.argv[1:]])))
