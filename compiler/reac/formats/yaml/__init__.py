"""YAML: one document reads as its JSON would, and several as a list of them."""

from reac.formats.signature import Signature

SIGNATURE = Signature(
    names=("*.yaml", "*.yml", "*.cff", ".clang-format", ".clang-tidy", ".condarc", ".yamllint", ".kube/config"),
    sniff=lambda head: head.startswith(b"%YAML 1."),
)
