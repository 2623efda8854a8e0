"""A case as calls of the package. Only a call that may be refused goes through a handler."""

import re

CALL = """\
def call(method, *arguments):
    try:
        if (rows := method(*arguments)) is not None:
            answers.append([list(row) for row in rows])
    except (intake.LoadError, intake.UnknownFile) as error:
        answers.append({'raises': type(error.__cause__ or error).__name__})"""

ROW = re.compile(r'([A-Za-z0-9-]+),(\w[^",]*|"\w[^"]*"),-?[0-9]{1,6}')


class History:
    """Knows enough to tell that every version of the package accepts a call."""

    def __init__(self) -> None:
        self.files: dict[str, bool] = {}
        self.titles: dict[str, list[str]] = {}

    def is_sure(self, method: str, *arguments: str) -> bool:
        if method == "load":
            name, text = arguments
            self.files[name] = self._is_sound(text) and name not in self.files
            return self.files[name]
        if method == "withdraw":
            return self.files.pop(arguments[0], False)
        return method != "rejects" or self.files.get(arguments[0], False)

    def _is_sound(self, text: str) -> bool:
        header, *lines = text.rstrip("\n").split("\n")
        rows = [row for row in map(ROW.fullmatch, lines) if row]
        repeats_a_title = False
        for row in rows:
            titles = self.titles.setdefault(row[1].upper(), [])
            if titles[-1:] != [row[2]]:
                repeats_a_title |= row[2] in titles and bool(self.files)
                titles.append(row[2])
        is_usable = header == "code,title,quantity" and 2 * len(rows) >= len(lines)
        return is_usable and not repeats_a_title


def as_python(calls: list[list[str]]) -> str:
    # Each step is a statement, or else an expression that gives an answer.
    steps: list[tuple[str, bool]] = []
    history = History()
    for method, *arguments in calls:
        listed = ", ".join(map(_text, arguments))
        code = f"store.{method}({listed})"
        if method == "new":
            history = History()
            steps.append(("store.close()\nstore = intake.Store()", False))
        elif not history.is_sure(method, *arguments):
            steps.append((f"call(store.{method}, {listed})", False))
        elif method in ("stock", "files", "rejects"):
            steps.append((f"[list(row) for row in {code}]", True))
        else:
            steps.append((code, method == "former_titles"))
    handles = any(code.startswith("call(") for code, _ in steps)
    answers = [code for code, is_answer in steps if is_answer]
    statements = [code for code, is_answer in steps if not is_answer]
    if handles or statements + answers != [code for code, _ in steps]:
        body = [f"answers.append({code})" if is_answer else code for code, is_answer in steps]
        body = [*[CALL] * handles, "store, answers = intake.Store(), []", *body, "answers"]
    else:
        body = ["store = intake.Store()", *statements, "[" + ",\n ".join(answers) + "]"]
    return "\n".join(["import intake", *body])


def _text(text: str) -> str:
    """A file of several rows is written as it would look."""
    is_plain = text.replace("\n", "").isprintable() and not {*text} & {*"'\\"}
    return f"'''\\\n{text}'''" if is_plain and text.count("\n") > 1 else repr(text)
