"""From real runs to a right task: grouping rollouts, labelling them, and the review page."""
