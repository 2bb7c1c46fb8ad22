"""Reading requests into the judge's own terms, and refusing malformed ones."""

from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.entry import Role, Seat
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.text import one_line
from tablejudge.judge.notation import header, lines
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

MAX_LINE = 10_000
MAX_HEADER = 100_000
MAX_PERSON = 60
MAX_NOTE = 2_000
MAX_REQUEST_ID = 200
MAX_BATCH = 500
MAX_DELAY = 3600
MAX_PAGE = 500
USUAL_PAGE = 100

_FREE_TEXT = (lines.REASON, lines.NESTED, "text")


def bad(message: str) -> ApiError:
    return ApiError(Reason.BAD_REQUEST, message)


def limited(text: str, most: int, what: str) -> str:
    if len(text) > most:
        raise bad(f"{what} has {len(text):,} characters, and the most is {most:,}.")
    return text


def words(text: str, most: int, what: str) -> str:
    """Somebody's own words, on one line."""
    return one_line(limited(text, most, what))


def person(name: str) -> str:
    return words(name, MAX_PERSON, "A name")


def request_id(text: str) -> str:
    return limited(text, MAX_REQUEST_ID, "The request id")


def page_size(asked: int) -> int:
    if asked < 0:
        raise bad("A page size cannot be negative.")
    return min(asked or USUAL_PAGE, MAX_PAGE)


def delay(seconds: int) -> int:
    if not 0 <= seconds <= MAX_DELAY:
        raise bad(f"A delay is 0 to {MAX_DELAY} seconds.")
    return seconds


def entry_number(match: Match, asked: int, *, zero: int) -> EntryNumber:
    """Check that the match has this entry. A request that leaves it at 0 means entry `zero`."""
    last = match.timeline.last
    if not 0 <= asked <= last:
        raise ApiError(Reason.NOT_FOUND, f"There is no entry {asked}: the log has 1 to {last}.")
    return EntryNumber(asked or zero)


def line_text(line: rpc.Line) -> str:
    text = _written(line.declaration) if line.HasField("declaration") else line.text
    limited(text, MAX_LINE, "The line")
    if "\n" in text.strip() or "\r" in text.strip():
        raise bad("A line cannot hold a line break. Send several lines as a batch.")
    if not lines.tidy(text):
        raise bad("The line is empty.")
    return text


def _written(message: pb.Declaration) -> str:
    """Write a structured declaration as a line, which is the form that is judged and logged.

    A field that held the notation's own punctuation would be read back as something else.
    """
    clauses = tuple(Clause(each.name, tuple(each.objects)) for each in message.clauses)
    words = [message.actor, message.verb, message.label, *(each.name for each in clauses)]
    objects = [
        *message.objects,
        *(o for c in clauses if c.name not in _FREE_TEXT for o in c.objects),
    ]
    if any(set(word) & set(";+#[] ") for word in words) or any(
        set(o) & set(";+#") for o in objects
    ):
        raise bad("A declaration's fields cannot hold `;`, `+` or `#`, nor its words a space.")
    if any(each.name in (lines.REASON, "text") for each in clauses[:-1]):
        raise bad("A `reason` or `text` clause comes last.")
    said = Declaration(message.actor, message.verb, tuple(message.objects), clauses)
    return lines.write(said, message.label)


def match_header(request: rpc.CreateMatchRequest) -> header.Header:
    if request.ByteSize() > MAX_HEADER:
        raise bad(f"A match's inputs, with its files, can have {MAX_HEADER:,} bytes.")
    if not request.HasField("setup"):
        return header.parse(request.header, request.files)
    setup = request.setup
    policies = {pb.POLICY_UNSPECIFIED: "", pb.POLICY_RECORD: "record", pb.POLICY_ENFORCE: "enforce"}
    levels = {n: name.removeprefix("LEVEL_") * bool(n) for name, n in pb.Level.items()}
    settings = {
        "game": setup.game,
        "policy": policies.get(setup.policy, str(setup.policy)),
        "cards": "dealt" if setup.dealt else "table",
        "rules": setup.rules,
        "seed": setup.seed,
        "level": levels.get(setup.level, str(setup.level)),
        "deal": "after nonces" if setup.deal_after_nonces else "",
    }
    seats = [Seat(seat.name, seat.hero, tuple(seat.deck)) for seat in setup.seats]
    documents = [header.document(name, text, name) for name, text in setup.documents.items()]
    return header.Header(settings, seats, dict(setup.options), documents)


def granted_role(grant: rpc.Grant) -> Role:
    roles = {
        pb.Role.Value(f"ROLE_{role.name}"): role for role in Role if role is not Role.HEAD_JUDGE
    }
    role = roles.get(grant.role)
    if role is None:
        raise bad("A token's role is judge, scribe, seat, table screen, spectator or broadcast.")
    if role in (Role.SEAT, Role.TABLE_SCREEN) and not grant.match:
        raise bad(f"A {role}'s token is for one match: name it.")
    if (role is Role.SEAT) != bool(grant.seat):
        raise bad("Name a seat for a seat's token, and for no other.")
    if delay(grant.delay_seconds) and role is not Role.BROADCAST:
        raise bad("Only a broadcast token has a delay.")
    return role
