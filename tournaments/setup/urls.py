from django.urls import path

from tournaments.setup.views import (
    designer,
    prices,
    settings,
    structure,
    structure_import,
    structure_library,
)

urlpatterns = [
    path("new", settings.new_tournament, name="new-tournament"),
    path("designer", designer.for_the_house, name="designer"),
]

tournament_patterns = [
    path("structure", structure.editor, name="structure"),
    path("structure/design", designer.for_a_tournament, name="design"),
    path("structure/import", structure_import.import_structure, name="import-structure"),
    path("structure/library", structure_library.library, name="structure-library"),
    path("settings/prices", prices.prices, name="prices"),
    path("settings", settings.settings, name="settings"),
]
