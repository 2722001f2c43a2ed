import pytest

pytest.register_assert_rewrite("kit", "pictures")

from kit import Gimp  # noqa: E402


@pytest.fixture(autouse=True)
def no_images_left():
    yield
    for image in Gimp.get_images():
        image.delete()
