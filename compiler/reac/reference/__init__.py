"""The reference evaluator: it walks a Task over whole views, plainly, and shares no check logic with verify.py."""
