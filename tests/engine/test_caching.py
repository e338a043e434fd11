from beacon_engine.model.caching import once_for_each_pair


def test_a_result_is_kept_for_the_same_objects_and_never_given_for_others():
    joined = once_for_each_pair(lambda first, second: first + second)
    first, second = [1], [2]
    assert joined(first, second) is joined(first, second)
    for number in range(2000):  # short-lived lists, whose ids would come round again
        assert joined([number], second) == [number, 2]
