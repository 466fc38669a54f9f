from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import sign_in, staff

urlpatterns = [
    path("setup/<slug:code>", sign_in.set_up, name="setup"),
    path("link/<slug:secret>", sign_in.open_link, name="staff-link"),
    path("login", sign_in.SignIn.as_view(), name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("access", staff.access, name="access"),
    path("staff", staff.overview, name="staff"),
    path("staff/accounts/<int:user_id>", staff.account, name="account"),
    path("staff/links", staff.create_link, name="create-link"),
    path("staff/links/<int:link_id>/revoke", staff.revoke_link, name="revoke-link"),
]
