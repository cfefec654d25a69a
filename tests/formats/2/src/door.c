// door.c
