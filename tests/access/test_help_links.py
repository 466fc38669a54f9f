"""Every screen that has a Help link has a section of the manual for it to lead to."""

import re

from manual import pages


def test_the_manual_has_a_section_for_every_screen(room):
    linked = {
        screen
        for _address, page in room.pages
        if page.status_code == 200 and "html" in page["Content-Type"]
        for screen in re.findall(r'href="/help\?for=([\w-]+)"', page.text)
    }
    explained = {screen for section in pages.all_sections() for screen in section.screens}
    assert len(linked) > 60
    assert sorted(screen for screen in linked - explained if not screen.startswith("help")) == []
