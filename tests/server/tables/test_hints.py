from tests.server.tables.bare import BareTable
from yazdah.server.tables import actions


def test_a_hint_is_stored_once_a_turn_and_marks_the_next_move_alone():
    bare = BareTable(seats=("human", "easy")).start()
    assert bare.do(actions.hint, 0, 0)
    assert not bare.do(actions.hint, 0, 0)
    for _ in range(2):
        bare.move()
        bare.wait()
    assert not bare.do(actions.hint, 0, 0)
    while len(bare.table.match.log) == 1:
        bare.move()
        bare.wait()
    assert bare.replayed().record().rounds[0].hinted == (1,)
