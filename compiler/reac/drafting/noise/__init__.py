"""Setting aside what applications write for themselves, before any proposer sees it."""
