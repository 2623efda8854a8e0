"""The map as HTML. Its looks are in map.css."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.model.skills import SKILLS
from failuremap.views.links import Links
from failuremap.views.map.entries import Entry
from failuremap.workbook.progress import next_up, reviews_due

STATES = {"new": "New", "begun": "Begun", "solved": "Solved", "due": "Due for review"}
STYLE = h.tag("style", Markup(Path(__file__).with_name("map.css").read_text(encoding="utf-8")))

_SIGNS = {"new": "", "begun": "…", "solved": "✓", "due": "↻"}
_FOR_REVIEW = "“Review after {0}” means that lesson {0} shares this code, and shows the fix."
_TRACK_COLOURS = 6
HOW_TO_RUN_LOCALLY = (
    "To take it, get failuremap onto a computer with Python 3.11 or later, and run "
    "`python run.py start` in its folder."
)
_USUAL_SKILL = SKILLS["locate"]  # Nearly every lesson has it, so a row does not say so.


def overview(entries: Sequence[Entry], links: Links) -> Markup:
    """Where to go on, how far the path is walked, what is due, and which skills were practised."""
    return _div("map", _lead(entries, links), _reviews(entries, links), _skills(entries))


def chart(entries: Sequence[Entry], shown: Sequence[Entry], links: Links, spoilers: bool) -> Markup:
    if not shown:
        return _div("map", _div("note", "No lesson matches."))
    tracks = list(dict.fromkeys(entry.family.track for entry in entries))
    ahead = (e for e in entries if e.on_path and not (e.progress.solved or e.progress.obstacle))
    upcoming = next(ahead, None)

    def section(title: str, track: str | None) -> Markup:
        def belongs(entry: Entry) -> bool:
            return track is None if entry.on_path else track == entry.family.track

        rows = [
            _row(entry, links, spoilers, tracks.index(entry.family.track), entry is upcoming)
            for entry in filter(belongs, shown)
        ]
        if not rows:
            return h.EMPTY
        count = _div("note", _count(list(filter(belongs, entries))))
        heading = _div("heading", _div("name", title), count, role="heading", **{"aria-level": "2"})
        listing = _div("list" if track else "list path", *rows, role="list")
        afters = [e.after for e in filter(belongs, shown) if e.after and not e.progress.solved]
        note = _div("note aside", _FOR_REVIEW.format(afters[0])) if afters else h.EMPTY
        return _div("section", heading, note, listing)

    extra = (section(f"More practice: {track}", track) for track in tracks)
    return _div("map", section("The path", None), *extra)


def _lead(entries: Sequence[Entry], links: Links) -> Markup:
    path = [entry for entry in entries if entry.on_path]
    count = _count(entries) + "."
    if 0 < len(path) < len(entries):
        count = f"{_count(path)} on the path, {_count(entries).removesuffix(' solved')} in all."
    stops = (h.tag("span", class_=f"fmm-{entry.progress.state}") for entry in path)
    walked = _div("walked", _div("bar", *stops, **{"aria-hidden": "true"}), _div("note", count))
    suggestion = next_up([entry.progress for entry in entries])
    if suggestion is None:
        done = (
            "All solved"
            if all(e.progress.solved for e in entries)
            else "All that runs here is solved"
        )
        return _div("lead", _div("next", f"{done}, and no review is due."), walked)
    family = suggestion.family
    about = f"{suggestion.why.capitalize()} · {family.track} · about {family.minutes} min"
    title = _div("next", h.tag("span", "Continue: "), links.to_lesson(family))
    return _div("lead", _div("way", title, _div("note", about)), walked)


def _reviews(entries: Sequence[Entry], links: Links) -> Markup:
    items = [
        _div(
            "review",
            links.to_lesson(practice),
            h.tag("span", " again" if practice is solved else f" after {solved.title}"),
        )
        for solved, practice in reviews_due([entry.progress for entry in entries])
    ]
    return _line("Reviews due", _div("reviews", *items)) if items else h.EMPTY


def _skills(entries: Sequence[Entry]) -> Markup:
    offered = {skill for entry in entries for skill in entry.family.teaches}
    times = Counter(skill for e in entries if e.progress.solved for skill in e.family.skills)
    chips = [
        _div("skill solved", f"{name} ", h.strong(f"×{times[skill]}"))
        if times[skill]
        else _div("skill", name)
        for skill, name in SKILLS.items()
        if skill in offered or times[skill]
    ]
    return _line("Skills practised", _div("skills", *chips)) if chips else h.EMPTY


def _row(entry: Entry, links: Links, spoilers: bool, colour: int, is_upcoming: bool) -> Markup:
    family, state = entry.family, entry.progress.state
    where = family.contract.category
    if entry.on_path:
        where = h.tag("span", family.track, class_=f"fmm-track fmm-hue{colour % _TRACK_COLOURS}")
    facts = [
        where,
        f"{family.minutes} min" if state == "new" else entry.progress.summary,
        entry.kind(spoilers),
        ", ".join(name.lower() for name in entry.skills(spoilers) if name != _USUAL_SKILL),
        "" if entry.progress.solved else entry.remark,
    ]
    elsewhere = f"{entry.progress.obstacle} {HOW_TO_RUN_LOCALLY}"
    sign = h.tag("span", _SIGNS[state], class_="fmm-sign") if _SIGNS[state] else h.EMPTY
    return _div(
        f"lesson {state}" + " upcoming" * is_upcoming,
        _div("number", str(entry.number), sign),
        _div(
            "text",
            _div("title", links.to_lesson(family)),
            _div("note", Markup(" · ").join(filter(None, facts))),
            _div("note obstacle", h.with_code(elsewhere)) if entry.progress.obstacle else h.EMPTY,
        ),
        role="listitem",
    )


def _count(entries: Sequence[Entry]) -> str:
    return f"{sum(entry.progress.solved for entry in entries)} of {len(entries)} solved"


def _line(label: str, content: Markup) -> Markup:
    return _div("line", _div("label", label), content)


def _div(names: str, *children: str, **attributes: str) -> Markup:
    classes = " ".join(f"fmm-{name}" for name in names.split())
    return h.tag("div", *children, class_=classes, **attributes)
