import multiprocessing
import os
from concurrent.futures import Future
from contextlib import nullcontext
from functools import partial
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.errors import OovtransError
from oovtrans.parallel import FEW, ahead, batches, hand_out, loads, map_batches


class Slow(Future):
    """Done only when it is waited for."""

    def __init__(self, work, batch):
        super().__init__()
        self.result = partial(work, batch)


class SlowWorkers:
    count = 2

    def started(self, work):
        return nullcontext(partial(Slow, work))


@given(st.lists(st.lists(st.integers(), max_size=3), max_size=60), st.booleans())
def test_results_keep_the_order_of_their_batches(stream, joining_in):
    assert list(hand_out(sorted, stream, SlowWorkers(), joining_in)) == [sorted(batch) for batch in stream if batch]


@pytest.mark.parametrize("joining_in", [False, True])
def test_an_endless_stream_is_read_only_a_little_ahead(joining_in):
    numbers = count()
    assert list(islice(hand_out(sorted, batches(numbers, 1), SlowWorkers(), joining_in), 3)) == [[0], [1], [2]]
    assert next(numbers) < 50


def test_a_pause_in_the_input_brings_the_answers_so_far():
    def typed():
        yield from ([1], [])
        raise AssertionError("waited for more")

    assert next(map_batches(sorted, typed(), jobs=2)) == [1]


def test_few_batches_start_no_process():
    for _ in map_batches(sorted, batches(range(FEW), 1), jobs=4):
        assert not [child for child in multiprocessing.active_children() if child.name.startswith("Spawn")]


def test_a_killed_process_is_a_clear_error():
    with pytest.raises(OovtransError, match="fewer --jobs"):
        list(map_batches(len, [[Fatal()]] + [[1]] * 2 * FEW, jobs=2))


class Fatal:
    """Ends the process that receives it."""

    def __reduce__(self):
        return os._exit, (1,)


@given(st.lists(st.integers(0, 20)), st.integers(1, 30))
def test_loads_hold_every_item_and_end_as_soon_as_they_are_full(items, full):
    made = list(loads(items, abs, full))
    assert [item for load in made for item in load] == items
    assert all(sum(load[:-1]) < full for load in made) and all(sum(load) >= full for load in made[:-1])


def test_reading_ahead_passes_on_the_items_and_then_the_error():
    def failing():
        yield from range(20)
        raise ValueError("cut off")

    read = []
    with pytest.raises(ValueError, match="cut off"):
        read.extend(ahead(failing()))
    assert read == list(range(20))
