"""Benchmarks. They are not tests: run `make benchmark` on an idle Linux machine."""
