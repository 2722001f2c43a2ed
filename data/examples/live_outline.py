"""Adds an outline that stays editable, and changes its colour later. In the Python console:

exec(open("/path/to/live_outline.py").read())
image = Gimp.get_images()[0]
add_live_outline(image, "#00ff00")
recolor_outline(image, "red")
"""

from gi.repository import Gimp


def run_on_selected_layers(name: str, image: Gimp.Image, **arguments: object) -> None:
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    config.set_property("image", image)
    config.set_core_object_array("drawables", image.get_selected_layers())
    for argument, value in arguments.items():
        config.set_property(argument, value)

    if procedure.run(config).index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    Gimp.displays_flush()


def add_live_outline(image: Gimp.Image, color: str) -> None:
    run_on_selected_layers(
        "plug-in-sprite-outline",
        image,
        width=3.0,
        color=Gimp.color_parse_css(color),
        output="effect",
    )


def recolor_outline(image: Gimp.Image, color: str) -> None:
    run_on_selected_layers(
        "plug-in-sprite-outline-recolor", image, color=Gimp.color_parse_css(color)
    )
