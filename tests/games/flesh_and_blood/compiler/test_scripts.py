"""The short form of scripts, their keys and their commands, on invented cards."""

import re

import pytest
from typer.testing import CliRunner

from support import catalogues
from support.needs import ROOT
from tablejudge.judge.games.flesh_and_blood import abilities as v
from tablejudge.judge.games.flesh_and_blood.cards import catalogue, compiled
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of, define
from tablejudge.judge.games.flesh_and_blood.cli.commands import cards
from tablejudge.judge.games.flesh_and_blood.compiler import tokenise
from tablejudge.judge.games.flesh_and_blood.compiler.compile import compile_text
from tablejudge.judge.games.flesh_and_blood.compiler.scripts import checks, library, reading
from tablejudge.judge.games.flesh_and_blood.compiler.scripts.errors import ScriptError
from tablejudge.judge.games.flesh_and_blood.compiler.scripts.printing import short_form
from tablejudge.judge.games.flesh_and_blood.compiler.scripts.voided import voided
from tablejudge.judge.games.flesh_and_blood.compiler.scripts.wordings import hashed
from tablejudge.judge.games.flesh_and_blood.compiler.validate import Bearer

ACTION = "Generic Action"
ODD = "Gull Dive swoops: draw 2 cards, and gain 7{h} for your trouble."
KEY = hashed(ODD, "Gull Dive").hash
BODY = 'OnResolve([Draw(n), Gain("life", 7)])'


def file(body=BODY, wording=f"{KEY} n 7"):
    return f"[[script]]\ncard = 'Gull Dive'\nwordings = ['{wording}']\nabilities = '''\n{body}\n'''"


def scripts(*texts, strict=True):
    found, problems = library.load(("gulls.toml", each.encode()) for each in texts)
    assert not problems
    return library.Scripts(found, strict=strict)


def read(text, found, name="Gull Dive"):
    return compile_text(text, name, ACTION, (), found)


def swoop(draws):
    return (v.OnResolve((v.Draw(draws), v.Gain("life", 7))),)


def test_a_hash_never_changes():
    """Users' own scripts hold hashes."""
    assert hashed("Wren pays {r}{r} for 3 Allies.", "Wren, the Small") == ("88905d20af28", (2, 3))


def test_the_examples_in_the_manual():
    page = (ROOT / "docs/contributors/card-scripts.md").read_text()
    _, whole, named_target = re.findall(r"(?ms)^```\w*\n(.*?)^```", page)
    assert read(ODD, scripts(whole)) == swoop(2)
    ((deal, instruct),) = [e.effects for e in read(ODD, scripts(file(named_target, f"{KEY} 2 7")))]
    assert (deal.amount, deal.to, instruct.effects) == (2, instruct.who, (v.Draw(),))


def test_one_script_serves_every_colour_and_name():
    assert read(ODD, scripts(file())) == swoop(2)
    assert read(ODD.replace("2 cards", "1 card"), scripts(file())) == swoop(1)
    assert read(ODD.replace("Gull", "Tern"), scripts(file()), "Tern Dive") == swoop(2)


@pytest.mark.parametrize(("old", "new"), [("7", "8"), ("draw", "discard"), ("your", "their")])
def test_an_erratum_voids_a_script_and_an_update_can_say_so(old, new):
    changed = ODD.replace(old, new)
    assert read(changed, scripts(file())) == read(changed, scripts())
    before, after = ([define("Gull Dive", "", ACTION, text)] for text in (ODD, changed))
    assert voided(before, after, scripts(file())) == [("Gull Dive", "the script in gulls.toml")]
    assert voided(after, before, scripts(file())) == []


def test_an_erratum_voids_a_restatement_too(monkeypatch):
    monkeypatch.setattr(tokenise, "_overrides", lambda: {tokenise.fingerprint(ODD): "Draw a card."})
    before, after = ([define("Gull Dive", "", ACTION, text)] for text in (ODD, "Opt 1"))
    assert voided(before, after, scripts()) == [("Gull Dive", "a restatement")]


def test_a_wording_can_give_a_slot_for_which_it_has_no_number():
    text = ODD.replace("2 cards", "a card")
    assert read(text, scripts(file(wording=f"{hashed(text, 'Gull Dive').hash} 7 n=1"))) == swoop(1)


def test_a_script_stands_for_several_paragraphs_or_for_none_of_them():
    second = "If it rains, instead swoop 3 times."
    both = scripts(file(f"{BODY}\nOnResolve(Opt(m))", f"{KEY} n 7 + {hashed(second, '').hash} m"))
    opt = v.OnResolve((v.Opt(3),))
    assert read(f"{ODD}\nGo again\n{second}", both) == (*swoop(2), opt, v.Keyword("go again"))
    assert read(ODD, both) == read(ODD, scripts())


