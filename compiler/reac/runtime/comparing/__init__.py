"""How a view differs from its reference."""
