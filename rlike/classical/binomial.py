"""The binomial distribution's tails, and the exact interval for its probability."""

from scipy import special


def at_least(successes: float, trials: float, p: float) -> float:
    """The chance of `successes` or more."""
    if not 0 < successes <= trials:
        return float(successes <= 0)
    return float(special.betainc(successes, trials - successes + 1, p))


def clopper_pearson(successes: float, trials: float, below: float, above: float) -> tuple[float, float]:
    """The interval that leaves the chances `below` and `above` on its two sides."""
    failures = trials - successes
    lower = special.betaincinv(successes, failures + 1, below) if successes else 0
    upper = special.betainccinv(successes + 1, failures, above) if failures else 1
    return float(lower), float(upper)
