import numpy as np
import pytest
from authoring import CATALOGUE_HEAD
from hypothesis import given
from hypothesis import strategies as st
from manual import example
from msgspec.structs import replace

from rotorwash.base.errors import InputError
from rotorwash.content.document import parse_document
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.geometry import gear_points, rotor_mounts
from rotorwash.content.techref.shape import Body, Panel, Plate, ShapeSpec, Strut
from rotorwash.view.scene.shapes.airframe import airframe_mesh, bounding_radius_m, rotor_mesh, silhouette
from rotorwash.view.scene.shapes.mesh import inside_outline, sheet


@pytest.fixture(scope="module")
def hawk():
    return load_scenario("first-light")


def shape_from(text):
    document = parse_document("mine.toml", CATALOGUE_HEAD + text)
    return load_catalogue().extended([document]).record("mine").spec(ShapeSpec)


def area(triangles):
    sides = triangles[:, 1:] - triangles[:, :1]
    return 0.5 * np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum()


def test_the_silhouette_has_its_nose_forward_and_is_as_wide_as_the_stabiliser(hawk):
    right_m, forward_m = silhouette(hawk.aircraft, hawk.shape)[0].reshape(-1, 2).T
    assert (forward_m.min(), forward_m.max()) == pytest.approx((-10.3, 5.0), abs=0.1)
    assert np.ptp(right_m) == pytest.approx(hawk.aircraft.stabiliser.span_m)
    assert np.abs(forward_m).max() < bounding_radius_m(hawk.aircraft, hawk.shape) < 12.0


@pytest.mark.parametrize("kind", ["wheels", "skids"])
def test_the_gear_reaches_down_to_where_the_loaded_aircraft_touches(hawk, kind):
    aircraft = replace(hawk.aircraft, gear=replace(hawk.aircraft.gear, kind=kind))
    lowest_m = airframe_mesh(aircraft, hawk.shape).triangles[..., 2].min()
    assert 0.0 < lowest_m - gear_points(aircraft)[0].z < aircraft.gear.sag_m


@pytest.mark.parametrize("blades", [2, 3, 5])
def test_a_rotor_has_the_blades_and_the_radius_of_its_record(hawk, blades):
    mount = rotor_mounts(hawk.aircraft)[0]
    mesh = rotor_mesh(mount._replace(rotor=replace(mount.rotor, blades=blades)), hawk.shape)
    points = mesh.triangles[..., 0].ravel() + 1j * mesh.triangles[..., 1].ravel()
    tips = points[np.abs(points) > 0.99 * mount.rotor.radius_m]
    assert np.abs(tips).max() == pytest.approx(mount.rotor.radius_m, rel=0.01)
    assert len(set(np.round(np.angle(tips * np.exp(0.1j)) % (2 * np.pi) * blades / (2 * np.pi)))) == blades


def test_a_panel_is_cut_exactly_to_its_outline_whatever_the_order_of_its_corners():
    wall = sheet([[(x, y, 0.0) for x in range(5)] for y in range(5)])
    diamond = [(0.5, 2.0), (3.5, 2.0), (2.0, 2.1), (2.0, 0.7), (2.0, 3.3)]
    assert area(inside_outline(wall, diamond, [0, 1])) == pytest.approx(0.5 * 3.0 * 2.6)


# So few values that points often coincide or fall in a line.
places = st.sampled_from([0.0, 1.0, 2.5])


def rows(width, fewest):
    return st.lists(st.tuples(*[places] * width), min_size=fewest, max_size=5).map(tuple)


@given(sections=rows(4, 2), outline=rows(2, 3), corners=rows(3, 3), path=rows(3, 2))
def test_any_shape_that_can_be_written_can_be_built(hawk, sections, outline, corners, path):
    shape = replace(
        hawk.shape,
        bodies=(Body(sections_m=sections, squareness=1.0, taper=-1.0, panels=(Panel(side_m=outline),)),),
        plates=(Plate(corners_m=corners, thickness_m=0.1, paired=True),),
        struts=(Strut(path_m=path, radius_m=0.1),),
    )
    mesh = airframe_mesh(hawk.aircraft, shape)
    assert np.linalg.norm(mesh.normals(), axis=1) == pytest.approx(1.0)


def test_a_shape_with_too_many_parts_is_refused():
    bodies = "[[shape.mine.bodies]]\nsections_m = [[0, 0, 1, 1], [1, 0, 1, 1]]\n" * 25
    with pytest.raises(InputError, match=r"mine\.toml.*bodies.*from 1 to 24 entries, not 25"):
        shape_from(f'[shape.mine]\nbased_on = "black-hawk"\n{bodies}')


def test_the_shape_in_the_manual_can_be_built(hawk):
    shape = shape_from(example("egg.toml").partition("\n\n")[2].replace("shape.egg", "shape.mine"))
    assert area(airframe_mesh(hawk.aircraft, shape).triangles) > 20.0
