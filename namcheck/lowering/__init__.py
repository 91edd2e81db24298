"""From a machine to guarded updates and obligations, and from those to code for one network."""
