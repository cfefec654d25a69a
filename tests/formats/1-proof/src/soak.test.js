// The soak test.
