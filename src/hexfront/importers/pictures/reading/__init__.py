"""A map's terrain, rivers and roads, read from its picture and a few examples of each."""
