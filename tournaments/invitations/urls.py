from django.urls import path

from tournaments.invitations import views

urlpatterns = [
    path("unsubscribe/<slug:secret>", views.unsubscribe, name="unsubscribe"),
]

tournament_patterns = [
    path("invite", views.invite, name="invite"),
    path("invite/mail", views.mail_now, name="mail-invitations"),
]
