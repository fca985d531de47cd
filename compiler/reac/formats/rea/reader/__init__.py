"""REA's detection and served views, as verify.py has them."""
