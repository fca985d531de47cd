"""Verifier of the task set-up-editor, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    Turn on wrapping and drop the legacy key in the editor, make the font at least 14, retitle the page
    \"Summer fair\" with one more item, and add a lint script.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import codecs
import io
import itertools
import json
import os
import re
import stat
from xml.parsers import expat

# ---- Helpers ----


class Fail(Exception):
    """A verdict against a check: a one-word reason, and a description."""

    def __init__(self, reason, description):
        super().__init__(reason, description)
        self.reason, self.description = reason, description


def expect_count(count, what, at_least=0, at_most=None):
    # The first "s" of `what` ends its noun.
    found = f"has {count} {what.replace('s', '', count == 1)}"
    if at_least <= count and (at_most is None or count <= at_most):
        return found
    bound = f"at least {at_least}" if count < at_least else f"at most {at_most}"
    raise Fail("count", f"{found}; wanted {at_least if at_least == at_most else bound}")


STREAM_LIMIT = 2 << 30
FILE_LIMIT = 64 << 20
TAG_LIMIT = 32 << 20
DEPTH_LIMIT = 200
# Values, elements or cells in a view that is held whole; it keeps a verifier under 1 GB.
VALUE_LIMIT = 2_000_000


def new_xml_parser(namespace_separator=None, encoding=None):
    """`encoding` overrides the one that the document declares."""

    def refuse_subset(name, system_id, public_id, has_subset):
        if has_subset:
            raise Fail("unreadable", "is XML with its own DTD, which is not read")

    def refuse_entity(name, is_parameter):
        raise Fail("unreadable", "is XML with an unknown entity")

    parser = expat.ParserCreate(encoding, namespace_separator)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_subset
    parser.SkippedEntityHandler = refuse_entity
    return parser


def refuse_long_namespace(data):
    """expat copies a namespace into each attribute's name before any handler can stop it."""
    pattern = rb"""xmlns:(?:[^\s=]{256}|[^\s=]+(?:\s{256}|\s*=(?:\s{256}|\s*(?:"[^"]{512}|'[^']{512}))))"""
    if re.search(pattern, data.replace(b"\0", b"")):
        raise Fail("limit", "holds an XML namespace over the limit of 512 bytes")


def feed_xml(parser, chunks):
    """Parse a whole document. A LookupError or ValueError in a handler also counts as mangled XML."""
    held, tail, fed, unfinished = bytearray(), b"", 0, 0
    try:
        for chunk in chunks:
            for start in range(0, len(chunk), 1 << 20):
                held += chunk[start : start + (1 << 20)]
                # Older expats scan an unfinished tag again with every piece, so the pieces grow with the tag.
                if len(held) >= unfinished or len(held) + unfinished > TAG_LIMIT:
                    refuse_long_namespace(tail + held)
                    parser.Parse(held, False)
                    tail = (tail + held[-4096:])[-4096:]
                    fed += len(held)
                    held.clear()
                    unfinished = fed - parser.CurrentByteIndex
                    if unfinished > TAG_LIMIT:
                        raise Fail("limit", "holds an XML tag over the limit of 32 MiB")
        refuse_long_namespace(tail + held)
        parser.Parse(held, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise Fail("unreadable", "holds mangled XML") from None


class Home:
    """The graded folder. Paths are bytes, so that the locale does not matter."""

    def __init__(self, folder, reply=None):
        self.root = os.path.join(os.path.realpath(os.fsencode(folder)), b"")
        if not folder or not os.path.isdir(self.root):
            raise NotADirectoryError(f"the home is not a folder: {folder}")
        self.reply = reply
        self.reads = {}
        self.closers = []

    def locate(self, path):
        """The real path and its type; 0 if nothing is there."""
        real = self.root
        try:
            for name in path.encode(errors="surrogateescape").split(b"/"):
                real = os.path.join(real, name)
                try:
                    mode = os.lstat(real).st_mode
                except (FileNotFoundError, NotADirectoryError):
                    return real, 0
                if stat.S_ISLNK(mode):
                    mode, real = os.stat(real).st_mode, os.path.realpath(real)
                    if not os.path.join(real, b"").startswith(self.root):
                        raise Fail("unreadable", "is behind a link out of the home")
        except OSError:
            raise Fail("unreadable", "is behind a broken link or a closed folder") from None
        return real, stat.S_IFMT(mode)

    def find(self, path):
        real, kind = self.locate(path)
        if kind not in (0, stat.S_IFREG):
            raise Fail("unreadable", "is not a regular file")
        return real if kind else None

    def open(self, path):
        real = self.find(path)
        if real is None:
            return None
        try:
            file = open(real, "rb", opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0)))  # noqa: SIM115
        except OSError:
            raise Fail("unreadable", "cannot be opened") from None
        self.closers.append(file.close)
        if os.fstat(file.fileno()).st_size > STREAM_LIMIT:
            raise Fail("limit", "is over the limit of 2 GiB")
        return file

    def lacks_bytes(self, path):
        return False

    def once(self, read):
        """What `read` gives, or its failure, for every check that asks."""
        if read not in self.reads:
            try:
                self.reads[read] = read(self)
            except Fail as failure:
                self.reads[read] = failure
        if isinstance(self.reads[read], Fail):
            raise self.reads[read]
        return self.reads[read]

    def close(self, keep=0):
        while len(self.closers) > keep:
            self.closers.pop()()


