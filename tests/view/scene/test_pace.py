import pytest

from rotorwash.view.scene.pace import Pace


def scales(pace, full_frame_s, frames=400):
    """On a machine whose time for a frame goes with the number of its pixels."""
    seen = [1.0]
    for _ in range(frames):
        seen.append(pace.scale_after(full_frame_s * seen[-1] ** 2))
    return seen


@pytest.mark.parametrize(
    ("frames_a_second", "scale"), [(60, 1.0), (21, 1.0), (19, 0.8), (10, 0.64), (2, 0.5)]
)
def test_the_picture_settles_at_the_sharpest_size_that_keeps_up(frames_a_second, scale):
    assert set(scales(Pace(), 1 / frames_a_second)[200:]) == {scale}


def test_it_is_sharp_again_when_the_load_has_passed():
    pace = Pace()
    scales(pace, 0.2)
    assert scales(pace, 0.03)[-1] == 1.0


def test_stalls_and_pauses_do_not_blur_it():
    pace = Pace()
    assert {pace.scale_after(elapsed_s) for elapsed_s in [0.04, 0.04, 0.04, 2.0, 0.0] * 50} == {1.0}