def test_parsed_paragraphs_keep_their_order_and_targets_around_a_script():
    zap = "Deal {} arcane damage to target hero."
    found = read(f"{zap.format(1)}\n{ODD}\n{zap.format(2)}", scripts(file()))
    effects = [effect for each in found for effect in each.effects]
    assert [type(each) for each in effects] == [v.Deal, v.Draw, v.Gain, v.Deal]
    assert effects[0].to.slot != effects[3].to.slot


def test_a_script_can_leave_a_hole_for_the_words_that_it_cannot_say():
    body = 'OnResolve([Draw(n), Unknown(TEXT, Change("life", Hero()))])'
    hole = v.Unknown(ODD, (v.Change(("life",), v.Hero()),))
    assert read(ODD, scripts(file(body))) == (v.OnResolve((v.Draw(2), hole)),)


HAND = v.Selector(v.Filter(card=True, colour="red"), ("hand",), "you")


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ('Pick("red card in your hand")', v.Pick(HAND)),
        ("Draw(Life() // 2)", v.Draw(v.Sum((v.Life(),), over=2))),
        ("Draw(7 - Life())", v.Draw(v.Sum((7, v.Sum((v.Life(),), -1))))),
        ("Draw(1 if not YourTurn() else -2)", v.Draw(v.Whether(v.Not(v.YourTurn()), 1, -2))),
        ("If(Life() > 3, Draw())", v.If(v.Compare(v.Life(), v.Bound(4)), (v.Draw(),))),
        ("If(Life() < 3, Draw())", v.If(v.Compare(v.Life(), v.Bound(None, 2)), (v.Draw(),))),
        ("Create(NAME)", v.Create("Gull Dive")),
        (
            'Send("each aura they control", "destroy")',
            v.Send(v.Selector(v.Filter(("aura",)), whose="they"), "destroy"),
        ),
    ],
)
def test_short_forms(text, effect):
    assert reading.read(f"OnResolve({text})", {}, {"NAME": "Gull Dive"}) == (
        v.OnResolve((effect,)),
    )


def test_a_slot_can_stand_in_a_phrase_and_a_named_target_is_one_target():
    text = 'foe = Target("aura with cost n or less")\nOnResolve([Deal(1, foe), Deal(2, foe)])'
    ((first, second),) = (each.effects for each in reading.read(text, {"n": 4}, {}))
    assert first.to == second.to
    assert first.to.group.kind.having == (v.Having("cost", v.Bound(None, 4)),)


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("Drow(1)", "no Drow. Did you mean Draw?"),
        ("Draw(amont=1)", "in Draw: There is no field amont. Did you mean amount?"),
        ('Draw("two")', 'in Draw.amount: "two" cannot stand here'),
        ("Draw(True)", "in Draw.amount: True cannot stand here"),
        ("Draw(k)", "k is not a slot"),
        ("Draw(1000)", "larger than 99"),
        ("Draw(1", "line 1 of abilities"),
        ("Deal(1)", "to is missing"),
        ('Stat("power", 1)', "in OnResolve.effects: Stat cannot stand here"),
        ('Send("pickd", "hand")', 'Did you mean "picked"?'),
        ('Send("picked", "hand")', '"picked" means nothing without a Pick'),
        ('Send("it", "hand")', 'Say what "it" is'),
        ('Pick("card up your sleeve")', "not a phrase that the grammar reads"),
        ('Pick("card in your deck")', 'how="top"'),
        ('Pick("card in their graveyard")', '"they" means nothing without a Triggered'),
        ('Draw(Count("red card in your hand"))', "Nobody can count hidden cards"),
        ('If(Is("this", Filter(states="defnding")), Draw())', 'Did you mean "defending"?'),
        ('Apply(Hero(), Stat("power", 1))', "does nothing with that Stat"),
        ('Apply("this", Keyword("go agian"))', "does nothing with that Keyword"),
        ('Deal(1, "target hero"), Deal(1, "target hero")', "written twice"),
        ('Let("birds", 2), Draw(Variable("brids"))', 'No Let before it sets "brids"'),
        ('Send(Remembered("birds"), "hand")', "No Remember or ForEach"),
        ('Apply(Hero(), Lose("abilites"))', "Did you mean abilities?"),
        ("Pay(1)", "Only a cost"),
        ("GoAgain()", "for an activation"),
        ("__import__('os').getcwd()", "A script cannot say"),
        ("[Draw() for each in range(9)]", "A script cannot say"),
    ],
)
def test_a_mistake_is_named_with_its_file_card_and_field(effect, message):
    text = file(f"OnResolve([Draw(n), {effect}])")
    with pytest.raises(ScriptError, match=rf"^gulls\.toml, Gull Dive, .*{re.escape(message)}"):
        read(ODD, scripts(text))
    assert read(ODD, scripts(text, strict=False)) == read(ODD, scripts())


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("OnResolve(Draw(2))", "n is never used"),
        ("x = x\nOnResolve(Draw(x))", "refers to itself"),
        ("import os", "Write an ability"),
        ('Triggered("this hits", Draw(n))', "does not attack"),
    ],
)
def test_a_mistake_in_the_whole_script(body, message):
    with pytest.raises(ScriptError, match=message):
        read(ODD, scripts(file(body)))


