"""Reading text as the lexicon's phrases, with as little as possible left unknown."""

import re
from collections.abc import Iterator

from guanjia.agents.language.lexicon import Lexicon
from guanjia.agents.language.numerals import read_number
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.core.patterns import regex
from guanjia.core.text import fold, is_han

_A_NOT_A = regex(r"([\u4e00-\u9fff])[不没]\1")
_LATIN_WORD = regex(r"(?>\d+(?:[.:,]\d{3}\b|[.:]\d+)*)(?![a-z])|[a-z0-9]+(?:[.'_-][a-z0-9]+)*[+#]*")
_PUNCTUATION = (
    {"\n": "line", ":": "colon"}
    | dict.fromkeys(",…~—|", "comma")
    | dict.fromkeys("。!;.", "stop")
    | dict.fromkeys("()[]【】", "bracket")
)
_UNKNOWN = {"text": ""}
# A phrase costs 1. So 的|确认 wins over 的确|认, where the longest phrase first would not.
_UNKNOWN_COST = 1.4


def tag_words(text: str, lexicon: Lexicon) -> Tokens:
    """The lexicon's tags alone."""
    return Tokens(words_in(fold(text), 0, len(text), lexicon))


def words_in(text: str, start: int, limit: int, lexicon: Lexicon) -> list[Token]:
    """Unknown Chinese characters run together into one token, and white space gives none."""
    words: list[Token] = []
    for token in _cheapest_reading(text, start, limit, lexicon):
        if token.senses is _UNKNOWN and words and words[-1].senses is _UNKNOWN and words[-1].end == token.start:
            words[-1] = Token(words[-1].start, token.end, "", _UNKNOWN)
        elif token.senses:
            words.append(token)
    return [word if word.text else Token(word.start, word.end, text[word.start : word.end], _UNKNOWN) for word in words]


def _cheapest_reading(text: str, start: int, limit: int, lexicon: Lexicon) -> Iterator[Token]:
    choices: dict[int, list[Token]] = {}
    reachable = {start}
    for position in range(start, limit):
        if position in reachable:
            choices[position] = _choices(text, position, limit, lexicon)
            reachable.update(token.end for token in choices[position])
    costs, best = {limit: 0.0}, {}
    for position in reversed(choices):
        best[position] = min(choices[position], key=lambda token: _cost(token) + costs[token.end])
        costs[position] = _cost(best[position]) + costs[best[position].end]
    while start < limit:
        yield best[start]
        start = best[start].end


def _cost(token: Token) -> float:
    return _UNKNOWN_COST if token.senses is _UNKNOWN else 1


def _choices(text: str, start: int, limit: int, lexicon: Lexicon) -> list[Token]:
    """Longest first, which settles a tie."""
    character = text[start]
    choices = [Token(start, start + len(p), p, lexicon.senses_of(p)) for p in lexicon.phrases_at(text, start, limit)]
    if character.isascii() and (word := _LATIN_WORD.match(text, start, limit)):
        return [choice for choice in choices if choice.end >= word.end()] + [_latin(word)]
    if _A_NOT_A.match(text, start, limit) and not (choices and len(choices[0].text) >= 3):
        choices.insert(0, Token(start, start + 3, text[start : start + 3], {"question": "", "asks": ""}))
    if choices and choices[-1].end == start + 1:
        return choices
    is_letter = is_han(character) or character.isalnum()
    return [*choices, Token(start, start + 1, character, _UNKNOWN if is_letter else _symbol_senses(character))]


def _latin(word: re.Match[str]) -> Token:
    number = read_number(word[0]) if word[0].isdigit() else None
    return Token(*word.span(), word[0], {"text" if number is None else "number": ""}, (number,) if number else None)


def _symbol_senses(character: str) -> dict[str, str]:
    if character in _PUNCTUATION:
        return {_PUNCTUATION[character]: ""}
    if character.isspace() or not character.isprintable() or character == "\ufe0f":
        return {}
    return {"emoji" if character >= "\u2600" and not "\u3000" <= character <= "\u30ff" else "symbol": ""}
