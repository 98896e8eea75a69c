"""Simulated annealing over partitions."""
