"""The course as a map: domains against kinds of failure."""

from collections.abc import Sequence

from markupsafe import Markup

from failuremap.model import Family
from failuremap.progress.summary import LessonProgress, next_up, review_for
from failuremap.views import html as h

_MOST_COLUMNS_WITH_TITLES = 5

STATES = {
    "new": ("○", h.GREY, "new"),
    "begun": ("◐", h.BLUE, "begun"),
    "solved": ("✓", h.GREEN, "solved"),
    "due": ("↻", h.AMBER, "due for review"),
}


def _link(family: Family) -> Markup:
    return h.link(family.title, family.notebook)


def overview(standings: Sequence[LessonProgress]) -> Markup:
    solved = f"{sum(standing.solved for standing in standings)} of {len(standings)} solved."
    suggestion = next_up(standings)
    if suggestion is None:
        return h.box(h.GREEN, h.paragraph(h.strong(f"{solved} No review is due.")))
    family = suggestion.family
    lead = h.tag("span", h.strong("Continue: "), _link(family), style="font-size:1.25em")
    why = h.faint(f" ({suggestion.why}, about {family.minutes} min)")
    return h.box(h.BLUE, h.paragraph(lead, why), h.paragraph(solved))


def next_lessons(family: Family, standings: Sequence[LessonProgress]) -> Markup:
    """What to do after this lesson: now, and for review."""
    suggestion = next_up([standing for standing in standings if standing.family.id != family.id])
    parts = [h.paragraph(h.strong("Next: "), _link(suggestion.family))] if suggestion else []
    if partner := review_for(family, standings):
        times = [s.review_at for s in standings if s.review_at and s.family.kind == family.kind]
        when = f"from {times[0].astimezone():%d %B}" if times else "a day after you solve this"
        told = f", the same kind of failure in another domain, {when}."
        parts.append(h.paragraph(h.strong("For review: "), _link(partner), told))
    return h.box(h.BLUE, *parts) if parts else h.EMPTY


def chart(standings: Sequence[LessonProgress], search: str, state: str, all_kinds: bool) -> Markup:
    """A lesson's kind is a spoiler, so neither its place nor a search tells it too early."""

    def kind_of(standing: LessonProgress) -> str:
        return standing.family.kind if all_kinds or standing.solved else ""

    def wanted(standing: LessonProgress) -> bool:
        family = standing.family
        words = (family.title, family.id, family.contract.category, family.contract.title)
        text = " ".join([*words, kind_of(standing)]).casefold()
        found = all(word in text for word in search.casefold().split())
        return found and state in ("all", standing.state)

    shown = [(number, standing) for number, standing in enumerate(standings, 1) if wanted(standing)]
    if not shown:
        return h.paragraph("No lesson matches.")
    kinds = sorted({kind_of(standing) for _, standing in shown}, key=lambda kind: (not kind, kind))
    domains = dict.fromkeys(standing.family.contract.category for _, standing in shown)
    crowded = len(kinds) > _MOST_COLUMNS_WITH_TITLES
    tight = "padding:4px 2px;font-size:11px" if crowded else ""
    head = [h.cell("Domain", name="th", style="width:8em")] + [
        h.cell(kind or "Kind not shown yet", name="th", style=tight if kind else "min-width:16em")
        for kind in kinds
    ]
    places: dict[tuple[str, str], list[Markup]] = {}
    for number, standing in shown:
        place = (standing.family.contract.category, kind_of(standing))
        places.setdefault(place, []).append(_card(number, standing, crowded and bool(place[1])))
    rows = [
        [
            h.cell(domain, name="th"),
            *(h.cell(*places.get((domain, kind), ()), style=tight) for kind in kinds),
        ]
        for domain in domains
    ]
    legend = h.faint("   ".join(f"{sign} {name}" for sign, _, name in STATES.values()))
    grid = h.tag(
        "div", h.table([head, *rows], "width:100%;table-layout:auto"), style="overflow:auto"
    )
    return h.join([h.tag("div", legend, style="white-space:pre"), grid])


def _card(number: int, standing: LessonProgress, number_only: bool) -> Markup:
    sign, colour, _ = STATES[standing.state]
    family = standing.family
    detail = f"{family.minutes} min" if standing.state == "new" else standing.summary
    style = f"display:inline-block;margin:2px;padding:2px 6px;border-radius:4px;{h.tint(colour)}"
    if number_only:
        chip = h.link(f"{sign}\N{NO-BREAK SPACE}{number}", family.notebook)
        return h.tag("div", chip, style=style, title=f"{family.title}: {detail}")
    return h.tag("div", f"{sign} {number}. ", _link(family), h.faint(f" · {detail}"), style=style)
