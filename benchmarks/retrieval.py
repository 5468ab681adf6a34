"""How often the right page is among the sources. Usage: retrieval.py FOLDER_OF_SAMPLE_PDFS

The questions and their pages are model-labelled. All the files are searched together.
"""

import os
import sys
import tempfile
from pathlib import Path

import django

QUESTIONS = [
    ("How do I find the highest common factor of two numbers?", "latex-algebra-notes", 2),
    ("In what order do I do brackets, division and addition?", "latex-algebra-notes", 2),
    ("What happens when a fraction is divided by itself?", "latex-algebra-notes", 4),
    ("What are the laws of exponents?", "latex-algebra-notes", 5),
    ("How do you cancel a bracket in an algebraic fraction?", "latex-algebra-notes", 7),
    ("How do I change the subject of a formula?", "latex-algebra-notes", 9),
    ("When do I multiply and subtract in simultaneous equations?", "latex-algebra-notes", 10),
    ("examples of completing the square", "latex-algebra-notes", 12),
    ("How fast is the skier going at the end of the ramp?", "latex-energy-answer-key", 1),
    ("What does conservation of energy mean?", "latex-energy-answer-key", 2),
    ("How much work does the ski lift do?", "latex-energy-answer-key", 2),
    ("Which symbol is moment of inertia?", "latex-rotation-worksheet", 1),
    ("Does a hoop or a sphere roll down a slope first?", "latex-rotation-worksheet", 2),
    ("what happens if I flip a spinning bike wheel on a turntable", "latex-rotation-worksheet", 2),
    ("Converting measurements to MKS units", "phone-scan-with-ocr", 1),
    ("Are the aluminium density results precise or accurate?", "phone-scan-with-ocr", 2),
    ("What is the population of Belgium?", "two-column", 3),
    ("How much do scores improve between attempts?", "word-export-maths-paper", 4),
    ("How can a random number exclude some values?", "word-export-maths-paper", 6),
    ("Why is Gram Schmidt hard to randomise?", "word-export-maths-paper", 7),
]


def main(folder: Path) -> None:
    from django.core.management import call_command

    from axiom.accounts.models import School
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course
    from axiom.lib.subprocesses import BadFile
    from axiom.site.celery import app
    from knowledge.documents import retrieval, services
    from knowledge.documents.reading import extracting

    app.conf.task_always_eager = True
    call_command("migrate", verbosity=0)
    with school_scope(School.objects.create(slug="benchmark").pk):
        course = Course.objects.create(slug="benchmark")
        for path in sorted(folder.glob("*.pdf")):
            try:
                services.store(course, path.name, extracting.extract(path.name, path.read_bytes()))
            except BadFile as error:
                print(f"{path.name}: {error}")
        right = 0
        for question, title, page in QUESTIONS:
            found = retrieval.search(course.documents.all(), question)
            if (title, page) in [(each.document.title, each.page) for each in found]:
                right += 1
            else:
                print(f"Missed: {question}")
    print(f"The right page was found for {right} of {len(QUESTIONS)} questions.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="axiom.site.settings", AXIOM_DATA_DIR=data)
        django.setup()
        main(Path(sys.argv[1]))
