"""From real runs to a right task: grouping rollouts, labelling them, the review page, and refining the task."""
