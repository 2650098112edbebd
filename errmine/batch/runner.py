"""Streams documents through the cache and the workers, and gives them back in input order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from errmine.batch.batches import batches
from errmine.batch.cache import Cache, unpack
from errmine.batch.workers import Cluster, InProcess, ProcessPool
from errmine.records import Analysis, Document, ErrmineError, Failure, Prose
from errmine.settings import Resources, Settings

Item = Document | Analysis | Failure
_CHUNK_CHARACTERS = 16_000
_CHUNKS_WORTH_A_POOL = 6  # with fewer, starting processes takes longer than it saves


@dataclass
class Chunk:
    items: list[Item]
    done: dict[Prose, bytes] = field(default_factory=dict)
    to_do: list[Prose] = field(default_factory=list)
    future: Future[list[bytes]] | None = None


def run(items: Iterable[Item], settings: Settings, resources: Resources) -> Generator[Analysis | Failure]:
    items = iter(items)
    for first in items:
        if isinstance(first, Document):
            yield from _analyzed(chain([first], items), settings, resources)
        else:  # until there is work, nothing need be started
            yield first


def _analyzed(items: Iterable[Item], settings: Settings, resources: Resources) -> Iterator[Analysis | Failure]:
    with ExitStack() as stack:
        server = _languagetool(settings, resources, stack)
        unselected = replace(settings, only=(), ignore=()).to_json()
        cache = stack.enter_context(
            closing(Cache(resources, unselected, settings.spelling_only, resources.languagetool_url))
        )
        chunks = (_chunk(batch, cache) for batch in batches(items, _CHUNK_CHARACTERS))
        head = list(islice(chunks, _CHUNKS_WORTH_A_POOL))
        workers = stack.enter_context(closing(_workers(settings, resources, server, len(head))))
        waiting = deque[Chunk]()
        for chunk in chain(head, chunks):
            chunk.future = workers.submit(chunk.to_do) if chunk.to_do else None
            waiting.append(chunk)
            if len(waiting) > 4 * (workers.width - 1):
                yield from _collect(waiting.popleft(), workers, cache, settings)
        while waiting:
            yield from _collect(waiting.popleft(), workers, cache, settings)


def _languagetool(settings: Settings, resources: Resources, stack: ExitStack) -> str | None:
    if resources.languagetool_url and not settings.languagetool:
        raise ErrmineError(
            "a LanguageTool server was named, but these settings (or this model) do not use LanguageTool"
        )
    if not settings.languagetool or settings.spelling_only:
        return None
    from errmine.detect import languagetool, languagetool_server

    if resources.languagetool_url:
        languagetool.client(resources.languagetool_url)
        return resources.languagetool_url
    if resources.scheduler:
        raise ErrmineError("a cluster can't reach a local LanguageTool: give --languagetool-url")
    return stack.enter_context(languagetool_server.local_server())


def _workers(settings: Settings, resources: Resources, server: str | None, chunks: int) -> InProcess:
    if resources.scheduler:
        return Cluster(settings, server, resources.scheduler)
    if resources.cores > 1 and chunks == _CHUNKS_WORTH_A_POOL:
        return ProcessPool(settings, server, resources.cores)
    return InProcess(settings, server, threads=resources.cores)


def _chunk(items: list[Item], cache: Cache) -> Chunk:
    chunk = Chunk(items)
    for text in (item.prose for item in items if isinstance(item, Document)):
        if packed := cache.get(text):
            chunk.done[text] = packed
        else:
            chunk.to_do.append(text)
    return chunk


def _collect(chunk: Chunk, workers: InProcess, cache: Cache, settings: Settings) -> Iterator[Analysis | Failure]:
    for text, packed in _results(chunk, workers):
        chunk.done[text] = packed
        cache.put(text, packed)
    for item in chunk.items:
        if not isinstance(item, Document):
            yield item
        elif item.prose in chunk.done:
            yield settings.select(unpack(item, chunk.done[item.prose]))
        else:
            yield Failure(item.id, "the worker died each time that it was given this document")


def _results(chunk: Chunk, workers: InProcess) -> Iterator[tuple[Prose, bytes]]:
    """After a worker's death its texts go one at a time, so that a text that kills workers costs only itself."""
    try:
        yield from zip(chunk.to_do, chunk.future.result() if chunk.future else [], strict=True)
    except CancelledError as error:
        raise ErrmineError("the connection to the cluster was lost; run the command again to go on") from error
    except workers.deaths:
        for text in chunk.to_do:
            for _attempt in range(2):
                try:
                    yield text, workers.submit([text]).result()[0]
                    break
                except workers.deaths:
                    continue
