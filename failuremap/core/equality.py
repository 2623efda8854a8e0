"""The one equality. Exported records and saved tests carry a copy, so it needs no import."""


def same(left: object, right: object, tolerance: float = 0.0) -> bool:
    """Equality that minds types: True is not 1, 1.0 is not 1, and a tuple is not a list."""
    if type(left) is not type(right):
        kinds = (bool, int, float, str, list, tuple, dict, set, frozenset)
        ours, theirs = ([kind for kind in kinds if isinstance(one, kind)] for one in (left, right))
        if not ours or ours != theirs:  # A subclass, such as Counter, counts as its plain kind.
            return False
    if isinstance(left, (list, tuple)) and isinstance(right, (list, tuple)):
        if len(left) != len(right):
            return False
        return all(map(same, left, right, [tolerance] * len(left)))
    if isinstance(left, dict) and isinstance(right, dict):
        if not same(set(left), set(right)):
            return False
        return all(same(left[key], right[key], tolerance) for key in left)
    if isinstance(left, (set, frozenset)) and isinstance(right, (set, frozenset)):
        twins = {item: item for item in right}
        return left == right and all(same(item, twins[item]) for item in left)
    if isinstance(left, float) and isinstance(right, float) and left != right:
        is_near = abs(left - right) <= tolerance * max(1.0, min(abs(left), abs(right)))
        return is_near or (left != left and right != right)
    return left == right
