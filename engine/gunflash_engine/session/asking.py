"""How a side is asked for a roll: with no more than it may know, and by a name that it can type."""

from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gunflash_engine.judging.judge import AnyDraft, begin, carry_out
from gunflash_engine.kit.dice import RollCall, RollNeeded, no_dice
from gunflash_engine.kit.refusal import Refused
from gunflash_events.common import DiceRolled
from gunflash_events.errors import Unusable
from gunflash_projections.history import History


class Asking(Struct, frozen=True):
    """Orders are judged on the referee's `history`, and the `viewer` has `seen` its own."""

    history: History[Any]
    seen: History[Any]
    viewer: str | None

    def foreseen(self, call: RollCall, draft: AnyDraft) -> RollCall | None:
        """The roll with the stakes and modifiers that the viewer's own view gives it, if that leads to it at all."""
        if not self.viewer:
            return call
        foreseen = None if self._is_secret(call, draft) else self._foresee(draft, self.viewer)
        return foreseen if foreseen and foreseen.name == call.name else None

    def worded(self, call: RollCall, foreseen: RollCall | None, draft: AnyDraft, order: str) -> RollCall:
        """The roll as the viewer is asked for it: as `foreseen`, or else by its name alone."""
        return self.typable(foreseen or self._bare(call, draft), order)

    def typable(self, call: RollCall, order: str) -> RollCall:
        """A roll without its unit, if the order cannot name that: a "?", or a secret that it would only now reveal."""
        if not self.viewer or not call.unit:
            return call
        untouched = begin(self.history, order, no_dice, viewer=self.viewer)
        with suppress(Unusable):
            untouched.dice_named(call.purpose, call.unit)
            if not self._is_secret(call, untouched):
                return call
        return replace(call, unit=None)

    def _bare(self, call: RollCall, draft: AnyDraft) -> RollCall:
        return replace(call, unit=None if self._is_secret(call, draft) else call.unit, stakes="", modifiers=())

    def _is_secret(self, call: RollCall, draft: AnyDraft) -> bool:
        audience = draft.audience(DiceRolled(call.purpose, (), call.by, "typed", call.unit))
        return audience is not None and self.viewer not in audience

    def _foresee(self, draft: AnyDraft, viewer: str) -> RollCall | None:
        """The roll that an order needs next, judged on the view with the dice thrown so far."""
        rehearsal = begin(self.seen, draft.order.text, no_dice, viewer=viewer)
        thrown = [event for event in draft.events if isinstance(event, DiceRolled) and event.visible_to(viewer)]
        rehearsal.tray.keep(thrown)
        rehearsal.tray.unused.clear()
        try:
            carry_out(rehearsal)
        except RollNeeded as needed:
            return needed.call
        except (Refused, Unusable):
            pass
        return None
