"""The maths keyboard, which practice shares."""

# What each key shows, is called, and types before and after the cursor.
KEYS = [
    ("x²", "squared", "²", ""),
    ("xⁿ", "to the power", "^(", ")"),
    ("√", "square root", "√(", ")"),
    ("a/b", "fraction", "(", ")/()"),
    ("( )", "brackets", "(", ")"),
    ("|x|", "absolute value", "|", "|"),
    ("∫", "integral", "∫ ", " dx"),
    ("d/dx", "derivative", "d/dx (", ")"),
    ("×10ⁿ", "times a power of ten", " × 10^(", ")"),
    ("↵", "new line", "\n", ""),
    *((key, key, key, "") for key in "x=+−×÷<>≤≥πθ°→"),
]
