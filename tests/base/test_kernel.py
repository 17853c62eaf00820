import numba
import numpy as np

from rotorwash.base import scalar, trig, vector
from rotorwash.base.draws import GREATEST_SEED, draw
from rotorwash.base.tables import as_array, columns, new_table
from rotorwash.base.vector import StoredVec3, Vec3
from rotorwash.content.theatres.ground import Ground, surface_at


def a_little_of_everything(ground, seed, a, b):
    attitude = vector.turned(vector.attitude_from(a, b, a * b), Vec3(0.01, b * 0.01, 0.0))
    axes = vector.axes_of(attitude)
    moved = vector.out_of(axes, Vec3(a, b, 1.0)) - axes.up
    moved += axes.right * b
    return (
        trig.atan2(a, b),
        trig.compass_angle(a),
        vector.length(moved),
        scalar.smooth_ramp(a, -3.0, 5.0),
        draw(seed, 2, 7, int(a * 1e9)),
        surface_at(ground, a * 100.0, b * 100.0).height_m,
    )


def test_compiled_code_and_plain_python_give_the_same_bits():
    random = np.random.default_rng(1)
    ground = Ground(random.uniform(0, 900, (7, 9)).astype(np.float32), -100.0, -90.0, 23.7, 31.1)
    compiled = numba.njit(a_little_of_everything)
    for index, (a, b) in enumerate(random.uniform(-9, 9, (300, 2)).tolist()):
        seed = (index, GREATEST_SEED - index)[index % 2]
        assert compiled(ground, seed, a, b) == a_little_of_everything(ground, seed, a, b)


def test_ramps_run_either_way_and_steps_stop_at_their_target():
    assert [scalar.ramp(value, 2.0, 6.0) for value in (0.0, 3.0, 9.0)] == [0.0, 0.25, 1.0]
    assert [scalar.ramp(value, 6.0, 2.0) for value in (0.0, 3.0, 9.0)] == [1.0, 0.75, 0.0]
    assert [scalar.toward(1.0, target, 2.0) for target in (-9.0, 1.5, 9.0)] == [-1.0, 1.5, 3.0]


def test_a_table_has_no_padding_and_its_columns_are_live_views():
    class Row:
        count: int
        position_m: StoredVec3

    table = new_table(Row, 2)
    assert as_array(table).itemsize == 32
    assert list(columns(table)) == ["count", "position_m.x", "position_m.y", "position_m.z"]
    columns(table)["position_m.y"][1] = 5.0
    assert vector.vec(table[1].position_m) == (0.0, 5.0, 0.0)
