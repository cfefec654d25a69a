int delay = 1;
