"""Evolution with real numbers as genes: evolution strategies and evolutionary programming."""
