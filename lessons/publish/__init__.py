"""The `clusterboard` command: opening, serving and refreshing the notebooks."""
