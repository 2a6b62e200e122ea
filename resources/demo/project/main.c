/* Heats every second cell of a ring, lets the heat spread, and checks that none is lost. */
#include "grid.h"

#include <stdio.h>

int main(void)
{
    grid_open();
    grid_heat_even_cells(10.0);
    for (int step = 0; step < STEPS; step++)
        grid_step();
    const double total = grid_total();
    printf("total=%.1f hottest=%.1f\n", total, grid_hottest());
    grid_close();
    return total > 319.9 && total < 320.1 ? 0 : 1;
}
