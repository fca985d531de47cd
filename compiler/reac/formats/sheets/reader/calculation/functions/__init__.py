"""The spreadsheet functions, a module a family. Each module ends in a table from name to (signature, code).

A signature has a letter for each parameter. `|` starts the optional ones, and the letters after `*` repeat.

    n i t b   one value, as a number, whole number, text or truth value
    v         one value of any type; an error in it is the result
    e         one value, which may be an error
    r         a `Grid`: a reference, an array, or one value. Operators in it work on arrays only in an array formula
    a         the same, but operators in it always work on arrays, as in SUMPRODUCT

Where one value is wanted and an array is given, the function is applied to each member. A signature that starts with
`@` is first passed the `FormulaFrame`, which knows the formula's place.
"""
