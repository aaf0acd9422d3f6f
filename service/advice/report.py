"""The stand-alone HTML report."""

from __future__ import annotations

from collections import Counter

from ontology.advice import Adviser
from ontology.changes import Changes
from ontology.reading import Ontology
from service.advice.findings import findings
from service.advice.result import Advised
from service.html import render_report
from tracer.series import Series

# Each term's charts add about 55 kB, and a browser slows on a page much past ten megabytes.
MOST_FINDINGS = 100


def report_html(
    series: Series, ontology: Ontology, advised: Advised, adviser: Adviser, changes: Changes
) -> str:
    """Every verdict, the evidence on the first terms that need a decision, and the stale labels."""
    shown = sorted(range(len(advised)), key=lambda number: advised[number].verdict == "known")[:MOST_FINDINGS]
    shown.sort()
    found = findings(series, ontology, [advised[number] for number in shown], passages=True)
    return render_report(
        "advice/report.html",
        series=series,
        ontology=ontology,
        advised=advised,
        verdicts=Counter(advice.verdict for advice in advised),
        findings=dict(zip(shown, found, strict=True)),
        adviser=adviser,
        changes=changes,
    )
