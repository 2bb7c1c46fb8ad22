"""The rules that are installed on this machine, in a SQLite file with a full-text index."""

import datetime
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tablejudge.judge.games.home import home
from tablejudge.judge.kernel.aids.reference import NotFoundError, Passage, Rule, RulesFound
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.text import listing

from .rules_text import DOCUMENTS, GLOSSARY, Document, Numbered

UPDATE = "`tablejudge rules update`"
MAX_SUBRULES = 60
"""A section with more rules than this is shown by its next level alone."""
MAX_WORDS = 20

_SCHEMA = """
CREATE TABLE IF NOT EXISTS documents (code TEXT PRIMARY KEY, source TEXT);
CREATE TABLE IF NOT EXISTS rules (
    id INTEGER PRIMARY KEY, code TEXT, number TEXT COLLATE NOCASE, parent TEXT,
    title TEXT, heading TEXT, text TEXT, place TEXT, UNIQUE (code, number));
DROP TABLE IF EXISTS words;
CREATE VIRTUAL TABLE words USING fts5(title, place, text, tokenize = 'porter unicode61');
"""
_SYMBOLS = {"p": "power", "d": "defense", "r": "resource", "h": "life", "i": "intellect"}
_NAMES = {
    fold(name): each
    for each, more in zip(
        DOCUMENTS,
        ((), ("TR", "Tournament Rules and Policy"), ("PG", "Procedure and Penalty Guide")),
        strict=True,
    )
    for name in (each.code, each.title, *more)
}
_CITATION = re.compile(r"(?i)(.*?)[\s§]*((?:\d+|\bA)(?:\.\d+)*)\.? ?([a-z]{0,2})")
_REFERENCE = re.compile(r"\[((?:\d+|A)(?:\.\d+)*[a-z]?)\]")
_FILLER = re.compile(r"(?i)a|an|the|is|are|do|does|i|my|how|what|can|of|to|it|work|works")
_UNPUBLISHED = {
    "quickstart": "the Quickstart rules, which come with the starter decks",
    "commonerrules": "the rules of Commoner, a retired format that the Tournament Rules leave out",
}
"""What verdicts cite besides the three documents."""


def _path() -> Path:
    return home() / "rules" / "flesh-and-blood.db"


# Installing


def install(documents: Mapping[Document, tuple[str, list[Numbered]]]) -> Path:
    """Replace these documents, each given with its source, in one step. The others are kept."""
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with closing(sqlite3.connect(draft)) as db:
                with suppress(SetupError), _open() as old:
                    old.execute("SELECT max(length(text)) FROM rules")  # A damaged file is dropped.
                    old.backup(db)
                db.executescript(_SCHEMA)
                for document, (source, rules) in documents.items():
                    _write(db, document, source, rules)
                db.create_function("spelled", 1, _spelled_out)
                db.execute(
                    "INSERT INTO words (rowid, title, place, text)"
                    " SELECT id, title, place, spelled(text) FROM rules"
                )
                db.commit()
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot write {path}: {error}.") from None
    return path


def _write(db: sqlite3.Connection, document: Document, source: str, rules: list[Numbered]) -> None:
    said = f"{document.title}, installed from {source} on {datetime.date.today()}"
    db.execute("REPLACE INTO documents VALUES (?, ?)", (document.code, said))
    db.execute("DELETE FROM rules WHERE code = ?", (document.code,))
    places: dict[str, tuple[str, ...]] = {}
    for each in rules:
        above = places.get(each.parent, ())
        places[each.number] = (*above, each.title) if each.title else above
        text, place = "\n".join(each.lines), " > ".join(above)
        db.execute(
            "INSERT OR IGNORE INTO rules VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (
                document.code,
                each.number,
                each.parent,
                each.title,
                fold(bare(each.title)),
                text,
                place,
            ),
        )


def _spelled_out(text: str) -> str:
    """The rules write {p} where a judge would search for "power"."""
    return re.sub(r"\{([pdrhi])\}", lambda found: f" {_SYMBOLS[found[1]]}", text).replace("  ", " ")


def bare(title: str) -> str:
    """A heading without the remark in brackets that some have after it."""
    return re.sub(r" [(\[].*", "", title)


# Reading


