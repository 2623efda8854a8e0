def generate(rng):
    return ([rng.randrange(40) for _ in range(rng.randrange(1, 4))],)


def validate(counts):
    if type(counts) is list and all(type(count) is int and count >= 0 for count in counts):
        return None
    return "Give a list of counts."
