"""Few names, so that lists overlap and form rings, and messages return to the same address."""

from random import Random

from failuremap.awkward import Bound, pick, spoil

Lists = dict[str, list[str]]

MOST_LISTS, MOST_MEMBERS, MOST_MESSAGES = 120, 300, 60
BOUNDS = [
    Bound("lists", lambda lists, _: len(lists), most=MOST_LISTS, least=0),
    Bound("members", lambda lists, _: max(map(len, lists.values()), default=0), most=MOST_MEMBERS),
    Bound("messages", lambda _, messages: len(messages), most=MOST_MESSAGES, least=0),
]
NESTED = {f"l{n}": [f"m{n}", f"l{(n + 1) % MOST_LISTS}"] for n in range(MOST_LISTS)}
LARGE = (
    (NESTED, [["m7", "l0"], ["x", "l50"]]),
    ({"all": [f"m{n % 290}" for n in range(MOST_MEMBERS)]}, [["m3", "all"]] * 2),
    ({"all": ["a", "b"]}, [["abc"[n % 3], "all"] for n in range(MOST_MESSAGES)]),
)


def generate(rng: Random) -> tuple[Lists, list[list[str]]]:
    if rng.random() < 0.04:
        return pick(rng, LARGE)
    groups, people = ["all", "ops", "dev", "hr"][: rng.randrange(5)], ["a", "b", "c"]
    if rng.random() < 0.3:
        people += [spoil(rng, "a"), pick(rng, ("A", "", "ALL", "a ", spoil(rng, "all")))]
    names = groups + people
    lists = {group: rng.choices(names, k=rng.randrange(5)) for group in groups}
    count = pick(rng, (0, 1, 2, 2, 3, 5))
    return lists, [[pick(rng, names), pick(rng, groups + names)] for _ in range(count)]


def are_addresses(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(address, str) for address in value)


def validate(lists: object, messages: object) -> str | None:
    if not isinstance(lists, dict) or not all(map(are_addresses, [list(lists), *lists.values()])):
        return "The lists are a dictionary such as {'choir': ['alto', 'bass']}."
    if not isinstance(messages, list) or not all(
        are_addresses(m) and len(m) == 2 for m in messages
    ):
        return "The messages are a list of [sender, address], such as [['office', 'choir']]."
    if len(lists) > MOST_LISTS or any(len(members) > MOST_MEMBERS for members in lists.values()):
        return f"Keep to {MOST_LISTS} lists of {MOST_MEMBERS} members."
    return f"Keep to {MOST_MESSAGES} messages." if len(messages) > MOST_MESSAGES else None
