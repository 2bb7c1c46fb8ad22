"""A state's zones as messages."""

from functools import lru_cache

from tablejudge.judge.desk import registry
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.aids.reference import Reference
from tablejudge.judge.kernel.entry import Setup
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.game import Board
from tablejudge.judge.kernel.names import identifier
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import State, Thing, split_key
from tablejudge.v1 import match_pb2 as pb

_Face = tuple[Thing, Definition, tuple[str, ...] | None]


class Zones:
    """Fills in zones for one reader of one match, reusing the cards that it last encoded for them.

    A watcher is sent a state after every line, and most of its zones have not changed.
    """

    def __init__(self) -> None:
        self._viewer: Viewer | None = None
        self._sent: dict[str, tuple[list[_Face], list[bytes]]] = {}

    def fill(
        self, message: pb.Zone, zone: str, seen: State, board: Board, setup: Setup, viewer: Viewer
    ) -> None:
        message.name = split_key(zone)[1]
        if not (things := seen.zones.get(zone)):
            return
        message.count = len(things)
        if viewer != self._viewer:
            self._viewer, self._sent = viewer, {}
        faces = [
            (thing, seen.definitions[thing.card], board.notes.get(thing.id))
            for thing in redaction.faces(seen, zone, viewer)
        ]
        before, cards = self._sent.get(zone) or ([], [])
        # A graveyard, the largest by far, mostly grows at its end.
        kept = cards if faces[: len(before)] == before else []
        cards = kept + [_card(each, setup, viewer) for each in faces[len(kept) :]]
        self._sent[zone] = faces, cards
        message.MergeFromString(b"".join(cards))


def _card(face: _Face, setup: Setup, viewer: Viewer) -> bytes:
    """Encode a zone that holds only this card. protobuf reads several, joined, as one zone."""
    thing, definition, notes = face
    message = pb.Zone()
    card = message.cards.add(handle=redaction.handle(setup, thing, viewer), notes=notes)
    reference: Reference | None = getattr(registry.load(setup.game), "reference", None)
    card.MergeFromString(
        _printed(definition, reference.printed_numbers(definition) if reference else ())
    )
    return message.SerializeToString()


def face(definition: Definition, reference: Reference) -> pb.Card:
    """A card that is in no match."""
    return pb.Card.FromString(_printed(definition, reference.printed_numbers(definition)))


@lru_cache(maxsize=8192)
def _printed(definition: Definition, numbers: tuple[str, ...]) -> bytes:
    """A card's names and traits, cached because filling a protobuf map is slow."""
    return pb.Card(
        name=definition.key,
        traits=dict(definition.traits),
        variant=definition.variant,
        identifier=identifier(definition),
        printed_numbers=numbers,
    ).SerializeToString()
