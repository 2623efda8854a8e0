"""The words and the cell of each step that teaches a skill."""

from urllib.parse import quote

from failuremap.model import Family

_TEXTS = {
    "reduce": (
        "Nobody can tell you which call fails. All you have is [{file}]({id}/{link}). First "
        "make the failure happen with all of it. Then keep half of the lines, and see whether it "
        "still does; if neither half fails, take out a quarter. Go on until every line that is "
        "left is needed. In place of line numbers you can give the name of a copy that you have "
        "cut down, and `lesson.reduce(numbers)` lets a loop do the cutting: the `status` of its "
        'answer is `"exposed"` or `"smallest"` if those lines still fail.'
    ),
    "hypothesis": (
        "Each explanation below fits the report. Let an experiment choose between them: pick a "
        "probe that they disagree about, predict its result, and run it. Then rule out whatever "
        "would have given another result, until one explanation is left."
    ),
    "bisect": (
        "It used to work, so let git find the change that broke it. `{id}/history` is the "
        "package's repository. Finish [check.py]({id}/history/check.py) there, so that it ends "
        "with an error exactly when the bug is present, and save it. The button below then runs "
        "these commands in a copy; you can also type them in a terminal in that folder.\n\n"
        "```\ngit bisect start main good\ngit bisect run python -B check.py\ngit bisect reset\n```"
    ),
    "profile": (
        "Guesses about speed are usually wrong, so measure. Work that keeps pace with the input "
        "doubles when the input does; look for what grows faster, and then for the function that "
        "asks for all that work. To profile anything else, put `%prun` before it in a cell."
    ),
    "invariant": (
        "You need not know the right result to recognise a wrong one. Make `holds` say something "
        "that is true of **every** right result, and that the bug makes false. Return `False`, or "
        "use `assert`. Run the cell, and generated inputs try it on the broken code, on a proposed "
        "patch (the *attempt*) and on the fixed code."
    ),
    "patches": (
        "Several patches have come in. All may be right, or none. To reject one, give an input "
        "that it gets wrong; to approve one, give an input that it mends."
    ),
}


def skill_text(family: Family, step: str) -> str:
    reduce = family.skill_steps.reduce
    file = reduce.file if reduce else ""
    return _TEXTS[step].format(id=family.id, file=file, link=quote(file))


def skill_cell(family: Family, step: str) -> str:
    if step == "invariant" and (invariant := family.skill_steps.invariant):
        return f"{invariant.starter}\n\n\nlesson.show.invariant(holds)"
    return f"lesson.show.{step}()"
