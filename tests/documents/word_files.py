"""Small Word files, written out directly."""

import io
import zipfile

_OFFICE = "http://schemas.openxmlformats.org"
_SPACES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:m="{_OFFICE}/officeDocument/2006/math" '
    f'xmlns:mc="{_OFFICE}/markup-compatibility/2006" '
    'xmlns:o="urn:schemas-microsoft-com:office:office"'
)
_LEVELS = "".join(
    f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
    f'<w:lvlText w:val="%{level + 1}."/></w:lvl>'
    for level, style in enumerate(["decimal", "lowerLetter", "lowerRoman"])
)
PICTURE = "<w:r><w:drawing/></w:r>"
OLD_EQUATION = '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>'
TAB = "<w:r><w:tab/></w:r>"


def run(text, script=None):
    style = f'<w:rPr><w:vertAlign w:val="{script}script"/></w:rPr>' if script else ""
    return f'<w:r>{style}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*pieces, level=None):
    """With a `level`, Word numbers it."""
    numbered = f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    runs = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    return f"<w:p>{'' if level is None else numbered}{runs}</w:p>"


def tracked(change, text):
    return f'<w:{change} w:id="1" w:author="A">{run(text)}</w:{change}>'


def maths(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


def built(kind, **parts):
    inner = "".join(f"<m:{name}>{maths(part)}</m:{name}>" for name, part in parts.items())
    return f"<m:{kind}>{inner}</m:{kind}>"


def equation(*pieces):
    return f"<m:oMath>{''.join(map(maths, pieces))}</m:oMath>"


def text_box(content):
    """Word writes a box twice, the second time for older programs."""
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid><w:tr>{'</w:tr><w:tr>'.join(cells)}</w:tr></w:tbl>"


def docx(*blocks):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{_OFFICE}/package/2006/relationships"><Relationship Id="a" '
            f'Type="{_OFFICE}/officeDocument/2006/relationships/officeDocument" '
            'Target="word/document.xml"/></Relationships>',
        )
        archive.writestr(
            "word/document.xml",
            f"<w:document {_SPACES}><w:body>{''.join(blocks)}</w:body></w:document>",
        )
        archive.writestr(
            "word/numbering.xml",
            f'<w:numbering {_SPACES}><w:abstractNum w:abstractNumId="0">{_LEVELS}</w:abstractNum>'
            '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
        )
    return file.getvalue()
