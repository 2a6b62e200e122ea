/* A mapper takes a structure and its data to the device and back.
   A correct run prints sum=10 check=pass. */
#include <stdio.h>

struct vector {
    int size;
    int *data;
};
#pragma omp declare mapper(struct vector v) map(v, v.data[0:v.size])

int main(void)
{
    int cells[4] = {0};
    struct vector x = {4, cells};
#pragma omp target map(tofrom: x)
    for (int i = 0; i < x.size; i++)
        x.data[i] = i + 1;

    int sum = cells[0] + cells[1] + cells[2] + cells[3];
    printf("sum=%d check=%s\n", sum, sum == 10 ? "pass" : "fail");
    return 0;
}
