"""The intermediate representation: a few operations, and the passes that make them cheap."""
