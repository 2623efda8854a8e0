from failuremap.driving import replay


def observe(program, counts):
    return replay(program.Till(), [["buy", count] for count in counts])
