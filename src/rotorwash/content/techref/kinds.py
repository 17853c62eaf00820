"""The kinds of record, by the name that heads each in a file."""

from rotorwash.content.schema import Spec
from rotorwash.content.techref import arms, forces, lifting, works
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.gyro import GyroSpec
from rotorwash.content.techref.shape import ShapeSpec

KINDS: dict[str, type[Spec]] = {
    "aircraft": AircraftSpec,
    "shape": ShapeSpec,
    "equipment": forces.EquipmentSpec,
    "gyro": GyroSpec,
    "vehicle": forces.VehicleSpec,
    "armour": forces.ArmourSpec,
    "sensor": forces.SensorSpec,
    "skill": forces.SkillSpec,
    "weapon": arms.WeaponSpec,
    "launcher": arms.LauncherSpec,
    "projectile": arms.ProjectileSpec,
    "missile": arms.MissileSpec,
    "guidance": arms.GuidanceSpec,
    "seeker": arms.SeekerSpec,
    "warhead": arms.WarheadSpec,
    "fuze": arms.FuzeSpec,
    "countermeasure": arms.CountermeasureSpec,
    "person": lifting.PersonSpec,
    "cargo": lifting.CargoSpec,
    "aeroplane": AeroplaneSpec,
    "material": works.MaterialSpec,
    "structure": works.StructureSpec,
    "foliage": works.FoliageSpec,
}
# Any mission may come to use these without naming them.
AMBIENT_KINDS = ("aeroplane", "skill", "person", "material", "structure", "foliage")
