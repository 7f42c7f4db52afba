"""Four samples, whatever the file name."""

from paddle.trainer.PyDataProvider2 import dense_vector, integer_value, provider


@provider(input_types=[dense_vector(2), integer_value(2)])
def samples(settings, file_name):
    for a, b in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        yield [float(a), float(b)], a
