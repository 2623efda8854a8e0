"""`pytest --failuremap DIR`. pytest loads this in every run, so it imports nothing until asked."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    add = parser.getgroup("failuremap").addoption
    add("--failuremap", metavar="DIR", help="Record each failing test again, as a page in DIR.")
    add(
        "--failuremap-follow",
        metavar="PACKAGE",
        action="append",
        default=[],
        help="Step into this installed package too.",
    )
    add("--failuremap-no-mask", action="store_true", help="Show passwords and the environment.")


def pytest_configure(config: "pytest.Config") -> None:
    if config.getoption("failuremap") is not None:
        from failuremap.debugger.failing_tests import FailingTests

        config.pluginmanager.register(FailingTests(config))