@pytest.mark.usefixtures("real_cards")
def test_every_automated_card_can_be_printed_and_read_back_and_passes_the_checks():
    cards_ = [each for each in catalogues.wordings(catalogues.every()[:1]) if each.automated]
    for card in {each.name: each for each in cards_}.values():
        again = reading.read(short_form(card.abilities), {}, {})
        assert _without_slots(again) == _without_slots(card.abilities), card.name
        attacks = any(each.attack for each in v.within(again, v.Activated))
        checks.check(again, Bearer(card.types, attacks=attacks))


def _without_slots(abilities):
    order = {}

    def renumbered(node):
        if not isinstance(node, v.Target):
            return node
        return node.group, node.least, node.most, order.setdefault(node.slot, len(order))

    return v.rewritten(abilities, renumbered)


@pytest.fixture
def gulls(home):
    texts = {"red": ODD, "yellow": ODD.replace("2 cards", "1 card")}
    found = tuple(define("Gull Dive", colour, ACTION, text) for colour, text in texts.items())
    catalogue.install(catalogue.Catalogue("gulls", found, {each.key: ("Sea",) for each in found}))
    return found


def run(*words):
    return CliRunner().invoke(cards, list(map(str, words)), env={"COLUMNS": "200"})


def test_a_judge_fills_in_a_stub_checks_it_and_loads_it(gulls, home, monkeypatch, tmp_path):
    assert not card_of.__wrapped__(gulls[0]).automated
    stub = run("script", "--set", "sea").output
    assert f'"{KEY} n 7"' in stub
    (folder := tmp_path / "mine").mkdir()
    (path := folder / "gulls.toml").write_text(stub)
    unfilled = run("check", path)
    assert (unfilled.exit_code, "abilities is empty" in unfilled.output) == (1, True)
    path.write_text(stub.replace("'''\n'''", f"'''\n{BODY}\n'''"), "utf-16")
    checked = run("check", path)
    assert checked.exit_code == 0
    assert re.search(r"(?s)\(red\).*draw 2.*\(yellow\).*draw 1", checked.output)
    # What was compiled without the script is still kept, and must not be used.
    monkeypatch.setenv("TABLEJUDGE_SCRIPTS", str(folder))
    assert card_of.__wrapped__(gulls[0]).abilities == swoop(2)
    assert run("check", "--quiet").exit_code == 0
    assert "a script in gulls.toml." in run("show", "Gull Dive (red)").output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[script]\n", "not a TOML file"),
        ("[script]\ncard = 'x'", "[[script]]"),
        (file().replace("wordings", "wording"), "Gull Dive: Object contains unknown field"),
        (file('OnResolve([Draw(n), Gain("life", 8)])'), 'the text says "7" more than the reading'),
        (file(wording="abc"), '"abc" is not a hash'),
        (file(wording=f"{KEY} n 8"), "no card has the wording"),
        (file('OnResolve(Create("Gul Dive", n))'), 'no card is called "Gul Dive"'),
        (file('OnResolve(Pick(Selector(Filter("aurra")), n))'), 'no card has the type "aurra"'),
    ],
)
def test_check_says_what_is_wrong_and_the_rest_still_loads(gulls, home, text, message):
    (folder := compiled.scripts_folder()).mkdir()
    (folder / "bad.toml").write_text(text)
    (folder / "a.toml").write_text(file())
    result = run("check", folder / "bad.toml")
    assert (result.exit_code, message in result.output) == (1, True), result.output
    assert card_of.__wrapped__(gulls[0]).abilities == swoop(2)


def test_a_script_can_explain_a_difference_from_its_text(gulls, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        file('OnResolve([Draw(n), Gain("life", 3 + 4 * Life())])')
    )
    assert run("check", path).exit_code == 1
    path.write_text(path.read_text() + "\nexplained = {3 = 'x', 4 = 'x', 7 = 'x', may = 'x'}")
    result = run("check", path)
    assert (result.exit_code, '"may" needs no explaining' in result.output) == (0, True)


def test_check_notes_a_script_that_says_what_the_grammar_says(home, tmp_path):
    catalogue.install(catalogue.Catalogue("gulls", (define("Gull Dive", "", ACTION, "Opt 2"),)))
    (path := tmp_path / "a.toml").write_text(
        file("OnResolve(Opt(2))", f"{hashed('Opt 2', '')[0]} 2")
    )
    assert "the same way without this script" in run("check", path).output
