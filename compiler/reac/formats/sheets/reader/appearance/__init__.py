"""What a workbook shows once it is calculated and its conditional rules are applied. It needs the evaluator."""
