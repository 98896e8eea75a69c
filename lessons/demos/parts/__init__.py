"""What the boards of different lessons share."""
