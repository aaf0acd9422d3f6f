"""Fit the weights that ship in ontology/advice/weights.json, on the dev half of the UNESCO thesaurus.

    python benchmarks/fit_advice.py WORKSPACE unesco-thesaurus.ttl

WORKSPACE holds the UN General Debate speeches, trained with `--period 10`. The test half's synonyms and
leaves are taken out of the thesaurus first, so they shape nothing.
"""

import argparse
import json
from pathlib import Path

from ontology.advice import DEFAULT_ENCODER, load_encoder
from ontology.advice.calibration import FEWEST_USES, WEIGHTS_FILE, examples, setting
from ontology.advice.cases import compatible, find_cases, hide
from ontology.advice.index import Index
from ontology.advice.model import Model
from ontology.advice.usage import Usage, usage_of
from ontology.reading import read_ontology
from service.workspace import Workspace

# The thesaurus has too few acronyms to learn this weight from, so it starts from a guess and not from 0.
START = Model(synonym={"initials": 3.0})


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workspace", type=Path)
    parser.add_argument("thesaurus", type=Path)
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    arguments = parser.parse_args()
    series = Workspace(arguments.workspace).series()
    whole = read_ontology(arguments.thesaurus)
    with_texts = usage_of(series)
    thesaurus = hide(
        whole, [case for case in compatible(find_cases(with_texts, whole)) if case.half == "test"]
    )
    cases = [case for case in find_cases(with_texts, thesaurus, FEWEST_USES) if case.half == "dev"]
    weights = {}
    for encoder in (None, load_encoder(arguments.encoder)):
        for usage in (with_texts, Usage(series, None)):
            index = Index(usage, thesaurus, encoder)
            found = examples(index, cases)
            model = START.ranking_from(found).verdict_from(found)
            weights[setting(index)] = {
                choice: {name: round(weight, 4) for name, weight in getattr(model, choice).items()}
                for choice in ("synonym", "parent", "verdict")
            } | {"trust": round(model.trust, 3)}
            print(f"{setting(index)}: {len(found)} cases, trust {model.trust:.2f}")
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
