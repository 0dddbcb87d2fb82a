"""Prints the windows that the published CNN trains on, and scores, per second of processor time in Keras."""
import time
from collections.abc import Callable
from importlib import import_module

WINDOWS = 256 * 200
WORDS = 20_000


def rate(work: Callable[[int], object]) -> float:
    work(512)  # The first call compiles the graph.
    start = time.process_time()
    work(WINDOWS)
    return WINDOWS / (time.process_time() - start)


def main() -> None:
    # Imported by name, since only this benchmark's own environment has them.
    keras, numpy = import_module("keras"), import_module("numpy")
    layers = keras.layers
    model = keras.Sequential([layers.Embedding(WORDS, 100), layers.Conv1D(64, 2, activation="relu"),
                              layers.Dropout(0.3), layers.GlobalMaxPooling1D(), layers.Dense(1, "sigmoid")])
    model.compile("adam", "binary_crossentropy")
    words = (WORDS ** numpy.random.default_rng(0).random((WINDOWS, 41))).astype("int32")
    labels = numpy.arange(WINDOWS) % 2
    print(rate(lambda count: model.fit(words[:count], labels[:count], batch_size=256, verbose=0)),
          rate(lambda count: model.predict(words[:count], batch_size=256, verbose=0)))


if __name__ == "__main__":
    main()
