import numpy as np
import pytest
from PIL import Image

from rotorwash.base.folders import SHIPPED


@pytest.mark.needs_opengl
def test_each_view_and_each_moment_is_its_own_picture_and_needs_no_display(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    pictures = []
    for view, at in [("cockpit", 1), ("tactical", 1), ("tactical", 40)]:
        options = "--at", at, "--view", view, "--out", "a/b.png", "--size", "400x226", "--quality", "low"
        done = cli("shot", "first-light", *options)
        assert (done.status, done.out) == (0, "Wrote a/b.png\n")
        with Image.open(tmp_path / "a" / "b.png") as picture:
            assert (picture.size, picture.mode) == ((400, 226), "RGB")
            pictures.append(np.asarray(picture, float))
    for index, picture in enumerate(pictures):
        assert np.abs(picture - pictures[index - 1]).mean() > 5


@pytest.mark.needs_opengl
def test_a_picture_is_of_high_quality_unless_another_is_asked_for(cli, tmp_path):
    for name, *asked in (("usual",), ("high", "--quality=high"), ("low", "--quality=LOW")):
        cli("shot", "first-light", "--size", "128x72", "--hud", "off", "--out", f"{name}.png", *asked)
    usual, high, low = ((tmp_path / f"{name}.png").read_bytes() for name in ("usual", "high", "low"))
    assert usual == high != low


@pytest.mark.needs_opengl
def test_a_moment_after_the_end_gives_the_last_one_and_says_so(cli, tmp_path):
    mission = (SHIPPED / "missions" / "first-light.toml").read_text("utf-8")
    (tmp_path / "short.toml").write_text(mission.replace("time_limit_min = 30", "time_limit_s = 5"), "utf-8")
    done = cli(
        "shot", "short.toml", "--at", "1e308", "--view", "tactical", "--out", "a.png", "--size", "64x64"
    )
    assert done.status == 0
    assert "ends at 5.0 s" in done.err


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("--size", size) for size in ("big", "0x0", "1280", "-5x720", "99999x720", "1280x720x3")),
        *(("--at", at) for at in ("-1", "nan", "inf", "soon")),
        ("--view", "sideways"),
        ("--hud", "dim"),
        ("--quality", "ultra"),
        *(("--look", look) for look in ("left", "10", "nan,0", "181,0", "0,-71", "1,2,3")),
        ("--out", "picture.jpg"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(cli, tmp_path, option, value):
    assert option in cli("shot", "first-light", "--out", "a.png", f"{option}={value}").refusal
    assert not list(tmp_path.iterdir())


@pytest.mark.needs_opengl
def test_the_outside_views_and_the_sensor_are_pictures_of_their_own(cli, tmp_path):
    views = ("chase", "flyby", "target", "sensor")
    for view in views:
        options = "--at", 1, "--view", view, "--out", f"{view}.png", "--size", "128x72", "--quality", "low"
        assert cli("shot", "gunnery-range", *options).status == 0
    assert len({(tmp_path / f"{view}.png").read_bytes() for view in views}) == len(views)