@contextmanager
def _open() -> Iterator[sqlite3.Connection]:
    path = _path()
    if not path.exists():
        raise NotFoundError(f"The text of the rules is not installed. Run {UPDATE}.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            db.row_factory = sqlite3.Row
            yield db
    except sqlite3.Error as error:
        raise NotFoundError(f"Cannot read the rules in {path} ({error}). Run {UPDATE}.") from None


def _rule(row: sqlite3.Row, excerpt: str = "") -> Rule:
    code, text = row["code"], row["text"]
    references = tuple(dict.fromkeys(f"{code} {each}" for each in _REFERENCE.findall(text)))
    return Rule(f"{code} {row['number']}", row["title"], text, row["place"], references, excerpt)


def _source(db: sqlite3.Connection, code: str) -> str:
    row = db.execute("SELECT source FROM documents WHERE code = ?", (code,)).fetchone()
    if row is None:
        title = _NAMES[fold(code)].title
        raise NotFoundError(f"The text of the {title} is not installed. Run {UPDATE}.")
    return str(row["source"])


def _document(name: str) -> Document:
    if fold(name) not in _NAMES:
        raise SetupError(f'"{name}" is not a document. Use {listing([e.code for e in DOCUMENTS])}.')
    return _NAMES[fold(name)]


def passage(citation: str) -> Passage:
    """The rule with a number or a heading. Without a document's name, the first that has it."""
    citation = " ".join(citation.split()).strip("[]., ")
    if not fold(citation):
        raise SetupError("Give a rule's number or heading, such as 7.5.5d or phantasm.")
    for name, what in _UNPUBLISHED.items():
        if fold(citation).startswith(name):
            raise NotFoundError(f'"{citation}" cites {what}. They have no plain-text edition.')
    with _open() as db:
        row, *others = _rows(db, citation)
        family = db.execute("SELECT * FROM rules WHERE code = ? ORDER BY id", (row["code"],))
        under, parent = {row["number"]: row}, None
        for each in family:
            if each["parent"] in under:
                under[each["number"]] = each
            elif each["number"] == row["parent"] and not row["title"] and each["text"]:
                parent = _rule(each)
        below = list(under.values())[1:]
        if len(below) > MAX_SUBRULES:
            below = [each for each in below if each["parent"] == row["number"]]
        subrules = tuple(map(_rule, below))
        source = _source(db, row["code"])
        return Passage(_rule(row), subrules, parent, tuple(map(_rule, others)), source)


def _rows(db: sqlite3.Connection, citation: str) -> list[sqlite3.Row]:
    found = _CITATION.fullmatch(citation)
    if found and (not found[1] or fold(found[1]) in (*_NAMES, "rule")):
        document, wanted = _NAMES.get(fold(found[1])), found[2] + found[3]
    else:
        first, _, rest = citation.partition(" ")
        document = _NAMES.get(fold(first))
        wanted, found = rest if document else citation, None
    if document:
        _source(db, document.code)
    elif found:
        _source(db, DOCUMENTS[0].code)  # Or another document's rule would pass for the one meant.
    codes = [each.code for each in ([document] if document else DOCUMENTS)]
    query = "SELECT * FROM rules WHERE number = ? OR (heading = ? AND heading != '') ORDER BY id"
    rows = [each for each in db.execute(query, (wanted, fold(wanted))) if each["code"] in codes]
    if rows:
        return sorted(rows, key=lambda e: (e["parent"] == GLOSSARY, codes.index(e["code"])))
    advice = "Try `tablejudge rules search`."
    while found and (wanted := re.sub(r"[a-zA-Z]+$|\.?\d+$", "", wanted)):
        if any(each["code"] == codes[0] for each in db.execute(query, (wanted, ""))):
            advice = f"The nearest is {codes[0]} {wanted}."
            break
    raise NotFoundError(f'There is no rule "{citation}". {advice}')


def search(words: str, document: str = "", limit: int = 20) -> RulesFound:
    """The rules that have all the words or, failing that, some. A heading counts for most."""
    code = _document(document).code if document else ""
    words = _spelled_out(words).replace("\u201c", '"').replace("\u201d", '"')
    phrases = [" ".join(re.findall(r"[^\W_]+", e)) for e in re.findall(r'"[^"]*"|[^\s"]+', words)]
    phrases = [e for e in phrases if e and not _FILLER.fullmatch(e)] or [e for e in phrases if e]
    if not phrases:
        raise SetupError("Give some words to search for.")
    # In quotes, nothing that a user types is an operator of the query language.
    terms = [f'"{each}"' for each in phrases[:MAX_WORDS]]
    query = """
        SELECT rules.*, snippet(words, 2, '', '', '…', 28) AS excerpt
        FROM words JOIN rules ON rules.id = words.rowid
        WHERE words MATCH :match AND :code IN ('', code) AND number NOT LIKE 'Acknowledg%'
        ORDER BY heading != :heading, bm25(words, 8, 2, 1) * iif(parent = :glossary, 0.6, 1), id
        LIMIT :limit
    """
    given = {"code": code, "heading": fold("".join(phrases)), "glossary": GLOSSARY, "limit": limit}
    begun = " AND ".join(f"{each}*" for each in terms)
    with _open() as db:
        if code:
            _source(db, code)
        with suppress(NotFoundError):
            if _CITATION.fullmatch(words.strip()):
                rows = [each for each in _rows(db, words.strip()) if code in ("", each["code"])]
                return RulesFound(tuple(_rule(each, each["text"][:200]) for each in rows[:limit]))
        for match in (" AND ".join(terms), begun, " OR ".join(terms)):
            if rows := db.execute(query, given | {"match": match}).fetchall():
                found = tuple(_rule(each, " ".join(each["excerpt"].split())) for each in rows)
                return RulesFound(found, partial=match not in (" AND ".join(terms), begun))
    return RulesFound(())


def keywords() -> list[Rule]:
    """The rule of each keyword and token in chapter 8 of the Comprehensive Rules."""
    with _open() as db:
        _source(db, "CR")
        query = "SELECT * FROM rules WHERE code = 'CR' AND parent IN ('8.3', '8.4', '8.5', '8.6')"
        return [_rule(each) for each in db.execute(f"{query} AND title != '' ORDER BY id")]
