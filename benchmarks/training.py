"""Time and memory of training once the texts are tagged: python -m benchmarks.training [ESSAYS]

No corpus here is that large, so FCE's scripts are repeated under new writers. That gives a real corpus's number of
features for each essay, which is what the cost depends on, and says nothing about accuracy.
"""

import resource
import sys
import time
from dataclasses import replace
from itertools import cycle, islice

import errmine
from errmine.api.tagging import readable
from recipes import corpora


def main(size: int = 12_000) -> None:
    scripts = errmine.analyze(corpora.documents("fce"), resources=errmine.Resources(cache=True))
    essays = islice(cycle(list(readable(scripts))), size)
    start = time.perf_counter()
    errmine.train(replace(essay, document=replace(essay.document, author=str(n))) for n, essay in enumerate(essays))
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{size:,} essays: {time.perf_counter() - start:.0f} s, {gigabytes:.1f} GB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
