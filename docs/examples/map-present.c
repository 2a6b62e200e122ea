/* The present modifier of a map clause is new in OpenMP 5.1. */
#include <stdio.h>

int main(void)
{
    int n[1] = {1};
#pragma omp target data map(tofrom: n)
#pragma omp target map(present, tofrom: n)
    n[0] += 1;
    printf("n=%d check=%s\n", n[0], n[0] == 2 ? "pass" : "fail");
    return 0;
}
