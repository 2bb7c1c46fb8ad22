"""Effects: the instructions that card text gives, and the steps that join them (CR 8.5)."""

from typing import Literal

from .grants import EntersWith, Grant
from .holes import Unknown
from .terms import (
    Amount,
    Condition,
    EventKind,
    EventPattern,
    Filter,
    Having,
    Next,
    Node,
    Ref,
    Selector,
    Until,
    Who,
)

Recipient = Ref | Next
Destination = Literal[
    "discard", "destroy", "banished", "charge", "pitch", "hand", "arsenal", "soul", "arena",
    "graveyard", "deck", "top", "bottom", "top or bottom", "fifth", "equipped", "defending",
    "attacking", "under", "inventory", "nowhere",
]  # fmt: skip


class Apply(Node, frozen=True, tag="Give"):
    """Starts a continuous effect."""

    to: Recipient
    grants: tuple[Grant, ...]
    until: Until = ""


class DelayedTrigger(Node, frozen=True, tag="Later"):
    """A delayed trigger: the next time that an event happens or, with `each`, every time.

    With `at_once` it is a delayed effect instead, which makes no layer (CR 8.5.1c).
    """

    events: tuple[EventPattern, ...]
    effects: "tuple[Effect, ...]"
    until: Until = ""
    each: bool = False
    at_once: bool = False


class As(Node, frozen=True, tag="As"):
    """Each of those heroes carries out the effects. Without it, the controller does."""

    who: Who
    effects: "tuple[Effect, ...]"


class Draw(Node, frozen=True, tag="Draw"):
    amount: Amount = 1


class Gain(Node, frozen=True, tag="Gain"):
    """Life, resources, chi or actions; or with `lose`, their loss."""

    value: str
    amount: Amount
    lose: bool = False
    ally: Ref | None = None
    """It is the life of those allies, and not the actor's."""
    keyword: str = ""
    """The keyword that does it, which is a tag of the event."""


class Deal(Node, frozen=True, tag="Deal"):
    amount: Amount
    to: Ref
    arcane: bool = False
    source: Ref = "this"
    """Each of them deals it."""
    unpreventable: bool = False


class Intimidate(Node, frozen=True, tag="Intimidate"):
    who: Who


class Create(Node, frozen=True, tag="Create"):
    """Tokens or cards, which then count as picked.

    The zone `equipped` needs a free slot, and `exposed` is an equipment zone that is empty.
    """

    name: str
    amount: Amount = 1
    zone: str = "arena"
    whose: Who = "actor"
    copy_of: Ref | None = None
    enters_with: EntersWith | None = None


class Roll(Node, frozen=True, tag="Roll"):
    sides: int


class Pick(Node, frozen=True, tag="Pick"):
    """Singles out objects for the effects that follow. With no `most`, any number.

    With `needs`, there is one card for each of those kinds.
    """

    group: Selector
    least: Amount = 1
    most: Amount | None = 1
    how: Literal["choose", "random", "search", "top", "all", "all or none"] = "choose"
    needs: tuple[Filter, ...] = ()
    targeted: bool = False
    """The text targets it, so it is declared when the card is played (CR 5.1.4a)."""
    names: Literal["", "different", "same"] = ""
    slot: int = 0
    """The engine sets it once the targets have been declared."""
    total: Having | None = None
    """What that number of all the cards must add up to."""


class Send(Node, frozen=True, tag="Send"):
    """Moves objects to their owner's zone.

    `defending` adds a card to the active chain link, and `attacking` puts it in the place of one
    that has left that link. `under` is under this or the permanent that it is put `at`, whose
    controller also gets a card that enters the arena.
    """

    what: Ref
    to: Destination
    face: Literal["", "up", "down"] = ""
    at: Ref | None = None
    keyword: str = ""
    """The keyword that does it, which becomes a tag of the event."""


class Reveal(Node, frozen=True, tag="Reveal"):
    """Shows the picked cards to everyone or, with `look`, to the actor. They become the pool."""

    look: bool = False


class Shuffle(Node, frozen=True, tag="Shuffle"):
    """Shuffle a deck. With `spare`, the picked cards are left out, and end up on top."""

    spare: bool = False
    only_picked: bool = False
    """The picked cards alone take a random order, where they lie in the deck."""


class Opt(Node, frozen=True, tag="Opt"):
    amount: Amount


class PutCounters(Node, frozen=True, tag="PutCounters"):
    """Put counters on an object or, with `remove`, take them off. None means all of them.

    Those of every kind come off if no `counter` is named.
    """

    on: Ref
    counter: str
    amount: Amount | None = 1
    remove: bool = False


class Pay(Node, frozen=True, tag="Pay"):
    """Resources, chi or life; with `up_to` or no amount, as much as the player chooses."""

    amount: Amount | None
    value: str = "resources"
    up_to: bool = False


