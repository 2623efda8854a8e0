"""The steps of a lesson. Each module here holds one, and is found by being here.

A step's widget is in the module of the same name in `failuremap.views.steps`.
"""

import importlib
import pkgutil

from failuremap.steps.step import Step

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

STEPS = {step.name: step for step in Step.__subclasses__()}
STEP_OF_ACTION = {action: step for step in STEPS.values() for action in step.actions}
STEP_OF_EVENT = {event: name for name, step in STEPS.items() for event in step.events}
