"""The evaluator against LibreOffice's recalculation, on formulas generated for every function.

The templates avoid where LibreOffice departs from Excel; tests/formats/sheets/formulas has Excel's results there.
"""

import datetime
import re
import subprocess
from random import Random

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula

from reac.formats.sheets.reader.calculation.book import FormulaBook
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.functions.catalogue import CELL_FUNCTIONS, LAZY_CELL_FUNCTIONS
from reac.formats.sheets.reader.calculation.results import view_value
from reac.formats.sheets.reader.calculation.values import CellError
from reac.formats.sheets.reader.workbook import read_sheets
from tests.formats.sheets.formulas.workbooks import with_function_prefixes

pytestmark = pytest.mark.integration

ROWS = 20
WORDS = ["North", "South", "East", "west", "Apple pie", "apple", "Fig  tree", "a-b c"]
FORMATS = [
    *["0", "0.00", "#,##0", "#,##0.00", "0%", "0.0%", "000000", "#.0#", "$#,##0.00;($#,##0.00)", "0.00E+00", "0.0,"],
    *["##0.0E+0", "00-00", "# ?/?", "# ??/??", "[>50]0.0;[<0]0.000;0", "0.0 \\k\\g", "+0.0;-0.0;0", "?0.0?"],
]
DATE_FORMATS = ["yyyy-mm-dd", "d mmm yy", "dddd, mmmm d", "ddd", "m/d/yyyy h:mm", "hh:mm:ss", "h:mm AM/PM", "[h]:mm"]
# What each placeholder in a template may become. `?` is a row of the data.
PLACEHOLDERS = {
    "n": ["Data!A?", "Data!B?", "Data!A?", "-2.5", "7", "0.125", "({n}+{k})", "{n}*{k}", "Data!B?/{k}"],
    "p": ["Data!B?", "ABS(Data!A?)", "2.5", "10"],
    "k": ["1", "2", "3", "Data!F?"],
    "s": ["0.1", "0.25", "0.5", "0.93"],
    "r": ["0.01", "0.05", "0.004"],
    "t": ["Data!C?", "Data!C?", '"Hello World"', "Data!C?&Data!B?"],
    "d": ["Data!D?"],
    "b": ["{n}>{n}", "{n}<={k}", "Data!C?=Data!C?", "TRUE", "FALSE", "Data!F?<>2"],
    "v": ["{n}", "{t}", "Data!G?", "1/0", "NA()", "Data!Z1"],
    "N": ["Data!A1:A20", "Data!B1:B20", "Data!F1:F20", "Amounts"],
    "M": ["{N}", "Data!G1:G20", "Data!A:A", "Data!A3:B9"],
    "T": ["Data!C1:C20"],
    "c": ['">"&{k}', '"<=50"', "{k}", '"<>2"', '">=-10.5"'],
    "w": ["Data!C?", '"a*"', '"?o*h"', '"<>north"', '"*e"'],
    "z": ["0", "1"],
    "f": [f'"{code}"' for code in FORMATS],
    "g": [f'"{code}"' for code in DATE_FORMATS],
}
TEMPLATES = """
{n}+{n}*{n} {n}-{n}/{p} -{k}^2 {p}^{s} {n}% {t}&{k} {b} ({b})*{n} "3"+{n} Data!Z1+{n} Data!Z1&{t} Data!C?<Data!C?
SUM(Data!A2:Data!B5) SUM(Data!A1:INDEX({N},{k}))+0 IF({b},{n},{t}) IF({b},{n}) CHOOSE({k},{n},{t},{n}) IFERROR({v},{n})
IFNA({v},{n}) IFS({b},{n},{b},{t},TRUE,0) SWITCH({k},1,{t},2,{n},"other") AND({b},{b}) OR({b},{b}) XOR({b},{b}) NOT({b})
ISBLANK({v}) ISERR({v}) ISERROR({v}) ISNA({v}) ISNUMBER({v}) ISTEXT({v}) ISNONTEXT({v}) ISLOGICAL({b}) ISEVEN({n})
ISODD({n}) ISREF({N}) ISFORMULA(Data!A?) N({n}) T({t}) TYPE({t}) ERROR.TYPE(1/0) ABS({n}) ACOS({s}) ACOSH({k}) ASIN({s})
ASINH({n}) ATAN({n}) ATAN2({n},{n}) ATANH({s}) COS({n}) COSH({s}) SIN({n}) SINH({s}) TAN({n}) TANH({n}) DEGREES({n})
RADIANS({n}) PI() EXP({s}) LN({n}) LOG({p}) LOG({p},2) LOG10({p}) SQRT({n}) POWER({n},{k}) CEILING({n},{s})
FLOOR({n},{s}) CEILING.MATH({n},{k},{z}) FLOOR.MATH({n},{k},{z}) MROUND({p},{s}) EVEN({n}) ODD({n}) INT({n})
TRUNC({n},{z}) ROUND({n},{k}-2) ROUNDUP({n},{k}-2) ROUNDDOWN({n},{k}-2) MOD({n},{k}) MOD({n},-{k}) QUOTIENT({n},{k})
SIGN({n}) FACT({k}+5) COMBIN(9,{k}) PERMUT(9,{k}) GCD(Data!B?,Data!B?) LCM(Data!B?,{k}) SUM({M},{n}) SUMSQ({M})
PRODUCT(Data!F1:F9,{n}) AVERAGE({M}) AVERAGEA({M}) MAX({M},{n}) MIN({M}) MAXA({M}) MINA({M}) MEDIAN({M}) COUNT({M},{n})
COUNTA({M}) COUNTBLANK(Data!G1:G20) COUNTBLANK(Data!G:G) MODE(Data!F1:F20) LARGE({M},{k}) SMALL({M},{k}) STDEV({M})
STDEV.P({M}) STDEVP({N}) VAR({M}) VARP({M}) AVEDEV({M}) DEVSQ({M}) GEOMEAN(Data!B1:B20) HARMEAN(Data!B1:B20) SKEW({N})
KURT({N}) TRIMMEAN({N},{s}) PERCENTILE({M},{s}) PERCENTILE.EXC({N},{s}) QUARTILE({M},{k}) QUARTILE.EXC({N},{k})
RANK(Data!F?,Data!F1:F20,{z}) RANK.AVG(Data!F?,Data!F1:F20) PERCENTRANK(Data!F1:F11,1) CORREL({N},{N}) RSQ({N},{N})
COVAR({N},{N}) COVARIANCE.S({N},{N}) SLOPE({N},{N}) INTERCEPT({N},{N}) FORECAST({n},{N},{N}) TREND({N},{N},{k})
STANDARDIZE({n},{n},{p}) NORMDIST({n},{n},50,{z}) NORM.S.DIST({s},{z}) NORMSDIST({s}) NORMINV({s},{n},{p}) NORMSINV({s})
INDEX(FREQUENCY({N},Data!E1:E4),{k}) COUNTIF({M},{c}) COUNTIF({T},{w}) COUNTIF(Data!G1:G20,"") COUNTIF(Data!G1:G20,"<>")
COUNTIFS({N},{c},{T},{w}) SUMIF({M},{c}) SUMIF({T},{w},{N}) SUMIF({T},{w},Data!A1) SUMIFS({N},{N},{c},{T},{w})
AVERAGEIF({T},{w},{N}) AVERAGEIFS({N},{N},{c}) MAXIFS({N},{T},{w}) MINIFS({N},{N},{c}) SUMPRODUCT({N},{N})
SUMPRODUCT(({T}=Data!C?)*({N}>{k})*{N}) SUMPRODUCT(--(LEN({T})>5)) SUMPRODUCT(1/COUNTIF({T},{T})) SUBTOTAL({k}*3,{N})
SUBTOTAL(100+{k},{N}) AGGREGATE({k}*4,6,{N}) AGGREGATE(14,6,{N},{k}) SUM(MMULT(Data!A1:B2,Data!A3:B4))
DSUM(Data!J1:K6,"Units",Data!M1:N3) DAVERAGE(Data!J1:K6,2,Data!M1:M2) DCOUNT(Data!J1:K6,2,Data!M1:N3)
DCOUNTA(Data!J1:K6,1,Data!M1:M3) DMAX(Data!J1:K6,2,Data!M1:M3) DMIN(Data!J1:K6,2,Data!M1:N2)
DGET(Data!J1:K6,2,Data!M1:N2) VLOOKUP({w},Data!C1:F20,4,FALSE) VLOOKUP({n},Data!E1:F20,2)
VLOOKUP(Data!C?,Data!C:F,{k},0) HLOOKUP(Data!B1,Data!A1:B9,{k},0) LOOKUP({p},Data!E1:E20,{T}) LOOKUP({p},Data!E1:F20)
LOOKUP(2,1/({T}=Data!C?),{N}) MATCH({w},{T},0) MATCH({n},Data!E1:E20) INDEX(Data!A1:C20,{k},{k})
INDEX({N},MATCH(MAX({N}),{N},0)) SUM(INDEX(Data!A1:B20,0,2)) SUM(OFFSET(Data!A1,{k},{z},{k},1)) INDIRECT("Data!A"&{k})
ADDRESS({k},{k},{k}) ROW() COLUMN(Data!C?) ROWS({M}) COLUMNS({M}) HYPERLINK("page",{t}) {=SUM(IF({N}>{k},{N}))}
{=MAX(IF({T}=Data!C?,{N}))} {=INDEX({N},MATCH(1,({T}=Data!C?)*({N}>0),0))} {=SUM(ROW(Data!A1:A5)*{k})}
{=SUM(TRANSPOSE(Data!A1:A3)*Data!F1:F2)} {=SUM(IFERROR(1/({N}-2),0))} {=TEXTJOIN("/",TRUE,IF({N}>2,{T},""))}
LEFT({t},{k}) RIGHT({t},{k}) MID({t},{k},{k}) LEN({t}) LOWER({t}) UPPER({t}) PROPER({t}) TRIM({t}) CLEAN({t}&CHAR(10))
FIND("t",{t},{k}) SEARCH("T",{t}) SEARCH("p?e",{t}) SUBSTITUTE({t},"p","--") SUBSTITUTE({t},"p","",{k})
REPLACE({t},{k},{k},"_") REPT({t},{k}) EXACT({t},{t}) CONCATENATE({t},{k}) CONCAT(Data!B1:C3,{t})
TEXTJOIN(",",{z},Data!G1:G9) CODE({t}) UNICODE({t}) UNICHAR(900+{k}*20) VALUE("1,234.5") VALUE({k}&"%")
NUMBERVALUE("1.234,5",",",".") FIXED({n}*100,{k}-2,{z}) DOLLAR({p}*100,{k}) TEXT({n},{f}) TEXT({n}*100,{f})
TEXT({p},{f}) TEXT({d}+{s},{g}) TEXT({d}+Data!B?/86400,{g}) ROMAN(Data!B?*31) DATE(2023,{k}*7,{k}*20)
DATEVALUE("2024-02-1"&{k}) DATEVALUE({k}&"/15/2023") TIMEVALUE({k}&":30") TIME({k}*9,Data!B?,{k}) DAY({d}) MONTH({d})
YEAR({d}) HOUR({d}+{s}) MINUTE({s}/7) SECOND({s}/4) WEEKDAY({d},{k}) WEEKDAY({d},12+{k}) WEEKNUM({d},1+{z})
ISOWEEKNUM({d}) EDATE({d},{k}*5-8) EOMONTH({d},{k}-2) DAYS({d},{d}) DAYS360({d},{d},{z}) YEARFRAC({d},{d},{k})
YEARFRAC({d},{d}) DATEDIF({d},{d},"Y") DATEDIF({d},{d},"M") DATEDIF({d},{d},"YM") DATEDIF({d},{d},"D")
DATEDIF({d},{d},"MD") NETWORKDAYS({d},{d},Data!D1:D20) NETWORKDAYS.INTL({d},{d},{k}) NETWORKDAYS.INTL({d},{d},"0100011")
WORKDAY({d},{k}*9-20,Data!D1:D20) WORKDAY.INTL({d},{k}*9,10+{k}) PMT({r},{k}*12,{p}*100,{n},{z})
PV({r},{k}*12,{n},{n},{z}) FV({r},{k}*12,{n},{n},{z}) NPER({r},-200,{p}*10,0,{z}) IPMT({r},{k},12,{p}*100,0,{z})
PPMT({r},{k},12,{p}*100,0,{z}) CUMIPMT({r},24,{p}*100,{k},12,{z}) CUMPRINC({r},24,5000,{k},9,{z}) RATE({k}*12,-100,1000)
NPV({r},{N}) IRR(Data!H1:H6) MIRR(Data!H1:H6,{r},{r}) XNPV({r},Data!H1:H6,Data!I1:I6) XIRR(Data!H1:H6,Data!I1:I6)
SLN(900,{p},{k}) SYD(900,{p},5,{k}) DDB(900,{p},5,{k}) DB(900,{p},3,{k},7) EFFECT({r},{k}) NOMINAL({r},{k})
RRI({k},{p},{p})
"""
# LibreOffice 7.4 lacks the first of these, and the last depend on the clock or on chance.
NOT_COMPARED = """
ANCHORARRAY BYCOL BYROW CHOOSECOLS CHOOSEROWS DROP FILTER HSTACK LAMBDA LET MAP REDUCE SCAN SEQUENCE SINGLE SORT SORTBY
TAKE TEXTAFTER TEXTBEFORE TEXTSPLIT TOCOL TOROW UNIQUE VSTACK XLOOKUP XMATCH NOW RAND RANDBETWEEN TODAY
"""


