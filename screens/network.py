"""The network that QR codes send phones to, as a director sees and chooses it."""

from django.conf import settings
from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from live import addresses


class AdapterOut(BaseModel):
    name: str
    address: str
    reachable: bool = Field(description="False for a VPN or a virtual machine's network")


class Network(BaseModel):
    adapters: list[AdapterOut] = Field(description="QR codes hold the address of the first")
    chosen: bool = Field(description="Whether a director chose the first")
    disconnected: bool = Field(description="The server is meant for a LAN, and is on none")
    unanswered: bool = Field(description="QR codes have been up for a while, and nobody has come")


def current() -> Network:
    offered = addresses.offered()
    serves_a_lan = settings.BOUND_TO in addresses.EVERY_INTERFACE and not settings.PUBLIC_URL
    return Network(
        adapters=[AdapterOut(name=name, address=ip, reachable=real) for name, ip, real in offered],
        chosen=addresses.chosen() in offered,
        disconnected=serves_a_lan and not any(adapter.reachable for adapter in offered),
        unanswered=bool(addresses.seconds_unanswered()),
    )


def choose(actor: Actor, address: str) -> str:
    """Use this address in every QR code, or with none, the likeliest. Returns what happened."""
    actor.require(Role.DIRECTOR)
    adapter = next((adapter for adapter in addresses.offered() if adapter.ip == address), None)
    if address and not adapter:
        raise Refused(_("This computer does not have that address now. Choose again."))
    addresses.choose(adapter)
    if not adapter:
        return _("QR codes now use the likeliest network.")
    message = _("QR codes now use {address}. TVs follow shortly. Reprint any that are on paper.")
    return message.format(address=address)
