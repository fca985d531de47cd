"""Wrong states and harmless variations of an example, built from what the formats' shapes say of each place."""