def expanded(template, random):
    text = re.sub(r"\{(\w)\}", lambda match: expanded(random.choice(PLACEHOLDERS[match[1]]), random), template)
    return re.sub(r"(?<=![A-Z])\?", lambda _: str(random.randint(1, ROWS)), text)


def generated_workbook(random, copies):
    book = openpyxl.Workbook()
    formulas, data = book.active, book.create_sheet("Data")
    for row in range(ROWS):
        day = datetime.date(2019, 1, 10) + datetime.timedelta(365 * random.randrange(6) + random.randrange(340))
        amounts = [round(random.uniform(-100, 100), 2), random.randint(1, 99)]
        mixed = random.choice([None, "text", row, -1.5])
        flow = [300 + 10 * row if row else -1000, datetime.date(2020 + row, 3, 1)]
        data.append([*amounts, random.choice(WORDS), day, row * 5 - 3, [1, 1, 2, 3][row % 4], mixed, *flow])
    records = [("Tree", "Units"), ("Apple", 18), ("Pear", 12), ("Cherry", 13), ("Apple", 9), ("Pear", 8)]
    for left, rows in ((10, records), (13, [("Tree", "Units"), ("Apple", ">10"), ("Pear", None)])):
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, left):
                data.cell(row, column, value)
    book.defined_names["Amounts"] = DefinedName("Amounts", attr_text="Data!$A$1:$A$20")
    texts = dict.fromkeys(expanded(template, random) for template in TEMPLATES.split() for _ in range(copies))
    for row, text in enumerate(map(with_function_prefixes, texts), 1):
        formulas[f"A{row}"] = ArrayFormula(f"A{row}", text[1:-1]) if text[0] == "{" else "=" + text
    return book


