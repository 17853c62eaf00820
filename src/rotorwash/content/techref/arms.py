"""Weapons, as linked records: weapon → launcher → projectile or missile → warhead → fuze.

Damage is in points, which are the game's own measure. One rifle bullet does 1.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE
from rotorwash.content.schema import Name, Share, Spec
from rotorwash.content.techref.links import link_to

FuzeAction = Literal["impact", "delay", "proximity"]
OnTargetLoss = Literal["ballistic", "last_point", "self_destruct", "reacquire"]
Band = Literal["eyes", "thermal", "radar"]
Domain = Literal["ground", "air"]
Category = Literal["small_arms", "heavy_machine_gun", "cannon", "high_explosive", "anti_armour"]
Points = Annotated[float, Meta(ge=0, le=1e6)]
Range = Annotated[float, Meta(ge=0, le=100_000)]
Seconds = Annotated[float, Meta(ge=0, le=600)]
Weight = Annotated[float, Meta(ge=0, le=20_000)]
HalfAngle = Annotated[float, Meta(ge=0, le=180 * DEGREE)]
Elevation = Annotated[float, Meta(ge=-90 * DEGREE, le=90 * DEGREE)]
Domains = Annotated[tuple[Domain, ...], Meta(min_length=1, max_length=2)]


class Rating(Spec, frozen=True, kw_only=True):
    """Millimetres of rolled homogeneous armour, which mean something only under the stated condition."""

    rha_mm: Annotated[float, Meta(gt=0, le=5000)] | None = None
    condition: Name | None = None
    primary: bool = False
    """Whether the figure's source is a primary one."""


class FuzeSpec(Spec, frozen=True, kw_only=True):
    name: Name
    action: FuzeAction
    arming_m: Range = 0.0
    """Before it has flown this far, the warhead does not burst."""
    unarmed: Share = 0.0
    """The share of its direct damage that the round does until then."""
    foliage_m: Annotated[float, Meta(ge=0, le=1000)] = 0.0
    """A branch sets it off once in this depth of foliage, on average. With 0, none does."""
    delay_s: Annotated[float, Meta(ge=0, le=10)] = 0.0
    proximity_m: Annotated[float, Meta(ge=0, le=100)] = 0.0


class Spread(Spec, frozen=True, kw_only=True):
    """Damage that is greatest at the burst, and has fallen to nothing at the radius."""

    damage: Points
    radius_m: Annotated[float, Meta(gt=0, le=200)]


class WarheadSpec(Spec, frozen=True, kw_only=True):
    name: Name
    category: Category
    damage: Points
    """To what it strikes."""
    blast: Spread | None = None
    fragments: Spread | None = None
    incendiary: Points = 0.0
    """To what it strikes, as fire."""
    penetration: Rating | None = None
    fuze: Annotated[str, link_to("fuze")] | None = None
    """Solid shot has none."""


class Motor(Spec, frozen=True, kw_only=True):
    burn_s: Seconds
    acceleration_mps2: Annotated[float, Meta(ge=0, le=5000)]


class ProjectileSpec(Spec, frozen=True, kw_only=True):
    name: Name
    carried_kg: Weight
    """The whole round, with its case or tube."""
    launch_speed_mps: Annotated[float, Meta(ge=10, le=2500)]
    ballistic_coefficient_kgpm2: Annotated[float, Meta(ge=10, le=1e15)]
    """Its mass over the product of its drag coefficient and its frontal area."""
    motor: Motor | None = None
    range_m: Range
    lifetime_s: Annotated[float, Meta(gt=0, le=120)]
    tracer_every: Annotated[int, Meta(ge=0, le=100)] = 0
    warhead: Annotated[str, link_to("warhead")]


class MissileSpec(ProjectileSpec, frozen=True, kw_only=True):
    guidance: Annotated[str, link_to("guidance")]


class SeekerSpec(Spec, frozen=True, kw_only=True):
    name: Name
    kind: Literal["wire", "laser", "infrared", "radar"]
    field_rad: HalfAngle
    """How far from the missile's course the target may lie."""
    decoyed: Share = 0.0
    """The chance that the first decoy of its own kind, in its field, draws it off."""


class Terminal(Spec, frozen=True, kw_only=True):
    """With a `dive`, it flies above the line to the target until the range has closed to this."""

    approach: Literal["direct", "dive"] = "direct"
    range_m: Range = 0.0
    loft_rad: Annotated[float, Meta(ge=0, le=45 * DEGREE)] = 0.0


class GuidanceSpec(Spec, frozen=True, kw_only=True):
    name: Name
    law: Literal["line_of_sight", "proportional"]
    seeker: Annotated[str, link_to("seeker")]
    turn_mps2: Annotated[float, Meta(gt=0, le=1000)]
    sensors: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=3)]
    """The shooter must hold the target with a sensor of one of these bands."""
    acquisition_s: Seconds
    line_of_sight: Literal["shooter", "missile"]
    """Who must see the target for the whole flight. At launch it is always the shooter."""
    on_target_loss: OnTargetLoss
    terminal: Terminal = Terminal()
    navigation_gain: Annotated[float, Meta(ge=1, le=10)] = 4.0
    launch_rise: Share = 0.05
    """How far above the line to the target it leaves, for each metre."""
    gathering_s: Seconds = 1.0
    """For so long after launch, the target may lie outside the seeker's field."""
    memory_s: Seconds = 0.25
    """A shorter loss of sight, such as behind a branch or a post, does not break its guidance."""


class LauncherSpec(Spec, frozen=True, kw_only=True):
    name: Name
    look: Literal["gun", "pod", "rails", "tubes"]
    empty_kg: Weight
    drag_area_m2: Annotated[float, Meta(ge=0, le=10)] = 0.0
    loaded_drag_area_m2: Annotated[float, Meta(ge=0, le=10)] = 0.0
    """What a full load of rounds adds, where they hang in the open."""
    rounds: Annotated[int, Meta(ge=1, le=100_000)]
    shots_per_minute: Annotated[float, Meta(ge=0.5, le=12_000)]
    dispersion_rad: Annotated[float, Meta(ge=0, le=0.2)]
    """The standard deviation, in each of the two directions across the line of fire."""
    traverse_rad: HalfAngle
    lowest_rad: Elevation
    highest_rad: Elevation
    projectile: Annotated[str, link_to("projectile")] | None = None
    missile: Annotated[str, link_to("missile")] | None = None


class WeaponSpec(Spec, frozen=True, kw_only=True):
    name: Name
    label: Annotated[str, Meta(min_length=1, max_length=10)]
    """For the HUD."""
    launcher: Annotated[str, link_to("launcher")]
    against: Domains
    least_range_m: Range = 0.0
    effective_range_m: Range
    """AI crews fire within this. A missile is refused only beyond its own range."""
    burst: Annotated[int, Meta(ge=1, le=200)] = 1
    pause_s: Seconds = 0.5
    """Between bursts."""


class CountermeasureSpec(Spec, frozen=True, kw_only=True):
    name: Name
    decoys: Literal["infrared", "radar"]
    carried_kg: Weight
    launch_speed_mps: Annotated[float, Meta(ge=0, le=200)]
    ballistic_coefficient_kgpm2: Annotated[float, Meta(ge=5, le=1e6)]
    lifetime_s: Annotated[float, Meta(gt=0, le=60)]
    pause_s: Seconds
