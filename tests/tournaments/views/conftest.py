import pytest
from django.test import Client

from accounts.models import StaffLink


@pytest.fixture
def browser_of(db):
    """A browser that has opened a staff link of this role."""

    def open_link(role, scope=""):
        browser = Client()
        browser.get(StaffLink.objects.create(label=role, role=role, scope=scope).get_absolute_url())
        return browser

    return open_link


@pytest.fixture
def director(browser_of):
    return browser_of("director")
