"""A plain layout for a field whose file lacks one: a taxiway beside the main runway, and a row of stands."""

from collections.abc import Sequence

from rotorwash.content.airfields.flat import Xy, gap_m
from rotorwash.content.airfields.parts import Pavement, Runway, Stand, Taxiway
from rotorwash.content.airfields.spec import HARD_SURFACES

MOST_STANDS = 20

_STUBS_APART_M = 550.0
_LEAST_SPAN_M = 19.0
_BEFORE_A_STAND_M, _FURTHEST_M = 50.0, 400.0
_NAMES = "BCDEFGHJKLMN"


def main_runway(runways: Sequence[Runway]) -> Runway:
    return max(runways, key=lambda each: each.length_m * (1.0 if each.surface in HARD_SURFACES else 0.6))


def derive_taxiways(runways: Sequence[Runway], stands: Sequence[Stand]) -> list[Taxiway]:
    runway = main_runway(runways)
    aside, start, line = _aside(runways, stands), runway.ends[0], runway.ends[1] - runway.ends[0]
    gaps = min(max(round(runway.length_m / _STUBS_APART_M), 2), len(_NAMES) - 1)
    feet = [start + line * (each / gaps) for each in range(gaps + 1)]
    stubs = [Taxiway(foot, foot + aside, name) for foot, name in zip(feet, _NAMES, strict=False)]
    return [Taxiway(feet[0] + aside, feet[-1] + aside, "A"), *stubs]


def derive_stands(runways: Sequence[Runway], beside: Sequence[Stand]) -> tuple[list[Stand], Pavement]:
    """Nose out from the derived taxiway, with an apron under them."""
    runway = main_runway(runways)
    aside, span_m = _aside(runways, beside), _span_m(runway)
    pitch_m, out = max(span_m, _LEAST_SPAN_M) + 10.0, aside.unit
    count = min(max(int(0.8 * runway.length_m / pitch_m), 1), MOST_STANDS)
    first = (runway.ends[0] + runway.ends[1]) * 0.5 + aside - runway.way * (0.5 * (count - 1) * pitch_m)
    lanes = [first + runway.way * (each * pitch_m) for each in range(count)]
    stands = [
        Stand(f"{n}", each + out * (pitch_m + 4.0), out.heading_rad, span_m)
        for n, each in enumerate(lanes, 1)
    ]
    near, far = lanes[0] - runway.way * (0.6 * pitch_m), lanes[-1] + runway.way * (0.6 * pitch_m)
    corners = (
        near - out * (0.4 * span_m),
        far - out * (0.4 * span_m),
        far + out * (1.7 * pitch_m),
        near + out * (1.7 * pitch_m),
    )
    return stands, Pavement((corners,), runway.surface)


def _toward_the_stands(runway: Runway, aside: Xy, stands: Sequence[Stand]) -> Xy:
    """Further out, to just short of the nearest, so that their links are short."""
    outs_m = [(each.at - runway.ends[0]).dot(aside.unit) - _BEFORE_A_STAND_M for each in stands]
    return aside.unit * min(
        max(min((each for each in outs_m if each > 0.0), default=0.0), aside.length), _FURTHEST_M
    )


def _span_m(runway: Runway) -> float:
    return 15.0 if runway.length_m < 900.0 else 28.0 if runway.length_m < 1800.0 else 36.0


def _aside(runways: Sequence[Runway], stands: Sequence[Stand]) -> Xy:
    """From the runway to the taxiway: on the stands' side, or else away from the other runways."""
    runway = main_runway(runways)
    middle, out_m = (
        (runway.ends[0] + runway.ends[1]) * 0.5,
        runway.hold_m + 1.1 * max(_span_m(runway), _LEAST_SPAN_M) + 16.0,
    )

    def merit(aside: Xy) -> tuple[int, float]:
        with_it = [(each.at - middle).dot(aside) > 0.0 for each in stands].count(True)
        return with_it, min(min(gap_m(*each.ends, middle + aside), out_m - 1.0) for each in runways)

    return _toward_the_stands(
        runway, max((runway.way.right * out_m, runway.way.right * -out_m), key=merit), stands
    )
