"""A learner's code without their own prose.

No list of a class has its nicknames, addresses and other spellings, so this works the other way
round: a word is shown only if Python or the course uses it too.
"""

import builtins
import keyword
import re
import sys
from collections.abc import Collection, Iterator
from functools import cache
from importlib import import_module
from itertools import groupby
from typing import Any
from unicodedata import combining, normalize

from pygments import token
from pygments.lexers.python import PythonLexer

from failuremap.course.index import course
from failuremap.model import Family, Program

_NAME, _GAP = "NAME", "…"
_WORD = re.compile(r"\w+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+|\d+")
_PATH = re.compile(r"[^\s:]+\.py\b")
_CONTENT = re.compile(r"""^((?i:[rbfut]{0,2})["']+|\s*)(.*?)(["']*)$""")
# Shorter words and numbers are the stuff of patterns and arithmetic.
_SHORTEST_WORD, _SHORTEST_NUMBER = 3, 5
_USUAL_MODULES = """bisect calendar collections copy dataclasses datetime decimal fractions
functools heapq itertools json logging math operator re string typing unicodedata"""


class Vocabulary:
    def __init__(self, family: Family, names: Collection[str]) -> None:
        texts = {text for version in family.versions.values() for text in version.files.values()}
        self.text = "\n".join(texts)
        # A learner called Max must not cost the class its calls of max.
        self._spared = {*_WORD.findall(self.text), *keyword.kwlist, *dir(builtins)}
        self._known = _common_parts() | _parts(self.text + family.contract.text)
        whole = {word for name in names for word in _WORD.findall(_plain(name).casefold())}
        self._names = {part for part in whole.union(*map(_parts, names)) if len(part) > 1}

    def is_name(self, word: str) -> bool:
        parts = {_plain(word).casefold(), *_parts(word)}
        return word not in self._spared and not parts.isdisjoint(self._names)

    def is_private(self, word: str) -> bool:
        if word in self._spared:
            return False
        return self.is_name(word) or any(map(_may_identify, _parts(word) - self._known))


class Redactor:
    """For one repair. It remembers what it took from the code, to take it from messages too."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words: dict[str, str] = {}
        self._passages: dict[str, str] = {}

    def program(self, program: Program, starter: Program) -> Program:
        files = {}
        for name, text in program.files.items():
            if text != starter.files.get(name):
                text = "".join(self._code(text)) if name.endswith(".py") else starter.files[name]
            files[name if name in starter.files else self._renamed(name)] = text
        return Program(files, program.module)

    def message(self, text: str) -> str:
        for passage in sorted(self._passages, key=len, reverse=True):
            text = text.replace(passage, self._passages[passage])
        folded = {word.casefold(): shown for word, shown in self._words.items()}

        def hidden(word: str) -> str:
            is_name = not word.islower() and self._vocabulary.is_name(word)
            return folded.get(word.casefold(), _NAME if is_name else word)

        return _WORD.sub(lambda found: hidden(found[0]), text)

    def paths_in(self, text: str) -> str:
        return _PATH.sub(lambda found: self._renamed(found[0]), text)

    def _code(self, source: str) -> Iterator[str]:
        """Pygments reads code that does not parse, too. Every line keeps its number."""
        tokens = PythonLexer().get_tokens_unprocessed(source)
        for sort, run in groupby(tokens, key=lambda found: _sort_of(found[1])):
            text = "".join(found[2] for found in run)
            if text in self._vocabulary.text and (sort != "string" or not self._has_name(text)):
                yield text
            elif sort == "comment":
                yield f"# {_GAP}"
            elif sort == "code":
                yield self._renamed(text)
            elif sort == "doc" or any(map(self._vocabulary.is_private, _WORD.findall(text))):
                yield "\n".join(self._emptied(line, sort) for line in text.split("\n"))
            else:
                yield text

    def _emptied(self, line: str, sort: str) -> str:
        found = _CONTENT.match(line)
        if not found or not found[2] or (sort == "doc" and line in self._vocabulary.text):
            return line
        return found[1] + (_GAP if sort == "doc" else self._dropped(found[2])) + found[3]

    def _dropped(self, passage: str) -> str:
        shown = _NAME if self._has_name(passage) else _GAP
        words = _WORD.findall(passage)
        self._words |= {w: shown for w in words if self._is_new_and_private(w)}
        if len(words) > 1:
            self._passages[passage] = shown
        return shown

    def _renamed(self, code: str) -> str:
        def shown(word: str) -> str:
            if not self._vocabulary.is_private(word) or _is_round(word):
                return word
            if word[0].isdigit():
                return self._words.setdefault(word, _GAP)
            if not self._words.get(word, "").startswith("name"):
                self._words[word] = f"name{1 + sum(v[0] == 'n' for v in self._words.values())}"
            return self._words[word]

        return _WORD.sub(lambda found: shown(found[0]), code)

    def _has_name(self, text: str) -> bool:
        return any(map(self._vocabulary.is_name, _WORD.findall(text)))

    def _is_new_and_private(self, word: str) -> bool:
        return word not in self._words and self._vocabulary.is_private(word)


def _sort_of(kind: Any) -> str:
    sorts = ((token.Comment, "comment"), (token.String.Doc, "doc"), (token.String, "string"))
    return next((sort for family, sort in sorts if kind in family), "code")


def _may_identify(part: str) -> bool:
    shortest = _SHORTEST_NUMBER if part.isdigit() else _SHORTEST_WORD
    return len(part) >= shortest or not part.isascii()


def _is_round(word: str) -> bool:
    """A limit such as 100000 or 99999 is no one's number, and may be the very fault."""
    return word[0].isdigit() and len(set(word) - {"_"}) <= 2


def _plain(text: str) -> str:
    return "".join(letter for letter in normalize("NFKD", text) if not combining(letter))


def _parts(text: str) -> set[str]:
    return {part.casefold() for part in _PART.findall(_plain(text))}


@cache
def _common_parts() -> frozenset[str]:
    holders = [builtins, *map(import_module, _USUAL_MODULES.split())]
    classes = [one for holder in holders for one in vars(holder).values() if isinstance(one, type)]
    words = [name for holder in (*holders, *classes) for name in dir(holder)]
    lessons = [family for family in course() if not family.contract.package]
    code = [text for family in lessons for text in family.programs.values()]
    return frozenset(_parts(" ".join([*words, *sys.stdlib_module_names, *code])))
