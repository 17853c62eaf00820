"""What a mission file may say of its objectives and its triggers."""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.content.missions.terms import ENTITY_LIMIT, ObjectiveKind, Rules
from rotorwash.content.position import Position
from rotorwash.content.schema import Name, Share, Spec

Names = Annotated[tuple[Name, ...], Meta(max_length=200)]
Count = Annotated[int, Meta(ge=1, le=ENTITY_LIMIT)]
Moment = Annotated[float, Meta(ge=0, le=6 * 3600)]
Span = Annotated[float, Meta(ge=1, le=6 * 3600)]
Score = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Sentence = Annotated[str, Meta(min_length=1, max_length=400)]


class ObjectiveSpec(Position, frozen=True, kw_only=True):
    kind: ObjectiveKind
    title: Name | None = None
    name: Name | None = None
    """What triggers call it, if not by its title."""
    primary: bool = True
    hidden: bool = False
    targets: Names = ()
    count: Count | None = None
    radius_m: Annotated[float, Meta(ge=5, le=100_000)] | None = None
    against: Names = ()
    hold_s: Span | None = None
    time_limit_s: Span | None = None
    after: Names = ()
    score: Score | None = None


class When(Spec, frozen=True, kw_only=True):
    """All that is given must hold at once."""

    time_s: Moment | None = None
    every_s: Span | None = None
    entered: Name | None = None
    by: Names = ()
    destroyed: Names = ()
    count: Count | None = None
    spotted: Names = ()
    found: Names = ()
    aboard: Names = ()
    lost: Names = ()
    met: Names = ()
    failed: Names = ()
    fired: Names = ()


class Then(Spec, frozen=True, kw_only=True):
    radio: Sentence | None = None
    callsign: Name = "Control"
    call_on: Names = ()
    reveal: Names = ()
    locate: Names = ()
    rules: dict[str, Rules] = {}  # noqa: RUF012 - msgspec copies an empty default.
    add: Names = ()
    score: Score = 0
    end: Literal["success", "failure"] | None = None
    reason: Sentence | None = None


class TriggerSpec(Spec, frozen=True, kw_only=True):
    name: Name | None = None
    when: When
    then: Then = Then()
    delay_s: Moment = 0.0
    chance: Share = 1.0
    repeat: bool = False
