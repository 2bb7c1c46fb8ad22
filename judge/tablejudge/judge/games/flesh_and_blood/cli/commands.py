"""`tablejudge cards`, `deck` and `rules`. They need no service."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablejudge.judge.kernel.errors import SetupError

if TYPE_CHECKING:
    from tablejudge.judge.kernel.decks import DeckReport

    from ..cards.catalogue import Catalogue

# Every `tablejudge` command loads this module, so each one here imports what it needs itself.

cards = typer.Typer(help="Flesh and Blood cards.", no_args_is_help=True)
deck = typer.Typer(help="Flesh and Blood decklists and formats.", no_args_is_help=True)
rules = typer.Typer(help="The Flesh and Blood rules and penalty guide.", no_args_is_help=True)

MAX_LIST_BYTES = 1 << 20

Date = Annotated[
    str, typer.Option(metavar="YYYY-MM-DD", help="The day whose rules apply, if not today.")
]
Limit = Annotated[int, typer.Option(min=1, max=10_000, help="How many to print.")]
Also = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A further card.csv or npm package whose wordings count."),
]


@cards.command()
def update(
    version: Annotated[str | None, typer.Option(help="A version of the npm package.")] = None,
    file: Annotated[
        list[Path] | None,
        typer.Option(help="the-fab-cube's folder or its card.csv, or the packed npm package."),
    ] = None,
    url: Annotated[str | None, typer.Option(help="Where to download a card.csv.")] = None,
    in_full: Annotated[bool, typer.Option("--all", help="Name every card that changed.")] = False,
) -> None:
    """Install the newest card data within reach, or the sources that you name, as one catalogue.

    Example: tablejudge cards update --file csvs/english
    """
    from . import update

    update.run(version, file or (), url, in_full)


@cards.command()
def coverage(
    decklists: Annotated[
        list[Path] | None, typer.Argument(help="Report on these lists, rather than by set.")
    ] = None,
    phrases: Annotated[
        int, typer.Option(min=0, help="How many of the commonest unparsed phrases to list.")
    ] = 15,
    format_: Annotated[
        str, typer.Option("--format", help="Only the cards that are legal in this format today.")
    ] = "",
    manual: Annotated[
        bool, typer.Option("--manual", help="List each manual card with what it lacks.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One object a card.")] = False,
) -> None:
    """Say which cards are automated: the engine carries out every ability on them.

    Example: tablejudge cards coverage decklist.txt
    """
    from . import coverage

    if decklists and format_:
        raise SetupError("Give decklists or --format, and not both.")
    if decklists:
        coverage.by_decklist({str(path): _read(path) for path in decklists}, phrases, as_json)
    else:
        coverage.by_catalogue(format_, manual, phrases, as_json)


@cards.command()
def show(
    name: Annotated[
        list[str], typer.Argument(help="A name, a printed number, initials or a nickname.")
    ],
    date: Date = "",
    as_json: Annotated[bool, typer.Option("--json", help="One object a colour.")] = False,
) -> None:
    """Print a card with its keywords' rules, its legality, and what the engine understands by it.

    Example: tablejudge cards show ARC159
    """
    from . import show_card

    show_card.show(show_card.page_of(" ".join(name), date), as_json)


@cards.command()
def search(
    words: Annotated[
        list[str] | None, typer.Argument(help="Words of a card's name, types or text.")
    ] = None,
    class_: Annotated[str, typer.Option("--class", help="A class or talent.")] = "",
    type_: Annotated[str, typer.Option("--type", help="Such as weapon or 'attack action'.")] = "",
    format_: Annotated[str, typer.Option("--format", help="Only what is legal there.")] = "",
    hero: Annotated[str, typer.Option(help="Only what this hero may have.")] = "",
    colour: Annotated[str, typer.Option("--colour", "--color", help="Red, yellow or blue.")] = "",
    limit: Limit = 20,
    as_json: Annotated[bool, typer.Option("--json", help="One object a colour.")] = False,
) -> None:
    """Find cards by their words, class, type, format or hero.

    Example: tablejudge cards search dominate --class guardian --format cc
    """
    from tablejudge.judge.kernel.aids.reference import CardQuery

    from ..reference import card_search
    from . import show_card

    query = CardQuery(" ".join(words or ()), class_, type_, format_, hero, colour)
    if query == CardQuery():
        raise SetupError("Give some words, or a filter such as --class.")
    show_card.results(card_search.search(query), limit, as_json)


@cards.command()
def script(
    names: Annotated[list[str] | None, typer.Argument(help="Cards, each in quotes.")] = None,
    set_: Annotated[str, typer.Option("--set", help="Every manual card of this set.")] = "",
    whole: Annotated[
        bool, typer.Option("--whole", help="One stub for all its paragraphs, manual or not.")
    ] = False,
    also: Also = None,
) -> None:
    """Print a card's abilities as a script, and a stub for each manual paragraph.

    Example: tablejudge cards script "Slate Maul"
    """
    from . import script_stubs

    if not (names or set_):
        raise SetupError("Give the name of a card, or --set.")
    found = _catalogues(also)
    for name in (*(names or ()), *(script_stubs.names_in(found, set_) if set_ else ())):
        typer.echo("\n".join(script_stubs.describe(found, name, whole)))


@cards.command("check")
def check_scripts(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Files of scripts.", show_default="your folder of scripts"),
    ] = None,
    also: Also = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print only what is wrong.")] = False,
) -> None:
    """Try scripts: show what the engine understands by each, and report every problem.

    Example: tablejudge cards check my-cards.toml
    """
    from ..cards import compiled
    from . import script_check

    folder = compiled.scripts_folder()
    paths = files or sorted(folder.glob("*.toml"))
    if not paths:
        raise SetupError(f"There is no .toml file in {folder}. Put one there, or name a file.")
    texts = [(path.name, _read(path).encode()) for path in paths]
    report = script_check.check(texts, _catalogues(also))
    script_check.show(report, quiet)
    raise typer.Exit(bool(report.problems))


@deck.command()
def check(
    files: Annotated[
        list[Path], typer.Argument(help="Decklists, folders of them, or - for standard input.")
    ],
    format_: Annotated[
        str, typer.Option("--format", help="See `deck formats`.", show_default="the list's own")
    ] = "",
    hero: Annotated[str, typer.Option(help="The hero, in place of the list's own.")] = "",
    date: Date = "",
    set_: Annotated[str, typer.Option("--set", help="The set of a Sealed or Draft pool.")] = "",
    bans: Annotated[Path | None, typer.Option(help="The organiser's ban list.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a list.")] = False,
) -> None:
    """Check decklists against a format, and report every problem with its rule.

    Example: tablejudge deck check decklist.txt --format blitz
    """
    from tablejudge.judge.kernel.decks import DeckQuery

    from ..decks.registration import Registration
    from . import deck

    banned = _read(bans) if bans else ""

    def report(file: Path) -> "DeckReport":
        return Registration().check(DeckQuery(_read(file), format_, hero, date, set_, banned))

    if len(files) == 1 and not files[0].is_dir():
        deck.print_report(only := report(files[0]), as_json)
        raise typer.Exit(deck.EXIT_STATUS[only.verdict])
    raise typer.Exit(deck.check_several(files, report, as_json))


@deck.command()
def formats(date: Date = "") -> None:
    """List the formats and their limits.

    Example: tablejudge deck formats --date 2026-06-10
    """
    from ..decks.registration import Registration
    from . import deck

    deck.print_formats(Registration().formats(date))


@rules.command("update")
def update_rules(
    file: Annotated[
        list[Path] | None, typer.Option(help="One of the publisher's .txt files, or their folder.")
    ] = None,
    url: Annotated[str | None, typer.Option(help="Another address of that folder.")] = None,
) -> None:
    """Install the Comprehensive Rules, Tournament Rules and Penalty Guide, for use offline.

    Example: tablejudge rules update --file en-fab-cr.txt
    """
    from . import show_rules

    if file and url:
        raise SetupError("Give --file or --url, and not both.")
    show_rules.update(file or (), url)


@rules.command("show")
def show_rule(
    citation: Annotated[list[str], typer.Argument(help="Such as 7.5.5d, PPG 2.4 or phantasm.")],
    as_json: Annotated[bool, typer.Option("--json", help="One object.")] = False,
) -> None:
    """Print the rule that has a number or a heading.

    Example: tablejudge rules show 7.5.5d
    """
    from ..reference import rulebook
    from . import show_rules

    show_rules.passage(rulebook.passage(" ".join(citation)), as_json)


@rules.command("search")
def search_rules(
    words: Annotated[list[str], typer.Argument(help="Any words.")],
    in_: Annotated[str, typer.Option("--in", metavar="CR|TRP|PPG", help="One document.")] = "",
    limit: Limit = 8,
    as_json: Annotated[bool, typer.Option("--json", help="One object a rule.")] = False,
) -> None:
    """Find rules by their words, the best first.

    Example: tablejudge rules search extra card --in PPG
    """
    from ..reference import rulebook
    from . import show_rules

    show_rules.results(rulebook.search(" ".join(words), in_, limit), as_json)


def _catalogues(also: list[Path] | None) -> "list[Catalogue]":
    from ..cards import catalogue, sources

    installed = filter(None, (catalogue.installed(),))
    further = (catalogue.corrected(sources.from_file(path)) for path in also or ())
    return [*installed, *further, catalogue.practice()]


def _read(path: Path) -> str:
    from tablejudge.judge.kernel.text import decode_text

    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) == MAX_LIST_BYTES:
        raise SetupError(f"{path} is too large to be a list of cards.")
    return decode_text(data)
