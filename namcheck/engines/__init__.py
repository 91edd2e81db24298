"""The methods that decide properties, and the strategy that combines them."""
