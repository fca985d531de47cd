"""The operators that build wrong states. Each yields its most telling mutants first, since a large file gets few."""
