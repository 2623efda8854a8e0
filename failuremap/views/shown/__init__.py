"""Values as a learner reads them, however large, with what differs from another value marked."""

from failuremap.views.shown.marks import Against
from failuremap.views.shown.value import call, is_brief, value

__all__ = ["Against", "call", "is_brief", "value"]
