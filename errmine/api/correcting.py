"""Put the errors in texts right."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from errmine.api.tagging import Texts, analyze
from errmine.records import Analysis, Correction, Document, ErrmineError, Failure
from errmine.settings import Resources, Settings

if TYPE_CHECKING:
    from errmine.correction.drafts import Draft
    from errmine.review.verdicts import Review

MOST_PASSES = 5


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
            drafts = running.enter_context(closing(_read_again(drafts, settings, resources)))
        yield from (draft if isinstance(draft, Failure) else draft.finished() for draft in drafts)


def _first_drafts(results: Iterable[Analysis | Failure], review: Review | None) -> Iterator[Draft | Failure]:
    from errmine.correction.drafts import Draft

    unreviewed = deque[Analysis | Failure]()

    def remembered() -> Iterator[Analysis | Failure]:
        for result in results:
            unreviewed.append(result)
            yield result

    for reviewed in review.apply(remembered()) if review else remembered():
        whole = unreviewed.popleft()
        if isinstance(reviewed, Failure):
            yield reviewed
        else:
            dismissed = set(whole.errors) - set(reviewed.errors) if isinstance(whole, Analysis) else ()
            yield Draft.first(reviewed, dismissed)


def _read_again(
    drafts: Iterable[Draft | Failure], settings: Settings | None, resources: Resources | None
) -> Generator[Draft | Failure]:
    waiting = deque["Draft | Failure"]()

    def to_read() -> Iterator[Document | Failure]:
        """A Failure passes through `analyze` at no cost, so one also keeps the place of a draft that is settled."""
        for draft in drafts:
            waiting.append(draft)
            yield Failure("", "") if isinstance(draft, Failure) or draft.is_settled else draft.current

    with closing(analyze(to_read(), settings, resources)) as results:
        for result in results:
            draft = waiting.popleft()
            yield draft if isinstance(draft, Failure) or isinstance(result, Failure) else draft.revised(result)
