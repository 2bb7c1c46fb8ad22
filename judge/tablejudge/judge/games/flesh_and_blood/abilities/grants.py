"""Grants: what a continuous effect gives to an object or a hero (CR 6.2).

Some grants hold effects or abilities, which in turn hold grants. Those types are therefore named
through the package, where they are looked up once all of its modules have been loaded.
"""

from typing import Literal

from .. import abilities as v
from .holes import Unknown
from .terms import Amount, Bound, EventKind, EventPattern, Filter, Node


class Stat(Node, frozen=True, tag="Stat"):
    """Adds to a number, or sets, doubles or halves its base. `cost` changes only the payment.

    Half is rounded up, unless it says `halve down`. `arsenal` is a hero's arsenal zones.
    """

    name: Literal[
        "power", "defense", "intellect", "cost", "life", "weapon zones", "arsenal", "evos"
    ]
    """A hero's `evos` are counted beside those that it has equipped."""
    amount: Amount
    how: Literal["add", "base", "double", "halve", "halve down"] = "add"


class Keyword(Node, frozen=True, tag="Keyword"):
    """A keyword or label. `of` holds the elements of a fusion, or what it pairs with."""

    word: str
    number: Amount = 0
    of: tuple[str, ...] = ()


class Text(Node, frozen=True, tag="Text"):
    """An ability in quotation marks."""

    ability: "v.Static | v.Triggered | v.Activated"


class Trait(Node, frozen=True, tag="Trait"):
    """A further type, name or colour, or a `state` such as frozen or marked.

    With `class`, the word is `hero`, and it has the classes of its owner's hero.
    The engine keeps a `copy` and a temporary `controller` in this form too.
    """

    word: str
    how: Literal["type", "name", "colour", "state", "class", "copy", "controller"] = "type"


class Lose(Node, frozen=True, tag="Lose"):
    """The object loses an ability that is `printed`, or cannot have one `gained` (CR 6.3.6-7).

    The word is a keyword, `abilities`, `names`, `colours`, `classes` (with talents), `power` or
    `defense`.
    """

    word: str
    printed: bool = True
    gained: bool = True
    source: Filter | None = None
    """It cannot gain a number only from the effects of such cards. `this` is itself."""


Action = Literal[
    "play", "pitch", "defend", "attack", "draw", "gain life", "untap", "create", "destroy",
    "reveal", "search", "target", "trigger", "prevent", "equip", "modify", "increase",
]  # fmt: skip
"""`play` takes in activating. To `prevent` is to prevent the damage of a source, and to `increase`
is to add to its arcane damage. To `modify` is to change a card's cost, power or defense."""


class Forbid(Node, frozen=True, tag="Forbid"):
    """A restriction (CR 1.0.2), on what a hero does or on what is done with an object.

    `kind` narrows it to some cards. `beyond` is how many are allowed first: of plays in a turn, or
    of an attack's defenders. On an attack, `on_link` makes it bind all of that chain link.
    """

    action: Action
    kind: Filter | None = None
    beyond: Amount = 0
    on_link: bool = False
    event: EventKind | Literal[""] | EventPattern = ""
    """Only abilities that this triggers are stopped. In a pattern, "you" is the bearer's seat.

    With `prevent`, it is the damage that cannot be prevented.
    """
    once: bool = False
    """It stops only what the next such hit would trigger."""
    by: Filter | None = None
    """Only the effects of such a source are stopped."""


class Require(Node, frozen=True, tag="Require"):
    """That so many such cards must `defend` this attack, or that opponents must `attack` this."""

    action: Action
    kind: Filter | None = None
    amount: Amount = 1


class MayPlay(Node, frozen=True, tag="MayPlay"):
    """A permission to play its bearer or, on a hero, such cards (CR 5.1.1a, 5.1.3d).

    `kind` is the card as it is played, so its states say from where. Playing it this way changes
    its `cost` or makes it `free`, counts as doing `mark`, and gives it the `grants`.
    """

    kind: Filter | None = None
    from_there: bool = False
    """It can be played from a zone other than its owner's hand or arsenal."""
    as_instant: bool = False
    cost: int = 0
    free: bool = False
    limit: int = 0
    """Its uses in a turn."""
    mark: EventKind | None = None
    grants: "tuple[Grant, ...]" = ()


class MayActivate(Node, frozen=True, tag="MayActivate"):
    """Its bearer's abilities have `more` uses in a turn, or that many in `total` (CR 5.2.3)."""

    more: int = 0
    total: int = 0
    attacks: bool = True
    """Only its abilities that attack."""
    as_instant: bool = False
    each: bool = False
    """Every ability has those uses, as opposed to their being shared (CR 5.2.3a)."""


