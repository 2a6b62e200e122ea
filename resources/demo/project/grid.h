#ifndef GRID_H
#define GRID_H

enum { CELLS = 64, STEPS = 20 };

void grid_open(void);
void grid_close(void);
void grid_heat_even_cells(double degrees);
void grid_step(void);
double grid_total(void);
double grid_hottest(void);

#endif
