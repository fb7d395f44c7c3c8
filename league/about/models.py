"""A league's written pages, the PDFs attached to them, and its committee."""

import re

from django.core.validators import MaxLengthValidator
from django.db import models
from django.urls import reverse

from league.clubs.models import PHONE_LENGTH, League
from league.common.names import NAME_LENGTH, SLUG_LENGTH

PAGE_LENGTH = 50_000
MOST_PAGES, MOST_OFFICERS, MOST_DOCUMENTS = 50, 30, 300
# Together the PDFs leave room in a league file that can still be uploaded.
DOCUMENT_MB, ALL_DOCUMENTS_MB = 10, 40
MB = 1024 * 1024


class Page(models.Model):
    """Its text is Markdown. Its slug stays when its title changes, so links to it keep working."""

    league = models.ForeignKey(League, models.CASCADE, related_name="pages")
    title = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    text = models.TextField(
        max_length=PAGE_LENGTH, blank=True, validators=[MaxLengthValidator(PAGE_LENGTH)]
    )
    captains_only = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(default=0)
    changed_on = models.DateField()

    class Meta:
        ordering = ["place", "id"]
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="page_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("about-page", args=[self.league.slug, self.slug])


class WithoutContents(models.Manager["Document"]):
    def get_queryset(self) -> models.QuerySet["Document"]:
        return super().get_queryset().defer("pdf")


class Document(models.Model):
    """A PDF. It is for captains only if either it or its page is."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="documents")
    title = models.CharField(max_length=NAME_LENGTH)
    captains_only = models.BooleanField(default=False)
    added_on = models.DateField()
    size = models.PositiveIntegerField(help_text="In bytes.")
    pdf = models.BinaryField()

    objects = WithoutContents()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("about-document", args=[self.page.league.slug, self.pk])

    @property
    def is_public(self) -> bool:
        return not (self.captains_only or self.page.captains_only)


class Officer(models.Model):
    """A member of the committee. A contact detail that is not public is for captains only."""

    league = models.ForeignKey(League, models.CASCADE, related_name="officers")
    job = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    phone = models.CharField(max_length=PHONE_LENGTH, blank=True)
    phone_is_public = models.BooleanField(default=False)
    email = models.EmailField(blank=True)
    email_is_public = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(default=0)
    erased = models.BooleanField(default=False, help_text="The name is a stand-in.")

    class Meta:
        ordering = ["place", "id"]

    def __str__(self) -> str:
        return f"{self.job}: {self.name}"

    @property
    def number_to_dial(self) -> str:
        return re.sub(r"\(0\)|[^0-9+]", "", self.phone)
