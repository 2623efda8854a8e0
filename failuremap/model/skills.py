"""What a lesson can practise, beyond careful reading."""

SKILLS = {
    "reduce": "Reproduce and reduce",
    "traceback": "Read a traceback",
    "locate": "Locate",
    "experiment": "Hypothesis and experiment",
    "state": "Think about state",
    "bisect": "Bisect",
    "measure": "Measure",
    "invariant": "State an invariant",
    "review": "Review patches",
}
