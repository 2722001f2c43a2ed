"""Gives every picture in a folder a green and a red variant. In the Python console:

exec(open("/path/to/outline_folder.py").read())
outline_folder("/art/sprites", "/art/outlined")
"""

from gi.repository import Gimp, Gio


def outline_folder(source: str, target: str) -> int:
    """Returns how many files were written."""
    batch = Gimp.get_pdb().lookup_procedure("plug-in-sprite-outline-batch")
    config = batch.create_config()
    config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    config.set_property("input-folder", Gio.File.new_for_path(source))
    config.set_property("output-folder", Gio.File.new_for_path(target))
    config.set_property("colors", "selected=#00ff00, blocked=red")
    config.set_property("width", 3.0)
    config.set_property("overwrite", True)

    result = batch.run(config)
    if result.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())

    # The call succeeds even if some files fail.
    written, _skipped, failed, report = (result.index(i) for i in range(1, 5))
    if failed:
        raise RuntimeError(report)
    return written
