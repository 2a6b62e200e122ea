/* Keeps the temperatures of a ring of cells on the device. */
#include "grid.h"

static double now[CELLS];
static double next[CELLS];

void grid_open(void)
{
    for (int i = 0; i < CELLS; i++) {
        now[i] = 0.0;
        next[i] = 0.0;
    }
#pragma omp target enter data map(to: now, next)
}

void grid_close(void)
{
#pragma omp target exit data map(delete: now, next)
}

void grid_heat_even_cells(double degrees)
{
    for (int i = 0; i < CELLS; i += 2)
        now[i] = degrees;
#pragma omp target update to(now[0:CELLS / 2:2])
}

void grid_step(void)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < CELLS; i++) {
        const int left = (i + CELLS - 1) % CELLS;
        const int right = (i + 1) % CELLS;
        next[i] = 0.5 * now[i] + 0.25 * (now[left] + now[right]);
    }
#pragma omp target teams distribute parallel for
    for (int i = 0; i < CELLS; i++)
        now[i] = next[i];
}

double grid_total(void)
{
    double total = 0.0;
#pragma omp target teams distribute parallel for reduction(+: total)
    for (int i = 0; i < CELLS; i++)
        total += now[i];
    return total;
}

double grid_hottest(void)
{
    double hottest = 0.0;
#pragma omp target teams distribute parallel for reduction(max: hottest)
    for (int i = 0; i < CELLS; i++)
        if (now[i] > hottest)
            hottest = now[i];
    return hottest;
}
