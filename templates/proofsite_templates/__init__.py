"""Templates, styles and scripts. This is a package so that Jinja's PackageLoader finds them."""
