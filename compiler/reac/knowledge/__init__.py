"""What is known of applications and of words, as TOML, with its loaders."""
