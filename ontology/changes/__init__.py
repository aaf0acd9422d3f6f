"""Accepted advice as files for the maintainer's own tools."""

from ontology.changes.identifiers import Minter, curie, expand
from ontology.changes.kgcl import kgcl_commands, kgcl_json
from ontology.changes.patches import owl_patch, skos_patch
from ontology.changes.records import Changes, NewClass, NewSynonym
from ontology.changes.robot import robot_template

__all__ = [
    "Changes",
    "Minter",
    "NewClass",
    "NewSynonym",
    "curie",
    "expand",
    "kgcl_commands",
    "kgcl_json",
    "owl_patch",
    "robot_template",
    "skos_patch",
]
