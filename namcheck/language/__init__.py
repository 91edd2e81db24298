"""From .nam text to a checked machine."""
