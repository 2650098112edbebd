import pytest
from support import invented_corpus

import errmine


@pytest.fixture(scope="session")
def unseen():
    return list(errmine.analyze(invented_corpus(writers=3, seed=1)))
