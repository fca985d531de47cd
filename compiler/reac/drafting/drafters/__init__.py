"""The checks that say what an edit did, one module a family of formats."""
