"""From a network declaration to units, links and sharing."""
