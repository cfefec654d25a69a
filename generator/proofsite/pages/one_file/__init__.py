"""The whole report as one HTML file, which needs no script or other file and prints well."""
