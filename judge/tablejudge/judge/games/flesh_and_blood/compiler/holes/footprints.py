"""What words that are not understood may change, going by the game's terms among them.

It errs towards too much, because a needless mark costs a glance and a missing one is a silent
error. Where it cannot tell, the footprint is everything.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from ... import abilities as v
from ...abilities import footprints
from ..grammar import GRAMMAR
from ..tokenise import Word
from . import phrases, terms
from .guards import ANY_EVENT, guard
from .phrases import Words, said, span

Changes = Iterator[v.Change]

_VERB = r"\b(get|gain|have|lose|cost|can't|can|is|become|must|deal|may)\b"
_COMMA = Word(",", ",")


class _CannotTellError(Exception):
    pass


@dataclass
class Reader:
    """Reads the sentences of one ability in order, and remembers what they have spoken of."""

    it: v.Ref | v.Next = "this"
    they: v.Who = "opponents"
    zones: tuple[v.Aspect, ...] = ()
    earlier: list[v.Change] = field(default_factory=list)
    other: v.Ref | None = None
    """The other object of the trigger's event, which "it" could mean as well."""
    text: str = ""
    """The words of the hole that is being read."""

    sentence: Words = ()
    """The words of the clauses that are being read, with their asides."""

    def hole(self, text: str, words: Words) -> v.Unknown:
        self.text, stems = text, said(phrases.unquoted(words)[0])
        declares = bool(re.search(terms.DECLARES, stems))
        return v.Unknown(
            text, self._footprint(words), "arcane damage to" in stems, declares=declares
        )

    def _footprint(self, words: Words) -> tuple[v.Change, ...]:
        found: list[v.Change] = []
        left = list(phrases.sentences(words))
        try:
            while left:
                sentence = left.pop(0)
                if span(terms.WAITS, phrases.unquoted(sentence)[0]):
                    while left and _is_governed(sentence, left[0]):
                        sentence += (_COMMA, Word("then", "then"), *left.pop(0))
                found += self._sentence(sentence)
                found += self.earlier * ("repeat" in said(sentence))
                self.earlier += found
        except _CannotTellError:
            return v.EVERYTHING
        return tuple(dict.fromkeys(found))

    def _sentence(self, words: Words) -> Changes:
        words, quotes = phrases.unquoted(words)
        stems = said(words)
        untils = [each for term, each in terms.DURATIONS.items() if re.search(term, stems)]
        until: v.Until = untils[0] if untils else ""
        if re.search(terms.ANYONE, stems):
            self.they = "anyone"
        if not (waits := span(terms.WAITS, words)):
            yield from self._clauses(words, quotes, until)
            return
        comma = next((n for n in range(waits[1], len(words)) if words[n] == _COMMA), len(words))
        before, head, body = words[: waits[0]], said(words[waits[0] : comma]), words[comma + 1 :]
        if not body:  # "Destroy it at the beginning of the end phase."
            before, body = (), before
        lead = said(phrases.without_asides(before))
        if re.search(r"\w", re.sub(r"until .*turn|once per turn|this turn|\bthen|\band", "", lead)):
            yield from self._clauses(before, [], until)
        yield from self._waiting(head, body, quotes, until)

    def _waiting(self, head: str, body: Words, quotes: list[Words], until: v.Until) -> Changes:
        """A trigger or a replacement effect."""
        events, replaced = guard(head), head.partition(" would ")[2]
        holder = self.it if re.search(r"\bit\b", head) else "this"
        own = holder if re.search(r"\b(this|it) would", head) else v.ANY_OBJECT
        if "damage" in replaced:
            to_you = re.search(r"(you|your hero) would be dealt|(dealt|damage) to you\b", head)
            yield v.Change(("damage",), v.Hero() if to_you else own, until)
        elif numbers := terms.found(terms.OF_OBJECTS, replaced):
            yield v.Change(numbers, own, until)
            return
        inner = Reader("this" if events[0].own else "about", self.they, self.zones, text=self.text)
        inner.other = "attack" if any(each.what == "defends" for each in events) else None
        try:
            changes = list(inner._clauses(body, quotes, until))
        except _CannotTellError:
            changes = list(v.EVERYTHING)
        if "damage" in replaced:
            changes = [each for each in changes if each.aspects != ("damage",)]
        elif replaced:  # What it replaces may not have happened.
            table: terms.Terms = {**terms.OF_HEROES, **terms.ZONES, "create|destroy": ("arena",)}
            changes += v.of_heroes(v.Hero(events[0].by), terms.found(table, head))
        then = v.Unknown(self.text, tuple(dict.fromkeys(changes)))
        once = head.startswith("at the")
        at_once = bool(replaced) or events == ANY_EVENT
        for is_own in dict.fromkeys(each.own for each in events) if changes else ():
            when = tuple(each for each in events if each.own == is_own)
            to = holder if is_own else v.Hero()
            yield v.Change((), to, until or ("cleared" if once else ""), when, then, once, at_once)

    def _clauses(self, words: Words, quotes: list[Words], until: v.Until) -> Changes:
        self.sentence, words = words, phrases.without_asides(words)
        told = not words or bool(re.search(terms.CHANGES_NOTHING, said(words)))
        whose: v.Who = "you"
        moving = False
        for clause in phrases.clauses(words):
            stems = said(clause)
            # With no subject it may go on about another hero, or be an order to you.
            whose = self._whose(stems) or (whose if whose == "you" else "anyone")
            found = [*self._of_objects(clause, until), *self._of_heroes(clause, whose, until)]
            was_moving, moving = moving, bool(re.search(terms.MOVES, stems))
            if zones := terms.found(terms.ZONES, stems):
                if was_moving and not found:  # "Put this and your hand into your soul."
                    found += v.of_heroes(v.Hero(whose), zones)
                self.zones += zones
                if not re.search(r"\bthis\b(?! turn| way)", stems) and self.it == "this":
                    self.it = v.ANY_OBJECT  # It may be the card that was just spoken of.
            for _ in range(min(stems.count("«"), len(quotes))):
                found += self._quoted(quotes.pop(0), until)
            strange = (e.printed.islower() and e.stem not in GRAMMAR.known for e in clause)
            if not found and any(strange) and not re.search(terms.CHANGES_NOTHING, stems):
                raise _CannotTellError
            told |= bool(found)
            yield from found
        if not told:
            raise _CannotTellError

    def _quoted(self, quote: Words, until: v.Until) -> Changes:
        """What an object is given. Its "this" is that object."""
        if ":" in said(quote):
            yield v.Change(("abilities",), self.it, until)
            return
        label = span(r"^\w+ (\w+ )?- (?=when|if|while)", quote)
        quote = quote[label[1] :] if label else quote
        for change in Reader(they=self.they, text=self.text)._footprint(quote):
            yield replace(change, of=self.it, until=until) if change.of == "this" else change

    def _whose(self, stems: str) -> v.Who | None:
        if re.search(terms.ANYONE, stems):
            return "anyone"
        others = re.search(terms.OTHERS, stems)
        them = re.search(r"\b(they|their)\b|(to|mark|intimidate) them", stems)
        you = re.search(r"\byour?\b(?! may| choose)", stems)
        if not (others or them):
            return "you" if you else None
        return "anyone" if you else "opponents" if others else self.they

    # Objects

    def _of_objects(self, clause: Words, until: v.Until) -> Changes:
        stems = said(clause)
        aspects, to = terms.found(terms.OF_OBJECTS, stems), self._recipient(clause)
        if re.search(r"^(you |your hero )?become\b|copy of \w+ hero", stems):
            raise _CannotTellError  # Another hero may do anything.
        if re.search(terms.BECOMES, stems):
            yield from footprints.anything(to, until, self.text)
            yield from footprints.ending(until, self.text) * ("copy" in stems)
        elif aspects:
            yield v.Change(aspects, to, until, sign=_sign(stems))
            if self.other and re.match(r"(it|the attack|that \w+)\b", stems):
                yield v.Change(aspects, self.other, until, sign=_sign(stems))
        if "types" in aspects and re.search(r"\bown\b|any zone", stems):  # Even out of play.
            yield v.Change(("types",), v.Hero("anyone"), until)
        if re.search(terms.REACHES, stems):
            yield v.Change(("reach",))
        if re.search(terms.PROTECTS, stems):
            goes = v.Unknown(
                self.text, footprints.in_place((v.Send("this", "destroy"),), self.text)
            )
            then = goes if re.search(terms.BREAKS, stems) else None
            hero = v.Hero("anyone" if "target" in stems else "you")
            yield v.Change(("damage",), hero, until, then=then)
        if re.search(r"\bamp\b", stems):
            yield from footprints.of_grants((v.amp(v.X),), v.Hero(), until, self.text)
        if for_good := terms.found(terms.FOR_GOOD, stems):
            yield v.Change(for_good, self._acted_on(stems), "cleared")
        if re.search(r"\{[tu]\} (them|[^,]*hero)", stems):
            yield v.Change(("status",), v.Hero(self._whose(stems) or "anyone"), "cleared")

    def _recipient(self, clause: Words) -> v.Ref | v.Next:
        """The objects that a clause says something of, which "it" then means."""
        allowed = span(r"\b(may|can't|can|only) (play|activate|\w+ with)\b", clause)
        if span(r"defend this\b(?! turn)", clause):
            subject = clause[:0]
            self.it = "this"
        elif allowed:
            subject = clause[allowed[1] :]
            end = span(r"\b(from|as|this turn|until|during)\b", subject)
            subject = subject[: end[0]] if end and end[0] else subject
        elif verb := span(_VERB, clause):
            lead = span(r"^(then |and |instead )+", clause)
            subject = clause[lead[1] if lead else 0 : verb[0]]
        else:
            subject = clause if span(r"\btarget\b|\bfreeze", clause) else clause[:0]
        about = said(subject)
        if re.match(r"this\b(?! turn)", about):
            self.it = "this"
        elif about and not re.match(r"(them|they|you|(the|that) (attack|card))$|its?\b", about):
            self.it = phrases.objects(phrases.with_asides(subject, clause, self.sentence))
            doer = self._whose(said(clause[: allowed[0]])) if allowed else None
            if doer and isinstance(self.it, v.Selector):  # A seat plays only its own cards.
                self.it = replace(self.it, whose=doer)
        return self.it

    def _acted_on(self, stems: str) -> v.Ref | v.Next:
        """What gets a counter, or is tapped or turned."""
        if not re.search(phrases.PERMANENTS, stems):
            if re.search(r"(\bon|from|onto|turn|tap|sharpen|\{[tu]\}) this\b|^this", stems):
                return "this"
            if re.search(r"\b(on|from|sharpen) it\b|^it\b", stems) and self.it in ("this", "about"):
                return self.it
        return phrases.permanents(stems, self._whose(stems) or "anyone")

    # Heroes and their zones

    def _of_heroes(self, clause: Words, whose: v.Who, until: v.Until) -> Changes:
        stems, hero = said(clause), v.Hero(whose)
        counts = v.of_heroes(hero, terms.found(terms.OF_HEROES, stems))
        if "can't" in stems:  # It changes nothing until somebody would do that.
            when = tuple(v.EventPattern(each.what, by=whose) for each in guard(stems))
            counts += v.of_heroes(hero, ("arena",)) * bool(re.search("create|destroy|equip", stems))
            waiting = v.Change(
                (), v.Hero(), until, when, v.Unknown(self.text, counts), at_once=True
            )
            yield from (waiting,) * bool(counts)
            return
        yield from counts
        events = (e for term, some in terms.EVENTS.items() if re.search(term, stems) for e in some)
        yield from v.may_happen(
            hero if whose == "you" else v.Hero("anyone"), *dict.fromkeys(events)
        )
        if re.search(r"\{i\}|intellect", stems):
            yield v.Change(("intellect",), hero, until)
        if re.search(r"\bdeal\b(?! that much)[^,]*damage", stems):
            victim = self._whose(stems.partition("damage")[2]) or "opponents"
            sort = "arcane" if "arcane" in stems else "generic"
            yield v.Change(("life",), v.Hero(victim), "cleared", sign=-1, word=sort)
        if re.search(r"\bintimidate\b", stems):
            held = (v.Change(("hand", "banished"), v.Hero("opponents")),)
            back = v.Unknown(self.text, held)  # The card returns in the end phase (CR 8.5.10).
            yield from (*held, v.Change((), v.Hero(), "", footprints.END_PHASE, back, True, True))
        if re.search(r"\bmark\b", stems):
            yield v.Change(("status",), v.Hero("opponents" if whose == "you" else whose), "cleared")
        if re.search(r"\bcreate\b|\b(wager|equip) .*token", stems):
            if "copy" in stems:
                raise _CannotTellError
            maker = v.Hero("anyone") if "wager" in stems else hero
            # One change each, since one kind of token can be used up while another stays.
            for name in phrases.names(clause) or ("",):
                yield v.Change(("arena",), maker, "cleared", tokens=(name,) * bool(name))
            yield from v.of_heroes(hero, terms.found(terms.ZONES, stems))
        if re.search(terms.MOVES, stems):
            yield from self._moved(stems, hero)

    def _moved(self, stems: str, hero: v.Hero) -> Changes:
        named = terms.found(terms.ZONES, stems)
        itself = re.search(rf"({terms.MOVES}) this\b(?! turn)", stems)
        by_pronoun = re.search(r"\b(it|them|rest|the (\w+ )?card)\b|\b(1$|a card)", stems)
        zones = named + (self.zones if by_pronoun else ())
        if re.search(r"steal|give|exchange|(gain|take) control", stems):
            hero = v.Hero("anyone")
            yield from footprints.ending("turn", self.text) * ("until" in stems)
        is_it = re.search(r"\bit\b", stems) and not self.zones and self.it in ("this", "about")
        if itself or is_it:
            to = "defending" * ("as a defending card" in stems)
            yield v.Change(("presence",), "this" if itself else self.it, "cleared", word=to)
        elif re.search(r"defending(?! hero)", stems):
            yield v.Change(("defense",), v.Selector(v.Filter(states=("defending",))), "chain")
            yield v.Change(("damage",), "attack")
        elif not zones or re.search(r"arena|control|equip", stems):
            whose = (self._whose(stems) if re.search("control|equipped", stems) else "") or "anyone"
            yield v.Change(("presence",), phrases.permanents(stems, whose), "cleared")
            hero, zones = v.Hero(whose), (*zones, "arena")
        zones += terms.found({r"\bbanish\b": ("banished",), "destroy": ("graveyard",)}, stems)
        yield from v.of_heroes(hero, zones)


def _sign(stems: str) -> int:
    if re.search(r"\b(lose|can't|base|is|instead|double|twice)\b", stems):
        return 0
    return bool(re.search(r"\+ \w+ \{|go again", stems)) - bool(re.search(r"- \w+ \{", stems))


def _is_governed(trigger: Words, sentence: Words) -> bool:
    """Whether a sentence is part of what the trigger before it does."""
    stems = said(trigger)
    is_delayed = re.search(r"this turn|end of turn|next time", stems) and "choose" not in stems
    goes_on = re.match(r"if|then|otherwise|when you do|.* this way", said(sentence))
    return bool(goes_on) or not (is_delayed or span(terms.WAITS, sentence))
