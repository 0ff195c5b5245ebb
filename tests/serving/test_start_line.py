from threading import Event, Thread

from nodice_site.serving.supervisor import StartLine


def started(target, *args):
    thread = Thread(target=target, args=args, daemon=True)
    thread.start()
    return thread


def test_no_worker_listens_until_all_are_loaded_and_a_replacement_does_not_wait():
    line = StartLine()
    supervisor, early = started(line.let_go, 2, Event()), started(line.wait)
    early.join(0.2)
    assert early.is_alive()
    for thread in (started(line.wait), early, supervisor):
        thread.join(30)
        assert not thread.is_alive()
    replacement = started(line.wait)
    replacement.join(30)
    assert not replacement.is_alive()


def test_a_worker_that_dies_while_loading_does_not_hold_the_others():
    line, trouble = StartLine(), Event()
    survivor = started(line.wait)
    trouble.set()
    line.let_go(2, trouble)
    survivor.join(30)
    assert not survivor.is_alive()
