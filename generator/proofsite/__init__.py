"""A static site for verification reports: what is claimed beside what is proven."""
