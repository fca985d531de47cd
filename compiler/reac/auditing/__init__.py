"""`reac audit`: wrong states that a task's checks must fail, and harmless variations that they must pass."""
