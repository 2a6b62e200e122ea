CC = gcc
CFLAGS = -O1 -fopenmp

heat: main.o grid.o
	$(CC) $(CFLAGS) $^ -o $@

main.o grid.o: grid.h
