/* Finds the last multiple of 37 below 100, on four threads.
   A correct run prints last=74 check=pass. */
#include <stdio.h>

int main(void)
{
    int last = -1;
#pragma omp target map(tofrom: last)
#pragma omp parallel for num_threads(4) schedule(static) \
    firstprivate(last) lastprivate(conditional: last)
    for (int i = 0; i < 100; i++)
        if (i % 37 == 0)
            last = i;
    printf("last=%d check=%s\n", last, last == 74 ? "pass" : "fail");
    return 0;
}
