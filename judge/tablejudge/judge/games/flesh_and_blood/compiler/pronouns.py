"""What "it", "they", "the attack" and "that many" mean at each point of an ability."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict, replace

from .. import abilities as v
from .grammar.shared import AN_OPPONENT, CostTo, TheyDid
from .parser import NotUnderstoodError, require
from .validate import HIDDEN, Bearer, Mention, role_of

_REFS = ("what", "of", "on", "to", "source", "about", "attack")
_WHOS = ("who", "whose", "by", "against")
_PRONOUNS = ("it", "the attack", "the weapon", "the card")
_ROLES = {"discarded": "spent", "revealed": "spent", "victim": "hero"}
Suits = Callable[[Mention], bool]


@dataclass
class References:
    """What an ability has spoken of so far."""

    bearer: Bearer
    quote: Callable[[tuple[Any, ...], str], tuple[v.Grant, ...]]
    """Gives quoted abilities their meaning on something of a role."""
    mentions: list[Mention] = field(default_factory=list)
    they: v.Who | None = None
    known: set[str] = field(default_factory=set)
    """What has come up so far: `did`, `roll`, `that`, `dealt`, `pool`, `discarded` and so on."""
    pick: v.Pick | None = None
    seen: bool = False
    """Everyone, or with `looked` in `known` the actor, has seen the picked cards."""
    activation: bool = False
    plays_later: bool = False
    """The text lets a card that it banishes be played, so that card can be given things."""
    actor: bool = False
    others_acted: bool | None = False
    """The last instruction was another hero's. After "unless" or a hole, either may be meant."""
    owner: v.Who = "anyone"
    """Whose the picked cards are."""

    def __post_init__(self) -> None:
        self.mention("this", self.bearer.role)
        self._unspoken = self.mentions[0]

    def mention(self, ref: v.Recipient, role: str) -> None:
        self.mentions.append(Mention(ref, role))

    def node(self, node: Any) -> Any:
        """Bind the pronouns anywhere in an amount, a condition or a simple effect."""
        if isinstance(node, tuple):
            return tuple(map(self.node, node))
        if not isinstance(node, v.Node):
            return node
        self._check(node)
        if isinstance(node, v.Did):
            return v.Did()
        if isinstance(node, CostTo):
            require(node.verb in ("", "play" if self.bearer.played else "activate"))
            return v.Stat("cost", self.node(node.amount))
        if isinstance(node, v.Filter | v.Bound | v.Having):
            kept = self.mentions.copy(), self.they  # What a description mentions is no antecedent.
            bound = replace(node, **{name: self.node(x) for name, x in asdict(node).items()})
            self.mentions, self.they = kept
            return bound
        fields = {}
        for name, value in asdict(node).items():
            if name in _WHOS:
                fields[name] = self.who(value)
            elif (
                name in _REFS
                and value
                and not isinstance(node, v.EventPattern | v.Prevention | v.Keyword)
            ):
                fields[name] = self._ref_of(node, name, value)
            else:
                fields[name] = self.node(value)
        if isinstance(node, v.AllOf):
            return plainly(v.AllOf(fields["conditions"]))
        return replace(node, **fields)

    def _ref_of(self, node: v.Node, name: str, value: Any) -> Any:
        if isinstance(node, v.Deal) and name == "source" and value == "this":
            return value
        if isinstance(node, v.Is | v.Number | v.Defenders | v.CountersOn):
            found = self.ref(value, lambda m: _can_read(node, m), waiting=True)
            require(found != "picked" or self.seen or "looked" in self.known)
            return found
        return self.ref(value, lambda m: m.role not in ("next", "seen") or isinstance(node, v.Deal))

    def _check(self, node: v.Node) -> None:
        match node:
            case v.Did():
                require("did" in self.known)
                require(self.actor or self.others_acted in (None, isinstance(node, TheyDid)))
            case v.Variable(name):
                require(name in self.known or (name == "x" and self.bearer.has_x))
            case v.ThisWay(how):
                require(
                    how in self.known
                    or (how == "pitched" and (self.bearer.played or self.bearer.attacks))
                )
            case v.Count(v.Selector() as group):
                blind = replace(group.kind, card=True, states=()) == v.ANY_CARD
                require(blind or not HIDDEN & set(group.zones) or "face up" in group.kind.states)
            case v.Filter(names=names, states=states):
                # Every card is face up once it has been played.
                require(not {"face up", "from arsenal"} <= set(states))
                require(v.NAMED not in names or "named" in self.known)

    def ref(self, ref: Any, suits: Suits, *, waiting: bool = False) -> Any:
        if isinstance(ref, v.Behind):
            weapon = v.Behind(self.ref(ref.attack, lambda m: m.role in ("attack", "armed", "card")))
            self.mention(weapon, "armed")
            return weapon
        if ref in _PRONOUNS:
            return self._antecedent(ref, suits, waiting)
        if isinstance(ref, v.Hero):
            return v.Hero(self.who(ref.whose))
        if isinstance(ref, v.Target):
            ref = self.target(ref)
            self.mention(ref, role_of(ref.group))
        elif isinstance(ref, v.Selector):
            ref = self.node(ref)
            self.mention(ref, role_of(ref))
        elif ref in ("this", "picked"):
            require(ref == "this" or self.pick)
            roles = [each.role for each in self.mentions if each.ref == ref]
            self.mention(ref, roles[-1] if roles else "card")
        else:
            require(ref not in ("discarded", "revealed", "victim") or ref in self.known)
            self.mention(ref, _ROLES.get(ref, "card"))
        return ref

    def _antecedent(self, pronoun: str, suits: Suits, waiting: bool) -> Any:
        if pronoun == "the card" and {"pool", "created"} <= self.known:
            return "rest"  # Those that were revealed, and not what they led to.
        for mention in reversed(self.mentions):
            fits = {
                "it": mention is not self._unspoken,
                "the attack": mention.role in ("attack", "next"),
                "the weapon": mention.role in ("attack", "armed"),
                "the card": mention.ref != "this",
            }[pronoun]
            if fits and (waiting or mention.role != "next"):
                if pronoun == "the weapon":
                    self.mention(weapon := v.Behind(mention.ref), "armed")  # type: ignore[arg-type]
                    return weapon
                if suits(mention):
                    self.mentions.append(mention)
                    return mention.ref
        raise NotUnderstoodError

    def target(self, target: v.Target) -> v.Target:
        self.bearer.targets += 1
        return replace(target, group=self.node(target.group), slot=self.bearer.targets)

    def who(self, who: Any) -> Any:
        if who == "them":
            require(self.they)
            return self.they
        if isinstance(who, v.Target):
            who = self.target(who)
        if who == AN_OPPONENT:
            who = "opponents"
        aimed = [each.ref for each in self.mentions if isinstance(each.ref, v.Target)]
        if who == "owner" and aimed and not self.pick:
            return aimed[-1]
        if who == "they" and "winner" in self.known:
            return "loser"
        require(who != "winner" or "winner" in self.known)
        require(who != "owner" or self.pick)
        require(who != "they" or self.they)
        if who not in ("you", "anyone", "actor") and not self.actor:
            self.they = self.they if who == "opponents" and self.they else who
        return who


def plainly(condition: v.Condition) -> v.Condition:
    """The condition without the parts that were there only to give a pronoun its subject."""
    if not isinstance(condition, v.AllOf):
        return condition
    parts = [e for e in condition.conditions if not (isinstance(e, v.Is) and e.kind == v.Filter())]
    return parts[0] if len(parts) == 1 else v.AllOf(tuple(parts))


def _can_read(node: v.Node, mention: Mention) -> bool:
    if isinstance(node, v.Defenders):
        return mention.role in ("attack", "armed", "next", "card")
    return mention.role != "hero"
