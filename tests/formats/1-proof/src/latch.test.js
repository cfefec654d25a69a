// The tests of the latch.
