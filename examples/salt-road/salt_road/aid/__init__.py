"""The charts, for `hexfront chart`."""
