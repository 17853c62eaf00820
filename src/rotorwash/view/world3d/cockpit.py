"""Draws the player's cockpit round the eye, with its controls where the pilot holds them."""

from typing import Any

from panda3d.core import LMatrix4f, NodePath

from rotorwash.base.vector import Axes, Vec3
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.techref.geometry import located
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame
from rotorwash.view.knowledge import stations_of
from rotorwash.view.scene.optics.axes import axes_at
from rotorwash.view.scene.shapes import cabin as meshes
from rotorwash.view.scene.shapes import furnishings
from rotorwash.view.scene.shapes.canopies import cabin_of
from rotorwash.view.scene.shapes.mesh import Mesh
from rotorwash.view.scene.shapes.stores import is_in_shape, rounds_shown, store_mesh
from rotorwash.view.world3d.geometry import mesh_node
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Uniform

_SUN_INSIDE = 0.45
_CYCLIC_DEG, _LEVER_DEG, _PEDAL_M = 13.0, (8.0, 30.0), 0.07


class DrawnCockpit:
    def __init__(self, parent: "NodePath[Any]", flyer: Flyer) -> None:
        self._flyer, self.cabin = flyer, cabin_of(flyer.aircraft, flyer.shape)
        self.seat = Vec3(0.0, 0.0, 0.0), axes_at(0.0, 0.0)
        """Its origin, from the eye, and its axes."""
        self.node = parent.attach_new_node("cockpit")
        # Before all else, so that what it hides is never shaded.
        put_in(self.node, Layer.SOLID, -1)
        self._sunlit, self._light = Uniform(self.node, "sunlit"), -1.0
        self._add(meshes.cabin_mesh(self.cabin, flyer.shape))
        self._aside = self.node.attach_new_node("seen when the head is turned")
        self._outside = self._aside.attach_new_node("airframe")
        self._outside_sunlit = Uniform(self._outside, "sunlit")
        self._stores = self._outside.attach_new_node("stores")
        self._hung: dict[int, int] | None = None
        self.cyclic = self._add(furnishings.cyclic_mesh(), furnishings.CYCLIC_M)
        self.collective = self._add(furnishings.collective_mesh(), furnishings.COLLECTIVE_M)
        self.pedals = [self._add(furnishings.pedal_mesh(), place_m) for place_m in furnishings.PEDALS_M]
        for control in (self.cyclic, self.collective, *self.pedals):
            control.reparent_to(self._aside)

    def place(self, origin_m: Vec3, axes: Axes, sunlit: float) -> None:
        self.seat = origin_m, axes
        right, forward, up = axes
        self.node.set_mat(LMatrix4f(*right, 0, *forward, 0, *up, 0, *origin_m, 1))
        if sunlit != self._light:
            self._light = sunlit
            self._sunlit.set((_SUN_INSIDE * sunlit, 0.0, 0.0, 0.0))
            self._outside_sunlit.set((sunlit, 0.0, 0.0, 0.0))

    def update(self, frame: Frame, looks_ahead: bool) -> None:
        """While the pilot `looks_ahead`, the controls and the airframe are out of the picture."""
        (self._aside.hide if looks_ahead else self._aside.show)()
        if looks_ahead:
            return
        self._arm(frame)
        now = frame.readout()
        self.cyclic.set_hpr(0.0, -_CYCLIC_DEG * now.cyclic_forward, _CYCLIC_DEG * now.cyclic_right)
        self.collective.set_p(_LEVER_DEG[0] + (_LEVER_DEG[1] - _LEVER_DEG[0]) * now.collective)
        for pedal, place_m, side in zip(self.pedals, furnishings.PEDALS_M, (-1.0, 1.0), strict=True):
            pedal.set_y(place_m.y + side * _PEDAL_M * now.pedal_right)

    def _arm(self, frame: Frame) -> None:
        """The first call also builds the rest, which many flights never look at."""
        aircraft, stores = self._flyer.aircraft, self._flyer.profile.stores
        if self._hung is None:
            mesh_node(meshes.furniture_mesh(self.cabin, self._flyer.shape)).reparent_to(self._aside)
            mesh_node(meshes.outside_mesh(aircraft, self._flyer.shape, self.cabin)).reparent_to(self._outside)
            self._stores.set_pos(*(located(aircraft, aircraft.fuselage.eye) * -1.0))
        hung = {index: rounds_shown(store, store.chain.launcher.rounds) for index, store in enumerate(stores)}
        for station in stations_of(frame.battle).get(PLAYER, ()):
            hung[station.store] = rounds_shown(stores[station.store], station.rounds)
            if not station.fitted:
                del hung[station.store]
        if hung == self._hung:
            return
        self._hung = hung
        self._stores.node().remove_all_children()
        for index, shown in hung.items():
            if not is_in_shape(stores[index]):
                mesh_node(store_mesh(stores[index], shown)).reparent_to(self._stores)

    def _add(self, mesh: Mesh, place_m: Vec3 | None = None) -> "NodePath[Any]":
        node = mesh_node(mesh)
        node.reparent_to(self.node)
        if place_m:
            node.set_pos(*place_m)
        return node
