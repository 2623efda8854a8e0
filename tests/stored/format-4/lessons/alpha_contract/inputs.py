def generate(random):
    return (random.randrange(200),)


def validate(books):
    return None if type(books) is int and books >= 0 else "Give a whole number, 0 or more."
