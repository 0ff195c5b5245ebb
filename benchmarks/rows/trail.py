"""Choosing the Trail's next item, with three years of history: under 5 ms of CPU."""

from statistics import fmean

from benchmarks.measuring import Finding, Options, call, percentile
from tests.installations.servers import Site

PARTS = {
    "choosing": "Reading the child's knowledge, and choosing what follows afresh",
    "move": "The whole request of a right answer",
}


def measure(options: Options) -> Finding:
    site = Site(options.folder, DJANGO_SETTINGS_MODULE="nodice_site.settings.serving")
    site.patience_seconds = 600
    history, times = call(site, "trail_moves.time_quick_facts")
    return Finding(
        {f"trail_{part}_ms": round(fmean(times[part]), 1) for part in PARTS},
        on_target=fmean(times["choosing"]) < 5,
        lines=[
            f"{len(times['move'])} quick facts, after {history:,} earlier items",
            *(
                f"{words}: mean {fmean(times[part]):.1f} ms, "
                f"95th percentile {percentile(times[part], 95):.1f} ms"
                for part, words in PARTS.items()
            ),
        ],
    )
