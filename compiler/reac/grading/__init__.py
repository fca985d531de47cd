"""Many rollouts: grading them, running them through agent-env, and reporting on the results."""
