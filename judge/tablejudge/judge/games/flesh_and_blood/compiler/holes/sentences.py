"""Cutting a paragraph where its parts can be understood, or not, without each other."""

import re

ACTIVATION = re.compile(
    r"(?P<limit>\w+ (?:times )?per turn )?"
    r"(?P<timing>action|instant|attack reaction|defense reaction) - (?P<costs>[^:]*):(?P<body>.*)",
    re.IGNORECASE,
)
_OPENS_ABILITY = re.compile(
    r"while |during |once per turn|when(?! you do\b)|at the |the \w+ time(?!.*this turn)"
    r"|if [^,]* (hits|is (discarded|destroyed|pitched))\b",
    re.IGNORECASE,
)
_ENCLOSES = re.compile(r"\b(when|whenever|next time|each hero|repeat)\b|•", re.IGNORECASE)
_LEANS = re.compile(
    r"(then )?(if (you|they) do|otherwise|when you do)|.*\b(this (way|contract)|the dagger)\b",
    re.IGNORECASE,
)


def sentences(text: str) -> list[str]:
    """A quotation stays in its sentence, and a list in the sentence that opens it."""
    found, start = [], 0
    for end in re.finditer(r'\."? (?=[A-Z])', text.partition("•")[0]):
        if text.count('"', 0, end.end()) % 2 == 0:
            found.append(text[start : end.end() - 1])
            start = end.end()
    return [*found, text[start:]]


def is_go_again(sentence: str) -> bool:
    return sentence.rstrip(".") == "Go again"


def leans(sentence: str) -> bool:
    """Whether it depends on how the sentence before it turned out."""
    return bool(_LEANS.match(sentence))


def replaces(sentence: str) -> bool:
    """Whether it changes what the sentence before it does, so that neither stands alone."""
    unquoted = re.sub(r'"[^"]*"', "", sentence).lower()
    of_an_event = re.search(r"would|that (much|many)", unquoted)
    return bool(re.search(r"\binstead\b|^x (is|can't)", unquoted)) and not of_an_event


def goes_on(before: str, sentence: str) -> bool:
    """Whether a sentence may be part of what the words before it do or set up."""
    belongs = leans(sentence) or replaces(sentence) or _ENCLOSES.search(before)
    return bool(belongs) and not is_go_again(sentence)


def steps(text: str) -> list[str]:
    """The sentences of one ability, each with those that replace it."""
    found: list[str] = []
    for sentence in sentences(text):
        if found and replaces(sentence):
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return found


def pieces(paragraph: str) -> list[str]:
    """Each ability with all of its sentences, and each other sentence that stands alone."""
    found: list[str] = []
    for sentence in sentences(paragraph):
        last = found[-1] if found else ""
        in_trigger = _OPENS_ABILITY.match(last) and not is_go_again(sentence)
        if last and (ACTIVATION.match(last) or in_trigger or goes_on(last, sentence)):
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return found
