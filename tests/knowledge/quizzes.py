"""Writes quiz files in the shapes that Moodle, Canvas and other programs export."""

import base64
import io
import zipfile
from xml.sax.saxutils import escape

from PIL import Image


def png(colour="red"):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def attached(name, content):
    encoded = base64.b64encode(content).decode()
    return f'<file name="{name}" path="/" encoding="base64">{encoded}</file>'


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def moodle(kind, text, *answers, more="", files=""):
    """An answer is its mark, its text and any more of its XML."""
    marked = "".join(
        f'<answer fraction="{mark}"><text>{answer}</text>{"".join(rest)}</answer>'
        for mark, answer, *rest in answers
    )
    stem = f'<questiontext format="html"><text>{escape(text)}</text>{files}</questiontext>'
    question = f'<question type="{kind}">{stem}{marked}{more}</question>'
    return f'<quiz><question type="category"/>{question}</quiz>'


def datasets(**letters):
    def items(values):
        return "".join(
            f"<dataset_item><number>{n}</number><value>{value}</value></dataset_item>"
            for n, value in enumerate(values, 1)
        )

    definitions = "".join(
        f"<dataset_definition><name><text>{name}</text></name>"
        f"<dataset_items>{items(values)}</dataset_items></dataset_definition>"
        for name, values in letters.items()
    )
    return f"<dataset_definitions>{definitions}</dataset_definitions>"


def material(text):
    return f'<material><mattext texttype="text/html">{escape(text)}</mattext></material>'


def options(*texts, ident="r", many="Single", name=""):
    labels = "".join(
        f'<response_label ident="{n}">{material(text)}</response_label>'
        for n, text in enumerate(texts)
    )
    return (
        f'<response_lid ident="{ident}" rcardinality="{many}">{name and material(name)}'
        f"<render_choice>{labels}</render_choice></response_lid>"
    )


def scores(condition, mark=100):
    return (
        f"<respcondition><conditionvar>{condition}</conditionvar>"
        f"<setvar>{mark}</setvar></respcondition>"
    )


BOX = '<response_str ident="r"><render_fib><response_label ident="a"/></render_fib></response_str>'


def qti1(kind, marking, response=BOX, text="<p>Which is prime?</p>"):
    named = kind and (
        "<qtimetadatafield><fieldlabel>question_type</fieldlabel>"
        f"<fieldentry>{kind}_question</fieldentry></qtimetadatafield>"
    )
    return (
        '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"><item ident="i7">'
        f"{named}<presentation>{material(text)}{response}</presentation>"
        f"<resprocessing>{marking}</resprocessing></item></questestinterop>"
    )


def qti2(kind, right, body, mapping="", condition="", many="single"):
    values = "".join(f"<value>{each}</value>" for each in right)
    processing = condition and (
        f"<responseProcessing><responseCondition><responseIf>{condition}"
        '<setOutcomeValue identifier="SCORE"><baseValue baseType="float">1</baseValue>'
        "</setOutcomeValue></responseIf></responseCondition></responseProcessing>"
    )
    return (
        '<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p2" identifier="q1">'
        f'<responseDeclaration identifier="R" cardinality="{many}" baseType="{kind}">'
        f"<correctResponse>{values}</correctResponse>{mapping}</responseDeclaration>"
        f"<itemBody>{body}</itemBody>{processing}</assessmentItem>"
    )
