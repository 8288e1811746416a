import ast
from importlib.resources import files
from pathlib import Path

import pytest

from guanjia.agents.language.lexicon import answer_lexicon, expand, request_lexicon
from guanjia.agents.language.words import tag_words
from guanjia.core.text import fold

LEXICONS = (request_lexicon(), answer_lexicon())
SENSES = {sense for lexicon in LEXICONS for senses in lexicon.senses.values() for sense in senses}
TAGGED_BY_CODE = {
    *("time", "dated", "former", "duration", "repeat", "id", "place", "number", "money", "quantity", "quoted"),
    *("title", "qualifier", "bullet", "bracket", "symbol", "emoji", "comma", "colon", "stop", "line"),
}


def source_trees():
    root = Path(str(files("guanjia.agents.language")))
    return [ast.parse(path.read_text("utf-8")) for path in [*root.glob("*.py"), *root.glob("readers/*.py")]]


def test_a_pattern_expands_to_every_choice():
    assert sorted(expand("[先](记|加)一下")) == ["先加一下", "先记一下", "加一下", "记一下"]
    assert list(expand("to_do")) == ["to do"]


@pytest.mark.parametrize("lexicon", LEXICONS)
def test_every_phrase_is_folded_so_that_it_can_match(lexicon):
    assert [phrase for phrase in lexicon.senses if fold(phrase) != phrase or not phrase.strip()] == []


def test_every_sense_that_a_rule_asks_for_exists():
    asked = {
        argument.value
        for tree in source_trees()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") in ("has", "only", "without", "first")
        for argument in call.args
        if isinstance(argument, ast.Constant)
    }
    assert asked - SENSES - TAGGED_BY_CODE == set()


def test_every_sense_is_used_by_some_rule():
    strings = {node.value for tree in source_trees() for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert SENSES - strings == set()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("的确认", ["的", "确认"]),
        ("不定积分", ["不定积分"]),
        ("去不去", ["去不去"]),
        ("add address", ["add", "address"]),
    ],
)
def test_text_is_cut_so_that_least_is_left_unknown(text, words):
    assert [token.text for token in tag_words(text, request_lexicon())] == words
