"""The operations that checks are made of. Each returns a description, or raises Fail."""
