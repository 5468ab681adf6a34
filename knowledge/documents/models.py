from uuid import uuid4

from django.db import models
from django.urls import reverse

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course
from knowledge.search.vectors import VectorField


class Document(SchoolOwned):
    id = models.UUIDField(primary_key=True, default=uuid4)
    course = models.ForeignKey(Course, models.CASCADE, related_name="documents")
    private_to = models.ForeignKey(Member, models.CASCADE, null=True, related_name="documents")
    doc_id = models.CharField(max_length=200)
    title = models.CharField(max_length=200)
    hidden = models.BooleanField(default=False)  # from students
    is_pdf = models.BooleanField()
    pages = models.PositiveIntegerField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["title"]
        constraints = [
            models.UniqueConstraint(
                fields=["course", "doc_id"],
                condition=models.Q(private_to=None),
                name="one_course_document_an_id",
            ),
            models.UniqueConstraint(
                fields=["course", "private_to", "doc_id"], name="one_private_document_an_id"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def url_of_page(self, page: int) -> str:
        url = reverse("documents:file", args=[self.school.slug, self.pk])
        return f"{url}#page={page}" if self.is_pdf else url


class Original(SchoolOwned):
    """The file itself. In the database, it is replaced, sealed and backed up with its passages."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="original")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.document}"


class Passage(SchoolOwned):
    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    page = models.PositiveIntegerField()  # from 1
    position = models.PositiveIntegerField()  # of its first character in the page's text
    text = models.TextField()
    model = models.CharField(max_length=100, blank=True)  # that made the vector
    vector = VectorField(null=True)  # type: ignore[misc]

    class Meta:
        indexes = [models.Index(fields=["school", "model"], name="passage_model")]

    def __str__(self) -> str:
        return f"{self.document}, page {self.page}"
