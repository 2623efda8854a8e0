"""A template, by itself or joined to its layout."""

from .nodes import Body


class Template:
    def __init__(
        self, body: Body, blocks: dict[str, Body], edition: object, layout: str | None = None
    ) -> None:
        self.body = body
        self.blocks = blocks
        self.edition = edition
        self.layout = layout
        self.reads = body.reads
        for block in blocks.values():
            self.reads |= block.reads

    def over(self, layout: "Template") -> "Template":
        """The layout, with this template's blocks in place of its own."""
        edition = (self.edition, layout.edition)
        return Template(layout.body, layout.blocks | self.blocks, edition)
