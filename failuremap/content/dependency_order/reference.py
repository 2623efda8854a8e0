def solve(needs: dict[str, list[str]], target: str) -> list[str] | str:
    order: list[str] = []
    started: set[str] = set()

    def install(name: str) -> bool:
        if name in started:
            return False  # A cycle.
        if name in order:
            return True
        started.add(name)
        for other in needs.get(name, []):
            if not install(other):
                return False
        started.remove(name)
        order.append(name)
        return True

    return order if install(target) else "cycle"
