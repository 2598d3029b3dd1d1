"""The files of an output folder, and how they are kept whole."""
