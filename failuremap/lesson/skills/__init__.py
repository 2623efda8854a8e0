"""The steps that each teach one skill. A step judges answers, and keeps none."""

from failuremap.judging.judge import Judge
from failuremap.lesson.skills.bisect import BisectStep
from failuremap.lesson.skills.hypothesis import HypothesisStep
from failuremap.lesson.skills.invariant import InvariantStep
from failuremap.lesson.skills.patches import PatchesStep
from failuremap.lesson.skills.profile import ProfileStep
from failuremap.lesson.skills.reduce import ReduceStep
from failuremap.lesson.skills.step import SkillStep

_KINDS = (ReduceStep, HypothesisStep, BisectStep, ProfileStep, InvariantStep, PatchesStep)
_BY_NAME: dict[str, type[SkillStep]] = {kind.name: kind for kind in _KINDS}


def skill_steps(judge: Judge) -> list[SkillStep]:
    return [_BY_NAME[name](judge) for name in judge.family.steps if name in _BY_NAME]
