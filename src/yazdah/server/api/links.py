"""Links that other devices can open."""

import asyncio

import segno
from fastapi import Request

from yazdah.server.api.addresses import is_local, network_urls
from yazdah.server.api.services import Services, Settings
from yazdah.server.moderation.gate import with_secret
from yazdah.server.wire.answers import InviteJson

__all__: list[str] = []


def shareable_origin(settings: Settings, request: Request) -> str:
    """A host who opened the page at localhost must not send that to a phone."""
    if settings.public_url:
        return settings.public_url
    if is_local(request.url.hostname or "") and (urls := network_urls(settings.host, settings.port)):
        return urls[0]
    return f"{request.url.scheme}://{request.url.netloc[:260]}"


async def link_with_qr(services: Services, request: Request, path: str) -> InviteJson:
    """On a closed server it lets its holder in, too."""
    url = shareable_origin(services.settings, request) + path
    if services.gate.secret:
        url = with_secret(url, services.gate.secret)
    code = await asyncio.to_thread(segno.make_qr, url, error="m")
    return InviteJson(url=url, qr=["".join(map(str, row)) for row in code.matrix])
