"""Native code for any machine: loops that follow the lowered rules, and straight lines that follow terms."""
