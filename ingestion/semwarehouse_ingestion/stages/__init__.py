"""The work of a build. Each stage reads files, computes, and writes files."""
