"""List numbers, form fields, equations, borders and marks, in .docx and in .odt."""

import pytest

from reac.formats.document.format import FORMAT
from reac.formats.document.reader.view import read_document
from tests.formats.office.handmade import abw_of, docx_of, odt_of, unzipped, word_paragraph, word_run, zipped
from tests.formats.reading import is_unchanged

LEVELS = [("decimal", "%1."), ("lowerLetter", "%1.%2)"), ("upperRoman", "(%3)"), ("bullet", "–")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (kind, text) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
)


def item(list_id, level=0, mark=""):
    listed = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return f"<w:p><w:pPr>{listed}<w:rPr>{mark}</w:rPr></w:pPr>{'' if mark else word_run('x')}</w:p>"


def numbers(data):
    return [paragraph.get("number") or paragraph.get("bullet") for paragraph in read_document(data)["paragraphs"]]


def field(instruction, result="", data=""):
    marks = [f'<w:r><w:fldChar w:fldCharType="{kind}">%s</w:fldChar></w:r>' for kind in ("begin", "separate", "end")]
    begin = marks[0] % (data and f"<w:ffData>{data}</w:ffData>")
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{marks[1] % ''}{word_run(result)}{marks[2] % ''}"


def control(properties, text):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{word_run(text)}</w:sdtContent></w:sdt>"


def test_word_lists_count_on_until_one_says_where_it_starts():
    items = [item(1), item(1, 1), item(1, 1), item(1, 2), item(1, 3), item(1, mark="<w:del/>"), item(2), item(2, 1)]
    data = docx_of("".join([*items, word_paragraph("x"), item(3), item(3)]), numbering=NUMBERING)
    assert numbers(data) == ["1.", "1.a)", "1.b)", "(I)", "–", "2.", "2.a)", None, "7.", "8."]


def test_open_document_lists_start_afresh_unless_they_continue():
    style = """<text:list-style style:name="L">
        <text:list-level-style-number text:level="1" style:num-format="A" style:num-suffix="."/>
        <text:list-level-style-number text:level="2" style:num-format="i" text:display-levels="2"/></text:list-style>"""
    one = "<text:list-item><text:p>x</text:p></text:list-item>"
    lists = [
        ('xml:id="first"', one + f"<text:list-item><text:list>{one * 2}</text:list></text:list-item>" + one),
        ("", one),
        ('text:continue-numbering="true"', one),
        ('text:continue-list="first"', one + one.replace("item>", 'item text:start-value="27">', 1)),
    ]
    body = "".join(f'<text:list text:style-name="L" {options}>{items}</text:list>' for options, items in lists)
    assert numbers(odt_of(body, style)) == ["A.", "A.i", "A.ii", "B.", "A.", "B.", "C.", "AA."]


def test_abiword_lists_are_numbered():
    assert numbers(abw_of('<p listid="4" props="list-style:Lower Roman List">x</p>' * 2)) == ["i.", "ii."]


def test_word_form_fields():
    entries = '<w:listEntry w:val="Fish"/><w:listEntry w:val="Soup"/>'
    fields = [
        field("FORMCHECKBOX", data='<w:name w:val="Veg"/><w:checkBox><w:default w:val="1"/></w:checkBox>'),
        field("FORMDROPDOWN", data=f'<w:ddList><w:result w:val="1"/>{entries}</w:ddList>'),
        field("FORMTEXT", "Mira", "<w:textInput/>"),
        control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', "☐"),
        control('<w:alias w:val="Day"/><w:showingPlcHdr/><w:date/>', "Pick a date"),
        control("<w:citation/>", "(Holt 2020)"),
        f"<w:del>{control('', 'gone')}</w:del>",
        '<w:bookmarkStart w:name="Veg"/>',
    ]
    view = read_document(docx_of(f"<w:p>{''.join(fields)}</w:p>"))
    assert view["form_fields"] == [
        {"kind": "checkbox", "name": "Veg", "checked": True},
        {"kind": "choice", "choices": ["Fish", "Soup"], "value": "Soup"},
        {"kind": "text", "value": "Mira", "in_text": True},
        {"kind": "checkbox", "checked": False},
        {"kind": "date", "name": "Day", "value": "", "in_text": True},
    ]
    assert "bookmarks" not in view["paragraphs"][0]
    assert FORMAT.view_of(FORMAT.meaning(view), view) == view


def test_open_document_form_controls():
    controls = """<form:text form:name="who" form:current-value="Mira"/>
        <form:checkbox form:label="Veg" form:current-state="checked"/>
        <form:listbox><form:option form:label="S"/><form:option form:label="M" form:current-selected="true"/>
        </form:listbox>"""
    assert read_document(odt_of(f"<office:forms><form:form>{controls}</form:form></office:forms>"))["form_fields"] == [
        {"kind": "text", "name": "who", "value": "Mira"},
        {"kind": "checkbox", "label": "Veg", "checked": True},
        {"kind": "choice", "choices": ["S", "M"], "value": "M"},
    ]


def omml(tag, **parts):
    inside = "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())
    return f"<m:{tag}>{inside}</m:{tag}>"


def with_formula_object(mathml):
    frame = '<draw:frame xmlns:xlink="http://www.w3.org/1999/xlink"><draw:object xlink:href="./Object 1"/></draw:frame>'
    formula = f'<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics>{mathml}<annotation>?</annotation>'
    parts = unzipped(odt_of(f"<text:p>{frame}</text:p>"))
    return zipped({**parts, "Object 1/content.xml": formula + "</semantics></math>"})


