"""Every step of both lessons."""

from tests.web.visitor import LAY, ONWARD, PASUR_CARD

VISITS = ["lesson"]


def tour(arrive, server):
    learner = arrive("/#/lesson/pasur")
    learner.sees(PASUR_CARD)
    for step in range(1, 9):
        learner.sees(".hand.live .pointed")
        yield f"pasur lesson {step}", learner
        learner.tap(".hand .pointed")
    learner.tap(".choice[data-key='6Hx5H']")
    learner.sees(".notice")
    yield "pasur lesson corrected", learner
    learner.tap(".hand .pointed")
    learner.tap(".choice[data-key*='2C']")
    learner.sees(ONWARD)
    yield "pasur lesson count", learner
    learner.tap(ONWARD)
    learner.reads("lesson.done")
    yield "pasur lesson done", learner

    learner = arrive("/#/lesson/chorvoli", held=True)
    for step in range(1, 5):
        learner.sees(".hand .pointed")
        yield f"chorvoli lesson {step}", learner
        for _ in range(3):
            learner.tap(".hand .pointed")
    yield "chorvoli lesson laid out", learner
    learner.tap(LAY)
    for step in range(1, 5):
        learner.sees(".group.turning")
        learner.tap(".carpet")
        yield f"chorvoli lesson showdown {step}", learner
        learner.tap(".carpet")
    yield "chorvoli lesson count", learner
    learner.tap(ONWARD)
    learner.sees(".four")
    yield "chorvoli lesson four of a kind", learner
    learner.tap(".carpet")
    learner.tap(ONWARD)
    learner.reads("lesson.done")
    yield "chorvoli lesson done", learner
