"""Models from glTF files: read whole and checked, or refused."""
