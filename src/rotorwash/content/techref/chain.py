"""A weapon with all the records that it links to."""

from typing import TYPE_CHECKING, NamedTuple

from rotorwash.content.techref.arms import (
    FuzeSpec,
    GuidanceSpec,
    LauncherSpec,
    MissileSpec,
    ProjectileSpec,
    SeekerSpec,
    WarheadSpec,
    WeaponSpec,
)

if TYPE_CHECKING:
    from rotorwash.content.techref.catalogue import Catalogue


class Chain(NamedTuple):
    id: str
    weapon: WeaponSpec
    launcher: LauncherSpec
    round: ProjectileSpec
    warhead: WarheadSpec
    fuze: FuzeSpec | None
    guidance: GuidanceSpec | None
    seeker: SeekerSpec | None

    @property
    def loaded_kg(self) -> float:
        return self.launcher.empty_kg + self.launcher.rounds * self.round.carried_kg


def chain_of(catalogue: "Catalogue", reference: str) -> Chain:
    record = catalogue.record(reference, "weapon")
    weapon = record.spec(WeaponSpec)
    launcher = catalogue.record(weapon.launcher).spec(LauncherSpec)
    shot = catalogue.record(launcher.missile or launcher.projectile or "").spec(ProjectileSpec)
    warhead = catalogue.record(shot.warhead).spec(WarheadSpec)
    fuze = catalogue.record(warhead.fuze).spec(FuzeSpec) if warhead.fuze else None
    guidance = catalogue.record(shot.guidance).spec(GuidanceSpec) if isinstance(shot, MissileSpec) else None
    seeker = catalogue.record(guidance.seeker).spec(SeekerSpec) if guidance else None
    return Chain(record.id, weapon, launcher, shot, warhead, fuze, guidance, seeker)
