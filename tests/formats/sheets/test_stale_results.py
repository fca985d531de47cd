"""Results that are stored with formulas, after the audit has edited a cell."""

import pytest

from reac.formats.sheets.format import FORMAT
from reac.formats.sheets.reader.places import address_place
from reac.formats.sheets.stale_results import forget_stale_results


@pytest.mark.parametrize(("formula", "is_kept"), [("=A2*2", False), ("=[@Qty]*2", False), ("=A3*2", True)])
def test_a_formula_that_may_read_an_edited_cell_loses_its_result(formula, is_kept):
    sheet = {"name": "Sales", "cells": {"A2": {"value": 5}, "B2": {"formula": formula, "value": 6}}}
    forget_stale_results([sheet], {("sales", address_place("A2"))})
    assert ("value" in sheet["cells"]["B2"]) == is_kept


def test_a_table_whose_name_was_edited_away_is_not_found():
    cells = {"A1": {"value": "Qty"}, "A2": {"value": 5}, "C1": {"formula": "=SUM(Sales[Qty])"}}

    def total(**name):
        sheet = {"name": "Sheet1", "cells": cells, "tables": [{**name, "range": "A1:A2", "columns": ["Qty"]}]}
        return FORMAT.aspects["values"]({"sheets": [sheet]})["sheets"][0]["cells"].get("C1")

    assert total(name="Sales") == {"value": 5}
    assert total() != {"value": 5}
