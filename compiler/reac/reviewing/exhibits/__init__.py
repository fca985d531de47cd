"""What a home did, laid out as a person would look at it. The shape of a file decides how, never its format's name."""
