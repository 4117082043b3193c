"""Events, commands and states as JSON rows, and rows back into checked steps."""
