"""Prints the median milliseconds of a round of ASReview's default recipe (ELAS u4), for ranking_bench."""
import json
import sys
import time
from statistics import median

import numpy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

job = json.load(sys.stdin.buffer)
vectors = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_df=0.95).fit_transform(job["texts"])


def timed_round(size: int) -> float:
    rows, labels = numpy.array(job["coded"][:size]).T
    start = time.perf_counter()
    weights = numpy.where(labels, 1, labels.sum() / 9.8 / (size - labels.sum()))
    model = LinearSVC(C=0.11).fit(vectors[rows], labels, weights / weights.mean())
    numpy.argsort(-model.decision_function(vectors))
    return (time.perf_counter() - start) * 1000


for size in job["sizes"]:
    print(median(timed_round(size) for _ in range(11)))
