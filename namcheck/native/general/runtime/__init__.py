"""What generated code calls. These modules are compiled by `words`, and never run in Python."""