@pytest.mark.parametrize(
    ("office", "mathml", "notation"),
    [
        (omml("sSup", e="r", sup="2"), "<msup><mi>r</mi><mn>2</mn></msup>", "r^{2}"),
        (omml("sSub", e="r", sub="2"), "<msub><mi>r</mi><mn>2</mn></msub>", "r_{2}"),
        (omml("f", num="a - 1", den="b"), "<mfrac><mi>a−1</mi><mi>b</mi></mfrac>", r"\frac{a-1}{b}"),
        (omml("rad", deg="3", e="x"), "<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        (omml("nary", sub="0", sup="1", e="x"), "<msubsup><mo>∫</mo><mn>0</mn><mn>1</mn></msubsup><mi>x</mi>", None),
        (omml("d", e="x"), "<mrow><mo>(</mo><mi>x</mi><mo>)</mo></mrow>", "(x)"),
        (omml("acc", e="x"), '<mover accent="true"><mi>x</mi><mo>^</mo></mover>', r"\hat{x}"),
        (
            f"<m:m>{omml('mr', e='1')}{omml('mr', e='2')}</m:m>",
            "<mtable><mtr><mtd><mn>1</mn></mtd></mtr><mtr><mtd><mn>2</mn></mtd></mtr></mtable>",
            r"\matrix{1\\2}",
        ),
    ],
)
def test_an_equation_reads_alike_from_either_markup(office, mathml, notation):
    for data in (docx_of(f"<w:p><m:oMath>{office}</m:oMath></w:p>"), with_formula_object(mathml)):
        assert read_document(data)["formulas"][0]["notation"] == (notation or "∫_{0}^{1}x")


def lines(holder, *sides, kind="single"):
    return f"<w:{holder}>" + "".join(f'<w:{side} w:val="{kind}" w:sz="4"/>' for side in sides) + f"</w:{holder}>"


def table(properties="", first="", others="", **related):
    cells = [f"<w:tc><w:tcPr>{own}</w:tcPr>{word_paragraph('x')}</w:tc>" for own in (first, others)]
    rows = f"<w:tr>{cells[0]}{cells[1]}</w:tr><w:tr>{cells[1] * 2}</w:tr>"
    return docx_of(f"<w:tbl><w:tblPr>{properties}</w:tblPr>{rows}</w:tbl>", **related)


def test_borders_are_as_drawn_whoever_asks_for_them():
    outer = ("top", "left", "bottom", "right")
    grid = lines("tblBorders", *outer, "insideH", "insideV")
    style = f'<w:style w:styleId="Grid"><w:tblPr>{grid}</w:tblPr></w:style>'
    each = lines("tcBorders", *outer)
    ways = [table(grid), table('<w:tblStyle w:val="Grid"/>', styles=style), table("", each, each)]
    views = [read_document(data)["tables"][0] for data in ways]
    assert views[0] == views[1] == views[2]
    assert (views[0]["borders"], views[0]["border_width"]) == ("all", 0.5)
    gap = read_document(table(grid, lines("tcBorders", "top", kind="nil")))["tables"][0]
    assert gap["borders"] == "left bottom right rows columns"
    assert [cell.get("borders") for cell in gap["rows"][0]] == [None, "top"]


def test_bookmarks_references_and_contents():
    marks = '<w:bookmarkStart w:name="Aims"/><w:bookmarkStart w:name="_Toc1"/>'
    contents = field(r'TOC \o "1-2" \h', "Aims 1")
    word = docx_of(f"<w:p>{marks}{field('REF Aims', 'Aims')}</w:p><w:p>{contents}</w:p>")
    other = odt_of(
        '<text:p><text:bookmark text:name="Aims"/><text:bookmark-ref>Aims</text:bookmark-ref></text:p>'
        '<text:table-of-content><text:table-of-content-source text:outline-level="2"/></text:table-of-content>'
    )
    for view in map(read_document, (word, other)):
        assert (view["paragraphs"][0]["bookmarks"], view["paragraphs"][0]["cross_references"]) == (["Aims"], 1)
        assert view["indexes"] == [{"kind": "contents", "levels": 2}]


def test_what_a_section_adds_to_its_pages():
    section = '<w:pgNumType w:fmt="lowerRoman" w:start="3"/><w:lnNumType w:countBy="5"/>' + lines("pgBorders", "top")
    view = read_document(docx_of(f"<w:sectPr>{section}</w:sectPr>"))
    assert view["page_numbering"] == [{"numbering": "i", "start": 3}]
    assert view["line_numbers"] is view["page_border"] is True


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (docx_of(item(1) + item(2), numbering=NUMBERING), docx_of(item(1) + item(3), numbering=NUMBERING)),
        (table(), table(lines("tblBorders", "top"))),
        (docx_of("<w:p/>"), docx_of(f"<w:p>{field('FORMCHECKBOX', data='<w:checkBox/>')}</w:p>")),
    ],
    ids=["number", "border", "field"],
)
def test_only_version_2_compares_these(tmp_path, before, after):
    assert is_unchanged(tmp_path / "1", "a.docx", before, after, version=1)
    assert not is_unchanged(tmp_path / "2", "a.docx", before, after)