class MayDefend(Node, frozen=True, tag="MayDefend"):
    """Its bearer or, on a hero, such cards can defend from arsenal."""

    kind: Filter | None = None


class MayAttack(Node, frozen=True, tag="MayAttack"):
    """Its bearer or, on a hero, their attacks may target heroes beyond the rules (TRP 9.3).

    With `anyone` they need not be neighbours, and `more` is how many further heroes (CR 1.4.5c).
    """

    anyone: bool = False
    more: Amount = 0
    allies: bool = False
    """It may also target the allies of a hero who is not a neighbour."""


class MayLook(Node, frozen=True, tag="MayLook"):
    """The hero may look at the top card of their deck at any time."""


DamageType = Literal["", "arcane", "physical"]


class Prevention(Node, frozen=True, tag="Shield"):
    """Prevents damage to its bearer, or all of it if `amount` is None (CR 6.4.10).

    It applies to each event, or to the `next` one, or is a `pool` that runs out. In its costs,
    `dealt` is how much of the damage it meets, whether or not that can be prevented.
    """

    amount: Amount | None
    type: DamageType = ""
    lasts: Literal["each", "next", "pool"] = "each"
    source: Filter | None = None
    size: Bound | None = None
    costs: "tuple[v.Effect, ...]" = ()
    optional: bool = False
    then: "tuple[v.Effect, ...]" = ()
    keyword: str = ""
    times: int = 1
    """How many of the `next` events."""
    of_source: bool = False
    """It prevents the damage that its bearer deals, to anyone."""
    redirects: bool = False
    """The damage is dealt to its controller's hero instead."""
    each_turn: bool = False
    """Only the first such event in a turn."""


UNASKED: tuple[EventKind, ...] = (
    "wagered",
    "triggered",
    "shown in clash",
    "put",
    "rolls",
    "prevented",
    "gains power",
    "pitched",
)
"""These are replaced in the middle of another event, so the replacement cannot be optional."""
REPLACEABLE: tuple[EventKind, ...] = (
    "deals", "drew", "gained life", "lost life", "created", "enters", "sharpened", "rolled",
    "clashed", "won wager", *UNASKED,
)  # fmt: skip


class Replacement(Node, frozen=True, tag="Replacement"):
    """Changes an event before it happens (CR 6.4.9, 6.4.11). `own` in the event is its bearer.

    `put` is into a graveyard, banished zone, soul or arsenal, `rolls` is the number of dice, and
    `clashed` is failing to win, which adding 1 turns into a win. `triggered` is how many layers a
    triggered effect makes, and adding to `shown in clash` adds to that card's power.
    `won wager` with the tag `lost` is like `clashed`, `pitched` is the resources gained, and a
    card is also `put` on `top` of a deck.
    """

    event: EventPattern
    plus: Amount = 0
    times: int = 1
    to: Literal["", "top", "bottom", "banished", "hand", "soul", "arena", "nowhere"] = ""
    """Where a card goes instead."""
    cancels: bool = False
    again: bool = False
    """The roll or the clash is made again."""
    costs: "tuple[v.Effect, ...]" = ()
    optional: bool = False
    then: "tuple[v.Effect, ...]" = ()
    """Done as it applies. `about` is the event's subject, and `that` its amount."""
    once: bool = False
    """Only the next such event."""
    each_turn: bool = False
    """Only the first such event in a turn."""
    becomes: int | None = None
    """The amount that it is instead."""
    unpreventable: bool = False
    """The damage cannot be prevented."""
    decides: bool = False
    """Its controller chooses who wins the clash, which is `tied`."""

    @property
    def ends_it(self) -> bool:
        """Whether it leaves another replacement of the same event with nothing to replace."""
        return self.cancels or self.again or bool(self.to)


class EntersWith(Node, frozen=True, tag="EntersWith"):
    """An identity-replacement effect: it enters the arena with counters (CR 6.4.8)."""

    counter: str
    amount: Amount


Grant = (
    Stat | Keyword | Text | Trait | Lose | Forbid | Require | MayPlay | MayActivate | MayDefend
    | MayAttack | MayLook | Prevention | Replacement | EntersWith | Unknown
)  # fmt: skip


def amp(amount: Amount) -> Replacement:
    """On a hero: the next arcane damage that they would deal is that much greater (CR 8.5.47)."""
    return Replacement(EventPattern("deals", tags=("arcane",)), amount, once=True)
