"""Find variants, check them, and bind them to the hooks."""
