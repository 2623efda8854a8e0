"""What the texts in one place of the fixtures look like, and other texts like them."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from random import Random

from failuremap.records.clues import Clues

TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|.", re.DOTALL)

_DATE = re.compile(r"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}(?![0-9])")
_START, _END = "<start>", "<end>"
_LONGEST_CONTEXT = 7
# After this many examples of a context, what never followed it is taken to be ruled out.
_ENOUGH = 8


class TextShape:
    """A grammar of token kinds, unless the text is free and the contract allows any."""

    def __init__(self, texts: list[str], clues: Clues) -> None:
        related = [one for group in clues.groups if set(group) & set(texts) for one in group]
        has_numbers = [bool(re.search("[0-9]", text)) for text in texts]
        related = [one for one in related if bool(re.search("[0-9]", one)) in has_numbers]
        self.related = [one for one in related if one not in texts]
        self._clues, self._examples = clues, [TOKEN.findall(text) for text in texts + self.related]
        self._has_dates = bool(texts) and all(map(date_in, texts))
        tokens = [token for example in self._examples for token in example]
        self._tokens: list[str] = list(dict.fromkeys(tokens))
        self._all_numbers: list[str] = list(filter(_is_number, tokens))
        words = list(filter(str.isalpha, tokens))
        self._is_free = (
            len(self._all_numbers) < len(words)
            and {len(word) for word in words} not in ({2}, {3})  # Codes, such as USD.
            and not (len(set(texts)) <= 2 and clues.code_words.intersection(texts))
        )
        # Nor is there a form in words of many lengths, or in one text throughout.
        is_one = len(set(texts)) == 1 and texts[0] not in clues.names
        is_open = self._is_free or is_one or len(set(map(len, words))) > 3
        self.takes_any = is_open and bool(clues.odd) and not self._has_dates
        self._misspelt = list(_misspellings(texts, clues)) if self.takes_any else []
        self._words = {word.lower() for word in words}
        counts = Counter(token for example in self._examples for token in set(example))
        self._keywords = {word for word in words if counts[word] * 2 > len(texts) >= _ENOUGH}
        self._always = set.intersection(*map(_facts, texts)) if len(texts) >= _ENOUGH else set()
        self._has_fields = len({text.count(" ") for text in texts}) == 1 and " " in texts[0]
        self._following = defaultdict[tuple[str, ...], Counter[str]](Counter)
        self._numbers = defaultdict[object, list[str]](list)
        for example in self._examples:
            for contexts, kind in self._steps(example):
                for context in contexts:
                    self._following[context][kind] += 1
            for place, number in self._numbers_in(example):
                self._numbers[place].append(number)
        self.fits = cache(self._fits)

    def _fits(self, text: str) -> bool:
        if self._has_dates:
            day, (first, last) = date_in(text), self._clues.years
            if not (day and first <= day.year <= last):
                return False
            text = "".join(self._examples[0])[:10] + text[10:]
        tokens = TOKEN.findall(text)
        if not self._always <= _facts(text) or any(re.search(x, text) for x in self._misspelt):
            return False
        if self.takes_any:
            return bool(text) or [] in self._examples or self._clues.allows_empty
        return (
            (self._is_free or all(t.lower() in self._words for t in tokens if t.isalpha()))
            and all(self._may_follow(*step) for step in self._steps(tokens))
            and all(self._number_fits(*pair) for pair in self._numbers_in(tokens))
        )

    def unseen(self, text: str) -> set[tuple[str, ...]]:
        """Its pairs of adjacent token kinds that no example has."""
        steps = self._steps(TOKEN.findall(text))
        return {(*c[1], kind) for c, kind in steps if kind not in self._following.get(c[1], ())}

    def vary(self, text: str, rng: Random) -> str:
        """One edit, tried a few times, so that a strict form is varied as often as a loose one."""
        edits = (self._edited(text, rng) for _ in range(6))
        return next((new for new in edits if new != text and self.fits(new)), text)

    def _edited(self, text: str, rng: Random) -> str:
        if self._has_dates and rng.random() < 0.7:
            return self._other_date(date.fromisoformat(text[:10]), rng).isoformat() + text[10:]
        tokens, other = TOKEN.findall(text), rng.choice(self._examples)
        start, end = sorted(rng.randint(0, len(tokens)) for _ in range(2))
        first, last = sorted(rng.randint(0, len(other)) for _ in range(2))
        match rng.randrange(13):
            case 0 | 1 as is_tail:
                tokens[start : None if is_tail else end] = other[first : None if is_tail else last]
            case 2:
                tokens[start:end] = tokens[start:end] * rng.choice((0, 2, 3))
            case 3 if self._tokens:
                tokens.insert(start, rng.choice(self._tokens))
            case 7 | 8 | 9:  # Cuts that both follow a word, or both a mark, keep the form.
                end = start + rng.choice((0, 0, 1))
                first = rng.choice(_cuts_like(other, tokens[:start]) or [0])
                lasts = [at for at in _cuts_like(other, tokens[:end]) if at > first]
                tokens[start:end] = other[first : rng.choice(lasts[:2] or [last])]
            case 4 | 5 | 6 if self.takes_any:
                return self.with_odd_piece(text, rng)
            case _ if tokens:
                at = rng.choices(range(len(tokens)), [1 + 2 * _is_number(t) for t in tokens])[0]
                tokens[at] = self.other_token(tokens[at], rng)
        return "".join(tokens)

    def with_odd_piece(self, text: str, rng: Random) -> str:
        if rng.random() < 0.25:  # Patterns and escapes go wrong at the end.
            return text + rng.choice(self._clues.odd[2])
        tokens = TOKEN.findall(text)
        start, end = sorted(rng.randint(0, len(tokens)) for _ in range(2))
        tokens[start : rng.choice((start, start, end))] = [rng.choice(rng.choice(self._clues.odd))]
        return "".join(tokens)

    def other_token(self, token: str, rng: Random) -> str:
        if self.takes_any and rng.random() < 0.3:
            like = r".*\d" if token.isdigit() else r"[^\W\d]+\Z" if token.isalpha() else r"\W"
            return rng.choice([x for kind in self._clues.odd for x in kind if re.match(like, x)])
        if _is_number(token) and len(token) < 100:
            value, width = int(token), len(token)
            stated = rng.choice(self._clues.widths or [1])
            digits = rng.choice((width, width + 1, width + 2, stated, rng.randint(1, stated)))
            drawn = rng.randrange(10**digits)
            number = rng.choice((abs(value - 1), value + 1, value // 10, 0, drawn, drawn, drawn))
            # Runs of one digit find what rounds twice, or compares numbers as text.
            run = (token[: rng.randint(0, width)] + rng.choice("09") * digits)[:digits]
            seen = rng.choice(self._all_numbers or [token])
            return rng.choice((str(number), str(number), str(number).zfill(digits), run, seen))
        if token.isalpha() and rng.random() < 0.3:
            return rng.choice((token.lower(), token.upper(), token.title()))
        alike = [other for other in self._tokens if other.isalpha() == token.isalpha()]
        return rng.choice(alike or [token])

    def _other_date(self, day: date, rng: Random) -> date:
        """A day close by, or one around the end of a month."""
        year = rng.randint(*self._clues.years)
        year = rng.choice((day.year, year, year - year % 100, rng.choice(self._clues.years)))
        month = rng.choice((1, 3, rng.randint(1, 12)))
        near = rng.choice((day, date(year, month, 1), date(year, month, 1), date(year, 12, 31)))
        return date.fromordinal(min(near.toordinal() + rng.randint(-4, 4), date.max.toordinal()))

    def _kind(self, token: str) -> str:
        if token in self._keywords or not (token.isalpha() or _is_number(token)):
            return token
        if _is_number(token):
            return "<number>"
        case = "lower" if token.islower() else "upper" if token.isupper() else "mixed"
        return f"<{case}>"

    def _steps(self, tokens: list[str]) -> Iterator[tuple[list[tuple[str, ...]], str]]:
        """Each kind with what comes before it, from no context to the longest."""
        kinds = (_START, *map(self._kind, tokens), _END)
        for at in range(1, len(kinds)):
            yield [kinds[at - n : at] for n in range(min(at, _LONGEST_CONTEXT) + 1)], kinds[at]

    def _may_follow(self, contexts: list[tuple[str, ...]], kind: str) -> bool:
        for context in contexts:
            seen = self._following.get(context)
            if seen and kind not in seen:
                # A rare mark may part items, so what begins a text may follow it.
                may_begin = len("".join(context)) == 1 and kind in self._following[_START,]
                return (len(context) > 1 or may_begin) and seen.total() < _ENOUGH + 2 * len(seen)
        return True

    def _numbers_in(self, tokens: list[str]) -> Iterator[tuple[object, str]]:
        """Each number with its place: its field, or else the kinds on either side."""
        kinds = (_START, *map(self._kind, tokens), _END)
        for at, token in enumerate(tokens):
            if _is_number(token):
                yield tokens[:at].count(" ") if self._has_fields else kinds[at : at + 3], token

    def _number_fits(self, place: object, number: str) -> bool:
        seen = self._numbers.get(place) or self._all_numbers
        is_padded = any(map(_is_padded, seen))
        if len(set(map(len, seen if is_padded else self._all_numbers))) == 1:
            return len(number) == len(seen[0]) and min(seen) <= number <= max(seen)
        widest = max(map(len, seen), default=0)
        if len(number) > max(widest, *self._clues.widths or [widest + 2]):
            return False
        if self._has_fields and not min(map(int, seen)) <= int(number) <= max(map(int, seen)):
            return False
        return is_padded or self._clues.allows_padding or not _is_padded(number)


def _cuts_like(tokens: list[str], before: list[str]) -> list[int]:
    return [at for at, x in enumerate(["", *tokens]) if x.isalnum() == ["", *before][-1].isalnum()]


def _misspellings(texts: list[str], clues: Clues) -> Iterator[str]:
    """Patterns for a text without the mark that all begin with, or with a broken escape."""
    for mark in map(re.escape, clues.names.intersection(string.punctuation)):
        if len(texts) >= _ENOUGH and all(re.match(rf"{mark}|\Z", text) for text in texts):
            yield rf"\A(?!{mark}|\Z)"
        codes = re.findall(rf"{mark}([0-9A-Fa-f]*)", " ".join(texts))
        if len(codes) >= _ENOUGH and all(codes):
            top = max((code[0] for code in codes if code < "A"), default="9")
            yield f"{mark}(?![0-{top}][0-9A-Fa-f]{{{min(map(len, codes)) - 1}}})"


def _facts(text: str) -> set[object]:
    """How often it has each character, and whether its ranges, such as 3-8, all rise."""
    ranges = re.findall(r"(?<![0-9-])([0-9]{1,99})-([0-9]{1,99})(?![0-9-])", text)
    rises = all(int(low) <= int(high) for low, high in ranges)
    return {*Counter(re.sub("[0-9]", "", text)).items(), ("rises", rises)}


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()


def _is_padded(number: str) -> bool:
    return len(number) > 1 and number.startswith("0")


def date_in(text: str) -> date | None:
    """The ISO date that it begins with."""
    if _DATE.match(text):
        with suppress(ValueError):
            return date.fromisoformat(text[:10])
    return None
