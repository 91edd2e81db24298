"""The engine for gradients, energies and distributions. It follows passes on exact terms."""
