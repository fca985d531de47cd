"""reac compiles a task for a computer-use agent into a verifier."""
