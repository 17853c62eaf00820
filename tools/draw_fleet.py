"""Write docs/images/fleet.jpg: each shipped aircraft as the chase view and the map draw it."""

import argparse
import dataclasses
import datetime
import math
from pathlib import Path

import font_source_sans_pro
import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFont

from rotorwash import Simulation
from rotorwash.app.controls.names import key_names
from rotorwash.base.vector import Vec3, axes_of, out_of
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.protocol.frame import Frame
from rotorwash.view.display import Display
from rotorwash.view.scene.shapes.airframe import airframe_mesh, bounding_radius_m
from rotorwash.view.sight import Overlay, Sight
from rotorwash.view.stage import Stage
from rotorwash.view.world3d.world import World3D

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "fleet.jpg"
ROWS = (("uh-60a", "ch-47d"), ("ah-64a", "ah-1s"), ("oh-6a", "ka-32", "k-max"))
WIDTH_PX, ROW_PX, CAPTION_PX, GAP_PX, SYMBOL_PX = 1440, 350, 40, 6, 120
RENDER_PX = (2400, 1350)
CLOSEST_MAP_M = 60.0
INK, PAPER = (240, 242, 244), (22, 27, 33)


def changed(frame: Frame, **columns: float) -> Frame:
    rows = frame.aircraft.copy()
    for name, value in columns.items():
        rows[name] = value
    return dataclasses.replace(frame, aircraft=rows, previous=rows)


def portrait(display: Display, scenario: Scenario, frame: Frame, size_px: tuple[int, int]) -> Image.Image:
    world, pose = World3D(display, scenario), frame.pose()
    # The chase camera lags a turn, so one made in no time leaves it ahead of the aircraft and to its left.
    world.update(changed(frame, heading_rad=pose.heading_rad + math.radians(152.0)), 1.0, 0.0, "chase")
    viewpoint = world.update(frame, 1.0, 0.0, "chase")
    picture = display.screenshot()
    world.close()

    corners_m = airframe_mesh(scenario.aircraft, scenario.shape).triangles[:, 0].tolist()
    axes = axes_of(pose.attitude)
    seen = (viewpoint.project(pose.position_m + out_of(axes, Vec3(*corner))) for corner in corners_m)
    half_px = 0.5 * picture.height
    xs, ys = np.transpose([(0.5 * picture.width + half_px * x, half_px * (1 - y)) for x, y in seen])
    zoom = min(0.8 * size_px[0] / (max(xs) - min(xs)), 0.68 * size_px[1] / (max(ys) - min(ys)))
    width, height = size_px[0] / zoom, size_px[1] / zoom
    left, top = 0.5 * (min(xs) + max(xs)) - 0.48 * width, 0.5 * (min(ys) + max(ys)) - 0.52 * height
    return picture.resize(size_px, Image.Resampling.LANCZOS, (left, top, left + width, top + height))


def symbol(display: Display, scenario: Scenario, frame: Frame) -> Image.Image:
    """Heading north, and away from the route's lines."""
    stage = Stage(display, scenario, key_names())
    stage.overlay = Overlay.OFF
    stage.map.zoom(100)
    stage.show(changed(frame, x_m=frame.readout().x_m + 300.0, heading_rad=0.0), 1.0, 0.0, Sight.TACTICAL)
    picture = display.screenshot()
    stage.hide()
    x, y = 0.5 * picture.width, 0.5 * picture.height
    half = 1.08 * bounding_radius_m(scenario.aircraft, scenario.shape) * picture.height / CLOSEST_MAP_M
    box = (x - half, y - half, x + half, y + half)
    return picture.resize((SYMBOL_PX, SYMBOL_PX), Image.Resampling.LANCZOS, box)


def tile(display: Display, aircraft: str, width_px: int) -> Image.Image:
    scenario = load_scenario("first-light", aircraft, "usual")
    # The afternoon sun is on the side that the camera sees.
    afternoon = replace(scenario.mission.spec, time=datetime.time(14, 30))
    scenario = dataclasses.replace(scenario, mission=scenario.mission._replace(spec=afternoon))
    frame = changed(Simulation(scenario, ai_pilot=False).frame(), rotor_angle_rad=0.75)
    picture = Image.new("RGB", (width_px, ROW_PX), PAPER)
    picture.paste(portrait(display, scenario, frame, (width_px, ROW_PX - CAPTION_PX)))
    circle = Image.new("L", (4 * SYMBOL_PX, 4 * SYMBOL_PX))
    ImageDraw.Draw(circle).ellipse((0, 0, *circle.size), 255)
    corner = (width_px - SYMBOL_PX - 8, ROW_PX - SYMBOL_PX - 4)
    picture.paste(symbol(display, scenario, frame), corner, circle.reduce(4))
    font = ImageFont.truetype(font_source_sans_pro.font_files_ttf["SourceSansProSemibold"], 22)
    ImageDraw.Draw(picture).text((12, ROW_PX - 0.5 * CAPTION_PX), scenario.aircraft.name, INK, font, "lm")
    return picture


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    sheet = Image.new("RGB", (WIDTH_PX + GAP_PX, len(ROWS) * ROW_PX + GAP_PX), PAPER)
    with Display(RENDER_PX, offscreen=True) as display:
        for row, fleet in enumerate(ROWS):
            pitch_px = WIDTH_PX // len(fleet)
            for column, aircraft in enumerate(fleet):
                corner = (GAP_PX + column * pitch_px, GAP_PX + row * ROW_PX)
                sheet.paste(tile(display, aircraft, pitch_px - GAP_PX), corner)
    PICTURE.parent.mkdir(exist_ok=True)
    sheet.save(PICTURE, quality=76, optimize=True, progressive=True)


if __name__ == "__main__":
    main()
