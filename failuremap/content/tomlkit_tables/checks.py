def removal(label: str, headings: str, name: str, left: str) -> tuple[object, ...]:
    return label, headings.split(), "delete", name, left.split()


APART = removal(
    "a tool in two places", "tool.lint.a project tool.lint.b tool.test", "lint", "project tool.test"
)
AROUND = removal(
    "another tool in between",
    "tool.lint tool.test tool.lint.a project tool.docs",
    "lint",
    "tool.test project tool.docs",
)
TOGETHER = removal("all together", "tool.lint tool.lint.a tool.test", "lint", "tool.test")
ONCE = removal("a tool in one place", "tool.lint project tool.test", "test", "tool.lint project")
THRICE = removal(
    "a tool in three places",
    "tool.test.a build tool.test.b tool.lint project tool.test.c",
    "test",
    "build tool.lint project",
)
OFF = (
    "a tool is switched off",
    ["tool.lint", "project", "tool.test"],
    "switch off",
    "test",
    ["tool.lint", "project"],
)

VARIANTS = [
    [APART, ONCE, AROUND, OFF],
    [THRICE, AROUND, OFF],
    [APART, AROUND, TOGETHER],
    [THRICE, AROUND, ONCE],
    [APART, THRICE, AROUND],
]
