/* has_device_addr is new in OpenMP 5.1. The target region must use the
   array that the enclosing target data region has already mapped. */
#include <stdio.h>

enum { N = 1000 };

int main(void)
{
    int squares[N];
    long sum = 0;

#pragma omp target data map(from: squares) use_device_addr(squares)
    {
#pragma omp target teams distribute parallel for \
        has_device_addr(squares) num_teams(4)
        for (int i = 0; i < N; i++)
            squares[i] = i * i;
    }

#pragma omp target teams distribute parallel for \
        map(to: squares) reduction(+: sum)
    for (int i = 0; i < N; i++)
        sum += squares[i];

    printf("sum=%ld check=%s\n", sum, sum == 332833500 ? "pass" : "fail");
    return 0;
}
