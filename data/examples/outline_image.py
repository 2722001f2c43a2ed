"""Outlines one picture. In the Python console:

exec(open("/path/to/outline_image.py").read())
outline_image("/art/hero.png", "/art/hero-selected.png")
"""

from gi.repository import Gimp, Gio


def outline_image(source: str, target: str) -> None:
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(source))
    if image is None:
        raise RuntimeError(Gimp.get_pdb().get_last_error())

    try:
        outline = Gimp.get_pdb().lookup_procedure("plug-in-sprite-outline")
        config = outline.create_config()
        config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
        config.set_property("image", image)
        config.set_core_object_array("drawables", image.get_layers())
        config.set_property("width", 3.0)
        config.set_property("color", Gimp.color_parse_css("#00ff00"))
        config.set_property("grow", "canvas")
        if outline.run(config).index(0) != Gimp.PDBStatusType.SUCCESS:
            raise RuntimeError(Gimp.get_pdb().get_last_error())

        if not Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(target)):
            raise RuntimeError(Gimp.get_pdb().get_last_error())
    finally:
        image.delete()
