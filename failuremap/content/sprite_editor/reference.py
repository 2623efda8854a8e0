class Sprite:
    def __init__(self, picture: list[str]) -> None:
        self.rows = [list(line) for line in picture]
        self.history: list[list[list[str]]] = []

    def remember(self) -> None:
        self.history.append([row.copy() for row in self.rows])

    def dot(self, row: int, column: int, ink: str) -> None:
        self.remember()
        self.rows[row][column] = ink

    def stripe(self, row: int, ink: str) -> None:
        self.remember()
        self.rows[row] = [ink] * len(self.rows[row])

    def flip(self) -> None:
        self.remember()
        self.rows.reverse()

    def mirror(self) -> None:
        self.remember()
        for pixels in self.rows:
            pixels.reverse()

    def undo(self) -> None:
        if self.history:
            self.rows = self.history.pop()

    def show(self) -> list[str]:
        return ["".join(pixels) for pixels in self.rows]
