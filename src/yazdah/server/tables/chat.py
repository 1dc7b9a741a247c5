"""What the people at a table say to each other."""

from yazdah.server.limits import CHAT_BURST, CHAT_BURST_SECONDS, CHAT_LENGTH, CHAT_LINES
from yazdah.server.tables.actions import check_friends, own_seat
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import ChatJson, ChatLineJson
from yazdah.server.wire.messages import Say
from yazdah.server.wire.refusals import Refusal
from yazdah.support.text import UNSAFE, visible_part

__all__: list[str] = []


def say(table: Table, person: str | None, message: Say, now: float) -> Event | None:
    """The rate is judged from the log, so that more sockets or processes do not raise it."""
    own_seat(table, person)
    check_friends(table, "chat, only reactions")
    if not table.in_company:
        raise Refusal("not_now", "there is nobody here to talk to")
    own = [line for line in table.chat if line.author == person]
    if message.id and any(line.id == message.id for line in own):
        return None
    text = UNSAFE.sub("", " ".join(message.text.split()))
    if len(text) > CHAT_LENGTH:
        raise Refusal("bad_chat", f"the message is over {CHAT_LENGTH} characters long")
    if not visible_part(text):
        raise Refusal("bad_chat", "the message is empty")
    if table.lines_said >= CHAT_LINES:
        raise Refusal("chat_full", f"a table takes {CHAT_LINES} messages")
    if sum(now - line.at < CHAT_BURST_SECONDS for line in own) >= CHAT_BURST:
        raise Refusal("too_fast", f"over {CHAT_BURST} messages in {CHAT_BURST_SECONDS} s")
    return Event(kind="chat", key=person or "", text=text, line=message.id)


def chat_of(table: Table) -> ChatJson:
    lines = [
        ChatLineJson(number=line.number, seat=own_seat(table, line.author), text=line.text, id=line.id)
        for line in table.chat
    ]
    return ChatJson(type="chat", lines=lines)
