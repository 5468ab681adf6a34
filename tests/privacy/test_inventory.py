import re

from django.apps import apps
from django.db import models

from axiom.accounts.models import Member, User
from axiom.accounts.tenancy import SchoolOwned
from axiom.privacy import inventory

MODELS = apps.get_models(include_auto_created=True)
LINKS = [*inventory.OWN, *inventory.STAFF_WORK]


def links_to(target):
    fields = (field for model in MODELS for field in model._meta.concrete_fields)
    return [field for field in fields if field.related_model is target]


def test_every_model_is_accounted_for():
    """If this fails, say in axiom/privacy/inventory.py what becomes of the new model's rows."""
    listed = {link.label for link in LINKS} | inventory.MENTIONING | inventory.OF_THE_SIGN_IN
    listed |= inventory.OF_AN_EXERCISE | inventory.IMPERSONAL
    assert listed == {model._meta.label for model in MODELS}


def test_every_link_to_a_member_is_erased_or_loses_its_name():
    found = {(f.model._meta.label, f.name): f.remote_field.on_delete for f in links_to(Member)}
    direct = [link for link in inventory.OWN if "__" not in link.path and link.path != "pk"]
    assert found == {(link.label, link.path): models.CASCADE for link in direct} | {
        (link.label, link.path): models.SET_NULL for link in inventory.STAFF_WORK
    }


def test_every_link_to_a_user_goes_with_the_sign_in():
    for field in links_to(User):
        assert field.model._meta.label in inventory.OF_THE_SIGN_IN | {"accounts.Member"}
        assert field.remote_field.on_delete is models.CASCADE


def test_every_own_row_cascades_from_its_member():
    for link in inventory.OWN[1:]:
        model = link.model
        for name in link.path.split("__"):
            field = model._meta.get_field(name)
            assert field.remote_field.on_delete is models.CASCADE, link
            model = field.related_model
        assert model is Member, link


def test_nothing_that_is_called_impersonal_leads_to_a_person():
    for label in inventory.IMPERSONAL:
        for field in apps.get_model(label)._meta.concrete_fields:
            assert (
                not field.related_model or field.related_model._meta.label in inventory.IMPERSONAL
            )


def test_no_field_that_sounds_like_a_secret_is_exported():
    for model in filter(lambda model: issubclass(model, SchoolOwned), MODELS):
        names = {field.name for field in model._meta.concrete_fields}
        secrets = {n for n in names if re.search(r"(secret|password|pem|code|digest|token)$", n)}
        assert secrets <= inventory.SECRETS.get(model._meta.label, set()) <= names, model
