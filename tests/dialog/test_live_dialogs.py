"""The operations in GIMP's own filter dialog, which previews on the canvas."""

from .art import MAGENTA, keyed, ring
from .desktop import screenshot, wait_for, window


def count_beside(gimp, dialog, rgb):
    """The pixels of that color in the part of GIMP's window that the dialog leaves free."""
    left, top, _, bottom = gimp.main_window().box
    return int((screenshot((left, top, dialog.box[0], bottom)) == rgb).all(axis=2).sum())


def accept(gimp, dialog, operation, before):
    dialog.find("OK").click()
    wait_for(lambda: gimp.state()["layers"][0]["effects"] == [operation], "the effect")
    assert gimp.state()["layers"][0]["pixels"] == before["layers"][0]["pixels"]


def test_the_live_outline_follows_the_width_and_keeps_it(gimp):
    gimp.new_image(ring(120, room=30))
    gimp.show()
    before = gimp.state()

    gimp.choose_from_menu("Filters", "Decor", "Live Sprite Outline")
    dialog = window("Live Sprite Outline")
    assert count_beside(gimp, dialog, 0) < 4000
    dialog.find(role="spin button").set(20)
    wait_for(lambda: count_beside(gimp, dialog, 0) > 5000, "the outline to grow on the canvas")

    accept(gimp, dialog, "sprite:outline", before)
    assert gimp.effect_setting("width") == 20


def test_the_live_antialias_removes_the_key_from_the_canvas(gimp):
    gimp.new_image(keyed())
    gimp.show()
    before = gimp.state()

    gimp.choose_from_menu("Filters", "Enhance", "Live Sprite Antialias")
    dialog = window("Live Sprite Antialias")
    wait_for(lambda: count_beside(gimp, dialog, MAGENTA[:3]) > 800, "the art on the canvas")
    shown = count_beside(gimp, dialog, MAGENTA[:3])
    # GIMP gives each entry of this menu the same name. The second is the magenta key.
    dialog.find("None", "combo box").select(1)
    wait_for(lambda: count_beside(gimp, dialog, MAGENTA[:3]) < shown - 800, "the key to go")

    accept(gimp, dialog, "sprite:antialias", before)
