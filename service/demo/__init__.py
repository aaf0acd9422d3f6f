"""The demo: the State of the Union addresses, a sample catalogue and a small ontology.

The catalogue and the ontology are model-compiled and unverified, so scores against them are no results.
"""

from service.demo.building import SERIES, TELLING_SEEDS, build_demo, demo_workspace

__all__ = ["SERIES", "TELLING_SEEDS", "build_demo", "demo_workspace"]
