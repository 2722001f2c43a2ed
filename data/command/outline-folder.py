"""The half of the outline-folder command that runs inside GIMP."""

import os
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from gi.repository import Gegl, Gimp, Gio, GObject

BOOLEANS = {"true": True, "false": False}


class Refused(Exception):
    """Nothing was done. The argument says why."""


def parse(spec: GObject.ParamSpec, text: str) -> object:
    """Raises ValueError with what is allowed, where GIMP would only warn and use the default."""
    if spec.value_type in (GObject.TYPE_INT, GObject.TYPE_DOUBLE):
        whole = spec.value_type == GObject.TYPE_INT
        try:
            number = int(text) if whole else float(text)
            if spec.minimum <= number <= spec.maximum:
                return number
        except ValueError:
            pass
        kind = "whole number" if whole else "number"
        raise ValueError(f"a {kind} from {spec.minimum:.10g} to {spec.maximum:.10g}")

    if spec.value_type == GObject.TYPE_BOOLEAN:
        if text.lower() not in BOOLEANS:
            raise ValueError("true or false")
        return BOOLEANS[text.lower()]

    if spec.value_type == Gegl.Color.__gtype__:
        css = text.strip().lower()
        color = Gimp.color_parse_css(css)
        # The parser takes a missing value for 0, and the procedure takes all zeros for its default.
        function, _, values = css.partition("(")
        is_whole = not values or len(re.findall(r"[\d.]+", values)) == len(function)
        if color is None or not is_whole or color.get_rgba().alpha == 0:
            raise ValueError("a visible color such as red, #00ff00 or rgba(0, 255, 0, 0.5)")
        return color

    if spec.__gtype__.name == "GimpParamChoice":
        choices = Gimp.param_spec_choice_get_choice(spec).list_nicks()
        if text not in choices:
            raise ValueError("one of " + ", ".join(choices))
    return text


def configure(procedure: Gimp.Procedure, config: Gimp.ProcedureConfig, words: list[str]) -> None:
    specs = {
        spec.name: spec
        for spec in procedure.get_arguments()
        if spec.name not in ("run-mode", "input-folder", "output-folder")
    }
    for word in words:
        name, equals, text = os.fsencode(word).decode(errors="replace").partition("=")
        if name not in specs or not equals:
            raise Refused(f"“{word}” is not ARGUMENT=VALUE. The arguments are: {', '.join(specs)}.")
        try:
            config.set_property(name, parse(specs[name], text))
        except ValueError as allowed:
            raise Refused(f"{name} cannot be “{text}”. It takes {allowed}.") from None


def outline_folder(source: str, target: str, *words: str) -> int:
    """Returns how many files failed."""
    batch = Gimp.get_pdb().lookup_procedure("plug-in-sprite-outline-batch")
    if batch is None:
        raise Refused("This GIMP does not have the Sprite Outline plug-in. Install it first.")
    if not Path(source).is_dir():
        raise Refused(f"The input folder “{source}” does not exist.")

    config = batch.create_config()
    config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    config.set_property("input-folder", Gio.File.new_for_path(os.path.realpath(source)))
    config.set_property("output-folder", Gio.File.new_for_path(os.path.realpath(target)))
    config.set_property("overwrite", True)
    configure(batch, config, list(words))

    # The cause is printed below, so GIMP need not show it too.
    Gimp.get_plug_in().set_pdb_error_handler(Gimp.PDBErrorHandler.PLUGIN)
    result = batch.run(config)
    if result.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise Refused(Gimp.get_pdb().get_last_error())

    written, skipped, failed, report = (result.index(i) for i in range(1, 5))
    if failed:
        print(report, file=sys.stderr)
    print(f"{written} written, {skipped} skipped, {failed} failed")
    return failed


def main() -> int:
    count = int(os.environ["SPRITE_OUTLINE_ARGUMENTS"])
    arguments = [os.environ[f"SPRITE_OUTLINE_ARGUMENT_{i}"] for i in range(count)]
    try:
        return 1 if outline_folder(*arguments) else 0
    except Refused as cause:
        print(f"outline-folder: {cause}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    results = Path(os.environ["SPRITE_OUTLINE_RESULTS"])
    with (
        (results / "stdout").open("w", encoding="utf-8", errors="surrogateescape") as stdout,
        (results / "stderr").open("w", encoding="utf-8", errors="surrogateescape") as stderr,
        redirect_stdout(stdout),
        redirect_stderr(stderr),
    ):
        status = main()
    (results / "status").write_text(str(status))
