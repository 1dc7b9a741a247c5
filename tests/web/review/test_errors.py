"""Errors in the reader's language, and the record screen, which loses nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import TEXTS
from yazdah import DECK, Match, YazdahError
from yazdah.faults import fault_of
from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site
from yazdah.support.text import normalised

CORE = f"{Site(PACKAGE).root}/web/core"
HEAD = 'format = 1\ngame = "pasur"\nplayers = ["Sara", "Omid"]\n'
ROUND = f'[[rounds]]\ndeck = "{" ".join(map(str, DECK))}"\n'
SAID = {
    HEAD + ROUND + 'moves = ["KS"]': "دور ۱، حرکت ۱ («KS»): نوبت نفر ۱ است، و {KS} در دست او نیست.",
    HEAD + "[options]\ntarget = 600": "تنظیم «{target}» (target) باید عددی صحیح از ۱ تا ۵۰۰ باشد، نه ۶۰۰.",
    HEAD.replace(', "Omid"', ""): "پاسور را ۲، ۳، یا ۴ نفر بازی می‌کنند، نه ۱ نفر.",
    HEAD.replace("pasur", "<b>{given}"): "بازی «<b>{{given}}» شناخته نشد؛ «پاسور» یا «چهار والی» را بنویسید.",
    HEAD + "rules = []": "rules باید متنی در گیومه باشد، نه یک فهرست.",
}


def call(visitor, module, name, argument):
    script = f"async (argument) => (await import('{CORE}/{module}.js')).{name}(argument)"
    return visitor.page.evaluate(script, argument)


def test_the_page_says_an_errors_cause_in_persian(visit, shared_server):
    reader = visit(f"{shared_server.url}/#/review", locale="fa")
    reader.sees("textarea")
    words = {"KS": call(reader, "text", "cardName", "KS"), "target": TEXTS["fa"]["pasur.option.target"]}
    for record, wanted in SAID.items():
        with pytest.raises(YazdahError) as caught:
            Match.loads(record)
        said = call(reader, "api", "errorText", {"code": "bad_record", "fault": fault_of(caught.value)})
        assert re.sub("[\u200f\u2066-\u2069]", "", said) == wanted.format(**words)
    newer = {"code": "bad_record", "fault": {"code": "novelty", "values": {}}}
    assert call(reader, "api", "errorText", newer) == TEXTS["fa"]["error.bad_record"]

    # The page's fields are normalised as the library's texts are.
    every_sign = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x10000)]))
    assert call(reader, "text", "normalised", every_sign) == normalised(every_sign)


def test_a_typed_record_outlasts_errors_wrong_files_and_reloads(visit, shared_server, tmp_path):
    reader, typed = visit(f"{shared_server.url}/#/review", locale="fa"), HEAD + "rules = سنتی\n"
    page = reader.page
    page.fill("textarea", typed)
    reader.press("review.open_match")
    expect(page.locator(".fault")).to_contain_text(re.compile("^[^a-z]*سطر ۴، ستون ۹[^a-z]*rules = سنتی$"))
    for content, key in [(b"\x89PNG", "not_text"), (b"#" * 200_000, "large_file")]:
        (tmp_path / "wrong").write_bytes(content)
        page.set_input_files("[type=file]", tmp_path / "wrong")
        reader.reads(f"error.{key}")
    (tmp_path / "notes").write_text("eggs = 6")
    page.set_input_files("[type=file]", tmp_path / "notes")
    expect(page.locator(".fault")).to_contain_text("format = 1")
    expect(page.locator("textarea")).to_have_value(typed)

    page.get_by_role("button", name="English").tap()
    expect(page.locator(".fault")).to_contain_text("a record starts with")
    expect(page.locator("textarea")).to_have_value(typed)
    page.reload()
    expect(page.locator("textarea")).to_have_value(typed)
