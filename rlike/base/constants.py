"""The constants that R scripts use."""

import math
import string

from rlike.values.vectors import vector

TRUE, FALSE, NULL = True, False, None
Inf, NaN, pi = math.inf, math.nan, math.pi
letters, LETTERS = vector(list(string.ascii_lowercase)), vector(list(string.ascii_uppercase))
letters.flags.writeable = LETTERS.flags.writeable = False
