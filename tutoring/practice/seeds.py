"""Where a student's numbers come from. Tests replace `dice` with one that is seeded."""

from random import Random, SystemRandom

dice: Random = SystemRandom()


def secret_seed() -> int:
    """Secret, as `axiom practice` could turn it into the key."""
    return dice.getrandbits(60)
