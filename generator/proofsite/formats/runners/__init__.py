"""The formats that test runners write."""
