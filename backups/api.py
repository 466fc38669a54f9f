"""Backups, under /api/v1. They hold everything, so they are for a director of all tournaments."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from backups import downloads, rolling, storage

router = Router(tags=["backups"])

FILE_RESPONSE = {
    "responses": {
        200: {
            "description": "A file for `shuffleup restore`",
            "content": {
                "application/octet-stream": {"schema": {"type": "string", "format": "binary"}}
            },
        }
    }
}


class KeptBackup(BaseModel):
    name: str
    reason: storage.Reason
    made_at: datetime
    bytes: int


class KeptBackups(Page[KeptBackup]):
    rolling: bool = Field(description="Whether the server takes backups by itself")
    failure: str | None = Field(description="Why its last attempt failed")


@router.get("/backups", response=KeptBackups)
def list_backups(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the backups that the server has kept, with its last `failure`.

    `rolling` is always true.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    status = {"rolling": True, "failure": rolling.failure() or None}
    return paging.of([asdict(backup) for backup in storage.kept()]) | status


@router.get("/backups/now", openapi_extra=FILE_RESPONSE)
def download_a_new_backup(request: HttpRequest) -> HttpResponse:
    """Make a new backup, and download it.

    Who may: director, but not by a link for one tournament.
    """
    return downloads.fresh(actor_of(request))


@router.get("/backups/{name}", openapi_extra=FILE_RESPONSE)
def download_a_kept_backup(request: HttpRequest, name: str) -> HttpResponse:
    """Download a backup that the server has kept.

    Who may: director, but not by a link for one tournament.
    """
    return downloads.kept(actor_of(request), name)
