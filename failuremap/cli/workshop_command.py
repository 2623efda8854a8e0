from pathlib import Path

import click

from failuremap.classroom.syllabus import ATTENDEES, INSTRUCTOR
from failuremap.classroom.workshop import GUIDE, lessons_in, write_workshop
from failuremap.classroom.workshop.plan import USUAL_MINUTES, plan_from, plan_of
from failuremap.cli.options import FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.course.index import course
from failuremap.model import Family
from failuremap.workbook.folder import resolve


@click.command("workshop")
@click.argument("lessons", metavar="[LESSON]...", nargs=-1)
@click.option("--topic", metavar="TEXT", help="Choose by track, domain or kind of failure.")
@click.option(
    "--minutes",
    metavar="N",
    type=click.IntRange(min=1),
    help=f"The time there is. When lessons are chosen for you, the default is {USUAL_MINUTES}.",
)
@click.option(
    "-o", "--output", metavar="DIR", type=FOLDER, required=True, help="Where to write it."
)
def command(lessons: tuple[str, ...], topic: str | None, minutes: int | None, output: Path) -> None:
    """Write DIR/attendees to hand out, and DIR/instructor with a guide and presenter's notebooks.

    LESSON is a lesson's id, an author's folder or a record file, whose code is run.
    Without any, or with --topic, lessons are chosen to fit the time.
    If DIR holds a workshop, the lessons are added to it.
    The answers ship with the package: this is for learning, not for exams.
    """
    named: dict[str, Family] = {}
    for family in (family for name in lessons for family in resolve(name)):
        if named.setdefault(family.id, family) != family:
            raise InputError(f"Two different lessons are named {family.id}. Leave one out.")
    if named and topic is None:
        plan = plan_of(list(named.values()), minutes)
    else:
        plan = plan_from(list(named.values()) or course(), topic or "", minutes or USUAL_MINUTES)
    planned = {family.id for family in plan.families}
    if earlier := [family for family in lessons_in(output) if family.id not in planned]:
        plan = plan_of([*earlier, *plan.families], minutes)
    write_workshop(output, plan)
    for start, slot in plan.timetable:
        lesson = f" {slot.family.id}" if slot.family else ""
        say(f"{start}  {slot.minutes:>2} min  {slot.activity}{lesson}")
    for note in plan.notes:
        say(f"Note: {note}")
    say(f"Hand out {output / ATTENDEES}. Your guide is {output / INSTRUCTOR / GUIDE}.")
    say("The answers ship with the package: this is for learning, not for exams.")
