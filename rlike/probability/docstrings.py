"""The parts of their docstrings that the `d`, `p`, `q` and `r` functions share."""

from collections.abc import Callable

from rlike.core.dispatch import public

_FIRST = {
    "d": ("x", "Values. They and the parameters are recycled to one length."),
    "p": ("q", "Values. They and the parameters are recycled to one length."),
    "q": ("p", "Probabilities. They and the parameters are recycled to one length."),
    "r": ("n", "How many draws, or a vector of that length. The parameters are recycled to it."),
}
_PARAMETERS = {
    "norm": ("mean, sd", "The mean and the standard deviation."),
    "t": ("df", "Degrees of freedom."),
    "chisq": ("df", "Degrees of freedom."),
    "f": ("df1, df2", "Degrees of freedom of the numerator and the denominator."),
    "unif": ("min, max", "The ends of the range."),
    "exp": ("rate", "One over the mean."),
    "gamma": (
        "shape, rate, scale",
        "The mean is `shape * scale`. The scale is `1 / rate`, by default 1.",
    ),
    "beta": ("shape1, shape2", "The mean is `shape1 / (shape1 + shape2)`."),
    "logis": ("location, scale", "The centre and the spread."),
    "lnorm": ("meanlog, sdlog", "The mean and the standard deviation of the logarithm."),
    "weibull": ("shape, scale", "The chance of exceeding x is `exp(-(x / scale) ** shape)`."),
    "binom": ("size, prob", "The number of trials, and the chance of success in each."),
    "pois": ("lambda_", "The mean."),
    "geom": ("prob", "The chance of success. The failures before the first success are counted."),
    "nbinom": (
        "size, prob, mu",
        "Counts failures before `size` successes of chance `prob`, or with mean `mu`.",
    ),
    "hyper": ("m, n, k", "The white balls are counted when `k` are drawn from `m` white and `n` black."),
    "tukey": (
        "nmeans, df, nranges",
        "The numbers of means, of degrees of freedom and of ranges.",
    ),
}
_OPTIONS = {
    "ncp": "The noncentrality, if any.",
    "log": "Whether to give the logarithm.",
    "lower_tail": "Whether probabilities are of values up to a point, rather than above it.",
    "log_p": "Whether probabilities are logarithms.",
}


def documented[**P, T](example: str, shown: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Publish a function, and add its parameters and a call with the arguments `example` to its summary."""

    def publish(function: Callable[P, T]) -> Callable[P, T]:
        name = function.__name__
        options = [(key, _OPTIONS[key]) for key in function.__annotations__ if key in _OPTIONS]
        entries = [_FIRST[name[0]], _PARAMETERS[name[1:]], *options]
        parameters = "\n".join(f"{names}\n    {meaning}" for names, meaning in entries)
        call = f"set_seed(1)\n>>> {name}({example})" if name[0] == "r" else f"print_({name}({example}))"
        sections = [f"Parameters\n----------\n{parameters}", f"Examples\n--------\n>>> {call}\n{shown}"]
        function.__doc__ = "\n\n".join([function.__doc__ or "", *sections])
        return public(function)

    return publish