def agree(ours, theirs):
    # LibreOffice has errors of its own, and a truth value is a number there.
    if isinstance(ours, CellError) or isinstance(theirs, CellError):
        return type(ours) is type(theirs)
    if isinstance(ours, str) or isinstance(theirs, str):
        return ours == theirs
    return ours == pytest.approx(theirs, rel=1e-8, abs=1e-8)


def test_every_function_is_generated():
    called = set(re.findall(r"([A-Z][A-Z0-9.]*)\(", TEMPLATES + str(PLACEHOLDERS)))
    assert {*CELL_FUNCTIONS, *LAZY_CELL_FUNCTIONS} - called == set(NOT_COMPARED.split())


def test_generated_formulas_give_libreoffices_results(tmp_path):
    written = tmp_path / "generated.xlsx"
    generated_workbook(Random(1), copies=25).save(written)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", written]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    theirs = FormulaBook(read_sheets((tmp_path / "saved" / written.name).read_bytes())).sheets["sheet"]
    book = FormulaBook(read_sheets(written.read_bytes()))
    calculator = Calculator(book, {})
    differences = []
    for place, cell in book.sheets["sheet"].formulas.items():
        ours = calculator.value("Sheet", place >> 15, 1)
        stored = theirs.stored.get(place, theirs.constants.get(place))
        if not agree(ours, stored):
            differences.append(f"{cell['formula']} gives {view_value(ours)!r}, not {view_value(stored)!r}")
    assert len(book.sheets["sheet"].formulas) > 3000
    assert not differences, "\n".join(differences)