class Become(Node, frozen=True, tag="Become"):
    """A change of state. `awake` is the back face, and `transcended` that face in hand."""

    what: Ref
    state: Literal[
        "tapped", "untapped", "marked", "face up", "face down", "unfrozen", "awake", "transcended",
        "negated", "sharpened", "uncopied", "attacking", "defeated", "due an extra turn",
        "unequipped",
    ]  # fmt: skip
    keyword: str = ""
    """What is `negated` is not the object, but the layers that this keyword of it triggered."""


class Transform(Node, frozen=True, tag="Transform"):
    """Puts each object under a new token of that name, or under this card or its back face."""

    what: Ref
    into: str = ""
    together: bool = False
    """They all go under one token."""


class Copy(Node, frozen=True, tag="Copy"):
    """An object becomes a copy `of` another, or of the card of that name (CR 8.5.25).

    With `random` or `chosen`, the name is a trait, and the card is one of those that have it.
    """

    what: Ref
    name: str = ""
    random: bool = False
    chosen: bool = False
    of: Ref | None = None
    until: Until = ""
    """With none, it lasts for as long as the object does."""
    abilities: bool = False
    """It only gets the base abilities of the other, beside its own."""


class Control(Node, frozen=True, tag="Control"):
    """That hero gains control. With `exchange`, the picked object goes the other way."""

    what: Ref
    who: Who = "actor"
    exchange: bool = False
    until: Until = ""
    """With none, it is for good."""


class Clash(Node, frozen=True, tag="Clash"):
    """Sets `winner`. The actor's revealed card then counts as picked."""

    against: Who


class Retarget(Node, frozen=True, tag="Retarget"):
    """The actor chooses new targets for an attack or for damage on the stack (CR 1.8.5f)."""

    source: Ref


class NameCard(Node, frozen=True, tag="NameCard"):
    """The actor names a card, which `NAMED` then stands for. With `of`, it is that one's name."""

    of: Ref | None = None


class Choose(Node, frozen=True, tag="Choose"):
    """The actor chooses a name, a colour or a type, which `NAMED` then stands for."""

    words: tuple[str, ...]
    random: bool = False
    number: bool = False
    """It is a number instead, which becomes `that` many."""
    fresh: bool = False
    """It is one that this ability has not had chosen yet."""


class Let(Node, frozen=True, tag="Let"):
    """Works out an amount now, for a `Variable` of that name to give later."""

    name: str
    amount: Amount
    on_trigger: bool = False
    """It is worked out as the ability triggers, and not as it resolves."""


class Remember(Node, frozen=True, tag="Remember"):
    """Gives objects a name for `Remembered`, with `also` beside those that have it already."""

    name: str
    what: Ref = "picked"
    also: bool = False


class ForEach(Node, frozen=True, tag="ForEach"):
    """Carries out the effects with each object in turn as picked, and remembered by that name."""

    each: Ref
    effects: "tuple[Effect, ...]"
    name: str = "each"


class RepeatWhile(Node, frozen=True, tag="RepeatWhile"):
    """Carries out the effects once, and again for as long as the condition then holds."""

    effects: "tuple[Effect, ...]"
    condition: Condition


class Note(Node, frozen=True, tag="Note"):
    """The actor counts as having done this, which other text can trigger on or ask about."""

    what: EventKind
    about: Ref | None = None


class GoAgain(Node, frozen=True, tag="GoAgain"):
    pass


class If(Node, frozen=True, tag="If"):
    condition: Condition
    then: "tuple[Effect, ...]"
    otherwise: "tuple[Effect, ...]" = ()


class May(Node, frozen=True, tag="May"):
    """An optional effect. With `only_if` it is still offered, so as to betray no hidden card."""

    effects: "tuple[Effect, ...]"
    only_if: Condition | None = None


class Unless(Node, frozen=True, tag="Unless"):
    effects: "tuple[Effect, ...]"
    who: Who
    payment: "tuple[Effect, ...]"


class Either(Node, frozen=True, tag="Either"):
    """The actor chooses options by their words, each at most `repeats` times.

    If it is `modal`, they are chosen as its layer goes on the stack (CR 6.6.6a).
    """

    words: tuple[str, ...]
    options: "tuple[tuple[Effect, ...], ...]"
    least: Amount = 1
    most: Amount = 1
    repeats: int = 1
    random: bool = False
    modal: bool = False


class Repeat(Node, frozen=True, tag="Repeat"):
    times: Amount
    effects: "tuple[Effect, ...]"


Effect = (
    Apply
    | DelayedTrigger
    | As
    | Draw
    | Gain
    | Deal
    | Intimidate
    | Create
    | Roll
    | Pick
    | Send
    | Reveal
    | Shuffle
    | Opt
    | PutCounters
    | Pay
    | Become
    | Transform
    | Copy
    | Control
    | Clash
    | Retarget
    | NameCard
    | Note
    | GoAgain
    | If
    | May
    | Unless
    | Either
    | Repeat
    | RepeatWhile
    | ForEach
    | Let
    | Remember
    | Choose
    | Unknown
)
Effects = tuple[Effect, ...]
