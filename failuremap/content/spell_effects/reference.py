FULL_HEALTH = 100


class Spell:
    def __init__(self, change: int, duration: int) -> None:
        self.change = change
        self.turns_left = duration


class Hero:
    def __init__(self, health: int) -> None:
        self.health = health
        self.spells: list[Spell] = []

    def feel(self, spell: Spell) -> None:
        health = self.health + spell.change
        self.health = max(0, min(health, FULL_HEALTH))
        spell.turns_left -= 1

    def end_turn(self) -> None:
        for spell in list(self.spells):
            self.feel(spell)
            if spell.turns_left == 0:
                self.spells.remove(spell)


def solve(health: int, turns: list[list[list[int]]]) -> list[int]:
    hero = Hero(health)
    record = []
    for cast in turns:
        for change, duration in cast:
            hero.spells.append(Spell(change, duration))
        hero.end_turn()
        record.append(hero.health)
    return record
