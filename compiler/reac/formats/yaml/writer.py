"""A view as YAML text that reads the same by the rules of 1.1 and of 1.2."""

from typing import Any

import yaml

from reac.formats.yaml.reader.schema import YAML_STANDARD_TAG, YamlTagged, yaml_is_directive, yaml_plain_value
from reac.formats.yaml.reader.view import YamlDocuments


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        if yaml_is_directive(data):
            [(tag, content)] = data.items()
            if type(content) in (str, list, dict) and not yaml_is_directive(content):
                return self._tagged(tag, content)
        if isinstance(data, YamlTagged):
            return self._tagged(data.tag, data)
        # PyYAML quotes only what 1.1 would take for a number, which 1e3 and 089 are not.
        if isinstance(data, str) and yaml_plain_value(data) is not data:
            return self.represent_scalar(YAML_STANDARD_TAG + "str", data, style="'")
        return super().represent_data(data)

    def _tagged(self, tag: str, content: Any) -> yaml.Node:
        name = YAML_STANDARD_TAG + tag[2:] if tag.startswith("!!") else tag
        if isinstance(content, str):
            return self.represent_scalar(name, str(content))
        return (self.represent_sequence if isinstance(content, list) else self.represent_mapping)(name, content)


def write(view: Any, **style: Any) -> bytes:
    documents = view if isinstance(view, YamlDocuments) else [view]
    text: str = yaml.dump_all(documents, Dumper=_Dumper, **{"sort_keys": False, **style})
    return text.encode()
