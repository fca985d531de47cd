"""What each view leaves out: how a prompt names it, and where a file holds it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BlindSpot:
    """`said` is a pattern for the prompt, and `held` one for the file's text or its XML parts."""

    name: str
    formats: tuple[str, ...]
    said: str
    held: str


def _tags(names: str) -> str:
    return rf"<(?:\w+:)?(?:{names})\b[^<>]*>[^<]{{0,500}}"


def _attributes(names: str) -> str:
    return rf"""[\s:](?:{names})=["'][^"']*["']"""


_TEXT = ("text", "keyfile", "json", "jsonc", "jsonl", "toml", "xml", "csv")
_SHEETS, _PROSE = ("sheets",), ("document", "slides")
_OFFICE = (*_SHEETS, *_PROSE)
_LINE_LOOK = r"thick\w*|thin\w*|dash\w*|dotted|double|weight|width|wide|colou?r\w*|red|green|blue|gr[ae]y|\d ?pt"

BLIND_SPOTS = (
    BlindSpot("line endings", _TEXT, r"line.?(end|break|feed|terminat)\w*|newlines|crlf|lf|eol|dos2unix|unix2dos"
              r"|(unix|dos|windows)[ -](format|style|text)", r"\r\n|\r|\n"),
    BlindSpot("the last line end", _TEXT, r"(final|trailing|ending) (newline|line)|newline at|with a newline", r"\n\Z"),
    BlindSpot("the encoding", _TEXT, r"encod\w+|utf.?(8|16)|bom|byte.order|latin.?1|iso.?8859\S*|1252|charset|ansi",
              r"\A(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)|[\xc0-\xff](?![\x80-\xbf])"),
    BlindSpot("comments", ("keyfile", "jsonc", "toml", "xml"), r"comments?|annotat\w+",
              r"(?m)(?:^|[ \t])(?:#|;|//|/\*)[^\r\n]*|<!--[^>]*>"),
    BlindSpot("indentation", ("json", "jsonc", "toml", "xml", "keyfile"),
              r"(re-?)?indent\w*|pretty\w*|prettif\w+|minif\w+|re-?format\w*|beautif\w+", r"(?m)^[ \t]+"),
    BlindSpot("the order of keys", ("json", "jsonc", "jsonl", "toml", "keyfile"),
              r"(sort|re-?order)\w* (\w+ ){0,2}(keys|fields|settings)|alphabeti\w+",
              r'(?m)"[^"\n]*"(?=\s*:)|^[^=\n]+(?==)'),
    BlindSpot("quoting", ("csv",), r"(un)?quot(e|es|ed|ing)", r'"[^"\n]*"'),
    BlindSpot("the decimals written", ("csv",), r"decimal places?|decimals|trailing zeros?", r"\d[.,]\d*0\b"),
    BlindSpot("column widths", (*_SHEETS, *_PROSE), r"(?=.*\bcolumns?\b).*\b(wid(th|e|er|en)\w*|narrow\w*|resiz\w+|fit)"
              r"|auto-?(fit|size)", _tags("col|gridCol|ColInfo") + "|" + _attributes("column-width")),
    BlindSpot("row heights", _OFFICE, r"(?=.*\brows?\b).*\b(heights?|high(er)?|tall(er)?|shorter|resiz\w+)",
              _tags("trHeight|RowInfo") + r"|<a:tr [^<>]*>|" + _attributes("ht|(?:min-)?row-height")),
    BlindSpot("a font or size that is some program's default", _SHEETS,
              r"aptos|arial|calibri|cambria|(dejavu|liberation) sans|1[01] ?-?(pt|points?)|size (\w+ )?1[01]",
              _tags("name|sz|Font") + "|" + _attributes("font-name|font-size")),
    BlindSpot("the look of borders", _SHEETS, rf"(?=.*\bborders?\b).*\b({_LINE_LOOK})",
              r"<(?:left|right|top|bottom) [^<>]*>(?:<color[^<>]*>)?|<gnm:(?:Left|Right|Top|Bottom) [^<>]*>|"
              + _attributes(r"border(?:-\w+)?")),
    BlindSpot("the rules of validation", _SHEETS, r"validat\w+|drop-?downs?|only (allow|accept)\w*",
              _tags("dataValidation|formula[12]|content-validation|Validation|Expression[01]")),
    BlindSpot("the rules of conditional formats", _SHEETS, r"conditional\w*|colou?r scale|data bars?",
              _tags("cfRule|formula|condition|Condition|map")),
    BlindSpot("filter criteria", _SHEETS, r"filter\w*\b.*\b(by|on|to|for|only|so)",
              _tags("filter|customFilter|filter-condition|Field")),
    BlindSpot("defined names", _SHEETS, r"named (range|cell)s?|defined? (a |the )?names?|name the (range|cells?)",
              _tags("definedName|named-range|named-expression")),
    BlindSpot("print settings", _SHEETS, r"print\w*|landscape|portrait|margins?|page (setup|size|break)s?|footer",
              _tags("pageSetup|pageMargins|printOptions|brk|odd(?:Header|Footer)|definedName|page-layout-properties")
              + "|" + _attributes("print-ranges")),
    BlindSpot("table styles and pivot definitions", _SHEETS, r"pivot|table style|as a table",
              _tags("tableStyleInfo|pivotField|dataField|data-pilot-field")),
    BlindSpot("the place and size of drawings", _SHEETS,
              r"(?=.*\b(chart|picture|image|logo)s?\b).*\b(move|resize|place|position|bigger|larger|smaller|below)",
              r"<xdr:(?:col|row)>\d+|" + _tags("ext|frame")),
    BlindSpot("protection", _OFFICE, r"(un)?protect\w*|(un)?lock(ed)?|read-only",
              _tags(r"\w*[Pp]rotection") + "|" + _attributes("protected|cell-protect|Protected")),
    BlindSpot("metadata", _OFFICE, r"metadata|properties|author|keywords",
              r"<(?:dc:(?:title|creator|subject|description)|cp:keywords|meta:(?:keyword|initial-creator))\b[^<]*"),
    BlindSpot("alternative text", _OFFICE, r"alt(ernative)?.text",
              _attributes("descr") + r"|<svg:(?:desc|title)>[^<]*"),
    BlindSpot("bookmarks", _PROSE, r"bookmarks?", _tags("bookmarkStart|bookmark")),
    BlindSpot("a table's borders", _PROSE, r"(?=.*\b(table|cell)s?\b).*\b(borders?|grid ?lines)",
              r"<w:(?:top|bottom|left|right|inside[HV]) w:val[^<>]*>|" + _tags("tblStyle|ln[LRTB]") + "|"
              + _attributes(r"border(?:-\w+)?")),
    BlindSpot("letter spacing", _PROSE, r"(letter|character).spacing|kerning",
              r"<w:spacing w:val[^<>]*>|" + _attributes("spc|letter-spacing")),
    BlindSpot("the kind of underline", _PROSE, r"(double|wavy|dotted|dashed|thick).underlin\w+",
              _tags("u") + "|" + _attributes(r"u|text-underline-\w+")),
    BlindSpot("the marks of a list", _PROSE, r"bullet (character|symbol|style)s?|(re)?start\w* (the )?numbering"
              r"|(square|dash|arrow|check\w*) bullets?",
              _tags("lvlText|buChar|startOverride|start") + "|" + _attributes("bullet-char|start-value")),
    BlindSpot("shadows, transparency and flips", _PROSE, r"shadows?|transparen\w+|opacity|flip\w*|mirror\w*|glow",
              _tags("outerShdw|shadow|alpha|alphaModFix|glow") + "|" + _attributes("flip[HV]|shadow|opacity|mirror")),
    BlindSpot("line widths", _PROSE, r"(?=.*\b(outline|line|border)s?\b).*\b(thick\w*|thinner|weight)",
              _tags("ln") + "|" + _attributes("stroke-width")),
    BlindSpot("grouping and text wrapping", _PROSE, r"(un)?group (the|them|all|both)|wrap\w*",
              _tags("grpSp|g|wrap(?:Square|Tight|None|Through|TopAndBottom)") + "|" + _attributes("wrap")),
    BlindSpot("indents and paragraph spacing", ("slides",), r"indent\w*|spac(e|ing) (before|after|between)",
              _tags("spcPts") + "|" + _attributes("marL|indent|margin-(?:left|top|bottom)")),
    BlindSpot("what an animation does", ("slides",), r"animat\w+|fly in|fade in", _attributes("presetID|preset-id")),
)  # fmt: skip
