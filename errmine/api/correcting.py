"""Put the errors in texts right."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import tee
from typing import TYPE_CHECKING, cast

from errmine.api.tagging import Texts, analyze
from errmine.records import Analysis, Correction, Document, ErrmineError, Failure
from errmine.settings import Resources, Settings

if TYPE_CHECKING:
    from errmine.correction.drafts import Draft
    from errmine.review.verdicts import Review

MOST_PASSES = 5
# Takes the place of a draft that needs no analysis. `analyze` passes a Failure through, so the order is kept.
_PLACEHOLDER = Failure("", "")


def correct(text: str, settings: Settings | None = None, *, passes: int = 1) -> str:
    """One text with every suggestion applied. Each further pass reads the result again, and corrects that."""
    (result,) = corrections([text], settings, passes=passes)
    if isinstance(result, Failure):
        raise ErrmineError(f"the text {result.error}")
    return result.corrected


def corrections(
    texts: Texts,
    settings: Settings | None = None,
    resources: Resources | None = None,
    *,
    passes: int = 1,
    review: Review | None = None,
) -> Generator[Correction | Failure]:
    """Streams a Correction for each text, in order. What `review` calls wrong is left alone in every pass."""
    if not 1 <= passes <= MOST_PASSES:
        raise ErrmineError(f"the number of passes must be from 1 to {MOST_PASSES}, not {passes}")
    with ExitStack() as running:
        results = running.enter_context(closing(analyze(texts, settings, resources)))
        drafts = _first_drafts(results, review)
        for _ in range(passes - 1):
            drafts = running.enter_context(closing(_next_drafts(drafts, settings, resources)))
        yield from (draft if isinstance(draft, Failure) else draft.finished() for draft in drafts)


def _first_drafts(results: Iterable[Analysis | Failure], review: Review | None) -> Iterator[Draft | Failure]:
    """The first pass: correct each analysis, except for the errors that the review dismisses."""
    from errmine.correction.drafts import Draft

    if review is None or not review.verdicts:
        yield from (result if isinstance(result, Failure) else Draft.first(result) for result in results)
        return
    as_found, to_review = tee(results)
    for reviewed, unreviewed in zip(review.apply(to_review), as_found, strict=True):
        if isinstance(reviewed, Failure):
            yield reviewed
        else:
            dismissed = set(cast(Analysis, unreviewed).errors) - set(reviewed.errors)
            yield Draft.first(reviewed, dismissed)


def _next_drafts(
    drafts: Iterable[Draft | Failure], settings: Settings | None, resources: Resources | None
) -> Generator[Draft | Failure]:
    """A further pass: analyse each draft that may still change, and correct it again."""
    waiting = deque["Draft | Failure"]()

    def to_analyse() -> Iterator[Document | Failure]:
        for draft in drafts:
            waiting.append(draft)
            yield _PLACEHOLDER if isinstance(draft, Failure) or draft.is_settled else draft.for_next_pass()

    with closing(analyze(to_analyse(), settings, resources)) as results:
        for result in results:
            draft = waiting.popleft()
            yield draft if isinstance(draft, Failure) or isinstance(result, Failure) else draft.revised(result)
