from django.urls import path

from schedule.views import calendar, display, series

urlpatterns = [
    path("calendar", calendar.month, name="calendar"),
    path("calendar.ics", calendar.subscription, name="calendar-feed"),
    path("calendar/embed", calendar.embedded, name="calendar-embedded"),
    path("t/<slug:slug>/calendar.ics", calendar.one_event, name="event-calendar"),
    path("display", display.lobby_display, name="lobby-display"),
    path("series", series.every_series, name="all-series"),
    path("series/new", series.edit, name="new-series"),
    path("series/<int:series_id>", series.dates, name="series"),
    path("series/<int:series_id>/edit", series.edit, name="edit-series"),
]
