"""From a state and a command to the events of one step."""
