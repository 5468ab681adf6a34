import pytest

from knowledge.bank.templatetags.maths import maths
from knowledge.bank.templatetags.prose import prose


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("$a*b*c$", '<p><span class="maths">a*b*c</span></p>'),
        (r"So \(x<1\)", '<p>So <span class="maths">x&lt;1</span></p>'),
        ("$$\nx^2\n- 1\n$$", '<p><span class="maths line">x^2 - 1</span></p>'),
        (r"So \[x^2\] here", '<p>So <span class="maths line">x^2</span> here</p>'),
        ("$3000 and $3000", "<p>$3000 and $3000</p>"),
        (r"So $P = \$800$", r'<p>So <span class="maths">P = \$800</span></p>'),
        ("<b>[a](http://example.org)", "<p>&lt;b&gt;[a](http://example.org)</p>"),
    ],
)
def test_maths_is_found_before_markdown_can_eat_it(text, html):
    assert prose(text).strip() == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (r"Given $P = \$800$.", r'Given <span class="maths">P = \$800</span>.'),
        (r"$\$9$ of $60", r'<span class="maths">\$9</span> of $60'),
        (r"$$\$9 + \$1$$", r'<span class="maths">\$9 + \$1</span>'),
        (r"From \$5 to \$8", "From $5 to $8"),
    ],
)
def test_an_escaped_dollar_is_money(text, html):
    assert maths(text) == html
