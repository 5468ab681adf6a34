"""What stands in a file's text for the things that are not text."""

BLANK = "___"
PICTURE = "[picture]"
OLD_EQUATION = "[unread equation]"  # from Equation Editor 3.0 or MathType
SCAN = "[scanned page]"
