"""A case as calls of the package. Only a journal that may be refused needs a handler."""

import re
from datetime import date
from itertools import groupby

ENTER = """
def enter(*lines):
    try:
        ledger.read_journal(books, '\\n'.join(lines))
    except ledger.JournalError as error:
        causes = [error.__cause__, error.__cause__.__cause__]
        names = [type(c).__name__ for c in causes if isinstance(c, ledger.LedgerError)]
        answers.append(' from '.join(names) + ': ' + lines[error.line - 1])
        enter(*lines[error.line:])
"""
ONE_LINE = """
def one_line(statement):
    return '; '.join(' '.join(row.split()) for row in str(statement).splitlines())
"""
STATEMENTS = {
    "income": "income_statement",
    "sheet": "balance_sheet",
    "account": "account_statement",
}

ACCOUNT = r"(?:bank|members|income|costs|funds)(?::[a-z0-9-]+)*"
TARGETS = rf"(?: (?:@[a-z0-9-]+|{ACCOUNT}(?:\*[1-9][0-9]*)?))+"
AMOUNT = r"-?[0-9]+(?: JPY|(?:\.[0-9]{1,2})?(?: EUR| CHF| GBP)?)"
GROUP = re.compile(rf"@[a-z0-9-]+ ={TARGETS}")
DATED = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2} (?:close|reverse [1-9][0-9]*"
    rf"|rate (?:CHF|GBP|JPY) (?=[0.]*[1-9])[0-9]+(?:\.[0-9]+)?|{AMOUNT} {ACCOUNT} >{TARGETS})"
)


class Sitting:
    """Knows enough of the rules to tell that a line is sure to be accepted."""

    def __init__(self) -> None:
        self.groups: set[str] = set()
        self.rates: list[tuple[str, int]] = []
        self.currencies: set[str] = set()
        self.reversible: dict[str, int] = {}
        self.entries = self.closed = 0

    def accepts(self, line: str) -> bool:
        words = line.partition("#")[0].split()
        if not self.groups.issuperset(word for word in words[1:] if word[0] == "@"):
            return False
        if not words or GROUP.fullmatch(" ".join(words)):
            self.groups.update(words[:1])
            return True
        try:
            day = date.fromisoformat(words[0]).toordinal()
        except ValueError:
            return False
        return bool(DATED.fullmatch(" ".join(words))) and self._accepts_on(day, *words[1:])

    def _accepts_on(self, day: int, verb: str, *rest: str) -> bool:
        if verb == "rate":
            self.rates.append((rest[0], day))
            return True
        self.entries += 1
        if day <= self.closed:
            return False
        if verb == "reverse":
            return self.reversible.pop(rest[0], day + 1) <= day
        rated = {currency for currency, since in self.rates if 0 <= day - since <= 31}
        if verb == "close":
            self.closed = day
            return self.currencies <= rated
        foreign = {"CHF", "GBP", "JPY"}.intersection(rest)
        self.currencies |= foreign
        self.reversible[str(self.entries)] = day
        return foreign <= rated


def as_python(lines: list[str]) -> str:
    # Each step is a statement, or else an expression that gives an answer.
    steps: list[tuple[str, bool]] = []
    sitting, is_sure = Sitting(), True
    for asking, run in groupby(lines, lambda line: line.startswith("?")):
        text = list(run)
        if not asking:
            is_sure = is_sure and all(map(sitting.accepts, text))
            steps.append((_read(text) if is_sure else _call("enter", text), False))
            continue
        for line in text:
            if line.split() == ["?", "new"]:
                sitting, is_sure = Sitting(), True
                steps.append(("books = ledger.Books()", False))
            else:
                steps.append((_ask(*line.split()[1:]), True))
    enters = any(code.startswith("enter(") for code, _ in steps)
    answers = [code for code, is_answer in steps if is_answer]
    statements = [code for code, is_answer in steps if not is_answer]
    if enters or statements + answers != [code for code, _ in steps]:
        body = [f"answers.append({code})" if is_answer else code for code, is_answer in steps]
        body = ["books, answers = ledger.Books(), []", *body, "answers"]
    else:
        body = ["books = ledger.Books()", *statements, "[" + ",\n ".join(answers) + "]"]
    head = ["from datetime import date"] * any(" date(" in code for code in answers)
    head += ["import ledger", *[ENTER.strip()] * enters]
    head += [ONE_LINE.strip()] * any(code.startswith("one_line(") for code in answers)
    return "\n".join(head + body)


def _read(lines: list[str]) -> str:
    """The text is kept line for line, with no line added before or after it."""
    if lines[1:] and all(line.isprintable() and not {*line} & {*"'\\"} for line in lines):
        text = "'''\\\n" + "\n".join(line and f"    {line}" for line in lines) + "'''"
    else:
        text = repr("\n".join(lines))
    return f"ledger.read_journal(books, {text})"


def _call(function: str, lines: list[str]) -> str:
    return f"{function}(" + (",\n " + " " * len(function)).join(map(repr, lines)) + ")"


def _ask(question: str, *words: str) -> str:
    arguments = [
        f"date{date.fromisoformat(word).timetuple()[:3]}" if word[0].isdigit() else repr(word)
        for word in words
    ]
    if question in STATEMENTS:
        return f"one_line(ledger.{STATEMENTS[question]}({', '.join(['books', *arguments])}))"
    call = f"books.{question}({', '.join(arguments)})"
    return f"str({call})" if question == "balance" else f"', '.join(map(str, {call})) or 'nothing'"