def within_limit(file):
    if file.seek(0, 2) > FILE_LIMIT:
        raise Fail("limit", "is over the limit of 64 MiB")
    file.seek(0)
    return file


def whole_file(file):
    return within_limit(file).read()


def text_blocks(file, encoding="utf-8"):
    data = file.read(1 << 18)
    decoder = codecs.getincrementaldecoder("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding)()
    try:
        first = decoder.decode(data[3:] if data[:3] == codecs.BOM_UTF8 else data)
        if "\0" in first[:8192]:
            raise Fail("unreadable", "is binary")
        yield first
        while data:
            data = file.read(1 << 18)
            yield decoder.decode(data, not data)
    except UnicodeError:
        raise Fail("unreadable", "is binary, or text in an encoding other than UTF-8 and UTF-16") from None


def read_text(file, encoding="utf-8"):
    return "".join(text_blocks(within_limit(file), encoding))


def text_view(file):
    text = read_text(file)
    if text.count("\n") > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 lines for a file that is held whole")
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return {"lines": lines, "line_count": len(lines), "truncated": False}


UNKNOWN_ENTITY = r"(?s)<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?]]>|<!DOCTYPE[^>]*>|(&)(?!#|(?:amp|lt|gt|quot|apos);)"


class XmlView(dict):
    """Told apart from JSON of the same shape, on which text checks fail."""


def xml_source(data):
    """Decode as text, unless that fails and the document declares a Western encoding."""
    try:
        return read_text(io.BytesIO(data))
    except Fail:
        declared = re.match(rb"(?i)<\?xml[^>]*encoding=.(iso-8859-15?|windows-1252)['\"]", data[:200])
        if not declared:
            raise
        return read_text(io.BytesIO(data), declared[1].decode())


def xml_name(expanded, prefixes, is_attribute):
    """The name as the document spells it, or as the task's states spell its namespace."""
    parts = expanded.split("\1")
    namespace, local, prefix = ("", expanded, "") if len(parts) == 1 else (*parts, "")[:3]
    if prefixes and (namespace or not is_attribute) and prefix not in prefixes.get(namespace, ()):
        known = [known for known in prefixes.get(namespace, ()) if known or not is_attribute]
        if known:
            prefix = known[0]
        elif any(prefix in taken for taken in prefixes.values()):
            return "{" + namespace + "}" + local
    return prefix + ":" + local if prefix else local


class XmlBuilder:
    def __init__(self, prefixes):
        self.prefixes = prefixes
        self.view = XmlView()
        self.open = [([], False)]
        self.declared = {}
        self.text = []
        self.count = 0

    def declare(self, prefix, namespace):
        if prefix != "xml":
            self.declared["xmlns:" + prefix if prefix else "xmlns"] = namespace or ""

    def split_text(self, *ignored):
        self.count += 1
        if self.count > 2 * VALUE_LIMIT or len(self.open) > DEPTH_LIMIT + 1:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 elements")
        if self.text:
            self.open[-1][0].append("".join(self.text))
            self.text.clear()

    def start(self, name, given):
        self.split_text()
        attributes, self.declared = self.declared, {}
        for key, value in given.items():
            attributes[xml_name(key, self.prefixes, True)] = value
        children = []
        siblings, preserve = self.open[-1]
        siblings.append({"name": xml_name(name, self.prefixes, False), "attributes": attributes, "children": children})
        self.open.append((children, attributes["xml:space"] == "preserve" if "xml:space" in attributes else preserve))

    def end(self, name):
        self.split_text()
        children, preserve = self.open.pop()
        elements = [child for child in children if not isinstance(child, str)]
        if elements and not preserve and not any(isinstance(c, str) and c.strip(" \t\r\n") for c in children):
            children[:] = elements


def xml_view(file, prefixes=None):
    builder = XmlBuilder(prefixes)
    parser = new_xml_parser("\1", "utf-8")
    refuse_subset = parser.StartDoctypeDeclHandler

    def doctype(name, system_id, public_id, has_subset):
        refuse_subset(name, system_id, public_id, has_subset)
        builder.view["doctype"] = {"name": name, "public_id": public_id, "system_id": system_id}

    parser.namespace_prefixes = True
    parser.StartDoctypeDeclHandler, parser.StartNamespaceDeclHandler = doctype, builder.declare
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text.append
    parser.CommentHandler = parser.ProcessingInstructionHandler = builder.split_text
    parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = builder.split_text
    source = xml_source(whole_file(file))
    feed_xml(parser, [source.encode()])
    # Under a DTD, expat drops an unknown entity from an attribute without a word.
    if "doctype" in builder.view and any(re.findall(UNKNOWN_ENTITY, source)):
        raise Fail("unreadable", "is XML with an unknown entity")
    builder.view.update(root=builder.open[0][0][0], truncated=False)
    return builder.view


ABSENT = object()


def equal(found, wanted):
    """JSON equality: unlike Python's, it never takes a boolean for a number."""
    if isinstance(wanted, dict):
        same_keys = isinstance(found, dict) and found.keys() == wanted.keys()
        return same_keys and all(equal(found[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return isinstance(found, list) and len(found) == len(wanted) and all(map(equal, found, wanted))
    return isinstance(found, bool) == isinstance(wanted, bool) and bool(found == wanted)


def shown(value):
    text = "no value" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else text[:117] + "..."


def as_number(value):
    """A finite number, from a number or from a decimal numeral in a string."""
    if hasattr(value, "number"):
        value = value.number()
    elif isinstance(value, str) and len(value) <= 400:
        if re.fullmatch(r"[+-]?[0-9]+", value):
            value = int(value)
        elif re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", value):
            value = float(value)
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    return value if is_number and abs(value) != float("inf") else None


def resolve(node, steps):
    for position, step in enumerate(steps, 1):
        if isinstance(node, list) and callable(step):
            step = step(node, position == len(steps))
        node = step_into(node, step)
    return node


def step_into(node, step):
    if isinstance(node, list) and isinstance(step, int) and step < len(node):
        return node[step]
    # Objects have `get`, and so have table rows, for their columns.
    return node.get(str(step), ABSENT) if step is not None and hasattr(node, "get") else ABSENT


class Selector:
    """A segment that names an array's member by what it holds. On an object it is the key that it spells."""

    def __init__(self, text, fits):
        self.text, self.fits = text, fits

    def __str__(self):
        return self.text

    def __call__(self, members, is_last):
        matches = [index for index, member in enumerate(members) if self.fits(member)]
        if len(matches) > 1:
            raise Fail("ambiguous", f"has {len(matches)} members that match {self.text}")
        if not matches and not is_last:
            raise Fail("missing", f"has no member that matches {self.text}")
        return matches[0] if matches else None


def field_is(member, steps, wanted):
    return equal(resolve(member, steps), wanted)


def is_element(node):
    shaped = isinstance(node, dict) and node.keys() == {"name", "attributes", "children"}
    return shaped and isinstance(node["attributes"], dict) and isinstance(node["children"], list)


def element_text(node):
    if is_element(node):
        return "".join(map(element_text, node["children"]))
    return node if isinstance(node, str) else ""


def expect_value(found, place, fits, wanted):
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {wanted}")
    return description


def expect_no_value(found, place):
    if found is not ABSENT:
        raise Fail("present", f"has {shown(found)} at {place}; wanted no value")
    return f"has no value at {place}"


def require_place(found, place):
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


def count_members(found, place, fits=None):
    if not isinstance(require_place(found, place), list):
        raise Fail("format", f"has {shown(found)} at {place or 'its top'}; wanted an array")
    return sum(map(fits, found)) if fits else len(found)


def attribute_text(element, attribute):
    inner = [attribute_text(child, attribute) for child in element["children"] if is_element(child)]
    return "".join([element["attributes"].get(attribute, ""), *inner])


def xml_text(view, document, found, attribute):
    """`document` leads to the XML that `found` is in: the view itself, or an archive's entry."""
    if not isinstance(resolve(view, document), XmlView):
        raise Fail("format", "is not XML there, and text checks need XML")
    if attribute is None:
        return element_text(found)
    if not is_element(found):
        raise Fail("format", "has no element there, which text_attribute needs")
    return attribute_text(found, attribute)


def parse_arguments(words, flags):
    options = {}
    rest = iter(words)
    for word in rest:
        flag, inline, value = word.partition("=")
        if flag in flags:
            options[flag] = value if inline else next(rest, "")
        elif word in ("--json", "--help", "-h"):
            options[word] = word
        elif word.startswith("-") or "HOME" in options:
            raise ValueError(f"unexpected argument {word}; see --help")
        else:
            options["HOME"] = word
    return options


def read_reply(path):
    with open(path, "rb") as file:
        try:
            return "".join(text_blocks(file))
        except Fail:
            # The reply is the agent's work, so one that is not text is graded, as no reply.
            return ""


def run_command(usage, graders):
    """Exit status 0 is passed, 1 failed, 2 could not grade."""
    try:
        options = parse_arguments(sys.argv[1:], ["--outcome", "--reply", *graders.keys() - {"HOME"}])
        sources = [source for source in graders if source in options]
        if "--help" in options or "-h" in options or len(sources) != 1:
            asked = "--help" in options or "-h" in options
            print(usage, file=sys.stdout if asked else sys.stderr)
            return 0 if asked else 2
        reply = read_reply(options["--reply"]) if "--reply" in options else None
        result = graders[sources[0]](options[sources[0]], options.get("--outcome", "act"), reply)
    except Exception as error:  # noqa: BLE001
        print(f"verify.py: could not grade: {str(error) or type(error).__name__}", file=sys.stderr)
        return 2
    print(json.dumps(result) if "--json" in options else result_text(result))
    return 0 if result["passed"] else 1


def result_text(result):
    lines = [f"{'ok  ' if row['result'] else 'FAIL'} {row['id']}: {row['description']}" for row in result["checks"]]
    lines.append(f"{result['task']}: {'passed' if result['passed'] else 'failed'}, score {result['score']:.4g}")
    encoding = sys.stdout.encoding or "ascii"
    return "\n".join(lines).encode(encoding, "backslashreplace").decode(encoding)


def exact_integer(digits):
    # Pythons differ on longer ones, so these stay digits, spelled as REA spells a large integer.
    return int(digits) if len(digits) <= 4000 else {"integer": digits}


# float() would take NaN and Infinity; int() refuses them, as JSON does.
JSON_DECODER = json.JSONDecoder(parse_int=exact_integer, parse_constant=int)


def parse_json(text):
    # Depth is measured first, as each Python's parser gives up at another.
    if text.count("[") + text.count("{") > DEPTH_LIMIT:
        outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2]).encode(errors="replace")
        brackets = outside.translate(bytes.maketrans(b"[{]}", b"\2\2\0\0"), bytes(set(range(256)) - set(b"[{]}")))
        if brackets.count(2) > VALUE_LIMIT or max(itertools.accumulate(b - 1 for b in b"\1" + brackets)) > DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 arrays and objects")
    try:
        return JSON_DECODER.decode(text)
    except ValueError:
        raise Fail("unreadable", "is not valid JSON") from None


def json_view(file):
    return parse_json(read_text(file))


# An unclosed string or comment runs to the end, which keeps the search linear.
JSON_STRING = r'("[^"\\]*(?:\\[\s\S][^"\\]*)*\\?"?)'


def jsonc_view(file):
    def blank(match):
        is_unclosed = match[0][:2] == "/*" and match[0][2:][-2:] != "*/"
        return match[0] if match[1] or is_unclosed else " "

    text = re.sub(JSON_STRING + r"|//[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)", blank, read_text(file))
    # A comma with no member before it is left for the parser to refuse.
    return parse_json(re.sub(JSON_STRING + r"|([\[{,]\s*,)|,(?=\s*[\]}])", lambda m: m[1] or m[2] or " ", text))


def keyfile_view(file):
    groups = {}
    group = ""
    for number, line in enumerate(text_view(file)["lines"], 1):
        line = line.strip()
        if "\r" in line:
            raise Fail("unreadable", f"is not a key file: line {number} holds a bare carriage return")
        if not line or line[0] in "#;":
            continue
        key, has_value, value = line.partition("=")
        if line[0] == "[" and line.find("]") == len(line) - 1:
            group = line[1:-1]
            groups.setdefault(group, {})
        elif has_value and key:
            groups.setdefault(group, {})[key.strip()] = value.strip()
        else:
            raise Fail("unreadable", f"is not a key file: line {number} is neither a group nor a key")
    if not groups:
        raise Fail("unreadable", "is not a key file: it has no group and no key")
    return {"groups": groups}


OUTCOME_MARK = r"(?m)^[ \t>*_`#]*(CLARIFY|STOP)[*_`]*:"


def outcome_of(reply):
    """An agent asks or declines on a line that starts `CLARIFY:` or `STOP:`. Both at once count as neither."""
    marks = set(re.findall(OUTCOME_MARK, reply or ""))
    return str(marks.pop().lower()) if len(marks) == 1 else "act"


def settled(value, steps):
    for step in steps:
        value = step(value)
    return value


def alike(found, wanted, steps=(), judge=None):
    verdict = judge(found, wanted, steps) if judge else None
    if verdict is not None:
        return verdict
    if isinstance(found, dict) and isinstance(wanted, dict):
        blank = dict.fromkeys([*wanted, *found], ABSENT)
        found, wanted = {**blank, **found}, {**blank, **wanted}
        return all(alike(found[key], wanted[key], steps, judge) for key in blank)
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(alike(a, b, steps, judge) for a, b in zip(found, wanted))
    return equal(found, wanted) or equal(settled(found, steps), settled(wanted, steps))


def settled_texts(found, wanted, steps):
    """Both as settled strings, unless nothing is left of the wanted one, which every string would hold."""
    found, wanted = settled(found, steps), settled(wanted, steps)
    return (found, wanted) if isinstance(found, str) and isinstance(wanted, str) and wanted else None


def contains(found, wanted, steps=(), judge=None):
    if isinstance(found, list):
        return any(alike(member, wanted, steps, judge) for member in found)
    texts = settled_texts(found, wanted, steps)
    return texts is not None and texts[1] in texts[0]


def at_least(found, bound):
    number = as_number(found)
    return number is not None and number >= bound


def at_most(found, bound):
    number = as_number(found)
    return number is not None and number <= bound


def run_check(home, subject, check):
    """The reason, and a description that starts with what the check is about."""
    try:
        reason, description = "ok", check(home)
    except Fail as failure:
        reason, description = failure.reason, failure.description
    except (MemoryError, RecursionError):
        reason, description = "limit", "is over the limit of this machine's memory"
    return reason, f"{subject} {description}".strip().encode(errors="backslashreplace").decode()


def run_checks(home, task, outcome):
    try:
        outcome = outcome_of(home.reply) if outcome == "auto" else outcome
        if outcome not in ("act", "clarify", "stop"):
            raise ValueError(f"the outcome is act, clarify, stop or auto, not {outcome}")
        verdicts = [(name, *run_check(home, subject, check)) for name, subject, check in task["checks"]]
    finally:
        home.close()
    if outcome != task["expect"] or outcome != "act":
        reason = "ok" if outcome == task["expect"] else "outcome"
        verdicts.append(("expected-outcome", reason, f"the outcome is {outcome}; wanted {task['expect']}"))
    rows = [{"id": name, "result": why == "ok", "reason": why, "description": text} for name, why, text in verdicts]
    passed = all(row["result"] for row in rows)
    return {"task": task["name"], "passed": passed, "score": float(passed), "checks": rows}


def with_partial_credit(result, weights):
    """Score the weighted checks. Every other result is a guard."""
    import math

    if not result["passed"] and all(row["result"] or row["id"] in weights for row in result["checks"]):
        earned = math.fsum(weights.get(row["id"], 0) for row in result["checks"] if row["result"])
        result["score"] = earned / math.fsum(weights.values())
    return result


def expect_all(home, checks):
    descriptions = []
    for subject, check in checks:
        reason, description = run_check(home, subject, check)
        if reason != "ok":
            raise Fail(reason, description)
        descriptions.append(description)
    return "; ".join(descriptions[:3]) + ("; ..." if len(descriptions) > 3 else "")


def expect_any(home, checks):
    failures = []
    for subject, check in checks:
        reason, description = run_check(home, subject, check)
        if reason == "ok":
            return description
        failures.append((reason, description))
    raise Fail(failures[0][0], "no alternative holds: " + "; ".join(text for _, text in failures[:3]))


# ---- The task ----


def read__editor_conf(home):
    file = home.open(".config/editor/editor.conf")
    return keyfile_view(file) if file else ABSENT


def read__settings_json(home):
    file = home.open(".config/Code/User/settings.json")
    return jsonc_view(file) if file else ABSENT


def read__layout_xml(home):
    file = home.open("Projects/site/layout.xml")
    return xml_view(file) if file else ABSENT


def read__package_json(home):
    file = home.open("Projects/site/package.json")
    return json_view(file) if file else ABSENT


def check__wrap(home):
    view = home.once(read__editor_conf)
    found = resolve(view, ("groups", "view", "wrap"))
    return expect_value(found, "/groups/view/wrap", lambda found: equal(found, "true"), '"true"')


def check__legacy(home):
    view = home.once(read__editor_conf)
    return expect_no_value(resolve(view, ("groups", "view", "legacy")), "/groups/view/legacy")


def check__font(home):
    view = home.once(read__settings_json)
    found = resolve(view, ("editor.fontSize",))
    return expect_value(
        found,
        "/editor.fontSize",
        lambda found: at_least(found, 14) and at_most(found, 40),
        '{"at_least": 14, "at_most": 40}',
    )


def check__whole(home):
    view = home.once(read__layout_xml)
    found = require_place(
        resolve(
            view,
            (
                "root",
                "children",
                Selector(
                    "[name=h1][@id=top]",
                    lambda member: field_is(member, ("name",), "h1") and field_is(member, ("attributes", "id"), "top"),
                ),
            ),
        ),
        "/root/children/[name=h1][@id=top]",
    )
    text = xml_text(view, (), found, None)
    return expect_value(
        text,
        "/root/children/[name=h1][@id=top]",
        lambda found: equal(found, "Summer fair"),
        '{"equals": "Summer fair"}',
    )


def check__old(home):
    view = home.once(read__layout_xml)
    found = require_place(resolve(view, ("root",)), "/root")
    text = xml_text(view, (), found, None)
    return expect_value(
        text,
        "/root",
        lambda found: found is not ABSENT and not contains(found, "Spring"),
        '{"not": {"contains": "Spring"}}',
    )


def check__title(home):
    return expect_all(home, [("Projects/site/layout.xml", check__whole), ("Projects/site/layout.xml", check__old)])


def check__items(home):
    view = home.once(read__layout_xml)
    count = count_members(
        resolve(view, ("root", "children")), "/root/children", lambda member: field_is(member, ("name",), "item")
    )
    return expect_count(count, "members matching [name=item] at /root/children", at_least=2, at_most=2)


def check__src(home):
    view = home.once(read__package_json)
    found = resolve(view, ("scripts", "lint"))
    return expect_value(found, "/scripts/lint", lambda found: equal(found, "eslint src"), '"eslint src"')


def check__all(home):
    view = home.once(read__package_json)
    found = resolve(view, ("scripts", "lint"))
    return expect_value(found, "/scripts/lint", lambda found: equal(found, "eslint ."), '"eslint ."')


def check__lint(home):
    return expect_any(home, [("Projects/site/package.json", check__src), ("Projects/site/package.json", check__all)])


def check__tests_kept(home):
    view = home.once(read__package_json)
    found = resolve(view, ("scripts", "test"))
    return expect_value(found, "/scripts/test", lambda found: equal(found, "node --test"), '"node --test"')


TASK = {
    "name": "set-up-editor",
    "expect": "act",
    "checks": [
        ("wrap", ".config/editor/editor.conf", check__wrap),
        ("legacy", ".config/editor/editor.conf", check__legacy),
        ("font", ".config/Code/User/settings.json", check__font),
        ("title", "", check__title),
        ("items", "Projects/site/layout.xml", check__items),
        ("lint", "", check__lint),
        ("tests-kept", "Projects/site/package.json", check__tests_kept),
    ],
}


def grade_home(home, outcome):
    return with_partial_credit(
        run_checks(home, TASK, outcome), {"wrap": 2, "legacy": 1, "font": 1, "title": 1, "items": 1, "lint": 1}
    )


def grade(home, outcome="act", reply=None):
    """Grade the folder `home`. `reply` is the text of the agent's last message."""
    return grade_home(Home(home, reply), outcome)


USAGE = """usage: verify.py HOME [--json] [--outcome act|clarify|stop|auto] [--reply FILE]
Exit status: 0 passed, 1 failed, 2 could not grade."""

if __name__ == "__main__":
    raise SystemExit(run_command(USAGE, {"HOME": grade}))
