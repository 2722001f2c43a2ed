"""Which files a batch reads, what it names their outputs, and what it leaves alone."""

import os

import pytest
from kit import Refused

pytest_plugins = ["batch_kit"]


def test_sub_folders_are_mirrored_and_other_files_ignored(folders):
    for name in ("Hero.PNG", "a/b/slime.v2.png", "folder.png/100% 英雄.png", ".git/x.png"):
        folders.save(name)
    for name in ("._Hero.PNG", "notes.txt", "hero.png.meta", "png"):
        (folders.source / name).write_text("no picture")

    assert folders.run() == (3, 0, 0)
    assert folders.outputs() == ["Hero.png", "a/b/slime.v2.png", "folder.png/100% 英雄.png"]
    assert folders.report == ""


def test_an_empty_folder(folders):
    assert folders.run() == (0, 0, 0)
    assert folders.target.is_dir()


def test_each_existing_output_is_kept_unless_asked(folders):
    folders.save("hero.png")
    folders.run(colors="a=red", width=1.0)

    assert folders.run(colors="a=red, b=blue", width=2.0) == (1, 1, 0)
    assert [len(folders.pixels(name)) for name in folders.outputs()] == [14, 16]
    assert folders.run(colors="a=red, b=blue", width=3.0, overwrite=True) == (2, 0, 0)
    assert [len(folders.pixels(name)) for name in folders.outputs()] == [18, 18]


def test_an_output_folder_inside_the_input_folder_is_not_read(folders):
    folders.save("hero.png")
    folders.target = folders.source / "build/out"

    for _ in range(2):
        assert folders.run(overwrite=True) == (1, 0, 0)
    assert folders.outputs() == ["hero.png"]


def test_an_input_folder_inside_the_output_folder_stays_as_it_is(folders):
    for name in ("hero.png", "in/hero.png", "in/new/slime.png"):
        folders.save(name)
    folders.target = folders.source.parent

    assert folders.run(overwrite=True) == (1, 0, 2)
    assert folders.failures() == ["in/hero.png", "in/new/slime.png"]


@pytest.mark.parametrize("spelling", ["in", "in/.", "in/new/..", "link", "link/"])
def test_the_same_folder_is_refused_however_it_is_spelled(folders, spelling):
    folders.save("hero.png")
    (folders.source.parent / "link").symlink_to("in")
    folders.target = folders.source.parent / spelling

    with pytest.raises(Refused, match="both the input folder and the output folder"):
        folders.run(overwrite=True)


def test_links_never_lead_to_replacing_an_input(folders):
    for name in ("good.png", "linked.png", "sub/hero.png"):
        folders.save(name)
    folders.target.mkdir()
    (folders.target / "sub").symlink_to(folders.source / "sub")
    (folders.source / "linked.png").rename(folders.target / "linked.png")
    (folders.source / "linked.png").symlink_to(folders.target / "linked.png")

    assert folders.run(overwrite=True) == (1, 0, 2)
    assert folders.failures() == ["linked.png", "sub/hero.png"]


def test_a_link_at_an_output_is_replaced_and_not_written_through(folders, tmp_path):
    folders.save("hero.png")
    folders.target.mkdir()
    (tmp_path / "precious").write_text("precious")
    (folders.target / "hero.png").symlink_to(tmp_path / "precious")

    assert folders.run(overwrite=True) == (1, 0, 0)
    assert (tmp_path / "precious").read_text() == "precious"


def test_links_are_followed_but_loops_end(folders):
    folders.save("a/hero.png")
    folders.save("../beside/stranger.png")
    links = {"alias": "a", "a/self": ".", "a/up": "..", "above": "..", "knot": "knot"}
    for name, target in links.items():
        (folders.source / name).symlink_to(target)

    assert folders.run() == (2, 0, 0)
    assert folders.outputs() == ["a/hero.png", "alias/hero.png"]


def test_a_fourth_link_in_a_path_is_reported(folders):
    folders.save("../3/near.png")
    folders.save("../4/far.png")
    for number, folder in enumerate(("in", "1", "2", "3"), 1):
        (folders.source.parent / folder).mkdir(exist_ok=True)
        (folders.source.parent / folder / "next").symlink_to(f"../{number}")

    assert folders.run() == (1, 0, 1)
    assert folders.outputs() == ["next/next/next/near.png"]
    assert folders.failures() == ["next/next/next/next"]


def test_what_is_no_regular_file_fails_without_waiting(folders):
    folders.save("taken.png")
    (folders.target / "taken.png").mkdir(parents=True)
    os.mkfifo(folders.source / "pipe.png")
    (folders.source / "dangling.png").symlink_to("nowhere")

    assert folders.run() == (0, 0, 3)
    assert folders.failures() == ["dangling.png", "pipe.png", "taken.png"]


def test_of_inputs_that_share_an_output_the_first_by_name_is_written(folders):
    folders.save("hero.png", size=4)
    folders.save("hero.PNG", size=6)
    folders.save("orc-big.png", size=8)
    folders.save("orc.png", size=10)

    assert folders.run(colors="on=red, big-on=blue", grow="none") == (4, 0, 2)
    assert folders.failures() == ["hero.png", "orc.png"]
    assert "“orc-big-on.png” is already the output of “orc-big.png”" in folders.report
    assert [len(folders.pixels(name)) for name in folders.outputs()] == [6, 6, 8, 8]


def test_letter_case_clashes_only_where_the_file_system_ignores_it(folders):
    folders.save("A.png")
    folders.save("a.png")
    assert folders.run() == (2, 0, 0)

    # Stands in for such a file system, which would find the plug-in's probe under this name.
    (folders.target / ".SPRITE-OUTLINE-CASE.PART").touch()
    assert folders.run(overwrite=True) == (1, 0, 1)
    assert folders.failures() == ["a.png"]


def test_awkward_names(folders):
    names = [os.fsdecode(b"caf\xe9.png"), os.fsdecode(b"na\xefve.tga"), "n" * 251 + ".png"]
    for name in names:
        folders.save(name)
    (folders.source / os.fsdecode(b"two\nlines %s \xff.png")).touch()

    assert folders.run() == (3, 0, 1)
    assert folders.outputs() == sorted(name[:-4] + ".png" for name in names)
    assert folders.failures() == ["two lines %s \ufffd.png"]


def test_what_a_killed_run_left_is_removed_even_if_all_is_skipped(folders):
    folders.save("sub/hero.png")
    folders.run()
    (folders.target / "sub/.sprite-outline-a1B2c3.part").write_text("half a picture")
    (folders.target / "sub/.mine.part").write_text("mine")

    assert folders.run() == (0, 1, 0)
    assert folders.outputs() == ["sub/.mine.part", "sub/hero.png"]


def test_an_output_folder_that_cannot_be_made_is_refused(folders, tmp_path):
    (tmp_path / "file").touch()
    folders.target = tmp_path / "file/out"

    with pytest.raises(Refused, match="cannot be made"):
        folders.run()


def test_many_files_each_get_their_own_picture(folders):
    sizes = {f"{number:03}.png": 4 + number % 37 for number in range(300)}
    for name, size in sizes.items():
        folders.save(name, size=size)

    assert folders.run() == (300, 0, 0)
    assert {name: len(folders.pixels(name)) - 6 for name in folders.outputs()} == sizes
