"""Playing on a Dask cluster, which needs the `dask` extra."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from yazdah.arena.entrants import described, local_file, search_also
from yazdah.arena.plan import Plan
from yazdah.arena.playing import Batch, play_batch
from yazdah.arena.workers import Workers
from yazdah.errors import SetupError, YazdahError
from yazdah.support.text import printable, quoted

__all__: list[str] = []

# Dask's client, cluster and plugins have no annotations, and the extra may not be installed.
Dask = Any
LOCAL = "local"
_PATIENCE_SECONDS = 30


@contextmanager
def cluster_workers(plan: Plan, cluster: str | Dask, jobs: int) -> Iterator[Workers]:
    """`cluster` is a client, a scheduler's address, or "local" for a new cluster of `jobs` processes."""
    if find_spec("distributed") is None:
        raise SetupError("Dask is not installed; in Yazdah's folder, run: pip install '.[dask]'")
    with ExitStack() as stack:
        client = _connected(cluster, jobs, stack) if isinstance(cluster, str) else cluster
        with _one_line("the Dask cluster has no workers"):
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        with _one_line("the Dask cluster cannot load a bot"):
            _send_files(client, plan, stack)

        def start(plan: Plan, indexes: range) -> Callable[[], Batch]:
            with _one_line("the Dask cluster failed"):
                future = client.submit(play_batch, plan, indexes, pure=False)
            return _one_line("the Dask cluster failed")(lambda: future.result())

        yield Workers(start, 4 * max(1, sum(client.nthreads().values())))


def _connected(address: str, jobs: int, stack: ExitStack) -> Dask:
    import distributed

    dask: Dask = distributed
    target = address
    with _one_line(f"cannot reach the Dask cluster {quoted(address)}"):
        if address == LOCAL:
            cluster = dask.LocalCluster(
                n_workers=jobs,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                # Even without a dashboard, the scheduler would take port 8787 for its status pages.
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            )
            target = stack.enter_context(cluster)
        # In two steps, since a client that fails to connect must be closed too, or it holds up the exit.
        client = dask.Client.__new__(dask.Client)
        stack.callback(_close, client)
        client.__init__(target, set_as_default=False)
        if address == LOCAL:
            client.run(_print_to_stderr)
        return client


def _close(client: Dask) -> None:
    with suppress(Exception):
        client.close()


def _print_to_stderr() -> None:
    sys.stdout = sys.stderr


def _send_files(client: Dask, plan: Plan, stack: ExitStack) -> None:
    """Workers may not see this folder, and may hold a bot as it was before its last edit."""
    from distributed.diagnostics import plugin

    plugins: Dask = plugin
    for path in {path for entrant in plan.entrants if (path := local_file(entrant))}:
        client.run(search_also, plan.folder)
        name = f"yazdah-{path.name}"
        stack.callback(_forget, client, name)
        client.register_plugin(plugins.UploadFile(str(path)), name=name)


def _forget(client: Dask, name: str) -> None:
    if client.status == "running":
        client.unregister_worker_plugin(name)


@contextmanager
def _one_line(what: str) -> Iterator[None]:
    try:
        yield
    except YazdahError:
        raise
    except Exception as error:
        raise YazdahError(printable(f"{what}: {described(error)}")) from error
