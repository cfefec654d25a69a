int tries = 2;
