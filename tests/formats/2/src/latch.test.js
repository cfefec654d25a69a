// latch.test.js
