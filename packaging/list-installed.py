#!/usr/bin/env python3
"""Usage: list-installed.py FOLDER
Lists the plug-in's folder in its installed-files.txt. A relative FOLDER is below Meson's prefix.
"""

import os
import sys
from pathlib import Path

folder = Path(os.environ.get("MESON_INSTALL_DESTDIR_PREFIX", ""), sys.argv[1])
listing = folder / "installed-files.txt"
heading = listing.read_text(encoding="utf-8").splitlines()[0]
names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]

# The list itself comes last, so that an interrupted removal can be run again.
names.sort(key=lambda name: (name == listing.name, name))
listing.write_text("\n".join([heading, *names, ""]), encoding="utf-8", newline="\n")
