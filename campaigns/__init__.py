import former  # noqa: F401 (so that the names of earlier releases still import)
