/* Sends every second element of an array to the device.
   A correct run prints sum=4 check=pass. */
#include <stdio.h>

int main(void)
{
    int a[8] = {0};
    int sum = 0;
#pragma omp target data map(to: a)
    {
        for (int i = 0; i < 8; i += 2)
            a[i] = 1;
#pragma omp target update to(a[0:4:2])
#pragma omp target map(tofrom: sum)
        for (int i = 0; i < 8; i++)
            sum += a[i];
    }
    printf("sum=%d check=%s\n", sum, sum == 4 ? "pass" : "fail");
    return 0;
}
