"""The release. The package is built with this number."""

VERSION = "0.1.0"
