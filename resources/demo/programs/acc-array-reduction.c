/* Counts 100 values into four bins with an array reduction.
   A correct run prints bins=25 25 25 25 check=pass. */
#include <stdio.h>

int main(void)
{
    int bins[4] = {0};
#pragma acc parallel loop reduction(+: bins)
    for (int i = 0; i < 100; i++)
        bins[i % 4] += 1;

    int good = 1;
    printf("bins=");
    for (int k = 0; k < 4; k++) {
        printf("%d ", bins[k]);
        good = good && bins[k] == 25;
    }
    printf("check=%s\n", good ? "pass" : "fail");
    return 0;
}
