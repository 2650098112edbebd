"""Streams documents through the cache and the workers, and gives them back in input order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from errmine.batch.batches import batches
from errmine.batch.cache import Cache
from errmine.batch.cluster import Cluster
from errmine.batch.packing import unpack
from errmine.batch.workers import InProcess, ProcessPool
from errmine.records import Analysis, Document, ErrmineError, Failure, Prose
from errmine.settings import Resources, Settings

Item = Document | Analysis | Failure
_CHUNK_CHARACTERS = 16_000
_CHUNKS_WORTH_A_POOL = 6  # with fewer, starting processes takes longer than it saves
_CHUNKS_AHEAD_FOR_A_WORKER = 4  # enough that none waits; more would only hold memory
_HARMLESS = Prose("This is a sentense.")


@dataclass
class Chunk:
    """Items that go to one worker together, with the analyses of their texts as far as they are known."""

    items: list[Item]
    done: dict[Prose, bytes] = field(default_factory=dict)
    to_do: list[Prose] = field(default_factory=list)
    future: Future[list[bytes]] | None = None


def run(items: Iterable[Item], settings: Settings, resources: Resources) -> Generator[Analysis | Failure]:
    """Analyse each Document, and pass the other items through. Results come in input order."""
    items = iter(items)
    for first in items:
        if isinstance(first, Document):
            yield from _analyzed(chain([first], items), settings, resources)
        else:  # until there is work, nothing need be started
            yield first


def _analyzed(items: Iterable[Item], settings: Settings, resources: Resources) -> Iterator[Analysis | Failure]:
    with ExitStack() as stack:
        server = _languagetool(settings, resources, stack)
        remaining = batches(items, _CHUNK_CHARACTERS)
        head = list(islice(remaining, _CHUNKS_WORTH_A_POOL))
        workers = stack.enter_context(closing(_workers(settings, resources, server, len(head))))
        cache = stack.enter_context(closing(_cache(settings, resources, server, workers)))
        waiting = deque[Chunk]()
        for batch in chain(head, remaining):
            chunk = _chunk(batch, cache)
            chunk.future = workers.submit(chunk.to_do) if chunk.to_do else None
            waiting.append(chunk)
            if len(waiting) > _CHUNKS_AHEAD_FOR_A_WORKER * (workers.width - 1):
                yield from _collect(waiting.popleft(), workers, cache, settings)
        while waiting:
            yield from _collect(waiting.popleft(), workers, cache, settings)


def _languagetool(settings: Settings, resources: Resources, stack: ExitStack) -> str | None:
    """The address of the LanguageTool server to use, if any. A local one runs until `stack` closes."""
    if resources.languagetool_url and not settings.languagetool:
        raise ErrmineError(
            "a LanguageTool server was named, but these settings (or this model) do not use LanguageTool"
        )
    if not settings.languagetool or settings.spelling_only:
        return None
    if resources.languagetool_url:
        return resources.languagetool_url
    if resources.scheduler:
        raise ErrmineError("a cluster can't reach a local LanguageTool: give --languagetool-url")
    from errmine.detect.languagetool_server import local_server

    return stack.enter_context(local_server())


def _cache(settings: Settings, resources: Resources, server: str | None, workers: InProcess) -> Cache:
    """A cache that is keyed by all that decides the findings. `only` and `ignore` are applied after it."""
    if not resources.keeps_analyses:
        return Cache(resources)
    unselected = replace(settings, only=(), ignore=()).to_json()
    depends_on: list[object] = [unselected, settings.spelling_only, workers.other_libraries()]
    if server:
        from errmine.detect.languagetool_client import client

        depends_on += [resources.languagetool_url, client(server).software()]
    return Cache(resources, *depends_on)


def _workers(settings: Settings, resources: Resources, server: str | None, chunks: int) -> InProcess:
    """The cluster if one is named, a pool if there is enough work for one, or else this process."""
    if resources.scheduler:
        return Cluster(settings, server, resources)
    if chunks == _CHUNKS_WORTH_A_POOL and resources.cores > 1:
        return ProcessPool(settings, server, resources)
    return InProcess(settings, server, resources)


def _chunk(items: list[Item], cache: Cache) -> Chunk:
    """Sort the items' texts into those that the cache has and those still to do."""
    chunk = Chunk(items)
    for text in (item.prose for item in items if isinstance(item, Document)):
        if packed := cache.get(text):
            chunk.done[text] = packed
        else:
            chunk.to_do.append(text)
    return chunk


def _collect(chunk: Chunk, workers: InProcess, cache: Cache, settings: Settings) -> Iterator[Analysis | Failure]:
    """Wait for a chunk's analyses, keep them in the cache, and give a result for each of its items."""
    analysed = dict(_results(chunk, workers))
    cache.put(analysed)
    chunk.done |= analysed
    for item in chunk.items:
        if not isinstance(item, Document):
            yield item
        elif item.prose in chunk.done:
            yield settings.select(unpack(item, chunk.done[item.prose]))
        else:
            yield Failure(item.id, "the worker died each time that it was given this document, perhaps out of memory")


def _results(chunk: Chunk, workers: InProcess) -> Iterator[tuple[Prose, bytes]]:
    """Each text with its packed analysis. If a worker dies they are retried singly, so that only the cause is lost."""
    try:
        yield from zip(chunk.to_do, workers.result(chunk.future) if chunk.future else [], strict=True)
    except workers.deaths:
        for text in chunk.to_do:
            if packed := _alone(text, workers):
                yield text, packed
            elif not _alone(_HARMLESS, workers):
                raise ErrmineError("the workers die whatever they are given, probably for lack of memory") from None


def _alone(text: Prose, workers: InProcess) -> bytes | None:
    """One text's packed analysis. None if a worker dies on it twice."""
    for _attempt in range(2):
        with suppress(*workers.deaths):
            return workers.result(workers.submit([text]))[0]
    return None
