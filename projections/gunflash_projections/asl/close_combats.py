"""What has been declared and fought in this CCPh."""

from msgspec import field
from msgspec.structs import asdict, replace

from gunflash_events.asl import close_combat as cc
from gunflash_events.asl.combat import CloseCombatFought
from gunflash_events.asl.movement import OverrunEnded, UnitMoved
from gunflash_events.asl.prisoners import PrisonerTaken
from gunflash_events.asl.secrets import MaskMoved
from gunflash_events.asl.tank_hunting import VehicleAssaulted, VehicleStruckOut
from gunflash_events.common import PhaseBegan
from gunflash_projections.fold import Projection, on, resets_on


class CloseCombats(Projection):
    """Units are kept by their own ids where those are known, but an `Attack` has the names that it was given."""

    advances: dict[str, str] | None = None
    """Where each unit or "?" advanced to. None if this Player Turn has had no APh, as when play opens after it."""
    origins: dict[str, str] = field(default_factory=dict)
    """Where each unit advanced from."""
    hidden_met: set[str] = field(default_factory=set)
    shown: dict[str, cc.StrengthShown] = field(default_factory=dict)
    behind: dict[str, str] = field(default_factory=dict)
    """The unit that goes by each of the names `shown`."""
    stacks: dict[str, str | None] = field(default_factory=dict)
    promoted: set[str] = field(default_factory=set)
    withdrawals: dict[str, str] = field(default_factory=dict)
    fleeing: set[str] = field(default_factory=set)
    infiltrations: dict[str, str] = field(default_factory=dict)
    stopped: set[str] = field(default_factory=set)
    """Those whose withdrawal has failed."""
    out_of_it: set[str] = field(default_factory=set)
    """Those who have withdrawn or been captured in this CCPh."""
    forgoing: set[str] = field(default_factory=set)
    declared: list[cc.CloseCombatDeclared] = field(default_factory=list)
    spoken: set[tuple[str, str]] = field(default_factory=set)
    """Each Location and side for which something is declared or rolled, so that no attack is made there unbidden."""
    joined: set[str] = field(default_factory=set)
    rolled: list[cc.CloseCombatRolled] = field(default_factory=list)
    unresolved: list[cc.CloseCombatRolled] = field(default_factory=list)
    by_turns: set[str] = field(default_factory=set)
    """The Locations that held a vehicle as their close combat was joined."""
    last_to_attack: dict[str, str] = field(default_factory=dict)
    spent: set[str] = field(default_factory=set)
    """The Infantry that have attacked a vehicle, or attacked as its Passengers."""
    arms_used: set[tuple[str, str]] = field(default_factory=set)
    fought: set[str] = field(default_factory=set)
    hand_to_hand: set[str] = field(default_factory=set)
    """The Locations whose latest close combat was Hand-to-Hand. This alone outlasts the Player Turn."""

    def id_of(self, name: str) -> str:
        return self.behind.get(name, name)

    def attacks(self, at: str) -> list[cc.Attack]:
        return [event.attack for event in self.declared if event.at == at]

    def has_attack(self, unit: str) -> bool:
        attackers = (name for attack in self._declared_or_rolled() for name in attack.attackers)
        return unit in self.spent or unit in map(self.id_of, attackers)

    def attack_together(self, *units: str) -> bool:
        return any({*units} <= {*map(self.id_of, attack.attackers)} for attack in self._declared_or_rolled())

    def is_attacked(self, unit: str) -> bool:
        return any(unit in map(self.id_of, attack.targets) for attack in self._declared_or_rolled())

    def is_committed(self, unit: str, at: str | None) -> bool:
        """Whether it attacks, is attacked or withdraws in a close combat that is still to be finished."""
        return at not in self.fought and (self.has_attack(unit) or self.is_attacked(unit) or unit in self.withdrawals)

    def _declared_or_rolled(self) -> list[cc.Attack]:
        return [event.attack for event in self.declared] + [event.attack for event in self.rolled]

    @resets_on("RPh", OverrunEnded)
    def _begin_anew(self) -> None:
        self.advances = None
        if self != replace(_NO_COMBATS, hand_to_hand=self.hand_to_hand):
            for name, value in asdict(CloseCombats(hand_to_hand=self.hand_to_hand)).items():
                setattr(self, name, value)

    @on("APh", until="RPh")
    def _watch_advances(self, _: PhaseBegan) -> None:
        self.advances = {}

    @on("CCPh", until="RPh")
    def _open(self, _: PhaseBegan) -> None:
        """Reaction Fire uses up no attack of this phase."""
        self.out_of_it, self.spent, self.last_to_attack = set(), set(), {}

    @on(PrisonerTaken)
    def _capture(self, event: PrisonerTaken) -> None:
        self.out_of_it.add(event.unit)

    @on(UnitMoved, until="RPh")
    def _move(self, event: UnitMoved) -> None:
        if event.gait == "withdraw":
            self.out_of_it.add(event.unit)
        elif self.advances is not None and event.to:
            self.advances[event.unit] = event.to
            if event.origin:
                self.origins[event.unit] = event.origin

    @on(MaskMoved, until="RPh")
    def _follow_mask(self, event: MaskMoved) -> None:
        if self.advances is not None and event.mask not in self.shown:
            self.advances[event.mask] = event.to

    @on(cc.HiddenUnitMet)
    def _meet(self, event: cc.HiddenUnitMet) -> None:
        self.hidden_met.add(event.at)

    @on(cc.StrengthShown)
    def _show(self, event: cc.StrengthShown) -> None:
        self.shown[event.name] = event

    @on(cc.UnitNamed)
    def _name(self, event: cc.UnitNamed) -> None:
        self.behind[event.name] = event.unit

    @on(cc.SmcStacked)
    def _stack(self, event: cc.SmcStacked) -> None:
        self.stacks[self.id_of(event.unit)] = event.on and self.id_of(event.on)
        if event.promoted:
            self.promoted.add(self.id_of(event.unit))

    @on(cc.AttackForgone)
    def _forgo(self, event: cc.AttackForgone) -> None:
        self.forgoing.add(self.id_of(event.unit))
        self.spoken.add((event.at, event.side))

    @on(cc.EscapeFailed)
    def _submit(self, event: cc.EscapeFailed) -> None:
        self.forgoing.add(event.unit)

    @on(cc.WithdrawalDeclared)
    def _withdraw(self, event: cc.WithdrawalDeclared) -> None:
        self.withdrawals[self.id_of(event.unit)] = event.to

    @on(cc.UnitInfiltrated)
    def _infiltrate(self, event: cc.UnitInfiltrated) -> None:
        self.infiltrations[self.id_of(event.unit)] = event.to

    @on(cc.WithdrawalFailed)
    def _stop(self, event: cc.WithdrawalFailed) -> None:
        self.stopped.add(self.id_of(event.unit))
        self.infiltrations.pop(self.id_of(event.unit), None)

    @on(cc.CloseCombatDeclared)
    def _declare(self, event: cc.CloseCombatDeclared) -> None:
        self.declared.append(event)
        self.spoken.add((event.at, event.attack.side))

    @on(cc.CloseCombatJoined)
    def _join(self, event: cc.CloseCombatJoined) -> None:
        self.joined.add(event.at)
        if event.by_turns:
            self.by_turns.add(event.at)
        self.fleeing.update(map(self.id_of, event.fleeing))
        self.hand_to_hand.discard(event.at)
        if event.hand_to_hand:
            self.hand_to_hand.add(event.at)

    @on(cc.CloseCombatRolled)
    def _roll(self, event: cc.CloseCombatRolled) -> None:
        self.rolled.append(event)
        if not event.from_scenario:
            self.unresolved.append(event)
        self.spoken.add((event.at, event.attack.side))
        self.last_to_attack[event.at] = event.attack.side

    @on(VehicleAssaulted)
    def _assault(self, event: VehicleAssaulted) -> None:
        self.spent.update(map(self.id_of, event.attackers))
        self.last_to_attack[event.at] = event.side

    @on(VehicleStruckOut)
    def _strike_out(self, event: VehicleStruckOut) -> None:
        self.spent.update(event.passengers)
        self.arms_used.update((self.id_of(event.vehicle), arm) for arm in event.arms)
        self.last_to_attack[event.at] = event.side

    @on(cc.CloseCombatResolved)
    def _resolve(self, _: cc.CloseCombatResolved) -> None:
        """All the attacks of a wave are resolved together."""
        self.unresolved.clear()

    @on(CloseCombatFought)
    def _finish(self, event: CloseCombatFought) -> None:
        self.fought.add(event.at)


_NO_COMBATS = CloseCombats()
