"""How a question asks to be answered."""

from enum import StrEnum

from solver.maths.rounding import Rounding


class Method(StrEnum):
    """A method that a question can ask for, in the words of the reading."""

    DEFINITION = "from the definition"
    POWER_RULE = "by the power rule"
    PRODUCT_RULE = "by the product rule"
    QUOTIENT_RULE = "by the quotient rule"
    CHAIN_RULE = "by the chain rule"
    LOGARITHMS = "by logarithmic differentiation"
    INVERSE_FUNCTION = "by the inverse function theorem"
    SUBSTITUTION = "by substitution"
    PARTS = "by parts"
    PARTIAL_FRACTIONS = "by partial fractions"
    TRIGONOMETRIC_SUBSTITUTION = "by trigonometric substitution"
    COMPLETING_THE_SQUARE = "by completing the square"
    TABLES = "from a table of integrals"
    GEOMETRY = "from areas of known shapes"
    RIEMANN_SUMS = "as a limit of Riemann sums"
    SYMMETRY = "by symmetry"
    OTHER_ORDER = "by changing the order of integration"
    OTHER_COORDINATES = "in other coordinates"
    LHOPITAL = "by L'Hôpital's rule"
    FACTORING = "by factoring"
    CONJUGATE = "by multiplying by the conjugate"
    SQUEEZE = "by the squeeze theorem"
    ESTIMATION = "from a graph or a table of values"
    SERIES = "with power series"
    WASHERS = "by discs or washers"
    SHELLS = "by cylindrical shells"
    SEPARATION = "by separating the variables"
    INTEGRATING_FACTOR = "with an integrating factor"
    UNDETERMINED_COEFFICIENTS = "by undetermined coefficients"


UNASKED_ROUNDING = Rounding(7, significant=True)
