import base64
import io
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
from PIL import Image
from recordings import crash, first_light_with, scripted, short_flight

from rotorwash.protocol.events import Crashed, LiftedOff
from rotorwash.records.debrief.page import debrief_html
from rotorwash.records.recording import Recording


class Page(HTMLParser):
    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.tags: list[tuple[str, dict[str, str | None]]] = []
        self.text = ""
        self.feed(debrief_html(recording))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        self.text += data

    def lines(self, key: str, value: str) -> list[np.ndarray]:
        found = (each["points"] for tag, each in self.tags if tag == "polyline" and each.get(key) == value)
        return [np.array([point.split(",") for point in points.split()], float) for points in found]


def test_it_needs_no_network_no_script_and_no_other_file() -> None:
    page = Page(short_flight())
    links = [attributes[key] for _, attributes in page.tags for key in ("src", "href") if key in attributes]
    assert all(link.startswith(("data:", "#")) for link in links)
    assert not {"script", "link", "iframe"} & {tag for tag, _ in page.tags}
    assert "url(" not in page.text
    relief = Image.open(io.BytesIO(base64.b64decode(links[0].partition(",")[2])))
    assert np.asarray(relief).std() > 10


def test_it_tells_of_a_crash_and_of_every_event() -> None:
    text = Page(crash()).text
    assert "Mission failed" in text
    assert any(isinstance(event, Crashed) for event in crash().events)
    assert all(str(event) in text for event in crash().events[:-1])


def test_the_track_leaves_the_start_of_the_route_and_flies_over_the_terrain() -> None:
    page = Page(short_flight())
    (route,), (track,) = page.lines("class", "route"), page.lines("id", "track-1")
    assert np.allclose(track[0], route[0], atol=0.05)
    # The first leg runs south-west, which is left and down.
    assert track[-1, 0] < track[0, 0]
    assert track[-1, 1] > track[0, 1]
    (terrain,), flown = page.lines("class", "terrain"), page.lines("class", "flown")
    assert len(flown) == 3
    assert abs(flown[0][0, 1] - terrain[0, 1]) < 1
    assert flown[0][-1, 1] < terrain[-1, 1] - 20
    assert all(((line >= 0) & (line <= 100)).all() for line in (route, track, terrain, *flown))


def test_markup_in_a_mission_stays_text(tmp_path: Path) -> None:
    markup = "</title><script>x</script>{{ 7*7 }}&amp;"
    names = ("First Light", "Dawn 1", "Gap", "Valley Field", "The radio team")
    mission = first_light_with(tmp_path / "m.toml", {name: markup + name for name in names})
    page = Page(scripted(set(), str(mission)))
    assert "script" not in {tag for tag, _ in page.tags}
    assert all(markup + name in page.text for name in names)


def test_a_long_route_is_drawn_whole_but_only_some_of_it_is_marked(tmp_path: Path) -> None:
    points = "".join(f'[[route.waypoints]]\nname = "P{n}"\nx_m = 0\ny_m = {90 * n}\n' for n in range(100))
    landing = 'land_at = "Hollow Camp"\n'
    mission = first_light_with(tmp_path / "m.toml", {landing: landing + points})
    page = Page(scripted(set(), str(mission)))
    assert len(page.lines("class", "route")[0]) == 105
    assert 8 < sum(attributes.get("class") == "mark waypoint" for _, attributes in page.tags) <= 16


def test_a_flood_of_events_is_cut_in_the_middle() -> None:
    page = Page(replace(short_flight(), events=tuple(LiftedOff(tick, 0) for tick in range(3000))))
    assert page.text.count("Lifted off") == 600
    assert "2,400 more events" in page.text
